//! The server with too much to do, too few open files, or a full disk.

use super::client::{Server, route_of};
use super::{assert_says, serve, serve_at};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::{sync::mpsc, thread};
use tempfile::TempDir;

/// A server that a shell starts after `prelude`.
fn serve_after(prelude: &str, home: &TempDir) -> Server {
    let plain = Server::command(&home.path().join("tables"), home.path());
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{prelude} && exec \"$@\""), "sh"])
        .arg(plain.get_program())
        .args(plain.get_args());
    shell.env_remove("MERELS_GAMES").envs(
        plain
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    Server::start(shell.args(["--threads", "2"]))
}

fn connect(server: &Server) -> TcpStream {
    TcpStream::connect(server.url.trim_start_matches("http://")).unwrap()
}

#[test]
fn a_crowd_of_searches_is_refused_in_part_and_holds_up_nothing_else() {
    let (server, _home) = serve(&["--threads", "1"]);
    let (tell, statuses) = mpsc::channel();
    // Fewer than the queue has places, but more than one thread can answer in time.
    for _ in 0..60 {
        let mut stream = connect(&server);
        let tell = tell.clone();
        stream
            .write_all(b"POST /api/hint HTTP/1.1\r\nhost: localhost\r\n\r\n")
            .unwrap();
        thread::spawn(move || {
            let mut status = [0; 12];
            stream.read_exact(&mut status).map(|()| tell.send(status))
        });
    }
    drop(tell);
    assert!(
        statuses
            .iter()
            .take(10)
            .any(|status| status.ends_with(b"503"))
    );

    let client = server.client();
    for route in ["move", "hint", "review", "pgn", "analyze"] {
        let refusal = client.post(
            &format!("/api/{route}"),
            json!({"level": "hard", "moves": "d2 d2"}),
            400,
        );
        assert_says(&refusal["error"], "d2 is taken");
    }
    client.post("/api/move", json!({"level": "easy"}), 200);
    client.post("/api/review", json!({"moves": "d2"}), 200);
    client.post("/api/probe", json!({"positions": []}), 200);
    assert!(
        statuses
            .try_iter()
            .filter(|status| status.ends_with(b"200"))
            .count()
            < 20
    );
}

#[test]
fn few_open_files_mean_fewer_streams_and_idle_connections_make_room() {
    let home = TempDir::new().unwrap();
    let server = serve_after("ulimit -n 200", &home);
    let events = format!(
        "{}/events",
        route_of(&server.client().post("/api/games", json!({}), 201))
    );
    let open =
        || Some(server.client().send("GET", &events, "")).filter(|stream| stream.status() == 200);
    let streams: Vec<_> = std::iter::from_fn(open).collect();
    assert_eq!(streams.len(), 31);

    let _idle: Vec<_> = (0..30).map(|_| connect(&server)).collect();
    assert_says(
        &server.client().get(&events, 503)["error"],
        "streams are taken",
    );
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

#[test]
fn games_go_on_after_a_moment_of_full_disk() {
    let home = TempDir::new().unwrap();
    let server = serve_after("trap '' XFSZ", &home);
    let allow_bytes = |current| {
        let limit = Rlimit {
            current,
            ..getrlimit(Resource::Fsize)
        };
        prlimit(
            Pid::from_raw(server.process.id() as i32),
            Resource::Fsize,
            limit,
        )
        .unwrap();
    };
    let white = server
        .client()
        .post("/api/games", json!({"colour": "white"}), 201);
    let route = route_of(&white);
    server
        .client()
        .post(&format!("{route}/seat"), json!({}), 200);
    let play = |text, status| {
        server.client().seated(&white).post(
            &format!("{route}/moves"),
            json!({"ply": 1, "move": text}),
            status,
        )
    };

    allow_bytes(Some(0));
    for _ in 0..2 {
        assert_says(&play("d2", 500)["error"], "cannot be saved");
    }
    assert_eq!(server.client().get(&route, 200)["game"]["moves"], json!([]));
    allow_bytes(getrlimit(Resource::Fsize).current);
    let played = play("d6", 200);
    drop(server);
    assert_eq!(serve_at(&home, &[]).client().get(&route, 200), played);
}
