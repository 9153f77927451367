//! What is worth saying of a move that keeps the result.

use crate::coach::game_before;
use crate::facts::{LEAST_MOVES, threats};
use crate::symmetry::images;
use crate::words::percent;
use crate::{Coach, Goal, Named};
use merels_language::{Message, message};
use merels_play::{Grade, Review, ReviewedPly};
use merels_probe::{Metric, Outcome, TableError, Value, if_covered};
use merels_rules::{Game, Move};

/// A win or loss changes by much if it changes by so many plies.
const MUCH: usize = 10;
/// How many of the loser's turns before his mistake are searched for its cause.
const TURNS_BACK: usize = 3;
/// A move is asking for trouble from this risk on, if another has so much less.
const RISKY: f64 = 0.3;
const SAFER_BY: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    /// No other move keeps this goal, and it neither takes a man nor blocks a mill.
    OnlyMove(Goal),
    /// It draws, but has led to the mistake that lost the game.
    Trouble { grade: Grade, safer: (Move, Grade) },
    /// The plies of the fastest win, and of the one that was played.
    Longer(usize, usize),
    /// The plies of the slowest loss, and of the one that was played.
    Shorter(usize, usize),
}

impl Remark {
    pub fn name(self) -> &'static str {
        match self {
            Self::OnlyMove(_) => "only-move",
            Self::Trouble { .. } => "trouble",
            Self::Longer(..) => "longer",
            Self::Shorter(..) => "shorter",
        }
    }

    pub fn text(self) -> Message {
        match self {
            Self::OnlyMove(goal) => message!("remark-only-move", goal = goal.name()),
            Self::Trouble {
                grade,
                safer: (safer, its_grade),
            } => message!(
                "remark-trouble",
                risk = percent(grade.risk()),
                safer = safer,
                less = percent(its_grade.risk()),
            ),
            Self::Longer(best, played) => message!("remark-longer", best = best, played = played),
            Self::Shorter(best, played) => message!("remark-shorter", best = best, played = played),
        }
    }

    /// Its sign in a list of moves.
    pub fn mark(self) -> &'static str {
        match self {
            Self::OnlyMove(_) => "!",
            _ => "?!",
        }
    }

    /// If `ply` keeps a win or a loss, but changes its length by much.
    pub(super) fn on_length(ply: &ReviewedPly) -> Option<Self> {
        let best = ply.before?.verdict.value_in(Metric::ToEnd)?;
        let left = ply.after?.verdict.value_in(Metric::ToEnd)?;
        let plies = best.depth()?.plies();
        let played = left.depth()?.plies() + 1;
        match (best, left) {
            (Value::Win(_), Value::Win(_)) if played >= plies + MUCH => {
                Some(Self::Longer(plies, played))
            }
            (Value::Loss(_), Value::Loss(_)) if played + MUCH <= plies => {
                Some(Self::Shorter(plies, played))
            }
            _ => None,
        }
    }
}

impl Coach<'_> {
    /// The remark on `ply`, which follows the first `number` plies of `game`.
    pub(super) fn remark_on(
        &mut self,
        game: &Game,
        number: usize,
        ply: &ReviewedPly,
    ) -> Result<Option<Remark>, TableError> {
        match Remark::on_length(ply) {
            None if ply.mistake().is_none() => {
                Ok(if_covered(self.praise(game, number, ply))?.flatten())
            }
            remark => Ok(remark),
        }
    }

    fn praise(
        &mut self,
        game: &Game,
        number: usize,
        ply: &ReviewedPly,
    ) -> Result<Option<Remark>, TableError> {
        let Some(goal) = ply.before.and_then(|before| Goal::of(before.outcome())) else {
            return Ok(None);
        };
        let position = game.positions()[number];
        let mut others = position.moves().to_vec();
        let is_plain = ply.play.capture.is_some() || threats(&position).contains(ply.play.to);
        if is_plain || others.len() < LEAST_MOVES {
            return Ok(None);
        }
        let same: Vec<_> = images(&position, ply.play).collect();
        others.retain(|other| !same.contains(other));
        if others.is_empty() {
            return Ok(None);
        }
        // The likely ones first, since one that keeps the goal settles it.
        let liked = self.by_appeal(&position);
        others.sort_by_key(|other| liked.iter().position(|each| each == other));
        for other in others {
            if self.keeps(&position, other, goal)? {
                return Ok(None);
            }
        }
        // A repetition may save another move.
        let before = game_before(game, number);
        let has_repeated = before
            .recent_positions()
            .iter()
            .any(|past| before.occurrences(past) > 1);
        Ok((!has_repeated).then_some(Remark::OnlyMove(goal)))
    }

    /// The drawing move that has led to the last mistake from a draw to a loss, with its number. There
    /// is none if that mistake came out of the blue.
    pub(super) fn trouble(
        &mut self,
        game: &Game,
        review: &Review,
    ) -> Result<Option<(usize, Remark)>, TableError> {
        let loses_draw = |ply: &ReviewedPly| ply.mistake() == Some((Outcome::Draw, Outcome::Loss));
        let Some(fatal) = review.plies.iter().rposition(loses_draw) else {
            return Ok(None);
        };
        let is_drawn = |ply: &ReviewedPly| {
            ply.before
                .is_some_and(|before| before.outcome() == Outcome::Draw)
        };
        for turns in 1..=TURNS_BACK.min(fatal / 2) {
            let number = fatal - 2 * turns;
            if !review.plies[number..fatal].iter().all(is_drawn) {
                break;
            }
            let graded = if_covered(self.graded_draws(&game_before(game, number)))?;
            let graded = graded.unwrap_or_default();
            let played = graded
                .iter()
                .find(|&&(play, _)| play == review.plies[number].play);
            let Some(&(_, grade)) = played.filter(|(_, grade)| grade.risk() >= RISKY) else {
                break;
            };
            let is_safer = |(_, other): &&(Move, Grade)| other.risk() <= grade.risk() - SAFER_BY;
            if let Some(&safer) = graded.iter().find(is_safer) {
                return Ok(Some((number, Remark::Trouble { grade, safer })));
            }
        }
        Ok(None)
    }
}
