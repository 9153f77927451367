//! Sanmill's line protocol, for programs to drive. `docs/engine.md` is its manual.
//!
//! This crate is internal to merels, and may change in any release.
//!
//! `session` reads the commands and keeps the state between them. `board` is the position that the
//! client has set, and `options` and `rule_options` are what it has said with `setoption`. `search`
//! answers `go`, `logical` answers `go logical`, and `state` answers `statejson`.

mod board;
mod fault;
mod identity;
mod logical;
mod options;
mod output;
mod referee;
mod request;
mod rule_options;
mod score;
mod search;
mod session;
mod setting;
mod state;

pub use session::{Setup, run};
