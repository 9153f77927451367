//! One game as it stands, and what the tables say of it without a proof.

use super::barred::{Barred, plies, winner};
use super::probers::Probers;
use super::proof::Proof;
use super::result::{DrawRule, Verdict};
use crate::if_covered;
use crate::prober::Prober;
use merels_rules::{Game, Position};
use merels_tables::{Metric, Outcome, TableError, Value};

/// How much a caller wants to know of a win or loss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only that it stands.
    Outcome,
    /// Also which move makes progress, where the tables have no depths to the end.
    Order,
    /// Also whether the draw rules leave its depth as it is, which may take a search.
    Depth,
}

/// One game as it stands, with what has been found out about it.
pub struct Case<'c, 'a> {
    pub game: &'c Game,
    pub probers: &'c mut Probers<'a>,
    pub detail: Detail,
    pub barred: Barred,
    /// For each metric, `barred` with its depths, once those have been looked up.
    measured: [Option<Barred>; 2],
    /// The searches so far: at most one for each method and winner.
    pub proofs: Vec<Proof>,
    /// The first table that was needed and missing.
    missing: Option<TableError>,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn new(probers: &'c mut Probers<'a>, game: &'c Game, detail: Detail) -> Self {
        Self {
            game,
            probers,
            detail,
            barred: Barred::of(game),
            measured: [None, None],
            proofs: Vec::new(),
            missing: None,
        }
    }

    /// Whether depth to capture may be asked. A game without a clock has only depth to end, so
    /// there it is asked only if the caller prefers it.
    pub fn may_ask_to_capture(&self) -> bool {
        self.game.rules().has_clock() || self.probers.preferred == Metric::ToCapture
    }

    /// As [`if_covered`], but notes the table that is missing.
    pub fn note_if_missing<T>(
        &mut self,
        answer: Result<T, TableError>,
    ) -> Result<Option<T>, TableError> {
        if let Err(error) = &answer
            && self.missing.is_none()
        {
            self.missing = Some(error.clone());
        }
        if_covered(answer)
    }

    /// Why a verdict that this case has given is not certain.
    pub fn doubt(&self) -> TableError {
        self.missing.clone().unwrap_or(TableError::Unproved)
    }

    /// Puts `question` to the preferred metric, and to the other if a table is missing. Gives the
    /// answer, and the metric that had it.
    ///
    /// If neither has one, the error is that of the preferred metric.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&mut Prober) -> Result<T, TableError>,
    ) -> Result<(T, Metric), TableError> {
        let preferred = self.probers.preferred;
        let missing = match question(self.probers.of(preferred)) {
            Ok(answer) => return Ok((answer, preferred)),
            Err(error) if error.is_missing() => error,
            Err(error) => return Err(error),
        };
        let other = match preferred {
            Metric::ToCapture => Metric::ToEnd,
            Metric::ToEnd if self.may_ask_to_capture() => Metric::ToCapture,
            Metric::ToEnd => return Err(missing),
        };
        match if_covered(question(self.probers.of(other)))? {
            Some(answer) => Ok((answer, other)),
            None => Err(missing),
        }
    }

    /// The barred positions with their depths in `metric`.
    pub fn barred_in(&mut self, metric: Metric) -> Result<&Barred, TableError> {
        match &mut self.measured[metric as usize] {
            Some(measured) => Ok(measured),
            empty => {
                let measured = self.barred.measured(self.probers.of(metric))?;
                Ok(empty.insert(measured))
            }
        }
    }

    /// What the position's own value shows, with no proof, and the metric of that value.
    pub fn in_tables(&mut self) -> Result<(Verdict, Metric), TableError> {
        let position = self.game.position();
        let (value, metric) = self.ask(|prober| prober.value(&position))?;
        let Some(winner) = winner(position.turn(), value) else {
            let (verdict, _) = self.explain_draw(&position, metric)?;
            return Ok((verdict, metric));
        };
        let barred = self.barred_in(metric)?;
        let verdict = if barred.lets_stand(&position, winner, plies(value), metric) {
            Verdict::Exact(value, metric)
        } else {
            Verdict::Unproved(value, metric)
        };
        Ok((verdict, metric))
    }

    /// What the clock makes of `value`, the win or loss of `position` by depth to end.
    ///
    /// There is no answer if a repetition may come into it too, or if the tables at hand cannot
    /// tell.
    pub fn under_clock(
        &mut self,
        position: &Position,
        value: Value,
    ) -> Result<Option<Verdict>, TableError> {
        if !self.may_ask_to_capture() || !self.barred.is_empty() {
            return Ok(None);
        }
        let verdict = self.ask_clock_tables(position, value);
        self.note_if_missing(verdict)
    }

    fn ask_clock_tables(
        &mut self,
        position: &Position,
        value: Value,
    ) -> Result<Verdict, TableError> {
        let drawn = Verdict::Drawn(DrawRule::clock(position.rules()));
        let prober = self.probers.of(Metric::ToCapture);
        if value.lacks_depth() && self.detail != Detail::Outcome && prober.has_cycles(position) {
            // Without depths to the end, the way to a win is to hurry to the next capture.
            return Ok(match prober.value(position)? {
                Value::Draw => drawn,
                to_capture => Verdict::Exact(to_capture, Metric::ToCapture),
            });
        }
        let stands = if value.outcome() == Outcome::Win {
            prober.is_won(position)?
        } else {
            prober.is_lost(position)?
        };
        if stands {
            Ok(Verdict::Proved(value, Metric::ToEnd))
        } else {
            Ok(drawn)
        }
    }

    /// The verdict on a position that is a draw in `metric`, and its outcome if there were no
    /// clock.
    pub fn explain_draw(
        &mut self,
        position: &Position,
        metric: Metric,
    ) -> Result<(Verdict, Outcome), TableError> {
        let without_clock = match metric {
            Metric::ToEnd => Outcome::Draw,
            Metric::ToCapture => self.outcome_without_clock(position)?,
        };
        let verdict = if without_clock == Outcome::Draw {
            Verdict::Exact(Value::Draw, metric)
        } else {
            Verdict::Drawn(DrawRule::clock(position.rules()))
        };
        Ok((verdict, without_clock))
    }

    /// The outcome by depth to end. If that is missing, depth to capture at clock 0 comes closest,
    /// but it shows a draw for a win that the clock spoils even from 0.
    fn outcome_without_clock(&mut self, position: &Position) -> Result<Outcome, TableError> {
        match if_covered(self.probers.of(Metric::ToEnd).outcome(position))? {
            Some(outcome) => Ok(outcome),
            None => self
                .probers
                .of(Metric::ToCapture)
                .outcome(&position.without_clock()),
        }
    }
}
