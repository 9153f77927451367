//! `merels perft`

use crate::context::Context;
use crate::exit::{Result, Status};
use rayon::prelude::*;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// The length of the sequences, in plies. Each ply takes about twenty times as long
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    depth: u8,
    /// Where they begin [default: the start]
    position: Option<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let position = context.position(args.position.as_deref())?;
    let count: u64 = match usize::from(args.depth) {
        0 => 1,
        depth => position
            .moves()
            .par_iter()
            .map(|&legal| position.after(legal).perft(depth - 1))
            .sum(),
    };
    writeln!(io::stdout(), "{count}")?;
    Ok(Status::Done)
}
