//! One module for each command.

mod perft;

use crate::context::Context;
use crate::exit::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the move sequences of one length, to test a move generator against
    Perft(perft::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Perft(args) => perft::run(&args, context),
        }
    }
}
