//! Labels for decisions that a caller brings as arrays.

use super::column::{append_mask, outcome_bytes, plies_bytes};
use crate::decision::{Decision, DecisionError};
use crate::parallel::{Needs, probe_all};
use merels_probe::{Judge, TableError, TableSet, Tablebase};
use merels_rules::{ErrorKind, HasKind};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Why a batch has no labels.
#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    /// The first row that is no decision.
    #[error("row {0}: {1}")]
    Row(usize, DecisionError),
    /// The first row that the tables do not answer.
    #[error("row {0}: {1}")]
    Table(usize, TableError),
    /// The caller has set the flag to stop.
    #[error("the labelling was stopped")]
    Stopped,
}

impl HasKind for BatchError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Row(_, error) => error.kind(),
            Self::Table(_, error) => error.kind(),
            Self::Stopped => ErrorKind::Stopped,
        }
    }
}

/// Decisions to be labelled.
pub struct Batch {
    set: TableSet,
    decisions: Vec<Decision>,
}

impl Batch {
    /// Reads the bytes of the columns `boards`, `hands`, `owed` and `bans`.
    pub fn read(
        set: TableSet,
        [boards, hands, owed, bans]: [&[u8]; 4],
    ) -> Result<Self, BatchError> {
        // `owed` has one byte for each row. An empty batch still needs chunks of some length.
        let points = boards.len().checked_div(owed.len()).unwrap_or(0).max(1);
        let hands = hands.as_chunks().0;
        let bans = bans.as_chunks::<2>().0.as_chunks().0;
        let read = |(row, cells): (usize, &[u8])| {
            let cells = cells.iter().map(|cell| cell.cast_signed());
            let bans = bans[row].map(i16::from_le_bytes);
            Decision::from_numbers(set.rules, cells, hands[row], owed[row], bans)
        };
        let read: Vec<_> = boards.par_chunks(points).enumerate().map(read).collect();
        let decisions = read
            .into_iter()
            .enumerate()
            .map(|(nth, row)| row.map_err(|cause| BatchError::Row(nth, cause)));
        Ok(Self {
            set,
            decisions: decisions.collect::<Result<_, _>>()?,
        })
    }

    /// The answer to `ask` for each decision, or the error of the first that has none.
    fn answers<A: Send>(
        &self,
        tables: &Tablebase,
        stop: &AtomicBool,
        ask: impl Fn(&Decision, &mut Judge) -> Result<A, TableError> + Sync,
    ) -> Result<Vec<A>, BatchError> {
        // Errors are large and rare, so they are boxed to keep the answers small.
        let answer = |judge: &mut Judge, decision: &Decision| {
            if stop.load(Relaxed) {
                return None;
            }
            Some(ask(decision, judge).map_err(Box::new))
        };
        let metric = self.set.metric;
        let answers = probe_all(
            tables,
            metric,
            &self.decisions,
            Needs::Position,
            Decision::position,
            answer,
        );
        let checked = answers
            .into_iter()
            .enumerate()
            .map(|(nth, answer)| match answer {
                Some(Ok(answer)) => Ok(answer),
                Some(Err(error)) => Err(BatchError::Table(nth, *error)),
                None => Err(BatchError::Stopped),
            });
        checked.collect()
    }

    /// The columns `value` and `plies`.
    pub fn values(
        &self,
        tables: &Tablebase,
        stop: &AtomicBool,
    ) -> Result<[Vec<u8>; 2], BatchError> {
        let values = self.answers(tables, stop, Decision::value)?;
        let outcomes = values.iter().copied().flat_map(outcome_bytes).collect();
        let plies = values.into_iter().flat_map(plies_bytes).collect();
        Ok([outcomes, plies])
    }

    /// The columns `legal` and `optimal`.
    pub fn masks(&self, tables: &Tablebase, stop: &AtomicBool) -> Result<[Vec<u8>; 2], BatchError> {
        let mut legal = Vec::new();
        let mut optimal = Vec::new();
        for (_, masks) in self.answers(tables, stop, Decision::masks)? {
            append_mask(&mut legal, self.set.rules.board(), &masks.legal);
            append_mask(&mut optimal, self.set.rules.board(), &masks.optimal);
        }
        Ok([legal, optimal])
    }
}
