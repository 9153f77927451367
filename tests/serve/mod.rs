//! `merels serve`, over HTTP. The page itself is tested in `tests/browser`.

mod annotations;
mod api;
mod client;
mod coach;
mod fields;
mod friends;
mod languages;
mod lessons;
#[cfg(target_os = "linux")]
mod limits;
mod privacy;
mod rules;
mod site;
mod storage;
mod time;

use crate::support::{merels, run};
use client::Server;
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// White wins at once, in the table of three against three.
const WIN_IN_1: &str = ".BB/.W./.WW/....../.../.../B.. w 0 0";

impl Server {
    /// Its address and port.
    fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }
}

/// A server with no tables, and its home folder.
fn serve(args: &[&str]) -> (Server, TempDir) {
    let home = TempDir::new().unwrap();
    (serve_at(&home, args), home)
}

fn serve_at(home: &TempDir, args: &[&str]) -> Server {
    Server::start(command_at(home).args(args))
}

fn command_at(home: &TempDir) -> Command {
    Server::command(&tables_at(home), home.path())
}

fn tables_at(home: &TempDir) -> PathBuf {
    home.path().join("tables")
}

/// Solves the movement tables of nine men with so many `men` a side.
fn solve_up_to(men: &str, home: &TempDir) {
    run(merels(&tables_at(home)).args(["solve", "--up-to", men]), 0);
}

#[track_caller]
fn assert_says(text: &Value, part: &str) {
    let says_it = text.as_str().is_some_and(|text| text.contains(part));
    assert!(says_it, "{text} does not say {part:?}");
}

#[track_caller]
fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}
