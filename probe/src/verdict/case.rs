//! The questions about one position, and the metric that answers each.

use super::barred::{Barred, plies, winner};
use super::proof::Proof;
use super::ranking::{JudgedMove, conclude, sort};
use super::{DrawRule, Verdict};
use crate::{Prober, RankedMove};
use merels_rules::{Game, Move, Position};
use merels_tables::{Metric, Outcome, TableError, Value};

/// Takes a missing table for no answer. Damage stays an error.
pub fn if_covered<T>(answer: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match answer {
        Err(error) if error.is_missing() => Ok(None),
        answer => answer.map(Some),
    }
}

/// One game as it stands, with what has been found out about it.
pub struct Case<'c, 'a> {
    pub(super) game: &'c Game,
    /// One for each metric that may be asked, the preferred one first.
    pub(super) probers: &'c mut [Prober<'a>],
    pub(super) barred: Barred,
    /// `barred` with its depths, by metric.
    measured: [Option<Barred>; 2],
    pub(super) proofs: Vec<Proof>,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn new(probers: &'c mut [Prober<'a>], game: &'c Game) -> Self {
        Self { game, probers, barred: Barred::of(game), measured: [None, None], proofs: Vec::new() }
    }

    pub(super) fn index_of(&self, metric: Metric) -> Option<usize> {
        self.probers.iter().position(|prober| prober.metric() == metric)
    }

    /// The answer of the first metric that has one. If none has, the error is that of the preferred metric.
    fn ask<T>(&mut self, question: impl Fn(&mut Prober) -> Result<T, TableError>) -> Result<(T, usize), TableError> {
        let missing = match question(&mut self.probers[0]) {
            Err(error) if error.is_missing() => error,
            answer => return Ok((answer?, 0)),
        };
        let other = self.probers.get_mut(1).map(|prober| if_covered(question(prober))).transpose()?;
        other.flatten().map(|answer| (answer, 1)).ok_or(missing)
    }

    /// The verdict for the side to move.
    pub fn verdict(&mut self) -> Result<Verdict, TableError> {
        if let Some(ending) = self.game.ending() {
            return Ok(Verdict::of_ending(ending, self.game.rules(), self.probers[0].metric()));
        }
        match self.in_tables()? {
            (unproved @ Verdict::Unproved(..), by) => {
                Ok(if_covered(self.contenders(by))?.map_or(unproved, |moves| conclude(&moves)))
            }
            (certain, _) => Ok(certain),
        }
    }

    /// A move that keeps the verdict, in a game that is not over.
    pub fn best_move(&mut self) -> Result<Option<Move>, TableError> {
        match self.in_tables()? {
            (Verdict::Unproved(..), by) => Ok(self.contenders(by)?.first().map(|best| best.play)),
            (_, by) => self.probers[by].best_move(&self.game.position()),
        }
    }

    /// What the position's own value shows, with no search, and the number of the prober that has it.
    fn in_tables(&mut self) -> Result<(Verdict, usize), TableError> {
        let position = self.game.position();
        let (value, by) = self.ask(|prober| prober.value(&position))?;
        let Some(winner) = winner(position.turn(), value) else { return Ok((self.draw(&position, by)?.0, by)) };
        let metric = self.probers[by].metric();
        let stands = self.barred(by)?.lets_stand(&position, winner, plies(value), metric);
        Ok((if stands { Verdict::Exact(value, metric) } else { Verdict::Unproved(value, metric) }, by))
    }

    /// As [`Case::moves`], but without those that cannot change the position's verdict.
    fn contenders(&mut self, by: usize) -> Result<Vec<JudgedMove>, TableError> {
        let (mut moves, metric) = (Vec::<JudgedMove>::new(), self.probers[by].metric());
        for RankedMove { play, value } in self.probers[by].moves(&self.game.position())? {
            if moves.iter().any(|judged| judged.is_no_worse_than(value, metric)) {
                break;
            }
            moves.push(self.judge(play, value, by)?);
        }
        sort(&mut moves);
        Ok(moves)
    }

    /// Every move with its verdict, best first. One of the metrics must cover them all.
    pub fn moves(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        let position = self.game.position();
        let (ranked, by) = self.ask(|prober| prober.moves(&position))?;
        self.judge_all(&ranked, by)
    }

    /// As [`Case::moves`], for the moves that prober number `by` has ranked.
    pub(super) fn judge_all(&mut self, ranked: &[RankedMove], by: usize) -> Result<Vec<JudgedMove>, TableError> {
        let judged = ranked.iter().map(|ranked| self.judge(ranked.play, ranked.value, by));
        let mut moves = judged.collect::<Result<Vec<_>, _>>()?;
        sort(&mut moves);
        Ok(moves)
    }

    /// As [`Case::moves`], but each move is judged by whatever covers it, or by a search alone.
    pub(super) fn judge_each(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        let (position, mut moves) = (self.game.position(), Vec::new());
        for &play in position.moves().iter() {
            moves.push(match if_covered(self.ask(|prober| prober.value_of_move(&position, play)))? {
                Some((value, by)) => self.judge(play, value, by)?,
                None => self.judge_blind(play)?,
            });
        }
        sort(&mut moves);
        Ok(moves)
    }

    /// The barred positions with their depths, as prober number `by` counts them.
    pub(super) fn barred(&mut self, by: usize) -> Result<&Barred, TableError> {
        let prober = &mut self.probers[by];
        match &mut self.measured[prober.metric() as usize] {
            Some(measured) => Ok(measured),
            empty => Ok(empty.insert(self.barred.measured(prober)?)),
        }
    }

    /// The verdict on a position that prober number `by` calls a draw, and its outcome at clock 0.
    pub(super) fn draw(&mut self, position: &Position, by: usize) -> Result<(Verdict, Outcome), TableError> {
        let prober = &mut self.probers[by];
        let heeds_clock = prober.metric() == Metric::ToCapture && position.clock() > 0;
        Ok(match if heeds_clock { prober.outcome(&position.without_clock())? } else { Outcome::Draw } {
            Outcome::Draw => (Verdict::Exact(Value::Draw, prober.metric()), Outcome::Draw),
            decided => (Verdict::Drawn(DrawRule::clock(position.rules())), decided),
        })
    }
}
