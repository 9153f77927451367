//! The `merels` program: arguments in, text out. The game logic is in the libraries.

mod commands;
mod context;
mod diagram;
mod exit;
mod memory;
mod options;
mod progress;
mod units;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let commands::CommandLine { options, command } = commands::CommandLine::parse();
    exit::conclude(context::Context::new(options).and_then(|context| command.run(&context)))
}
