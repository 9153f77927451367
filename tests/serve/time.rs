//! The players' time in games between friends. No test waits for an exact moment: each only needs
//! some time to have passed.

use super::client::{Client, Server, route_of};
use super::{assert_says, serve, serve_at};
use serde_json::{Value, json};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A game of six men in which both players have moved, so that White's time runs.
struct Timed {
    route: String,
    tickets: [Value; 2],
}

impl Timed {
    fn new(server: &Server, time: Value) -> Self {
        let invitation = json!({"men": 6, "colour": "white", "time": time});
        let white = server.client().post("/api/games", invitation, 201);
        let route = route_of(&white);
        let black = server
            .client()
            .post(&format!("{route}/seat"), json!({}), 200);
        let tickets = [white, black];
        let game = Self { route, tickets };
        assert_eq!(
            game.play(server, 1, "a5", 200)["time"]["running"],
            Value::Null
        );
        assert_eq!(game.play(server, 2, "a1", 200)["time"]["running"], "white");
        game
    }

    fn player(&self, server: &Server, seat: usize) -> Client {
        server.client().seated(&self.tickets[seat])
    }

    #[track_caller]
    fn play(&self, server: &Server, ply: usize, text: &str, status: u16) -> Value {
        let route = format!("{}/moves", self.route);
        let mover = self.player(server, (ply - 1) % 2);
        mover.post(&route, json!({"ply": ply, "move": text}), status)
    }

    fn white_ms(&self, server: &Server) -> u64 {
        let state = server.client().get(&self.route, 200);
        state["time"]["white_ms"].as_u64().unwrap()
    }
}

#[test]
fn a_move_costs_its_time_and_gains_the_increment() {
    let (server, _home) = serve(&[]);
    let game = Timed::new(&server, json!({"seconds": 600, "increment": 100}));
    sleep(Duration::from_millis(100));
    let time = &game.play(&server, 3, "c5", 200)["time"];
    let left = time["white_ms"].as_u64().unwrap();
    assert!((600_000..=699_900).contains(&left), "{time}");
    assert_eq!(time["running"], "black");
    assert_eq!(game.white_ms(&server), left);
}

#[test]
fn the_server_ends_a_game_on_time_unasked_and_a_rematch_has_all_its_time() {
    let (server, home) = serve(&[]);
    let game = Timed::new(&server, json!({"seconds": 1}));
    let mut states = server.client().follow(&game.route);
    let end = states.find(|state| !state["game"]["result"].is_null());
    let lost = json!({"score": "0-1", "ending": "time", "reason": "White ran out of time"});
    assert_eq!(end.unwrap()["game"]["result"], lost);
    game.play(&server, 3, "c5", 409);

    drop(server);
    let server = serve_at(&home, &[]);
    assert_eq!(
        server.client().get(&game.route, 200)["game"]["result"],
        lost
    );
    let ask = |seat| {
        let route = format!("{}/rematch", game.route);
        game.player(&server, seat).post(&route, json!({}), 200)
    };
    ask(0);
    let rematch = route_of(&json!({"id": ask(1)["rematch"]}));
    assert_eq!(
        server.client().get(&rematch, 200)["time"],
        json!({"seconds": 1, "increment": 0, "white_ms": 1000, "black_ms": 1000, "running": null})
    );
}

#[test]
fn a_restart_keeps_the_time_that_was_used_and_charges_none_for_itself() {
    let (server, home) = serve(&[]);
    let began = Instant::now();
    let game = Timed::new(&server, json!({"seconds": 600}));
    sleep(Duration::from_secs(3));
    drop(server);
    let first_run = began.elapsed();

    sleep(Duration::from_secs(3));
    let restarted = Instant::now();
    let server = serve_at(&home, &[]);
    let used = Duration::from_millis(600_000 - game.white_ms(&server));
    assert!(used >= Duration::from_secs(1), "{used:?}");
    assert!(used <= first_run + restarted.elapsed(), "{used:?}");
    assert_eq!(game.play(&server, 3, "c5", 200)["time"]["running"], "black");
}

#[test]
fn a_time_beyond_the_limits_is_refused() {
    let (server, _home) = serve(&[]);
    for time in [
        json!({"seconds": 0}),
        json!({"seconds": 10_801}),
        json!({"seconds": 60, "increment": 181}),
    ] {
        let refusal = server
            .client()
            .post("/api/games", json!({"time": time}), 400);
        assert_says(&refusal["error"], "from 1 to 10800 seconds");
    }
}
