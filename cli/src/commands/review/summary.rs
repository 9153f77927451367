//! One player's games on one screen.

use crate::exit::printable;
use merels_coach::Named;
use merels_coach::summary::{Repeat, Summary};
use merels_coach::why::Finish;
use merels_coach::words;
use merels_language::{Language, Message, message, say};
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

fn write_losses(out: &mut impl Write, summary: &Summary, language: Language) -> io::Result<()> {
    let by = |finish| summary.lost_by.get(&finish).copied().unwrap_or(0);
    let blockades = by(Finish::Blockade);
    let captures = by(Finish::TwoMen);
    let others = summary.lost - blockades - captures;
    let losses = say!(
        language,
        "terminal-losses",
        blockades = blockades,
        captures = captures,
        others = others
    );
    writeln!(out, "{losses}")?;
    if summary.lost_in.is_empty() {
        return Ok(());
    }
    let phases = summary.lost_in.iter().map(|(phase, &games)| {
        message!("terminal-phase-count", phase = phase.name(), count = games)
    });
    writeln!(
        out,
        "{}",
        say!(
            language,
            "terminal-last-mistakes",
            phases = words::list(phases)
        )
    )
}

pub fn write(
    out: &mut impl Write,
    player: &str,
    summary: &Summary,
    language: Language,
) -> io::Result<()> {
    write_results(out, player, summary, language)?;
    if summary.lost > 0 {
        write_losses(out, summary, language)?;
    }
    if summary.accuracy.is_empty() {
        return Ok(());
    }
    write_accuracy(out, summary, language)?;
    write_kinds(out, summary, language)?;
    write_repeats(out, summary, language)
}

fn write_results(
    out: &mut impl Write,
    player: &str,
    summary: &Summary,
    language: Language,
) -> io::Result<()> {
    let Summary {
        games,
        won,
        drawn,
        lost,
        ..
    } = *summary;
    let unfinished = games - won - drawn - lost;
    let results = message!(
        "terminal-results",
        name = printable(player),
        games = games,
        won = won,
        drawn = drawn,
        lost = lost,
        unfinished = unfinished
    );
    writeln!(out, "{}", language.say(&results))
}

fn write_accuracy(out: &mut impl Write, summary: &Summary, language: Language) -> io::Result<()> {
    writeln!(out, "\n{}", say!(language, "chart-accuracy"))?;
    for (phase, accuracy) in &summary.accuracy {
        let kept = accuracy.kept as usize;
        let moves = accuracy.moves as usize;
        writeln!(
            out,
            "  {:34}{} {:3}%  {}",
            say!(language, "terminal-phase", phase = phase.name()),
            bar(kept, moves),
            100 * kept / moves,
            say!(language, "share", part = kept, whole = moves),
        )?;
    }
    Ok(())
}

/// The kinds of mistake. If there are too many, the last row sums up the rest.
fn write_kinds(out: &mut impl Write, summary: &Summary, language: Language) -> io::Result<()> {
    let mistakes = summary.mistakes.len();
    let kinds = summary.kinds();
    writeln!(
        out,
        "\n{}",
        say!(language, "terminal-mistake-count", count = mistakes)
    )?;
    let shown = if kinds.len() > MOST_KINDS {
        MOST_KINDS - 1
    } else {
        kinds.len()
    };
    let mut write_row = |title: Message, count: usize| {
        writeln!(
            out,
            "  {:34}{} {count:4}",
            language.say(&title),
            bar(count, mistakes)
        )
    };
    for kind in &kinds[..shown] {
        write_row(kind.title(), kind.count)?;
    }
    if shown < kinds.len() {
        let others = kinds[shown..].iter().map(|kind| kind.count).sum();
        write_row(message!("terminal-others"), others)?;
    }
    Ok(())
}

fn write_repeats(out: &mut impl Write, summary: &Summary, language: Language) -> io::Result<()> {
    let repeats = summary.repeats();
    writeln!(
        out,
        "\n{}",
        say!(language, "terminal-repeats", count = repeats.len())
    )?;
    for Repeat { first, count } in repeats.iter().take(MOST_REPEATS) {
        let moves = say!(
            language,
            "terminal-repeat",
            played = &first.played[..],
            better = &first.better[..]
        );
        writeln!(out, "  {count:2}x  {}  {moves}", first.setting.0)?;
    }
    Ok(())
}
