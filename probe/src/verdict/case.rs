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

/// How much a caller wants to know of a win or loss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only that it stands.
    Outcome,
    /// Also which move hurries, where the tables have no depths to the end.
    Order,
    /// Also whether the draw rules leave its depth as it is, which may take a search.
    Depth,
}

/// One game as it stands, with what has been found out about it.
pub struct Case<'c, 'a> {
    pub(super) game: &'c Game,
    /// One for each metric that may be asked, the preferred one first.
    pub(super) probers: &'c mut [Prober<'a>],
    pub(super) detail: Detail,
    pub(super) barred: Barred,
    /// `barred` with its depths, by metric.
    measured: [Option<Barred>; 2],
    pub(super) proofs: Vec<Proof>,
    /// The first table that was asked for in vain.
    missing: Option<TableError>,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn new(probers: &'c mut [Prober<'a>], game: &'c Game, detail: Detail) -> Self {
        // A game without a clock has only depth to end.
        let skips_last = !game.rules().has_clock() && probers[0].metric() == Metric::ToEnd;
        let probers = if skips_last {
            &mut probers[..1]
        } else {
            probers
        };
        let barred = Barred::of(game);
        Self {
            game,
            probers,
            detail,
            barred,
            measured: [None, None],
            proofs: Vec::new(),
            missing: None,
        }
    }

    pub(super) fn index_of(&self, metric: Metric) -> Option<usize> {
        self.probers
            .iter()
            .position(|prober| prober.metric() == metric)
    }

    /// As [`if_covered`], but notes the table that is missing.
    pub(super) fn covered<T>(
        &mut self,
        answer: Result<T, TableError>,
    ) -> Result<Option<T>, TableError> {
        if let Err(error) = &answer {
            self.missing.get_or_insert_with(|| error.clone());
        }
        if_covered(answer)
    }

    /// Why a verdict that it has given is not certain.
    pub fn doubt(&self) -> TableError {
        self.missing.clone().unwrap_or(TableError::Unproved)
    }

    /// The answer of the first metric that has one. If none has, the error is that of the preferred metric.
    pub(super) fn ask<T>(
        &mut self,
        question: impl Fn(&mut Prober) -> Result<T, TableError>,
    ) -> Result<(T, usize), TableError> {
        let missing = match question(&mut self.probers[0]) {
            Err(error) if error.is_missing() => error,
            answer => return Ok((answer?, 0)),
        };
        let other = self
            .probers
            .get_mut(1)
            .map(|prober| if_covered(question(prober)))
            .transpose()?;
        other.flatten().map(|answer| (answer, 1)).ok_or(missing)
    }

    /// The verdict for the side to move.
    pub fn verdict(&mut self) -> Result<Verdict, TableError> {
        if let Some(ending) = self.game.ending() {
            return Ok(Verdict::of_ending(
                ending,
                self.game.rules(),
                self.probers[0].metric(),
            ));
        }
        let (verdict, by) = self.in_tables()?;
        let Verdict::Unproved(value, metric) = verdict else {
            return Ok(verdict);
        };
        // Only the moves can show that a depth to the end stands.
        let needs_moves = self.detail == Detail::Depth && !value.lacks_depth();
        if metric == Metric::ToEnd
            && !needs_moves
            && let Some(settled) = self.by_clock(&self.game.position(), value)?
        {
            return Ok(settled);
        }
        let moves = self.contenders(by);
        Ok(self
            .covered(moves)?
            .map_or(verdict, |moves| conclude(&moves)))
    }

    /// The position's result, if `verdict` is certain, with the depth that the tables of the preferred metric give it.
    pub fn value(&mut self, verdict: Verdict) -> Result<Option<Value>, TableError> {
        let Some(outcome) = verdict.outcome() else {
            return Ok(None);
        };
        let metric = self.probers[0].metric();
        let in_tables = match verdict {
            _ if outcome == Outcome::Draw => None,
            _ if self.game.ending().is_some() => verdict.value(),
            _ => if_covered(self.value_without_repeating())?.or(verdict.value_in(metric)),
        };
        Ok(Some(in_tables.unwrap_or(Value::without_depth(outcome))))
    }

    /// The value in the preferred metric, but for the moves into a third repetition.
    fn value_without_repeating(&mut self) -> Result<Value, TableError> {
        let position = self.game.position();
        let repeats = |play: Move| self.barred.contains(&position.after(play));
        if self.barred.is_empty() || !position.moves().iter().any(|&play| repeats(play)) {
            return self.probers[0].value(&position);
        }
        let moves = self.probers[0].moves(&position)?;
        let others = moves
            .iter()
            .filter(|ranked| !repeats(ranked.play))
            .map(|ranked| ranked.value);
        Ok(others.reduce(Value::or).unwrap_or(Value::Draw))
    }

    /// A move that keeps the verdict in a game that is not over, and whether that is certain.
    pub fn best_move(&mut self) -> Result<Option<(Move, bool)>, TableError> {
        match self.in_tables()? {
            (Verdict::Unproved(..), by) => {
                let moves = self.contenders(by)?;
                Ok(moves
                    .first()
                    .map(|best| (best.play, conclude(&moves).outcome().is_some())))
            }
            (_, by) => Ok(self.probers[by]
                .best_move(&self.game.position())?
                .map(|best| (best, true))),
        }
    }

    /// What the position's own value shows, with no search, and the number of the prober that has it.
    pub(super) fn in_tables(&mut self) -> Result<(Verdict, usize), TableError> {
        let position = self.game.position();
        let (value, by) = self.ask(|prober| prober.value(&position))?;
        let Some(winner) = winner(position.turn(), value) else {
            return Ok((self.draw(&position, by)?.0, by));
        };
        let metric = self.probers[by].metric();
        let stands = self
            .barred(by)?
            .lets_stand(&position, winner, plies(value), metric);
        Ok((
            if stands {
                Verdict::Exact(value, metric)
            } else {
                Verdict::Unproved(value, metric)
            },
            by,
        ))
    }

    /// What the clock makes of `value`, the win or loss of `position` by depth to end.
    ///
    /// There is no answer if a repetition may come into it too, or if the tables at hand cannot tell.
    pub(super) fn by_clock(
        &mut self,
        position: &Position,
        value: Value,
    ) -> Result<Option<Verdict>, TableError> {
        let Some(by) = self
            .index_of(Metric::ToCapture)
            .filter(|_| self.barred.is_empty())
        else {
            return Ok(None);
        };
        let drawn = Verdict::Drawn(DrawRule::clock(position.rules()));
        let prober = &mut self.probers[by];
        let verdict =
            if value.lacks_depth() && self.detail != Detail::Outcome && prober.has_cycles(position)
            {
                // Without depths to the end, the way to a win is to hurry to the next capture.
                let counted = prober.value(position);
                counted.map(|value| {
                    if value == Value::Draw {
                        drawn
                    } else {
                        Verdict::Exact(value, Metric::ToCapture)
                    }
                })
            } else {
                let stands = if value > Value::Draw {
                    prober.is_won(position)
                } else {
                    prober.is_lost(position)
                };
                stands.map(|stands| {
                    if stands {
                        Verdict::Proved(value, Metric::ToEnd)
                    } else {
                        drawn
                    }
                })
            };
        self.covered(verdict)
    }

    /// As [`Case::moves`], but without those that cannot change the position's verdict.
    fn contenders(&mut self, by: usize) -> Result<Vec<JudgedMove>, TableError> {
        let metric = self.probers[by].metric();
        let mut moves = Vec::<JudgedMove>::new();
        for RankedMove { play, value } in self.probers[by].moves(&self.game.position())? {
            let tie_matters = self.detail == Detail::Depth || value.lacks_depth();
            if moves
                .iter()
                .any(|judged| judged.is_no_worse_than(value, metric, tie_matters))
            {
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
        let judged = ranked
            .iter()
            .map(|ranked| self.judge(ranked.play, ranked.value, by));
        let mut moves = judged.collect::<Result<Vec<_>, _>>()?;
        sort(&mut moves);
        Ok(moves)
    }

    /// As [`Case::moves`], but each move is judged by whatever covers it, or by a search alone.
    pub(super) fn judge_each(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        if let Some(moves) = if_covered(self.moves())? {
            return Ok(moves);
        }
        let position = self.game.position();
        let mut moves = Vec::new();
        for &play in position.moves().iter() {
            let value = self.ask(|prober| prober.value_of_move(&position, play));
            moves.push(match self.covered(value)? {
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

    /// The verdict on a position that prober number `by` calls a draw, and what it would be with no clock.
    pub(super) fn draw(
        &mut self,
        position: &Position,
        by: usize,
    ) -> Result<(Verdict, Outcome), TableError> {
        let metric = self.probers[by].metric();
        let mut unruled = Outcome::Draw;
        if metric == Metric::ToCapture {
            // Depth to capture cannot tell a draw from a win that the clock spoils even from 0, but depth to end can.
            let to_end = self
                .index_of(Metric::ToEnd)
                .map(|other| if_covered(self.probers[other].outcome(position)));
            unruled = match to_end.transpose()?.flatten() {
                Some(outcome) => outcome,
                None => self.probers[by].outcome(&position.without_clock())?,
            };
        }
        Ok(match unruled {
            Outcome::Draw => (Verdict::Exact(Value::Draw, metric), Outcome::Draw),
            decided => (Verdict::Drawn(DrawRule::clock(position.rules())), decided),
        })
    }
}
