//! What one player's games have in common.

use crate::coach::game_before;
use crate::error::go_on;
use crate::why::{Finish, Idea};
use crate::{Coach, CoachError, Goal, Phase, Setting};
use merels_language::{Message, message};
use merels_play::{Review, ReviewedPly};
use merels_probe::{Metric, Outcome, TableError};
use merels_rules::record::Record;
use merels_rules::{Colour, Game, Rules, Symmetry};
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

impl Mistake {
    /// The rules of its game.
    pub fn rules(&self) -> Rules {
        self.setting.0.rules()
    }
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
pub struct Kind {
    pub idea: Option<Idea>,
    pub count: usize,
}

impl Kind {
    pub fn title(&self) -> Message {
        self.idea.map_or(message!("no-theme"), Idea::title)
    }
}

/// A position that went wrong more than once, up to symmetry, with the first mistake that was made
/// in it.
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
        for (finish, games) in other.lost_by {
            add(self.lost_by.entry(finish).or_default(), games);
        }
        for (phase, games) in other.lost_in {
            add(self.lost_in.entry(phase).or_default(), games);
        }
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
        for mistake in &self.mistakes {
            *counts.entry(mistake.idea).or_insert(0) += 1;
        }
        let kind = |(idea, count)| Kind { idea, count };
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
                .entry(Symmetry::least_image(&mistake.setting.0))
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

/// The result for `side`: by the rules if they ended the game, and else by the record's `Result`
/// tag.
pub fn result(record: &Record, side: Colour) -> Option<Outcome> {
    let score = match record.ending() {
        Some(ending) => ending.score(),
        None => record.tag("Result")?.trim(),
    };
    let for_white = match score {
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
        let review = match record.unknown_rule() {
            Some(_) => Review::without_values(game, Metric::ToEnd),
            None => Review::paced(self.tables, game, Metric::ToEnd, || go_on(&mut proceed))?,
        };
        let mut summary = Summary {
            games: 1,
            ..Summary::default()
        };
        for (number, ply) in review.plies.iter().enumerate() {
            if ply.side != side {
                continue;
            }
            let (Some(before), Some(_)) = (ply.before, ply.after) else {
                summary.unvalued += 1;
                continue;
            };
            let Some(goal) = Goal::of(before.outcome()) else {
                continue;
            };
            let phase = Phase::of(&game.positions()[number]);
            let accuracy = summary.accuracy.entry(phase).or_default();
            accuracy.moves += 1;
            if ply.mistake().is_none() {
                accuracy.kept += 1;
            } else {
                go_on(&mut proceed)?;
                summary
                    .mistakes
                    .push(self.mistake(game, number, ply, goal)?);
            }
        }
        match result(record, side) {
            Some(Outcome::Win) => summary.won = 1,
            Some(Outcome::Draw) => summary.drawn = 1,
            Some(Outcome::Loss) => {
                summary.lost = 1;
                if let Some(finish) = record.ending().and_then(Finish::of) {
                    summary.lost_by.insert(finish, 1);
                }
                if let Some(last) = summary.mistakes.last() {
                    summary.lost_in.insert(Phase::of(&last.setting.0), 1);
                }
            }
            None => {}
        }
        Ok(summary)
    }

    /// Describes the mistake `ply`, which follows the first `number` plies of `game`.
    fn mistake(
        &mut self,
        game: &Game,
        number: usize,
        ply: &ReviewedPly,
        goal: Goal,
    ) -> Result<Mistake, TableError> {
        let board = game.rules().board();
        let why = self.why_if_covered(&game_before(game, number), ply.play)?;
        let better = match why.as_ref().and_then(|why| why.better.as_ref()) {
            Some(better) => Some(better.play),
            None => ply.best,
        };
        Ok(Mistake {
            setting: Setting(game.positions()[number]),
            played: ply.play.text(board),
            better: better.map(|better| better.text(board)).unwrap_or_default(),
            goal,
            idea: why.and_then(|why| why.idea).map(|seen| seen.idea),
        })
    }
}
