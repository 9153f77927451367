//! `merels analyze`

mod text;

use crate::advice;
use crate::context::Context;
use crate::cores;
use crate::exit::{BadInput, Doing, Failure, Result, Status, warn};
use merels_api::coaching::why::WhyReport;
use merels_api::report::Report;
use merels_coach::Coach;
use merels_coach::why::Explanation;
use merels_language::Language;
use merels_probe::{TableSet, Tablebase};
use merels_rules::{Game, Move, MoveError, Position};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Such as ".../.../.../....../.../.../... w 9 9" [default: the start]
    position: Vec<String>,
    /// Moves to play first, such as "d2 d6"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Explain what is wrong with this move, in place of the list of all
    #[arg(long, value_name = "MOVE", conflicts_with = "svg")]
    why: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print a diagram as SVG, with the value of each move
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Leave the values out of the diagram, as for an exercise. That needs no tables
    #[arg(long, requires = "svg")]
    no_values: bool,
}

/// The position that is given, in quotes or not.
fn start(args: &Args, context: &Context) -> Result<Position> {
    if args.position.is_empty() {
        return context.position(None);
    }
    let text = args.position.join(" ");
    let position = context.position(Some(&text));
    if position.is_err() && begins_with_move(&text, context) {
        let fault = format!("these are moves, and no position; give them as --moves \"{text}\"");
        return Err(BadInput(fault).into());
    }
    position
}

/// Whether `text` begins with a legal first move. That is enough to tell that moves were meant.
fn begins_with_move(text: &str, context: &Context) -> bool {
    let mut game = Game::new(Position::start(context.rules));
    let _ = game.play_list(text);
    !game.moves().is_empty()
}

fn legal_move(game: &Game, text: &str) -> Result<Move, MoveError> {
    let wanted = game.position().parse_move(text)?;
    game.clone().play(wanted)?;
    Ok(wanted)
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<WhyReport>,
}

fn write_json(out: &mut impl Write, report: &Report, why: Option<&Explanation>) -> Result<()> {
    let answer = Answer {
        report,
        why: why.map(|why| WhyReport::new(why, Language::english())),
    };
    let json = serde_json::to_string(&answer).map_err(Failure::other)?;
    Ok(writeln!(out, "{json}")?)
}

fn set_of(game: &Game, context: &Context) -> TableSet {
    TableSet {
        rules: game.rules(),
        metric: context.metric,
    }
}

/// Prints the SVG diagram of `game`, with the values that the tables have.
fn print_svg(game: &Game, context: &Context) -> Result<Status> {
    let judge = |tables: &Tablebase| tables.judge(context.metric).judgement(game);
    let judgement = context.tables.ask_once(set_of(game, context), judge)?;
    let svg = merels_api::svg::diagram(
        &game.position(),
        Some((&judgement, context.metric)),
        context.language,
    );
    write!(io::stdout(), "{svg}")?;
    let is_known = judgement.value.is_some();
    Ok(advice::conclude(
        is_known,
        judgement.missing.as_ref(),
        context,
    ))
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let mut game = Game::new(start(args, context)?);
    game.play_list(&args.moves).doing("bad move")?;
    if args.no_values {
        let svg = merels_api::svg::diagram(&game.position(), None, context.language);
        write!(io::stdout(), "{svg}")?;
        return Ok(Status::Done);
    }
    if args.svg {
        return print_svg(&game, context);
    }
    let questioned = match &args.why {
        Some(text) => Some(legal_move(&game, text).doing("bad move for --why")?),
        None => None,
    };
    let analyze = |tables: &Tablebase| -> Result<_> {
        let threads = context.threads();
        let report = Report::on_threads(
            tables,
            &game,
            context.metric,
            Language::english(),
            threads,
            cores::leave_mine(),
        )?;
        let why = match questioned {
            Some(play) => Coach::new(tables).why_if_covered(&game, play)?,
            None => None,
        };
        Ok((report, why))
    };
    let (report, why) = context.tables.ask_once(set_of(&game, context), analyze)?;
    let mut out = io::BufWriter::new(anstream::stdout());
    if args.json {
        write_json(&mut out, &report, why.as_ref())?;
    } else {
        text::write(&mut out, &game, &report, why.as_ref(), context.language)?;
    }
    out.flush()?;

    let is_known = report.by_rules.ruling.verdict.outcome().is_some();
    if !args.json {
        return Ok(advice::conclude(is_known, report.missing.as_ref(), context));
    }
    // JSON is read by programs. They get no forecast of the solve, since making one takes time.
    if let Some(missing) = report.missing {
        warn(missing);
    }
    Ok(if is_known {
        Status::Done
    } else {
        Status::Uncovered
    })
}
