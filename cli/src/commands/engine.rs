//! `merels engine`

use crate::context::Context;
use crate::exit::{Result, Status};
use merels_engine::Setup;
use merels_play::Level;
use std::io;

#[derive(clap::Args)]
pub struct Args {
    /// The level until a client sets another: 1 to 12, or beginner, easy, strong, hard or master
    #[arg(long, default_value = "master")]
    level: Level,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let setup = Setup {
        tables: context.tables.clone(),
        level: args.level,
        choice: context.choice,
        rules: context.rules,
    };
    merels_engine::run(setup, io::stdin().lock(), io::stdout())?;
    Ok(Status::Done)
}
