//! `merels train`

use super::coaching::{FilterArgs, colours};
use super::games;
use super::play::screen;
use crate::context::Context;
use crate::exit::{Doing, Failure, Result, Status, warn};
use merels_coach::Coach;
use merels_coach::train::{Course, Day, Men, Wish};
use merels_coach::why::count;
use merels_local::progress::{ProgressFile, today};
use merels_rules::record::{self, Record};
use merels_rules::{Colour, RuleOptions};
use merels_terminal::file::PERSON;
use merels_terminal::screen::Trainer;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("course").args(["daily", "ending", "mistakes", "openings", "export"]))]
pub struct Args {
    /// Today's puzzle, the same for everyone
    #[arg(long)]
    daily: bool,
    /// Endings to win or hold: your men and the computer's, as in 6v4, or any
    #[arg(long, value_name = "MEN")]
    ending: Option<Option<Men>>,
    /// Your own mistakes, from the games of `merels play` and of --from
    #[arg(long)]
    mistakes: bool,
    /// The repertoire of `merels book` for this colour
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = colours())]
    openings: Option<Colour>,
    /// Add the mistakes of these records to your own
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Your name in those records [default: the one player who is in them all]
    #[arg(long, value_name = "NAME", requires = "from")]
    player: Option<String>,
    #[command(flatten)]
    filter: FilterArgs,
    /// Gives the same exercises again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The file of your progress [default: $MERELS_PROGRESS, or progress.json in the platform's data folder]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Print your progress as JSON, which the page can import
    #[arg(long)]
    export: bool,
}

/// Adds finished games, as PGN, to those that `train` learns from.
pub fn keep_played(pgn: &str) -> Result<()> {
    if pgn.is_empty() {
        Ok(())
    } else {
        Ok(ProgressFile::find(None)?.add_played(pgn)?)
    }
}

/// Adds the mistakes that `player` made in `records`. Says whether the tables covered every move.
fn learn(
    file: &ProgressFile,
    records: Vec<Record>,
    player: &str,
    context: &Context,
    day: Day,
) -> Result<bool> {
    warn(format_args!(
        "looking for mistakes in {}",
        count(records.len(), "game")
    ));
    let summary = games::summarise(records, player, context)?;
    let tables = context.tablebase();
    let (_, added) = file.update(|progress| {
        Coach::new(&tables).keep_mistakes(progress, &summary.mistakes, day, || true)
    })?;
    warn(format_args!(
        "{} to repeat, {} of them new",
        count(summary.mistakes.len(), "mistake"),
        added?
    ));
    Ok(summary.unvalued == 0)
}

/// Learns from the games of `merels play` that it has not seen. One that the tables do not cover waits for them.
fn learn_from_played(file: &ProgressFile, context: &Context, day: Day) -> Result<()> {
    let (pgn, length) = file.unreviewed()?;
    if pgn.trim_ascii().is_empty() {
        return Ok(());
    }
    let records = record::read(&pgn[..], RuleOptions::default()).collect::<Result<_, _>>();
    if learn(
        file,
        records.doing(file.played().display().to_string())?,
        PERSON,
        context,
        day,
    )? {
        file.mark_reviewed(length)?;
    }
    Ok(())
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let file = ProgressFile::find(args.progress.clone())?;
    let day = today();
    let mut status = Status::Done;
    file.load()?;
    if !args.from.is_empty() {
        let records;
        (records, status) = games::read_all(&args.from, context, None)?;
        let player = games::player(&records, args.player.as_deref())?;
        learn(&file, records, &player, context, day)?;
    }
    learn_from_played(&file, context, day)?;
    if args.export {
        writeln!(
            io::stdout(),
            "{}",
            serde_json::to_string_pretty(&file.load()?).map_err(Failure::other)?
        )?;
        return Ok(status);
    } else if !args.from.is_empty() && !screen::is_at_hand() {
        return Ok(status);
    }
    let course = match args {
        Args { daily: true, .. } => Course::Daily,
        Args {
            ending: Some(_), ..
        } => Course::Endings,
        Args {
            openings: Some(_), ..
        } => Course::Openings,
        _ if args.mistakes || !args.from.is_empty() => Course::Mistakes,
        _ => Course::Puzzles,
    };
    let filter = args.filter.filter();
    let colour = args.openings.unwrap_or(Colour::White);
    let wish = Wish {
        course,
        rules: context.rules,
        filter,
        men: args.ending.flatten(),
        colour,
    };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let mut trainer = Trainer::new(Arc::new(context.tablebase()), wish, file, seed)?;
    screen::show(
        &mut trainer,
        "`merels puzzles` prints puzzles, and `merels serve` trains in a browser",
    )?;
    Ok(status)
}
