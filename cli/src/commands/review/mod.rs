//! `merels review`

mod chart;
mod retry;
mod summary;
mod text;

use super::games::{self, Input};
use super::play::screen;
use crate::context::Context;
use crate::exit::{BadInput, Result, Status, warn};
use merels_api::review_report::{ReviewReport, has_start};
use merels_coach::why::Explanation;
use merels_coach::{Coach, CoachError};
use merels_play::Review;
use merels_probe::{TableError, Tablebase};
use merels_rules::record::{Notation, Record};
use merels_rules::{RuleOptions, is_obeyed};
use merels_terminal::file;
use merels_terminal::screen::Tour;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A review, and for each ply that is a mistake, why.
type Reviewed = (Review, Vec<Option<Explanation>>);

#[derive(clap::Args)]
pub struct Args {
    /// The records: PGN, PlayOK, GoldToken, OpenSpiel, JSON, a Sanmill log, Malom's clipboard or a list of moves. `-` is standard input
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Print a JSON list, with one object for each game
    #[arg(long)]
    json: bool,
    /// Print each game as PGN, with its values, mistakes and better lines
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Sum up one player's games: accuracy, kinds of mistake, and positions that went wrong more than once
    #[arg(long, conflicts_with = "pgn")]
    summary: bool,
    /// Whose games to sum up [default: the one player who is in them all]
    #[arg(long, value_name = "NAME", requires = "summary")]
    player: Option<String>,
    /// Step through the game on the full-screen board
    #[arg(long, conflicts_with_all = ["json", "pgn", "summary"])]
    step: bool,
    /// Which of the file's games to step through [default: 1]
    #[arg(long, value_name = "N", requires = "step", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// How bare numbers count the points: from 0 as OpenSpiel does, or from 1 as PlayOK does [default: as they show]
    #[arg(long, value_name = "openspiel|playok")]
    notation: Option<Notation>,
}

/// Writes the reviews, and keeps what they come to.
struct Printer<'a, W> {
    args: &'a Args,
    context: &'a Context,
    out: W,
    /// Those of all the inputs so far.
    games: usize,
    status: Status,
    missing: Option<TableError>,
}

impl<W: Write> Printer<'_, W> {
    /// Prints game `number` of the file at `path`.
    fn print(
        &mut self,
        path: &Path,
        number: usize,
        mut record: Record,
        (review, whys): Reviewed,
    ) -> io::Result<()> {
        self.games += 1;
        self.status = self.status.and(games::report_problems(path, &record));
        let out = &mut self.out;
        let is_first = self.games == 1;
        if self.args.json {
            let report = serde_json::to_string(&ReviewReport::new(&record, &review, &whys))?;
            write!(
                out,
                "{}{}",
                if is_first { "" } else { ",\n " },
                escape_obeyed(&report)
            )?;
        } else if !self.args.pgn {
            write!(out, "{}", if is_first { "" } else { "\n" })?;
            text::write(out, number, &record, &review, &whys)?;
            if let Some(ply) = review.last_mistake() {
                let rules =
                    (self.context.choice != RuleOptions::default()).then(|| record.game.rules());
                let command = retry::command(path, self.args.notation, rules, number, ply);
                writeln!(out, "Try the last mistake again with `{command}`.")?;
            }
        } else if has_start(&record) {
            review.annotate(&mut record);
            writeln!(out, "{}", record.to_pgn())?;
        }
        self.missing = self
            .missing
            .take()
            .or(review.missing.filter(|_| has_start(&record)));
        out.flush()
    }

    fn print_all(&mut self, tables: &Tablebase, input: Input) -> Result<()> {
        let path = input.path;
        let context = self.context;
        let review = |record: &Record| {
            let mut review = Review::new(tables, &record.game, context.metric)?;
            let whys = Coach::new(tables).explain_mistakes(&record.game, &mut review, || true)?;
            Ok::<_, CoachError>((review, whys))
        };
        let records = input.records(context, self.args.notation);
        games::in_parallel(records, review, |number, record, reviewed| {
            Ok(self.print(path, number, record, reviewed?)?)
        })
    }
}

/// JSON with escapes for the characters that a terminal would obey. `serde_json` has them only for ASCII's.
fn escape_obeyed(json: &str) -> String {
    json.chars()
        .map(|c| {
            if is_obeyed(c) {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.to_string()
            }
        })
        .collect()
}

fn step_through(args: &Args, context: &Context) -> Result<Status> {
    let [path] = &args.files[..] else {
        return Err(BadInput("--step takes one file".into()).into());
    };
    let number = args.game.map_or(1, |number| number as usize);
    let (contest, warnings) = file::open(path, context.choice, args.notation, number, None)?;
    warnings.iter().for_each(warn);
    screen::show(
        &mut Tour::new(Arc::new(context.tablebase()), contest.game),
        "`merels review FILE` prints the review",
    )?;
    Ok(Status::Done)
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    if args.summary {
        return summary::run(args, context);
    } else if args.step {
        return step_through(args, context);
    }
    let first = Input::open(&args.files[0])?;
    let tables = context.tablebase();
    let out = BufWriter::new(anstream::stdout());
    let mut printer = Printer {
        args,
        context,
        out,
        games: 0,
        status: Status::Done,
        missing: None,
    };
    let (open_list, close_list) = if args.json { ("[", "]\n") } else { ("", "") };
    write!(printer.out, "{open_list}")?;
    // The list is closed whatever happens, so that the games before a fault can still be read.
    let mut inputs = [Ok(first)]
        .into_iter()
        .chain(args.files[1..].iter().map(|path| Input::open(path)));
    let printed = inputs.try_for_each(|input| printer.print_all(&tables, input?));
    let closed = write!(printer.out, "{close_list}").and_then(|()| printer.out.flush());
    printed?;
    closed?;
    if let Some(missing) = printer.missing {
        warn(format_args!("some values are unknown: {missing}"));
    }
    Ok(printer.status)
}
