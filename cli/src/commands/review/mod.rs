//! `merels review`

mod chart;
mod json;
mod retry;
mod summary;
mod text;

use super::games::{self, Input};
use super::{player, screen};
use crate::context::Context;
use crate::exit::{BadInput, Failure, Result, Status, warn};
use merels_api::coaching::summary::SummaryReport;
use merels_api::review_report::{ReviewReport, has_start};
use merels_coach::commentary::Commentary;
use merels_coach::{Coach, CoachError, words};
use merels_language::{Language, say};
use merels_play::Review;
use merels_probe::TableError;
use merels_rules::RuleOptions;
use merels_rules::record::{Notation, Record};
use merels_terminal::file;
use merels_terminal::screen::Tour;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

type Reviewed = (Review, Commentary);

#[derive(clap::Args)]
pub struct Args {
    /// The records: PGN, PlayOK, GoldToken, OpenSpiel, JSON, a Sanmill log, Malom's clipboard or a
    /// list of moves. `-` is standard input
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Print a JSON list, with one object for each game
    #[arg(long)]
    json: bool,
    /// Print each game as PGN, with its values, mistakes and better lines
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Sum up one player's games: accuracy, kinds of mistake, and positions that went wrong more
    /// than once
    #[arg(long, conflicts_with = "pgn")]
    summary: bool,
    /// Whose games to sum up [default: the one player who is in them all]
    #[arg(long, value_name = "NAME", requires = "summary")]
    player: Option<String>,
    /// Step through the game on the full-screen board
    #[arg(long, conflicts_with_all = ["json", "pgn", "summary"])]
    step: bool,
    /// Which of the file's games to step through [default: 1]
    #[arg(
        long,
        value_name = "N",
        requires = "step",
        value_parser = clap::value_parser!(u32).range(1..)
    )]
    game: Option<u32>,
    /// How bare numbers count the points: from 0 as OpenSpiel does, or from 1 as PlayOK does
    /// [default: as they show]
    #[arg(long, value_name = "openspiel|playok")]
    notation: Option<Notation>,
}

/// Writes the reviews, and keeps the exit status and the first table that was missing.
struct Printer<'a, W> {
    args: &'a Args,
    context: &'a Context,
    out: W,
    /// The number of games so far, in all the inputs.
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
        (review, commentary): Reviewed,
    ) -> io::Result<()> {
        self.games += 1;
        self.status = self.status.and(games::report_problems(path, &record));
        let out = &mut self.out;
        let is_first = self.games == 1;
        if self.args.json {
            let report = json::for_terminal(&ReviewReport::new(
                &record,
                &review,
                &commentary,
                Language::english(),
            ))?;
            let separator = if is_first { "" } else { ",\n " };
            write!(out, "{separator}{report}")?;
        } else if self.args.pgn {
            if has_start(&record) {
                review.annotate(&mut record);
                writeln!(out, "{}", record.to_pgn())?;
            }
        } else {
            if !is_first {
                writeln!(out)?;
            }
            let language = self.context.language;
            let account = text::Account {
                record: &record,
                review: &review,
                commentary: &commentary,
                language,
            };
            account.write(out, number)?;
            if let Some(ply) = review.last_mistake() {
                let has_rule_options = self.context.choice != RuleOptions::default();
                let rules = has_rule_options.then(|| record.game.rules());
                let command = retry::command(path, self.args.notation, rules, number, ply);
                writeln!(
                    out,
                    "{}",
                    say!(language, "terminal-retry", command = command)
                )?;
            }
        }
        if self.missing.is_none() && has_start(&record) {
            self.missing = review.missing;
        }
        out.flush()
    }

    fn print_files(&mut self, first: Input, rest: &[PathBuf]) -> Result<()> {
        self.print_file(first)?;
        for path in rest {
            self.print_file(Input::open(path)?)?;
        }
        Ok(())
    }

    fn close(&mut self) -> io::Result<()> {
        if self.args.json {
            writeln!(self.out, "]")?;
        }
        self.out.flush()
    }

    fn print_file(&mut self, input: Input) -> Result<()> {
        let path = input.path;
        let context = self.context;
        let review = |record: &Record| {
            let tables = &context.tables.of(record.game.rules());
            let mut review = Review::of_record(tables, record, context.metric)?;
            let commentary = Coach::new(tables).comment(&record.game, &mut review, || true)?;
            Ok::<_, CoachError>((review, commentary))
        };
        let records = input.records(context, self.args.notation);
        games::in_parallel(records, review, |number, record, reviewed| {
            Ok(self.print(path, number, record, reviewed?)?)
        })
    }
}

fn step_through(args: &Args, context: &Context) -> Result<Status> {
    let [path] = &args.files[..] else {
        return Err(BadInput("--step takes one file".into()).into());
    };
    let number = args.game.map_or(1, |number| number as usize);
    let (contest, warnings) = file::open(path, context.choice, args.notation, number, None)?;
    warnings.iter().for_each(warn);
    screen::show(
        &mut Tour::new(context.tables.clone(), contest.game, context.language),
        "`merels review FILE` prints the review",
    )?;
    Ok(Status::Done)
}

fn sum_up(args: &Args, context: &Context) -> Result<Status> {
    let (records, status) = games::read_all(&args.files, context, args.notation)?;
    let player = player::choose(&records, args.player.as_deref())?;
    let summary = player::summarise(records, &player, context)?;
    let mut out = io::stdout().lock();
    if args.json {
        let report = json::for_terminal(&SummaryReport::new(summary, Language::english()))
            .map_err(Failure::other)?;
        writeln!(out, "{report}")?;
    } else {
        summary::write(&mut out, &player, &summary, context.language)?;
    }
    Ok(status)
}

fn print_reviews(args: &Args, context: &Context) -> Result<Status> {
    // The first file is opened before anything is printed, so that a wrong name prints nothing.
    let first = Input::open(&args.files[0])?;
    let out = BufWriter::new(anstream::stdout());
    let mut printer = Printer {
        args,
        context,
        out,
        games: 0,
        status: Status::Done,
        missing: None,
    };
    if args.json {
        write!(printer.out, "[")?;
    }
    let printed = printer.print_files(first, &args.files[1..]);
    // The list is closed even after a fault, so that the games before it can still be read.
    let closed = printer.close();
    printed?;
    closed?;
    if let Some(missing) = printer.missing {
        warn(say!(
            context.language,
            "terminal-some-unknown",
            cause = words::table_error(&missing)
        ));
    }
    Ok(printer.status)
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    if args.summary {
        sum_up(args, context)
    } else if args.step {
        step_through(args, context)
    } else {
        print_reviews(args, context)
    }
}
