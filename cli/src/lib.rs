//! The `merels` program: arguments in, text out. The game logic is in the libraries.
//!
//! It is a library only so that the Python package can carry the program. The crate is internal,
//! and may change in any release.

mod advice;
mod arguments;
mod commands;
mod context;
mod cores;
mod exit;
mod filter;
mod options;
mod progress;
mod rule_flags;
mod signals;
mod units;

use std::ffi::OsString;

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let commands::CommandLine { options, command } = arguments::parse(words);
    let result = match command {
        Some(command) => context::Context::new(options).and_then(|context| command.run(&context)),
        None => commands::show_start(),
    };
    exit::conclude(result)
}
