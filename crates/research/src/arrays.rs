//! Decisions and their labels as the bytes of NumPy's arrays, a row for each.

use crate::numbering::{Action, Actions};
use crate::sampler::Row;
use crate::{Decision, DecisionError, probe_all};
use merels_probe::{Board, Judge, TableError, TableSet, Tablebase, Value};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// One array of a dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Boards,
    Hands,
    Capturing,
    Value,
    Plies,
    Legal,
    Optimal,
    Game,
}

/// 1 for a win, 0 for a draw and -1 for a loss.
fn outcome_bytes(value: Value) -> [u8; 1] {
    (value.outcome() as i8 - 1).to_le_bytes()
}

/// The depth, or -1 where there is none.
fn plies_bytes(value: Value) -> [u8; 2] {
    value
        .depth()
        .map_or(-1, |depth| depth.plies() as i16)
        .to_le_bytes()
}

fn append_mask(bytes: &mut Vec<u8>, board: Board, actions: &Actions) {
    let start = bytes.len();
    bytes.resize(start + Action::count(board), 0);
    actions
        .numbers()
        .into_iter()
        .for_each(|number| bytes[start + number] = 1);
}

impl Column {
    pub const ALL: [Self; 8] = [
        Self::Boards,
        Self::Hands,
        Self::Capturing,
        Self::Value,
        Self::Plies,
        Self::Legal,
        Self::Optimal,
        Self::Game,
    ];

    pub fn name(self) -> &'static str {
        [
            "boards",
            "hands",
            "capturing",
            "value",
            "plies",
            "legal",
            "optimal",
            "game",
        ][self as usize]
    }

    /// The type of its items, as NumPy writes it.
    pub fn dtype(self) -> &'static str {
        match self {
            Self::Boards | Self::Value => "|i1",
            Self::Hands => "|u1",
            Self::Capturing | Self::Legal | Self::Optimal => "|b1",
            Self::Plies => "<i2",
            Self::Game => "<u4",
        }
    }

    /// The items of a row, unless the array has only one dimension.
    pub fn width(self, board: Board) -> Option<usize> {
        match self {
            Self::Boards => Some(board.points().len()),
            Self::Hands => Some(2),
            Self::Legal | Self::Optimal => Some(Action::count(board)),
            Self::Capturing | Self::Value | Self::Plies | Self::Game => None,
        }
    }

    pub fn bytes(self, rows: &[Row]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Row {
            game,
            position,
            decision,
            value,
            masks,
        } in rows
        {
            match self {
                Self::Boards => bytes.extend(decision.cells().map(i8::cast_unsigned)),
                Self::Hands => bytes.extend(decision.hands()),
                Self::Capturing => bytes.push(decision.is_capture().into()),
                Self::Value => bytes.extend(outcome_bytes(*value)),
                Self::Plies => bytes.extend(plies_bytes(*value)),
                Self::Legal => append_mask(&mut bytes, position.board(), &masks.legal),
                Self::Optimal => append_mask(&mut bytes, position.board(), &masks.optimal),
                Self::Game => bytes.extend(game.to_le_bytes()),
            }
        }
        bytes
    }
}

/// Why a batch has no labels.
#[derive(Debug)]
pub enum BatchError {
    /// The first row that is no decision.
    Row(usize, DecisionError),
    /// The first row that the tables do not answer.
    Table(usize, TableError),
    Stopped,
}

/// Decisions to be labelled.
pub struct Batch {
    set: TableSet,
    decisions: Vec<Decision>,
}

impl Batch {
    /// Reads the bytes of the columns `boards`, `hands` and `capturing`.
    pub fn read(set: TableSet, [boards, hands, capturing]: [&[u8]; 3]) -> Result<Self, BatchError> {
        let points = boards
            .len()
            .checked_div(capturing.len())
            .unwrap_or(0)
            .max(1);
        let rows = boards
            .par_chunks(points)
            .zip(hands.as_chunks().0)
            .zip(capturing);
        let read = |((cells, &hands), &capturing): ((&[u8], &[u8; 2]), &u8)| {
            Decision::from_numbers(
                set.rules,
                cells.iter().map(|cell| cell.cast_signed()),
                hands,
                capturing != 0,
            )
        };
        let read: Vec<_> = rows.map(read).collect();
        let decisions = read
            .into_iter()
            .enumerate()
            .map(|(nth, row)| row.map_err(|cause| BatchError::Row(nth, cause)));
        Ok(Self {
            set,
            decisions: decisions.collect::<Result<_, _>>()?,
        })
    }

    fn answers<A: Send>(
        &self,
        tables: &Tablebase,
        stop: &AtomicBool,
        ask: impl Fn(&Decision, &mut Judge) -> Result<A, TableError> + Sync,
    ) -> Result<Vec<A>, BatchError> {
        // An error is large, and rare.
        let answer = |judge: &mut Judge, decision: &Decision| {
            (!stop.load(Relaxed)).then(|| ask(decision, judge).map_err(Box::new))
        };
        let answers = probe_all(
            tables,
            self.set.metric,
            &self.decisions,
            Decision::position,
            answer,
        )
        .into_iter()
        .enumerate();
        answers
            .map(|(nth, answer)| {
                answer
                    .ok_or(BatchError::Stopped)?
                    .map_err(|fault| BatchError::Table(nth, *fault))
            })
            .collect()
    }

    /// The columns `value` and `plies`.
    pub fn values(
        &self,
        tables: &Tablebase,
        stop: &AtomicBool,
    ) -> Result<[Vec<u8>; 2], BatchError> {
        let values = self.answers(tables, stop, Decision::value)?;
        Ok([
            values.iter().copied().flat_map(outcome_bytes).collect(),
            values.into_iter().flat_map(plies_bytes).collect(),
        ])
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
