//! Where the games between friends are kept.

use super::client::{Server, route_of};
use super::{assert_says, command_at, serve, serve_at, tables_at};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempDir};

/// Makes a game, and gives its route.
fn invite(server: &Server) -> String {
    let invitation = json!({"name": "Ann", "colour": "white"});
    route_of(&server.client().post("/api/games", invitation, 201))
}

#[track_caller]
fn assert_has(server: &Server, game: &str) {
    assert_eq!(server.client().get(game, 200)["white"], "Ann");
}

/// Kills `server`, and gives the address that it printed.
fn stop(server: Server) -> String {
    server.address().to_owned()
}

fn serve_on(address: &str, home: &TempDir) -> Server {
    let mut command = Server::command_on(address, &tables_at(home), home.path());
    Server::start(&mut command)
}

fn games_folder(home: &TempDir) -> PathBuf {
    if cfg!(target_os = "macos") {
        home.path().join("Library/Application Support/merels/games")
    } else {
        home.path().join("merels/games")
    }
}

#[test]
fn games_on_a_picked_port_are_found_on_the_port_that_was_printed() {
    let (first, home) = serve(&[]);
    let second = serve_at(&home, &[]);
    let first_game = invite(&first);
    let second_game = invite(&second);
    assert_has(&serve_on(&stop(first), &home), &first_game);
    assert_has(&serve_on(&stop(second), &home), &second_game);
    assert!(!tables_at(&home).exists());
}

#[test]
fn a_picked_port_is_taken_again_so_that_its_links_go_on_working() {
    let (server, home) = serve(&[]);
    let game = invite(&server);
    let address = stop(server);
    let server = serve_at(&home, &[]);
    assert_eq!(server.address(), address);
    assert_has(&server, &game);
}

#[test]
fn the_games_that_earlier_releases_kept_for_port_0_are_taken_up_once() {
    let (server, home) = serve(&[]);
    let address = stop(server);
    let file = games_folder(&home).join("0.redb");
    let earlier = Server::start(command_at(&home).arg("--games").arg(file));
    let game = invite(&earlier);
    drop(earlier);

    let server = serve_on(&address, &home);
    assert_has(&server, &game);
    let seat = format!("{game}/seat");
    server.client().post(&seat, json!({"name": "Bo"}), 200);
    drop(server);
    let server = serve_at(&home, &[]);
    assert_eq!(server.client().get(&game, 200)["black"], "Bo");
}

#[test]
fn without_a_place_for_games_the_rest_is_still_served() {
    let home = NamedTempFile::new().unwrap();
    let server = Server::start(&mut Server::command(Path::new("no tables"), home.path()));
    let client = server.client();
    assert_says(
        &client.post("/api/games", json!({}), 503)["error"],
        "--games",
    );
    assert_eq!(client.get("/api/analyze", 200)["value"], "unknown");
}

#[test]
fn a_file_that_is_no_database_is_left_alone() {
    let home = TempDir::new().unwrap();
    let file = home.path().join("notes.txt");
    fs::write(&file, "my notes").unwrap();
    let output = command_at(&home)
        .arg("--games")
        .arg(&file)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot keep games in"));
    assert_eq!(fs::read_to_string(file).unwrap(), "my notes");
}
