//! Visitors learn no path of the host, whatever goes wrong.

use super::client::Server;
use super::{WIN_IN_1, serve, tables_at};
use serde_json::json;
use std::fs;
use std::path::Path;
use tempfile::NamedTempFile;

#[track_caller]
fn assert_keeps_secret(home: &Path, reply: &str) {
    let name = home.file_name().unwrap().to_str().unwrap();
    assert!(!reply.contains(name), "{reply}");
}

/// Asks the routes that read three against three. Each must name the `fault`, and not the `home`.
fn ask_of_the_tables(server: &Server, home: &Path, fault: &str) {
    for (route, question) in [
        ("analyze", json!({"position": WIN_IN_1})),
        ("probe", json!({"positions": [WIN_IN_1]})),
        ("hint", json!({"position": WIN_IN_1})),
        ("move", json!({"position": WIN_IN_1, "level": "master"})),
        ("review", json!({"position": WIN_IN_1, "moves": "d6-b6"})),
        ("why", json!({"position": WIN_IN_1, "move": "d6-b6"})),
        ("book", json!({"position": WIN_IN_1})),
    ] {
        let route = format!("/api/{route}");
        let reply = server.client().send("POST", &route, &question.to_string());
        let reply = reply.into_body().read_to_string().unwrap();
        assert!(reply.contains(fault), "{route}: {reply}");
        assert_keeps_secret(home, &reply);
    }
}

#[test]
fn a_table_that_is_missing_damaged_or_unreadable_is_named_without_its_folder() {
    let (server, home) = serve(&[]);
    ask_of_the_tables(&server, home.path(), "merels solve");

    let table = tables_at(&home).join("nine/3v3.merels");
    fs::create_dir_all(&table).unwrap();
    ask_of_the_tables(&server, home.path(), "3v3.merels");

    fs::remove_dir(&table).unwrap();
    fs::write(&table, "damaged").unwrap();
    ask_of_the_tables(&server, home.path(), "3v3.merels is damaged");
}

#[test]
fn a_database_that_cannot_be_opened_is_not_named() {
    let home = NamedTempFile::new().unwrap();
    let server = Server::start(&mut Server::command(Path::new("no tables"), home.path()));
    for route in ["/api/games", "/api/seats", "/api/games/any/seat"] {
        let refusal = server.client().post(route, json!({"seats": []}), 503);
        assert_keeps_secret(home.path(), &refusal.to_string());
    }
}
