//! One player's games on one screen.

use super::{Args, escape_obeyed};
use crate::commands::games;
use crate::context::Context;
use crate::exit::{Failure, Result, Status, printable};
use merels_api::coaching::summary::SummaryReport;
use merels_coach::Named;
use merels_coach::summary::{Repeat, Summary};
use merels_coach::why::{Finish, count};
use std::io::{self, Write};

const BAR_WIDTH: usize = 24;
/// With these, the summary fits 24 rows.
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

fn write(out: &mut impl Write, player: &str, summary: &Summary) -> io::Result<()> {
    let Summary {
        games,
        won,
        drawn,
        lost,
        ..
    } = *summary;
    let open = Some(games - won - drawn - lost)
        .filter(|&open| open > 0)
        .map(|open| format!(", {open} unfinished"));
    let games = count(games as usize, "game");
    let open = open.unwrap_or_default();
    writeln!(
        out,
        "{}: {games}; {won} won, {drawn} drawn, {lost} lost{open}.",
        printable(player)
    )?;
    if lost > 0 {
        write_losses(out, summary)?;
    }
    if summary.accuracy.is_empty() {
        return Ok(());
    }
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
    let mistakes = summary.mistakes.len();
    let kinds = summary.kinds();
    writeln!(out, "\n{}", count(mistakes, "mistake"))?;
    let (shown, rest) = kinds.split_at(if kinds.len() > MOST_KINDS {
        MOST_KINDS - 1
    } else {
        kinds.len()
    });
    let others = (!rest.is_empty()).then(|| ("Others", rest.iter().map(|kind| kind.count).sum()));
    for (title, count) in shown
        .iter()
        .map(|kind| (kind.title, kind.count))
        .chain(others)
    {
        writeln!(out, "  {title:34}{} {count:4}", bar(count, mistakes))?;
    }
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

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (records, status) = games::read_all(&args.files, context, args.notation)?;
    let player = games::player(&records, args.player.as_deref())?;
    let summary = games::summarise(records, &player, context)?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(
            out,
            "{}",
            escape_obeyed(
                &serde_json::to_string(&SummaryReport::from(summary)).map_err(Failure::other)?
            )
        )?;
    } else {
        write(&mut out, &player, &summary)?;
    }
    Ok(status)
}
