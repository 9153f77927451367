//! `merels train`

use super::coaching::{FilterArgs, colours, names};
use super::repertoire::{self, LineArgs};
use super::{games, player, puzzle_file, screen};
use crate::context::Context;
use crate::exit::{Doing, Failure, Result, Status, warn};
use merels_coach::Coach;
use merels_coach::summary::Mistake;
use merels_coach::train::{Course, Day, Lesson, Men, Wish};
use merels_language::say;
use merels_local::played::PlayedFile;
use merels_local::progress::{ProgressFile, today};
use merels_rules::Colour;
use merels_rules::record::Record;
use merels_terminal::file::PERSON;
use merels_terminal::screen::Trainer;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("course")
        .args(["lesson", "daily", "ending", "mistakes", "openings", "puzzles", "export"])
)]
pub struct Args {
    /// The course of nine men, from closing a mill to the endings: your next lesson, or this one
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = names::<Lesson>())]
    lesson: Option<Option<Lesson>>,
    /// Today's puzzle, the same for everyone
    #[arg(long)]
    daily: bool,
    /// Endings to win or hold: your men and the computer's, as in 6v4, or any
    #[arg(long, value_name = "MEN")]
    ending: Option<Option<Men>>,
    /// Your own mistakes, from the games of `merels play` and of --from
    #[arg(long)]
    mistakes: bool,
    /// Your own lines for this colour, and when none is due, those of `merels book`
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = colours())]
    openings: Option<Colour>,
    #[command(flatten)]
    lines: LineArgs,
    /// The puzzles of a file, each proved first: a pack of Sanmill's, or what `merels puzzles --json`
    /// prints
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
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
    /// The file of your progress [default: $MERELS_PROGRESS, or progress.json in the platform's
    /// data folder]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Print your progress as JSON, which the page can import
    #[arg(long)]
    export: bool,
}

/// Adds the mistakes that `player` made in `records`. Says whether the tables covered every move.
fn learn(
    file: &ProgressFile,
    records: Vec<Record>,
    player: &str,
    context: &Context,
    day: Day,
) -> Result<bool> {
    warn(say!(
        context.language,
        "terminal-seeking-mistakes",
        count = records.len()
    ));
    let summary = player::summarise(records, player, context)?;
    let tables = context
        .tables
        .of_all(summary.mistakes.iter().map(Mistake::rules));
    let (_, added) = file.update(|progress| {
        Coach::new(&tables).keep_mistakes(progress, &summary.mistakes, day, || true)
    })?;
    warn(say!(
        context.language,
        "terminal-found-mistakes",
        count = summary.mistakes.len(),
        new = added?
    ));
    Ok(summary.unvalued == 0)
}

/// Learns from the games of `merels play` that have not been reviewed yet. If the tables do not
/// cover every move, the games stay unreviewed, and are tried again next time.
///
/// What cannot be read of them is only warned of, since there is other training to do.
fn learn_from_played(file: &ProgressFile, context: &Context, day: Day) -> Result<()> {
    let played = PlayedFile::beside(file);
    let mut games = match played.unreviewed() {
        Ok(games) => games,
        Err(error) => {
            warn(format_args!("warning: {error}"));
            return Ok(());
        }
    };
    for fault in &games.faults {
        warn(format_args!(
            "{}: warning: {fault}",
            played.path().display()
        ));
    }
    if games.records.is_empty() {
        return Ok(());
    }
    let records = std::mem::take(&mut games.records);
    let is_covered = learn(file, records, PERSON, context, day)?;
    if is_covered {
        played.mark_reviewed(&games)?;
    }
    Ok(())
}

fn course(args: &Args) -> Course {
    if args.lesson.is_some() {
        Course::Lessons
    } else if args.daily {
        Course::Daily
    } else if args.ending.is_some() {
        Course::Endings
    } else if args.openings.is_some() {
        Course::Openings
    } else if args.mistakes || !args.from.is_empty() {
        Course::Mistakes
    } else {
        Course::Puzzles
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let file = ProgressFile::find(args.progress.clone())?;
    let day = today();
    let mut status = Status::Done;
    // A file that cannot be read should stop the command before any work is done.
    file.load()?;
    if !args.from.is_empty() {
        let (records, read_status) = games::read_all(&args.from, context, None)?;
        status = read_status;
        let player = player::choose(&records, args.player.as_deref())?;
        learn(&file, records, &player, context, day)?;
    }
    if let Some(owner) = args.openings
        && args.lines.is_given()
    {
        return repertoire::run(&args.lines, owner, &file, context);
    }
    learn_from_played(&file, context, day)?;
    if args.export {
        let json = serde_json::to_string_pretty(&file.load()?).map_err(Failure::other)?;
        writeln!(io::stdout(), "{json}")?;
        return Ok(status);
    }
    let mut set = Vec::new();
    if let Some(path) = &args.puzzles {
        let (proved, proof_status) = puzzle_file::prove(path, context)?;
        status = status.and(proof_status);
        if proved.is_empty() {
            return Ok(status);
        }
        set = proved;
    }
    // Without a terminal, a file has been taken in or checked, which is of use by itself.
    let has_read_file = !args.from.is_empty() || args.puzzles.is_some();
    if has_read_file && !screen::is_at_hand() {
        return Ok(status);
    }
    let filter = args.filter.filter();
    let colour = args.openings.unwrap_or(Colour::White);
    let wish = Wish {
        from_stock: false,
        course: course(args),
        rules: context.rules,
        filter,
        men: args.ending.flatten(),
        lesson: args.lesson.flatten(),
        colour,
    };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let mut trainer = Trainer::new(context.tables.clone(), wish, file, seed, context.language)?;
    if !set.is_empty() {
        trainer.begin_set(set);
    }
    let shown = screen::show(
        &mut trainer,
        "`merels puzzles` prints puzzles, and `merels serve` trains in a browser",
    );
    trainer.save().doing("your progress is not saved")?;
    shown?;
    Ok(status)
}
