//! `merels completions` and `merels man`, both made from the one definition of the arguments.

use crate::exit::{Doing, Result, Status};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell that is to load the script
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write merels.1, and a page for each command, into this folder [default: print merels.1]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, mut command: clap::Command) -> Result<Status> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "merels", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

pub fn man(args: &ManArgs, command: clap::Command) -> Result<Status> {
    let command = command.disable_help_subcommand(true);
    match &args.folder {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .doing(format!("cannot write the pages into {}", folder.display()))?,
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
    }
    Ok(Status::Done)
}
