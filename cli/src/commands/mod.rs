//! One module for each command. Several commands share `coaching`, `games`, `player`, `prose` and
//! `screen`, and `examples` ends the help of each.

mod analyze;
mod book;
mod coaching;
mod dataset;
mod engine;
mod examples;
mod games;
mod manual;
mod pack;
mod perft;
mod play;
mod player;
mod probe;
mod prose;
mod puzzle_file;
mod puzzles;
mod query;
mod repertoire;
mod review;
mod rules;
mod sample;
mod screen;
mod serve;
mod solve;
mod stats;
mod train;
mod verify;

use crate::context::Context;
use crate::exit::{BadInput, Result, Status, warn};
use crate::options::Options;
use clap::CommandFactory;
use std::io::{self, Write};

/// Nine men's morris and its family, solved.
#[derive(clap::Parser)]
#[command(name = "merels", version, after_help = examples::start())]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten, next_help_heading = "Options for every command")]
    pub options: Options,
}

#[derive(clap::Subcommand)]
#[command(mut_subcommands = examples::add)]
pub enum Command {
    /// Play a game, against the computer or a friend
    Play(play::Args),
    /// Build the tables, and state the value of the start
    Solve(solve::Args),
    /// Show a position's value, every move ranked, and the best line
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Give the value of each position in a file, one a line
    Probe(probe::Args),
    /// Play and analyse in the browser, and serve the HTTP API
    Serve(serve::Args),
    /// List the known games, and what their tables take
    Rules(rules::Args),
    /// Show the census of the tables on disk
    Stats(stats::Args),
    /// Print random positions by men, value and depth, for studies and puzzles
    Sample(sample::Args),
    /// List or count the positions of a table that meet conditions
    Query(query::Args),
    /// Write labelled positions from play, to train and test agents on
    Dataset(dataset::Args),
    /// Value every ply of a game record, and show where the result changed
    Review(review::Args),
    /// Train with puzzles, endings, your own mistakes and a repertoire
    Train(train::Args),
    /// Print puzzles from plausible games, each with one solution
    Puzzles(puzzles::Args),
    /// Print an opening repertoire for one colour
    Book(book::Args),
    /// Play for another program, over the line protocol of Sanmill's engine
    Engine(engine::Args),
    /// Prove the tables right, and state the value of the game
    Verify(verify::Args),
    /// Write pocket tables: every value in a fifth of the space, without depths
    Pack(pack::Args),
    /// Count the move sequences of one length, to test a move generator against
    Perft(perft::Args),
    /// Print a script that completes merels commands in a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page, or write all the pages into a folder
    Man(manual::ManArgs),
}

/// Tells a user who gave no command where to start. The status is that of wrong usage.
pub fn show_start() -> Result<Status> {
    writeln!(io::stderr(), "{}", examples::START)?;
    Ok(Status::BadInput)
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Status> {
        if let Some(fault) = context.folder.misplaced() {
            // A solve would build a second set of tables inside the first.
            if matches!(self, Self::Solve(_)) {
                return Err(BadInput(fault).into());
            }
            warn(fault);
        }
        match self {
            Self::Play(args) => play::run(&args, context),
            Self::Solve(args) => solve::run(&args, context),
            Self::Analyze(args) => analyze::run(&args, context),
            Self::Probe(args) => probe::run(&args, context),
            Self::Serve(args) => serve::run(args, context),
            Self::Rules(args) => rules::run(&args, context),
            Self::Stats(args) => stats::run(&args, context),
            Self::Sample(args) => sample::run(&args, context),
            Self::Query(args) => query::run(&args, context),
            Self::Dataset(args) => dataset::run(&args, context),
            Self::Review(args) => review::run(&args, context),
            Self::Train(args) => train::run(&args, context),
            Self::Puzzles(args) => puzzles::run(&args, context),
            Self::Book(args) => book::run(&args, context),
            Self::Engine(args) => engine::run(&args, context),
            Self::Verify(args) => verify::run(&args, context),
            Self::Pack(args) => pack::run(&args, context),
            Self::Perft(args) => perft::run(&args, context),
            Self::Completions(args) => manual::completions(&args, CommandLine::command()),
            Self::Man(args) => manual::man(&args, CommandLine::command()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::examples::EXAMPLES;
    use super::*;
    use clap::Parser;

    /// Splits at blanks, except between double quotes.
    fn words(arguments: &str) -> Vec<&str> {
        let mut words = Vec::new();
        for (nth, part) in arguments.split('"').enumerate() {
            let is_quoted = nth % 2 == 1;
            if is_quoted {
                words.push(part);
            } else {
                words.extend(part.split_whitespace());
            }
        }
        words
    }

    #[test]
    fn every_command_has_an_example_and_every_example_is_a_command_line() {
        for command in CommandLine::command().get_subcommands() {
            let has_example = EXAMPLES
                .iter()
                .any(|(name, ..)| *name == command.get_name());
            assert!(has_example, "{command}");
        }
        for &(name, arguments, _) in EXAMPLES {
            let mut line = vec!["merels", name];
            line.extend(words(arguments));
            assert!(
                CommandLine::try_parse_from(line).is_ok(),
                "{name} {arguments}"
            );
        }
    }
}
