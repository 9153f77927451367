//! A review for people to read.

use super::chart;
use crate::commands::prose::write_wrapped;
use crate::exit::printable;
use anstyle::{AnsiColor, Style};
use merels_api::review_report::has_start;
use merels_coach::commentary::{Commentary, Remark};
use merels_play::{Appraisal, Review, ReviewedPly};
use merels_rules::record::Record;
use merels_rules::{Board, Colour};
use std::io::{self, Write};

const HEADING: Style = Style::new().bold();
const MISTAKE: Style = AnsiColor::Red.on_default().bold();

fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn value(appraisal: Option<Appraisal>) -> String {
    appraisal.map_or("unknown".into(), |known| known.to_string())
}

fn player(record: &Record, colour: Colour) -> String {
    let name = record.tag(&colour.to_string()).map_or("", str::trim);
    if matches!(name, "" | "?") {
        colour.to_string()
    } else {
        format!("{} ({colour})", printable(name))
    }
}

fn write_ply(
    out: &mut impl Write,
    number: usize,
    ply: &ReviewedPly,
    remark: Option<Remark>,
    board: Board,
) -> io::Result<()> {
    let mark = ply.mark().or(remark.map(Remark::mark));
    let played = ply.play.text(board) + mark.unwrap_or_default();
    let row = format!(
        "{number:>4}  {}  {played:<10}  {}",
        ply.side,
        value(ply.after)
    );
    let Some(mistake) = ply.mistake_in_words() else {
        return writeln!(out, "{row}");
    };
    writeln!(out, "{MISTAKE}{row}{MISTAKE:#}")?;
    let line: Vec<_> = ply.line.iter().map(|best| best.text(board)).collect();
    write!(out, "{:13}{mistake}", "")?;
    if let Some(best) = line.first() {
        writeln!(out, "; better was {best} ({})", value(ply.before))?;
        write!(out, "{:13}line: {}", "", line.join(" "))?;
    }
    writeln!(out)
}

fn summary(review: &Review, colour: Colour) -> String {
    let summary = review.summary(colour);
    let played = count(summary.plies, "ply", "plies");
    if summary.valued == 0 {
        return format!("{played}, none valued");
    }
    let plies: Vec<_> = summary.mistakes.iter().map(ToString::to_string).collect();
    let judged = match plies.len() {
        0 => "no mistake".into(),
        1 => format!("1 mistake, at ply {}", plies[0]),
        mistakes => format!("{mistakes} mistakes, at plies {}", plies.join(", ")),
    };
    let unknown = summary.plies - summary.valued;
    let gap = if unknown > 0 {
        format!(" ({unknown} not valued)")
    } else {
        String::new()
    };
    format!("{played}{gap}, {judged}")
}

fn result(record: &Record) -> String {
    if let Some(ending) = record.ending() {
        let reason = ending.reason(record.game.rules());
        return format!("{}, {reason}", ending.score());
    }
    if record.error.is_some() {
        return "*, the game is not over where the reading stops".into();
    }
    match record.tag("Result") {
        None | Some("*") => "*, the game is not over".into(),
        Some(claimed) => {
            let claimed = printable(claimed);
            format!("*, the game is not over; the record says {claimed}")
        }
    }
}

/// A row for each ply, with its remark or explanation below it.
fn write_plies(
    out: &mut impl Write,
    review: &Review,
    commentary: &Commentary,
    board: Board,
) -> io::Result<()> {
    writeln!(out, " ply  side   move        value after it")?;
    for (nth, ply) in review.plies.iter().enumerate() {
        let remark = commentary.remarks[nth];
        write_ply(out, nth + 1, ply, remark, board)?;
        if let Some(remark) = remark {
            write_wrapped(out, &remark.to_string(), [13, 13])?;
        }
        if let Some(why) = &commentary.whys[nth] {
            write_wrapped(out, &format!("why: {}", why.text()), [13, 18])?;
        }
    }
    writeln!(out)
}

pub fn write(
    out: &mut impl Write,
    number: usize,
    record: &Record,
    review: &Review,
    commentary: &Commentary,
) -> io::Result<()> {
    let game = &record.game;
    let white = player(record, Colour::White);
    let black = player(record, Colour::Black);
    write!(
        out,
        "{HEADING}Game {number}: {white} against {black}{HEADING:#}"
    )?;
    if !has_start(record) {
        if let Some(error) = &record.error {
            writeln!(out, "\nNot read: {}", printable(error))?;
        }
        return Ok(());
    }
    writeln!(out, ", {}", game.rules())?;
    writeln!(out, "Start: {}  ({})\n", game.start(), value(review.start))?;
    if !review.plies.is_empty() {
        write_plies(out, review, commentary, game.rules().board())?;
    }
    if review.plies.iter().any(|ply| ply.after.is_some()) {
        writeln!(out, "{}\n", chart::draw(review).join("\n"))?;
    }
    let end = game.position();
    writeln!(out, "{}\n", end.diagram().join("\n"))?;
    writeln!(out, "End: {end}")?;
    writeln!(out, "Result: {}", result(record))?;
    if let Some(error) = &record.error {
        writeln!(out, "Not read from {}", printable(error))?;
    }
    if !review.plies.is_empty() {
        for (name, side) in [(white, Colour::White), (black, Colour::Black)] {
            let conclusion = commentary
                .conclusion(side)
                .map(|words| format!("; {words}"));
            writeln!(
                out,
                "{name}: {}{}",
                summary(review, side),
                conclusion.unwrap_or_default()
            )?;
        }
    }
    Ok(())
}
