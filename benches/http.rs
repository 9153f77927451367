//! Loads `/api/analyze` over 64 connections while 100 games between friends go on, all on loopback.
//!
//! `MERELS_TABLES=DIR cargo bench --bench http [-- SECONDS]` asks for positions of nine men, and
//! needs their whole movement tables. Without `MERELS_TABLES` it asks for those of six men. Any
//! error or unknown value ends it.

#[path = "../tests/serve/client.rs"]
mod client;
mod program;

use client::{Server, analyze_route, route_of};
use fastrand::Rng;
use merels_rules::{Game, Position, Rules};
use program::program;
use serde_json::json;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

const CONNECTIONS: u64 = 64;
const GAMES: u64 = 100;
const MOVE_EVERY: Duration = Duration::from_secs(1);

/// A position from the first 60 plies of movement in a game of random moves.
fn movement_position(rules: Rules, dice: &mut Rng) -> Position {
    loop {
        let mut game = Game::new(Position::start(rules));
        for _ in 0..2 * rules.board().men() + dice.usize(..60) {
            let moves = game.position().moves();
            let Some(&legal) = dice.choice(moves.iter()) else {
                break;
            };
            // A game that is drawn refuses the move, and is thrown away below.
            let _ = game.play(legal);
        }
        if game.ending().is_none() {
            return game.position();
        }
    }
}

/// The route that analyses a random position of movement.
fn any_route(rules: Rules, dice: &mut Rng) -> String {
    let position = movement_position(rules, dice);
    analyze_route(&position.to_string(), rules.board().men()) + "&grades=false"
}

/// The time that each request took.
fn analyse_until(end: Instant, server: &Server, rules: Rules, mut dice: Rng) -> Vec<Duration> {
    let client = server.client();
    let mut times = Vec::new();
    while Instant::now() < end {
        let route = any_route(rules, &mut dice);
        let asked = Instant::now();
        let reply = client.get(&route, 200);
        times.push(asked.elapsed());
        assert_ne!(reply["value"], "unknown", "{}", reply["missing"]);
    }
    times
}

/// The time that each move took to reach both players' streams.
fn play_until(end: Instant, server: &Server, mut dice: Rng) -> Vec<Duration> {
    let mut times = Vec::new();
    thread::sleep(MOVE_EVERY.mul_f64(dice.f64()));
    while Instant::now() < end {
        let white = server
            .client()
            .post("/api/games", json!({"colour": "white"}), 201);
        let route = route_of(&white);
        let black = server
            .client()
            .post(&format!("{route}/seat"), json!({}), 200);
        let players = [white, black].map(|ticket| server.client().seated(&ticket));
        let mut streams = players.each_ref().map(|player| player.follow(&route));
        let [mut state, _] = streams.each_mut().map(|stream| stream.next().unwrap());
        for ply in 1.. {
            let Some(legal) = dice.choice(state["game"]["legal"].as_array().unwrap()) else {
                break;
            };
            if Instant::now() >= end {
                break;
            }
            let body = json!({"ply": ply, "move": legal});
            let sent = Instant::now();
            state = players[(ply - 1) % 2].post(&format!("{route}/moves"), body, 200);
            for stream in &mut streams {
                assert_eq!(stream.next().unwrap(), state);
            }
            times.push(sent.elapsed());
            thread::sleep(MOVE_EVERY.saturating_sub(sent.elapsed()));
        }
    }
    times
}

fn report(what: &str, threads: Vec<thread::ScopedJoinHandle<Vec<Duration>>>, began: Instant) {
    let mut times: Vec<_> = threads
        .into_iter()
        .flat_map(|thread| thread.join().unwrap())
        .collect();
    times.sort();
    let rate = times.len() as f64 / began.elapsed().as_secs_f64();
    let percentile = |percent: usize| times[times.len() * percent / 100];
    let median = percentile(50);
    let slow = percentile(99);
    println!(
        "{what}: {} with no error, {rate:.0} a second; \
         median {median:.1?}, 99th percentile {slow:.1?}",
        times.len()
    );
}

fn main() {
    let seconds = env::args().find_map(|arg| arg.parse().ok()).unwrap_or(30);
    let home = tempfile::tempdir().unwrap();
    let tables = env::var_os("MERELS_TABLES").map(PathBuf::from);
    let rules = if tables.is_some() {
        Rules::NINE
    } else {
        Rules::SIX
    };
    let folder = tables.as_deref().unwrap_or(home.path());
    let server = &Server::start(&mut Server::command(folder, home.path()));
    // The first request for six men solves it.
    server
        .client()
        .get(&any_route(rules, &mut Rng::with_seed(0)), 200);

    println!("{rules}, {CONNECTIONS} connections and {GAMES} games, for {seconds} s");
    let began = Instant::now();
    let end = began + Duration::from_secs(seconds);
    thread::scope(|scope| {
        let games = (0..GAMES)
            .map(|seed| scope.spawn(move || play_until(end, server, Rng::with_seed(seed))))
            .collect();
        let analyse =
            |seed| scope.spawn(move || analyse_until(end, server, rules, Rng::with_seed(seed)));
        report("analyses", (1..=CONNECTIONS).map(analyse).collect(), began);
        report("moves", games, began);
    });
}
