//! A review for people to read.

use super::chart;
use crate::commands::coaching::write_wrapped;
use crate::exit::printable;
use anstyle::{AnsiColor, Style};
use merels_api::review_report::has_start;
use merels_coach::why::Explanation;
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
    match record
        .tag(&colour.to_string())
        .map(str::trim)
        .filter(|name| !matches!(*name, "" | "?"))
    {
        Some(name) => format!("{} ({colour})", printable(name)),
        None => colour.to_string(),
    }
}

fn write_ply(
    out: &mut impl Write,
    number: usize,
    ply: &ReviewedPly,
    board: Board,
) -> io::Result<()> {
    let played = ply.play.text(board) + ply.mark().unwrap_or_default();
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
    match line.first() {
        Some(best) => writeln!(
            out,
            "; better was {best} ({})\n{:13}line: {}",
            value(ply.before),
            "",
            line.join(" ")
        ),
        None => writeln!(out),
    }
}

fn summary(review: &Review, colour: Colour) -> String {
    let summary = review.summary(colour);
    let plies: Vec<_> = summary.mistakes.iter().map(ToString::to_string).collect();
    let judged = match plies.len() {
        _ if summary.valued == 0 => {
            return format!("{}, none valued", count(summary.plies, "ply", "plies"));
        }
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
    format!("{}{gap}, {judged}", count(summary.plies, "ply", "plies"))
}

fn result(record: &Record) -> String {
    match (
        record.ending(),
        &record.error,
        record.tag("Result").filter(|&claimed| claimed != "*"),
    ) {
        (Some(ending), ..) => format!("{}, {}", ending.score(), ending.reason(record.game.rules())),
        (None, Some(_), _) => "*, the game is not over where the reading stops".into(),
        (None, None, Some(claimed)) => format!(
            "*, the game is not over; the record says {}",
            printable(claimed)
        ),
        (None, None, None) => "*, the game is not over".into(),
    }
}

pub fn write(
    out: &mut impl Write,
    number: usize,
    record: &Record,
    review: &Review,
    whys: &[Option<Explanation>],
) -> io::Result<()> {
    let game = &record.game;
    let [white, black] = [Colour::White, Colour::Black].map(|colour| player(record, colour));
    write!(
        out,
        "{HEADING}Game {number}: {white} against {black}{HEADING:#}"
    )?;
    if !has_start(record) {
        return record
            .error
            .iter()
            .try_for_each(|error| writeln!(out, "\nNot read: {}", printable(error)));
    }
    writeln!(
        out,
        ", {}\nStart: {}  ({})\n",
        game.rules(),
        game.start(),
        value(review.start)
    )?;
    if !review.plies.is_empty() {
        writeln!(out, " ply  side   move        value after it")?;
        for ((number, ply), why) in (1..).zip(&review.plies).zip(whys) {
            write_ply(out, number, ply, game.rules().board())?;
            why.iter().try_for_each(|why| {
                write_wrapped(out, &format!("why: {}", why.text()), [13, 18])
            })?;
        }
        writeln!(out)?;
    }
    if review.plies.iter().any(|ply| ply.after.is_some()) {
        writeln!(out, "{}\n", chart::draw(review).join("\n"))?;
    }
    writeln!(
        out,
        "{}\n\nEnd: {}\nResult: {}",
        game.position().diagram().join("\n"),
        game.position(),
        result(record)
    )?;
    if let Some(error) = &record.error {
        writeln!(out, "Not read from {}", printable(error))?;
    }
    if !review.plies.is_empty() {
        writeln!(
            out,
            "{white}: {}\n{black}: {}",
            summary(review, Colour::White),
            summary(review, Colour::Black)
        )?;
    }
    Ok(())
}
