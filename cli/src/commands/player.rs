//! Finds one player in game records, and sums up that player's games.

use super::games::in_parallel;
use crate::context::Context;
use crate::exit::{BadInput, Result, warn};
use merels_coach::Coach;
use merels_coach::summary::Summary;
use merels_rules::record::Record;
use merels_rules::{Colour, excerpt};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The names that an error lists.
const MOST_NAMES: usize = 8;
const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];

fn name(record: &Record, colour: Colour) -> &str {
    record.tag(&colour.to_string()).map_or("", str::trim)
}

/// The colours that `player` has in a game. `white` and `black` also stand for that side of every
/// game.
fn sides(record: &Record, player: &str) -> impl Iterator<Item = Colour> {
    let player = player.trim().to_lowercase();
    COLOURS.into_iter().filter(move |&colour| {
        name(record, colour).to_lowercase() == player || colour.to_string().to_lowercase() == player
    })
}

/// The names of the players in `records`, the most frequent first.
fn names_by_frequency(records: &[Record]) -> Vec<&str> {
    let mut games = BTreeMap::new();
    for record in records {
        for colour in COLOURS {
            *games.entry(name(record, colour)).or_insert(0) += 1;
        }
    }
    games.remove("");
    games.remove("?");
    let mut names: Vec<_> = games.keys().copied().collect();
    names.sort_by_key(|name| Reverse(games[name]));
    names
}

fn count_games(records: &[Record], player: &str) -> usize {
    let takes_part = |record: &&Record| sides(record, player).next().is_some();
    records.iter().filter(takes_part).count()
}

/// The player who was `asked` for, or else the only one who is in all the games.
pub fn choose(records: &[Record], asked: Option<&str>) -> Result<String, BadInput> {
    let names = names_by_frequency(records);
    let known: String = names
        .iter()
        .take(MOST_NAMES)
        .map(|name| format!("{:?}, ", excerpt(name)))
        .collect();
    if let Some(name) = asked {
        if name.trim().is_empty() || count_games(records, name) == 0 {
            let name = excerpt(name);
            let fault = format!("{name:?} is in none of these games; try {known}white or black");
            return Err(BadInput(fault));
        }
        return Ok(name.trim().to_owned());
    }
    // A game has two players, so only the two most frequent names are tried.
    let mut candidates = names;
    candidates.truncate(2);
    candidates.retain(|name| count_games(records, name) == records.len());
    if let [name] = candidates[..] {
        return Ok(name.to_owned());
    }
    let fault = format!("say whose games these are with --player: {known}white or black");
    Err(BadInput(fault))
}

/// The summary of those `records` that `player` has played in.
pub fn summarise(mut records: Vec<Record>, player: &str, context: &Context) -> Result<Summary> {
    let mut total = Summary::default();
    // Each of those has been warned of, and no solve would give it values.
    records.retain(|record| record.unknown_rule().is_none());
    let summaries = |record: &Record| {
        let tables = context.tables.of(record.game.rules());
        sides(record, player)
            .map(|side| Coach::new(&tables).summary(record, side, || true))
            .collect::<Result<Vec<_>, _>>()
    };
    in_parallel(records.into_iter().map(Ok), summaries, |_, _, summaries| {
        for summary in summaries? {
            total.merge(summary);
        }
        Ok(())
    })?;
    if total.unvalued > 0 {
        warn(format_args!(
            "the tables do not cover {} of the moves; `merels solve` builds them",
            total.unvalued
        ));
    }
    Ok(total)
}
