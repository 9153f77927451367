//! An analysis for people to read.

use crate::commands::prose::{write_why, write_wrapped};
use anstyle::{AnsiColor, Style};
use merels_api::report::{ListedMove, Report};
use merels_coach::listing::is_plain_draw;
use merels_coach::why::Explanation;
use merels_probe::{Depth, Outcome, Verdict};
use merels_rules::{Colour, Game, Position};
use std::io::{self, Write};

/// The board, and below it the explanation of one move, or else the values of all moves.
pub fn write(
    out: &mut impl Write,
    game: &Game,
    report: &Report,
    why: Option<&Explanation>,
) -> io::Result<()> {
    write_board(out, &game.position())?;
    if let Some(why) = why {
        return write_why(out, why);
    }
    writeln!(out, "{}", summary(game, report.by_rules.ruling.verdict))?;
    if let Some(valued) = report.without_draw_rules
        && let Some(plies) = valued.plies
    {
        let depth = Depth::new(plies as u16);
        writeln!(out, "Without the draw rules: {} in {depth}.", valued.value)?;
    }
    write_moves(out, report)?;
    if report.listing.iter().any(|row| row.listed.grade.is_some()) {
        writeln!(out)?;
        let legend = "Risk and pressure estimate how likely the mover, and the opponent, is to \
                      give a draw away within three turns.";
        write_wrapped(out, legend, [0, 0])?;
    }
    write_list(out, "Best line:", &report.line)
}

/// The diagram, with notes on the position to its right.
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
    let clock = match position.clock_limit().plies() {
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
        let note = notes.next().unwrap_or_default();
        let annotated = format!("{line:width$}    {note}");
        writeln!(out, "{}", annotated.trim_end())?;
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
    for row in &known {
        write_move(out, row, width)?;
    }
    let mut names = Vec::new();
    for row in unknown {
        names.extend_from_slice(&row.images);
        names.push(row.text.clone());
    }
    names.sort();
    let heading = if known.is_empty() {
        "Legal moves:"
    } else {
        "Moves of unknown value:"
    };
    write_list(out, heading, &names)
}

/// One move and its value. The name of the move is padded to `width`.
fn write_move(out: &mut impl Write, row: &ListedMove, width: usize) -> io::Result<()> {
    let verdict = row.listed.verdict;
    let style = match verdict.outcome() {
        Some(Outcome::Win) => AnsiColor::Green.on_default(),
        Some(Outcome::Loss) => AnsiColor::Red.on_default(),
        Some(Outcome::Draw) | None => Style::new(),
    };
    write!(out, "  {:width$}  {style}{verdict}{style:#}", row.text)?;
    if let Some(grade) = row.listed.grade
        && is_plain_draw(verdict)
    {
        write!(out, "  {grade}")?;
    }
    if !row.images.is_empty() {
        write!(out, "  (also {})", row.images.join(" "))?;
    }
    writeln!(out)
}

/// A paragraph of `moves`, if there are any.
fn write_list(out: &mut impl Write, heading: &str, moves: &[String]) -> io::Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    write_wrapped(out, &format!("{heading} {}", moves.join(" ")), [0, 2])
}
