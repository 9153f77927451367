//! The server with too much to do, too little memory, too few open files, or a full disk.

use super::client::{Server, route_of};
use super::{assert_says, command_at, serve, serve_at};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};
use tempfile::TempDir;

/// The bodies that are arriving share room for 64 of this size.
const LARGE_BODY_BYTES: usize = 1 << 20;

/// A server that a shell starts after `prelude`.
fn serve_after(prelude: &str, home: &TempDir) -> Server {
    let plain = command_at(home);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{prelude} && exec \"$@\""), "sh"]);
    shell.arg(plain.get_program()).args(plain.get_args());
    for (name, value) in plain.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    Server::start(shell.args(["--threads", "2"]))
}

fn connect(server: &Server) -> TcpStream {
    TcpStream::connect(server.address()).unwrap()
}

/// A request whose head announces a body of this `length`.
fn post(route: &str, length: usize, body: &str) -> String {
    format!("POST {route} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n\r\n{body}")
}

/// Sends `request` on so many connections, and gives the statuses of the replies as they come.
fn crowd(server: &Server, connections: usize, request: &str) -> Receiver<u16> {
    let (tell, statuses) = mpsc::channel();
    for _ in 0..connections {
        let mut stream = connect(server);
        // The server may refuse a request before it has read all of it.
        let _ = stream.write_all(request.as_bytes());
        let tell = tell.clone();
        thread::spawn(move || {
            let mut start = *b"HTTP/1.1 000";
            if stream.read_exact(&mut start).is_ok() {
                let status = str::from_utf8(&start[9..]).unwrap().parse().unwrap();
                let _ = tell.send(status);
            }
        });
    }
    statuses
}

#[test]
fn a_crowd_of_hints_is_refused_in_part_and_holds_up_nothing_else() {
    let (server, _home) = serve(&["--threads", "1"]);
    // Fewer than the queue has places, but more than one thread can answer in time.
    let statuses = crowd(&server, 60, &post("/api/hint", 0, ""));
    assert!(statuses.iter().take(10).any(|status| status == 503));

    let client = server.client();
    for route in ["move", "hint", "review", "pgn", "analyze"] {
        let illegal = json!({"level": "hard", "moves": "d2 d2"});
        let refusal = client.post(&format!("/api/{route}"), illegal, 400);
        assert_says(&refusal["error"], "d2 is taken");
    }
    client.post("/api/move", json!({"level": "easy"}), 200);
    client.post("/api/review", json!({"moves": "d2"}), 200);
    client.post("/api/probe", json!({"positions": []}), 200);
    client.post("/api/analyze", json!({}), 200);
    let answered = statuses.try_iter().filter(|&status| status == 200);
    assert!(answered.count() < 20);
}

#[test]
fn a_crowd_of_rare_exercises_holds_up_neither_progress_nor_records() {
    let (server, _home) = serve(&["--threads", "1", "--men", "4"]);
    let rare = json!({"course": "puzzles", "today": 5, "difficulty": 5, "phase": "ending"});
    let rare = rare.to_string();
    // More than the queue has places.
    let statuses = crowd(&server, 80, &post("/api/exercise", rare.len(), &rare));
    assert!(statuses.iter().any(|status| status == 503));

    let client = server.client();
    client.post("/api/progress", json!({"today": 5}), 200);
    client.json("POST", "/api/record?men=9", "d2 d6", 200);
    let answered = statuses.try_iter().filter(|&status| status != 503);
    assert!(answered.count() < 30);
}

#[test]
fn unfinished_bodies_are_dropped_to_make_room_for_others() {
    let (server, _home) = serve(&[]);
    let unfinished = post(
        "/api/replay",
        LARGE_BODY_BYTES,
        &" ".repeat(LARGE_BODY_BYTES - 1),
    );
    let statuses = crowd(&server, 70, &unfinished);
    // There is room for 64.
    assert_eq!(statuses.iter().take(6).collect::<Vec<_>>(), [503; 6]);

    let whole = "{}".to_owned() + &" ".repeat(LARGE_BODY_BYTES - 2);
    server.client().json("POST", "/api/replay", &whole, 200);
    assert_eq!(statuses.recv(), Ok(503));
}

#[test]
fn a_head_has_room_for_the_longest_game_and_not_much_more() {
    let (server, _home) = serve(&[]);
    let moves = "a5-a3+e1-e3+a3-a5+e3-e1+".repeat(1250);
    let position = "WW./..W/..../B.B/..B+w+0+0";
    let route = format!("/api/analyze?position={position}&play_on=true&moves={moves}");
    server.client().get(&route, 200);

    let unfinished = format!("GET / HTTP/1.1\r\nfiller: {}", "x".repeat(200_000));
    assert_eq!(crowd(&server, 1, &unfinished).recv(), Ok(431));
}

#[test]
fn few_open_files_mean_fewer_streams_and_idle_connections_make_room() {
    let home = TempDir::new().unwrap();
    let server = serve_after("ulimit -n 200", &home);
    let game = route_of(&server.client().post("/api/games", json!({}), 201));
    let events = format!("{game}/events");
    let replies = iter::repeat_with(|| server.client().send("GET", &events, ""));
    let streams: Vec<_> = replies.take_while(|reply| reply.status() == 200).collect();
    assert_eq!(streams.len(), 31);

    let _idle: Vec<_> = (0..30).map(|_| connect(&server)).collect();
    let refusal = server.client().get(&events, 503);
    assert_says(&refusal["error"], "streams are taken");
    server.client().post("/api/games", json!({}), 201);
}

#[test]
fn a_limit_on_open_files_that_may_be_raised_is_raised() {
    let home = TempDir::new().unwrap();
    let server = serve_after("ulimit -S -n 64", &home);
    let route = route_of(&server.client().post("/api/games", json!({}), 201));
    let mut streams: Vec<_> = (0..70).map(|_| server.client().follow(&route)).collect();
    assert!(streams.iter_mut().all(|stream| stream.next().is_some()));
}

/// Lets the server write files of only so many `bytes`. None stands for any number.
fn limit_file_size(server: &Server, bytes: Option<u64>) {
    let process = Pid::from_raw(server.process.id() as i32);
    let limit = Rlimit {
        current: bytes,
        ..getrlimit(Resource::Fsize)
    };
    prlimit(process, Resource::Fsize, limit).unwrap();
}

#[test]
fn games_go_on_after_a_moment_of_full_disk() {
    let home = TempDir::new().unwrap();
    let server = serve_after("trap '' XFSZ", &home);
    let client = server.client();
    let ticket = client.post("/api/games", json!({"colour": "white"}), 201);
    let route = route_of(&ticket);
    client.post(&format!("{route}/seat"), json!({}), 200);
    let white = server.client().seated(&ticket);
    let moves = format!("{route}/moves");
    let play = |text, status| white.post(&moves, json!({"ply": 1, "move": text}), status);

    limit_file_size(&server, Some(0));
    for _ in 0..2 {
        assert_eq!(play("d2", 500)["error"], "the game cannot be saved");
    }
    assert_eq!(client.get(&route, 200)["game"]["moves"], json!([]));
    limit_file_size(&server, getrlimit(Resource::Fsize).current);
    let played = play("d6", 200);
    drop(server);
    assert_eq!(serve_at(&home, &[]).client().get(&route, 200), played);
}
