//! What one player's games have in common.

use crate::coach::game_before;
use crate::symmetry::least_image;
use crate::train::Setting;
use crate::why::{Finish, Idea};
use crate::{Coach, CoachError, Goal, Phase};
use merels_play::Review;
use merels_probe::{Metric, Outcome};
use merels_rules::Colour;
use merels_rules::record::Record;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// A move that changed the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    #[serde(flatten)]
    pub setting: Setting,
    pub played: String,
    pub better: String,
    /// What there was to keep.
    pub goal: Goal,
    pub idea: Option<Idea>,
}

/// The moves made with a draw or a win to keep, and those of them that kept it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Accuracy {
    pub moves: u32,
    pub kept: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub games: u32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// The lost games that the rules ended. The others were resigned, or lost on time.
    pub lost_by: BTreeMap<Finish, u32>,
    /// The lost games by the phase of their last mistake.
    pub lost_in: BTreeMap<Phase, u32>,
    pub accuracy: BTreeMap<Phase, Accuracy>,
    /// The moves that no table covers.
    pub unvalued: u32,
    pub mistakes: Vec<Mistake>,
}

/// The mistakes with one idea, or with none.
#[derive(Serialize)]
pub struct Kind {
    pub idea: Option<Idea>,
    pub title: &'static str,
    pub count: usize,
}

/// A position that went wrong more than once, up to symmetry, with the first mistake that was made in it.
#[derive(Clone, Serialize)]
pub struct Repeat {
    #[serde(flatten)]
    pub first: Mistake,
    pub count: usize,
}

fn add(total: &mut u32, more: u32) {
    *total = total.saturating_add(more);
}

impl Summary {
    pub fn merge(&mut self, other: Self) {
        add(&mut self.games, other.games);
        add(&mut self.won, other.won);
        add(&mut self.drawn, other.drawn);
        add(&mut self.lost, other.lost);
        add(&mut self.unvalued, other.unvalued);
        other
            .lost_by
            .into_iter()
            .for_each(|(finish, games)| add(self.lost_by.entry(finish).or_default(), games));
        other
            .lost_in
            .into_iter()
            .for_each(|(phase, games)| add(self.lost_in.entry(phase).or_default(), games));
        for (phase, accuracy) in other.accuracy {
            let own = self.accuracy.entry(phase).or_default();
            add(&mut own.moves, accuracy.moves);
            add(&mut own.kept, accuracy.kept);
        }
        self.mistakes.extend(other.mistakes);
    }

    /// The kinds of mistake, the most frequent first, and those without an idea last.
    pub fn kinds(&self) -> Vec<Kind> {
        let mut counts = BTreeMap::new();
        self.mistakes
            .iter()
            .for_each(|mistake| *counts.entry(mistake.idea).or_insert(0) += 1);
        let kind = |(idea, count): (Option<Idea>, _)| Kind {
            idea,
            title: idea.map_or("No named idea", Idea::title),
            count,
        };
        let mut kinds: Vec<_> = counts.into_iter().map(kind).collect();
        kinds.sort_by_key(|kind| (kind.idea.is_none(), Reverse(kind.count)));
        kinds
    }

    /// The positions that went wrong more than once, the most frequent first.
    pub fn repeats(&self) -> Vec<Repeat> {
        let mut repeats = Vec::<Repeat>::new();
        let mut places = HashMap::new();
        for mistake in &self.mistakes {
            let place = *places
                .entry(least_image(&mistake.setting.0))
                .or_insert(repeats.len());
            match repeats.get_mut(place) {
                Some(repeat) => repeat.count += 1,
                None => repeats.push(Repeat {
                    first: mistake.clone(),
                    count: 1,
                }),
            }
        }
        repeats.retain(|repeat| repeat.count > 1);
        repeats.sort_by_key(|repeat| Reverse(repeat.count));
        repeats
    }
}

/// The result for `side`: by the rules, or else by the record's word.
fn result(record: &Record, side: Colour) -> Option<Outcome> {
    let for_white = match record
        .ending()
        .map(|ending| ending.score())
        .or(record.tag("Result").map(str::trim))?
    {
        "1-0" => Outcome::Win,
        "0-1" => Outcome::Loss,
        "1/2-1/2" => Outcome::Draw,
        _ => return None,
    };
    Some(if side == Colour::White {
        for_white
    } else {
        !for_white
    })
}

impl Coach<'_> {
    /// The summary of one game for `side`. Before each ply, `proceed` may give up.
    pub fn summary(
        &mut self,
        record: &Record,
        side: Colour,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Summary, CoachError> {
        let game = &record.game;
        let board = record.game.rules().board();
        let mut go_on = || {
            if proceed() {
                Ok(())
            } else {
                Err(CoachError::Stopped)
            }
        };
        let review = Review::paced(self.tables, game, Metric::ToEnd, &mut go_on)?;
        let mut summary = Summary {
            games: 1,
            ..Summary::default()
        };
        for (number, ply) in review
            .plies
            .iter()
            .enumerate()
            .filter(|(_, ply)| ply.side == side)
        {
            let Some((before, _)) = ply.before.zip(ply.after) else {
                summary.unvalued += 1;
                continue;
            };
            let Some(goal) = Goal::of(before.outcome()) else {
                continue;
            };
            let position = game.positions()[number];
            let accuracy = summary.accuracy.entry(Phase::of(&position)).or_default();
            accuracy.moves += 1;
            accuracy.kept += u32::from(ply.mistake().is_none());
            if ply.mistake().is_some() {
                go_on()?;
                let why = self.why_if_covered(&game_before(game, number), ply.play)?;
                let better = why
                    .as_ref()
                    .and_then(|why| Some(why.better.as_ref()?.play))
                    .or(ply.best);
                summary.mistakes.push(Mistake {
                    setting: Setting(position),
                    played: ply.play.text(board),
                    better: better.map(|better| better.text(board)).unwrap_or_default(),
                    goal,
                    idea: why.and_then(|why| why.idea).map(|seen| seen.idea),
                });
            }
        }
        match result(record, side) {
            Some(Outcome::Win) => summary.won = 1,
            Some(Outcome::Draw) => summary.drawn = 1,
            Some(Outcome::Loss) => {
                summary.lost = 1;
                summary.lost_by.extend(
                    record
                        .ending()
                        .and_then(Finish::of)
                        .map(|finish| (finish, 1)),
                );
                summary.lost_in.extend(
                    summary
                        .mistakes
                        .last()
                        .map(|last| (Phase::of(&last.setting.0), 1)),
                );
            }
            None => {}
        }
        Ok(summary)
    }
}
