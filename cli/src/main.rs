//! The `merels` program: arguments in, text out. The game logic is in the libraries.

mod args;
mod commands;
mod context;
mod diagram;
mod exit;
mod progress;
mod report;
mod review_report;
mod server;
mod units;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args::Args { options, command } = args::Args::parse();
    exit::conclude(context::Context::new(options).and_then(|context| command.run(&context)))
}
