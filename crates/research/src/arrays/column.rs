//! The arrays of a dataset, and the bytes of their items.

use crate::numbering::{Action, Actions};
use crate::sampler::Example;
use merels_probe::{Board, Value};

/// One array of a dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// For each point: 1 for the mover's man, -1 for the other side's, and else 0.
    Boards,
    /// The men in hand, the mover's first.
    Hands,
    /// Whether the decision is the capture after a mill.
    Capturing,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    Value,
    /// The depth, or -1 where there is none.
    Plies,
    /// For each action: whether it is legal.
    Legal,
    /// For each action: whether it keeps the outcome.
    Optimal,
    /// The number of the game that the decision is from.
    Game,
    /// The captures that are still to be made in this turn.
    Owed,
    /// The action that the mover may not take on his next turn, and that of the other side, or -1.
    Bans,
}

/// 1 for a win, 0 for a draw and -1 for a loss.
pub(super) fn outcome_bytes(value: Value) -> [u8; 1] {
    (value.outcome() as i8 - 1).to_le_bytes()
}

/// The depth, or -1 where there is none.
pub(super) fn plies_bytes(value: Value) -> [u8; 2] {
    value
        .depth()
        .map_or(-1, |depth| depth.plies() as i16)
        .to_le_bytes()
}

/// Appends a byte for each action of `board`: 1 if it is among `actions`, and else 0.
pub(super) fn append_mask(bytes: &mut Vec<u8>, board: Board, actions: &Actions) {
    let mut flags = Vec::new();
    actions.append_flags(board, &mut flags);
    bytes.extend(flags.as_flattened().iter().map(|&flag| u8::from(flag)));
}

impl Column {
    /// All columns, in the order of a dataset's file.
    pub const ALL: [Self; 10] = [
        Self::Boards,
        Self::Hands,
        Self::Capturing,
        Self::Value,
        Self::Plies,
        Self::Legal,
        Self::Optimal,
        Self::Game,
        Self::Owed,
        Self::Bans,
    ];

    /// The name of its array.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boards => "boards",
            Self::Hands => "hands",
            Self::Capturing => "capturing",
            Self::Value => "value",
            Self::Plies => "plies",
            Self::Legal => "legal",
            Self::Optimal => "optimal",
            Self::Game => "game",
            Self::Owed => "owed",
            Self::Bans => "bans",
        }
    }

    /// The type of its items, as NumPy writes it.
    pub fn dtype(self) -> &'static str {
        match self {
            Self::Boards | Self::Value => "|i1",
            Self::Hands | Self::Owed => "|u1",
            Self::Capturing | Self::Legal | Self::Optimal => "|b1",
            Self::Plies | Self::Bans => "<i2",
            Self::Game => "<u4",
        }
    }

    /// The items of a row, unless the array has only one dimension.
    pub fn width(self, board: Board) -> Option<usize> {
        match self {
            Self::Boards => Some(board.points().len()),
            Self::Hands | Self::Bans => Some(2),
            Self::Legal | Self::Optimal => Some(Action::count(board)),
            Self::Capturing | Self::Value | Self::Plies | Self::Game | Self::Owed => None,
        }
    }

    /// The bytes of its array for these `rows`.
    pub fn bytes(self, rows: &[Example]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Example {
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
                Self::Owed => bytes.push(decision.owed()),
                Self::Bans => bytes.extend(
                    decision
                        .ban_actions()
                        .into_iter()
                        .flat_map(i16::to_le_bytes),
                ),
            }
        }
        bytes
    }
}
