//! One player's games on one screen.

use crate::exit::printable;
use merels_coach::Named;
use merels_coach::summary::{Repeat, Summary};
use merels_coach::why::{Finish, count};
use std::io::{self, Write};

const BAR_WIDTH: usize = 24;
/// These two limits keep the summary within 24 rows.
const MOST_KINDS: usize = 6;
const MOST_REPEATS: usize = 4;

fn bar(part: usize, whole: usize) -> String {
    format!(
        "{:.<BAR_WIDTH$}",
        "#".repeat(BAR_WIDTH * part / whole.max(1))
    )
}

fn write_losses(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let by = |finish| summary.lost_by.get(&finish).copied().unwrap_or(0);
    let blockades = by(Finish::Blockade);
    let captures = by(Finish::TwoMen);
    let others = summary.lost - blockades - captures;
    writeln!(
        out,
        "Losses: {blockades} by blockade, {captures} down to two men, {others} resigned or on time."
    )?;
    let phases: Vec<_> = summary
        .lost_in
        .iter()
        .map(|(phase, games)| format!("{} {games}", phase.name()))
        .collect();
    if phases.is_empty() {
        Ok(())
    } else {
        writeln!(out, "Their last mistake, by phase: {}.", phases.join(", "))
    }
}

pub fn write(out: &mut impl Write, player: &str, summary: &Summary) -> io::Result<()> {
    write_results(out, player, summary)?;
    if summary.lost > 0 {
        write_losses(out, summary)?;
    }
    if summary.accuracy.is_empty() {
        return Ok(());
    }
    write_accuracy(out, summary)?;
    write_kinds(out, summary)?;
    write_repeats(out, summary)
}

fn write_results(out: &mut impl Write, player: &str, summary: &Summary) -> io::Result<()> {
    let Summary {
        games,
        won,
        drawn,
        lost,
        ..
    } = *summary;
    let unfinished = games - won - drawn - lost;
    let player = printable(player);
    let games = count(games as usize, "game");
    write!(
        out,
        "{player}: {games}; {won} won, {drawn} drawn, {lost} lost"
    )?;
    if unfinished > 0 {
        write!(out, ", {unfinished} unfinished")?;
    }
    writeln!(out, ".")
}

fn write_accuracy(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    writeln!(out, "\nMoves that kept a draw or a win")?;
    for (phase, accuracy) in &summary.accuracy {
        let kept = accuracy.kept as usize;
        let moves = accuracy.moves as usize;
        writeln!(
            out,
            "  {:34}{} {:3}%  {kept} of {moves}",
            phase.name(),
            bar(kept, moves),
            100 * kept / moves
        )?;
    }
    Ok(())
}

/// The kinds of mistake. If there are too many, the last row sums up the rest.
fn write_kinds(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let mistakes = summary.mistakes.len();
    let kinds = summary.kinds();
    writeln!(out, "\n{}", count(mistakes, "mistake"))?;
    let shown = if kinds.len() > MOST_KINDS {
        MOST_KINDS - 1
    } else {
        kinds.len()
    };
    let mut write_row =
        |title: &str, count: usize| writeln!(out, "  {title:34}{} {count:4}", bar(count, mistakes));
    for kind in &kinds[..shown] {
        write_row(kind.title, kind.count)?;
    }
    if shown < kinds.len() {
        let others = kinds[shown..].iter().map(|kind| kind.count).sum();
        write_row("Others", others)?;
    }
    Ok(())
}

fn write_repeats(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let repeats = summary.repeats();
    writeln!(
        out,
        "\n{} went wrong more than once, up to symmetry",
        count(repeats.len(), "position")
    )?;
    for Repeat { first, count } in repeats.iter().take(MOST_REPEATS) {
        writeln!(
            out,
            "  {count:2}x  {}  {}? better {}",
            first.setting.0, first.played, first.better
        )?;
    }
    Ok(())
}
