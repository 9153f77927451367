//! `merels serve`, over HTTP. The page itself is tested in `tests/browser`.

mod annotations;
mod api;
mod client;
mod coach;
mod fields;
mod friends;
mod lessons;
#[cfg(target_os = "linux")]
mod limits;
mod rules;
mod site;

use client::Server;
use serde_json::Value;
use tempfile::TempDir;

/// A server with no tables, and its home folder.
fn serve(args: &[&str]) -> (Server, TempDir) {
    let home = TempDir::new().unwrap();
    (serve_at(&home, args), home)
}

fn serve_at(home: &TempDir, args: &[&str]) -> Server {
    Server::start(Server::command(&home.path().join("tables"), home.path()).args(args))
}

#[track_caller]
fn assert_says(text: &Value, part: &str) {
    assert!(
        text.as_str().is_some_and(|text| text.contains(part)),
        "{text} does not say {part:?}"
    );
}
