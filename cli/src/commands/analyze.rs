//! `merels analyze`

use super::coaching::{self, write_wrapped};
use crate::advice;
use crate::context::Context;
use crate::cores;
use crate::exit::{BadInput, Doing, Failure, Result, Status, warn};
use anstyle::{AnsiColor, Style};
use merels_api::coaching::why::WhyReport;
use merels_api::report::{ListedMove, Report, Traps, ValueReport};
use merels_coach::Coach;
use merels_probe::{Depth, Outcome, Verdict};
use merels_rules::{Colour, Game, Move, MoveError, Position};
use std::io::{self, Write};
use std::mem::ManuallyDrop;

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
}

/// The position that is given, in quotes or not.
fn start(args: &Args, context: &Context) -> Result<Position> {
    let text = args.position.join(" ");
    context
        .position((!args.position.is_empty()).then_some(&text))
        .map_err(|error| {
            let mut game = Game::new(Position::start(context.rules));
            // One legal move is enough to tell what was meant.
            let _ = game.play_list(&text);
            if game.moves().is_empty() {
                return error;
            }
            BadInput(format!(
                "these are moves, and no position; give them as --moves \"{text}\""
            ))
            .into()
        })
}

fn legal_move(game: &Game, text: &str) -> Result<Move, MoveError> {
    let wanted = game.position().parse_move(text)?;
    game.clone().play(wanted).map(|()| wanted)
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<WhyReport>,
}

/// Prints the SVG diagram of `game`, with the values that the tables have.
fn print_svg(game: &Game, context: &Context) -> Result<Status> {
    let judgement = context.tablebase().judge(context.metric).judgement(game)?;
    let svg = merels_api::svg::diagram(&game.position(), Some((&judgement, context.metric)));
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
    if args.svg {
        return print_svg(&game, context);
    }
    let questioned = args
        .why
        .as_deref()
        .map(|text| legal_move(&game, text))
        .transpose()
        .doing("bad move for --why")?;
    // The process ends here, so the cache need not be freed piece by piece.
    let tables = ManuallyDrop::new(context.tablebase());
    let report = Report::on_threads(
        &tables,
        &game,
        context.metric,
        context.threads(),
        cores::leave_mine(),
    )?;
    let why = questioned
        .map(|play| Coach::new(&tables).why_if_covered(&game, play))
        .transpose()?
        .flatten();
    let mut out = io::BufWriter::new(anstream::stdout());
    if args.json {
        writeln!(
            out,
            "{}",
            serde_json::to_string(&Answer {
                report: &report,
                why: why.as_ref().map(Into::into)
            })
            .map_err(Failure::other)?
        )?;
    } else if let Some(why) = &why {
        write_board(&mut out, &game.position())?;
        coaching::write_why(&mut out, why)?;
    } else {
        write_board(&mut out, &game.position())?;
        writeln!(out, "{}", summary(&game, report.by_rules.ruling.verdict))?;
        if let Some(ValueReport {
            value,
            plies: Some(plies),
        }) = report.without_draw_rules
        {
            writeln!(
                out,
                "Without the draw rules: {value} in {}.",
                Depth::new(plies as u16)
            )?;
        }
        write_moves(&mut out, &report)?;
        write_list(&mut out, "Best line:", &report.line)?;
    }
    out.flush()?;
    let is_known = report.by_rules.ruling.verdict.outcome().is_some();
    if !args.json {
        return Ok(advice::conclude(is_known, report.missing.as_ref(), context));
    }
    // A program that asks for JSON would wait for a forecast that nobody reads.
    report.missing.into_iter().for_each(warn);
    Ok(if is_known {
        Status::Done
    } else {
        Status::Uncovered
    })
}

fn write_board(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let men = |colour: Colour| {
        let side = position.side(colour);
        let hand = if side.hand > 0 {
            format!(", {} in hand", side.hand)
        } else {
            String::new()
        };
        format!("{colour}: {} on the board{hand}", side.men.len())
    };
    let clock = match position.rules().clock_limit().plies() {
        Some(limit) if position.clock() > 0 => {
            format!("Clock: {} of {limit} plies", position.clock())
        }
        _ => String::new(),
    };
    let notes = [
        position.rules().to_string(),
        position.to_string(),
        String::new(),
        men(Colour::White),
        men(Colour::Black),
        clock,
    ];
    let board = position.diagram();
    let mut notes = notes.into_iter();
    let width = board.iter().map(String::len).max().unwrap_or(0);
    for line in board {
        writeln!(
            out,
            "{}",
            format!("{line:width$}    {}", notes.next().unwrap_or_default()).trim_end()
        )?;
    }
    writeln!(out)
}

fn summary(game: &Game, verdict: Verdict) -> String {
    let Some(ending) = game.ending() else {
        return format!("{} to move: {verdict}.", game.position().turn());
    };
    let result = ending
        .winner()
        .map_or("a draw".to_owned(), |winner| format!("{winner} has won"));
    format!(
        "The game is over: {result} ({}).",
        ending.reason(game.rules())
    )
}

fn write_moves(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let (unknown, known): (Vec<_>, Vec<_>) = report
        .listing
        .iter()
        .partition(|row| row.listed.verdict == Verdict::Unknown);
    let width = known.iter().map(|row| row.text.len()).max().unwrap_or(0);
    if width > 0 {
        writeln!(out)?;
    }
    for ListedMove {
        text: name,
        images,
        listed,
    } in &known
    {
        let verdict = listed.verdict;
        let style = match verdict.outcome() {
            Some(Outcome::Win) => AnsiColor::Green.on_default(),
            Some(Outcome::Loss) => AnsiColor::Red.on_default(),
            Some(Outcome::Draw) | None => Style::new(),
        };
        let traps = (listed.traps).map(
            |Traps {
                 replies,
                 losing_replies,
             }| format!("  {losing_replies:2} of {replies} replies lose"),
        );
        let images = if images.is_empty() {
            String::new()
        } else {
            format!("  (also {})", images.join(" "))
        };
        writeln!(
            out,
            "  {name:width$}  {style}{verdict}{style:#}{}{images}",
            traps.unwrap_or_default()
        )?;
    }
    let mut names: Vec<_> = unknown
        .iter()
        .flat_map(|row| row.images.iter().chain([&row.text]))
        .cloned()
        .collect();
    names.sort();
    write_list(
        out,
        if known.is_empty() {
            "Legal moves:"
        } else {
            "Moves of unknown value:"
        },
        &names,
    )
}

/// A paragraph of `moves`, if there are any.
fn write_list(out: &mut impl Write, heading: &str, moves: &[String]) -> io::Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    write_wrapped(out, &format!("{heading} {}", moves.join(" ")), [0, 2])
}
