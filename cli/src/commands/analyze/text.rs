//! An analysis for people to read.

use crate::commands::prose::{write_why, write_wrapped};
use anstyle::{AnsiColor, Style};
use merels_api::report::{ListedMove, Report};
use merels_coach::listing::is_plain_draw;
use merels_coach::why::Explanation;
use merels_coach::words;
use merels_language::{Language, Message, message, say};
use merels_probe::{Outcome, Verdict};
use merels_rules::{Colour, Game, Position};
use std::io::{self, Write};

/// The board, and below it the explanation of one move, or else the values of all moves.
pub fn write(
    out: &mut impl Write,
    game: &Game,
    report: &Report,
    why: Option<&Explanation>,
    language: Language,
) -> io::Result<()> {
    write_board(out, &game.position(), language)?;
    if let Some(why) = why {
        return write_why(out, why, language);
    }
    writeln!(
        out,
        "{}",
        language.say(&summary(game, report.by_rules.ruling.verdict))
    )?;
    if let Some(valued) = report.without_draw_rules
        && let Some(plies) = valued.plies
    {
        let text = say!(
            language,
            "terminal-without-draw-rules",
            outcome = valued.value,
            plies = plies
        );
        writeln!(out, "{text}")?;
    }
    write_moves(out, report, language)?;
    if report.listing.iter().any(|row| row.listed.grade.is_some()) {
        writeln!(out)?;
        write_wrapped(out, &say!(language, "terminal-legend"), [0, 0])?;
    }
    write_list(out, message!("terminal-best-line"), &report.line, language)
}

/// The diagram, with notes on the position to its right.
fn write_board(out: &mut impl Write, position: &Position, language: Language) -> io::Result<()> {
    let men = |colour: Colour| {
        let side = position.side(colour);
        say!(
            language,
            "terminal-side-men",
            side = colour,
            men = side.men.len(),
            hand = side.hand
        )
    };
    let clock = match position.clock_limit().plies() {
        Some(limit) if position.clock() > 0 => {
            say!(
                language,
                "terminal-clock",
                clock = position.clock(),
                limit = limit
            )
        }
        _ => String::new(),
    };
    let notes = [
        language.say(&words::rules(position.rules())),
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

fn summary(game: &Game, verdict: Verdict) -> Message {
    let Some(ending) = game.ending() else {
        let side = game.position().turn();
        return message!(
            "terminal-value",
            side = side,
            value = words::verdict(verdict)
        );
    };
    let entry = match ending.winner() {
        Some(winner) => message!("terminal-over-won", side = winner),
        None => message!("terminal-over-drawn"),
    };
    entry.with("ending", words::ending(ending, game.rules()))
}

fn write_moves(out: &mut impl Write, report: &Report, language: Language) -> io::Result<()> {
    let (unknown, known): (Vec<_>, Vec<_>) = report
        .listing
        .iter()
        .partition(|row| row.listed.verdict == Verdict::Unknown);
    let width = known.iter().map(|row| row.text.len()).max().unwrap_or(0);
    if width > 0 {
        writeln!(out)?;
    }
    for row in &known {
        write_move(out, row, width, language)?;
    }
    let mut names = Vec::new();
    for row in unknown {
        names.extend_from_slice(&row.images);
        names.push(row.text.clone());
    }
    names.sort();
    let heading = if known.is_empty() {
        message!("terminal-legal-moves")
    } else {
        message!("terminal-unknown-moves")
    };
    write_list(out, heading, &names, language)
}

/// One move and its value. The name of the move is padded to `width`.
fn write_move(
    out: &mut impl Write,
    row: &ListedMove,
    width: usize,
    language: Language,
) -> io::Result<()> {
    let verdict = row.listed.verdict;
    let style = match verdict.outcome() {
        Some(Outcome::Win) => AnsiColor::Green.on_default(),
        Some(Outcome::Loss) => AnsiColor::Red.on_default(),
        Some(Outcome::Draw) | None => Style::new(),
    };
    let value = language.say(&words::verdict(verdict));
    write!(out, "  {:width$}  {style}{value}{style:#}", row.text)?;
    if let Some(grade) = row.listed.grade
        && is_plain_draw(verdict)
    {
        write!(out, "  {}", language.say(&words::grade(grade)))?;
    }
    if !row.images.is_empty() {
        write!(
            out,
            "  ({})",
            say!(language, "terminal-also", moves = row.images.join(" "))
        )?;
    }
    writeln!(out)
}

/// A paragraph of `moves`, if there are any.
fn write_list(
    out: &mut impl Write,
    entry: Message,
    moves: &[String],
    language: Language,
) -> io::Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    write_wrapped(
        out,
        &language.say(&entry.with("moves", moves.join(" "))),
        [0, 2],
    )
}
