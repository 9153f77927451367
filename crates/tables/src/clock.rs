//! Clock tables: what the draw clock makes of a table by depth to end.
//!
//! A win stands if the next capture or placement can be forced before the clock runs out. Tables by
//! depth to capture say how far off that is, but would add two fifths to the size, and nearly all
//! that they say is easy to find:
//!
//! ```text
//!     plies to the next capture      0 ..... near | near + 1 ..... the limit | more than the limit
//!     of nine men's losses               97%      |           3%             |        0.03%
//!     the clock table has               nothing   |       these plies        |       "spoiled"
//! ```
//!
//! So a clock table is a table by depth to capture that leaves out the *near* losses. A search of a
//! few plies finds their depth, and is needed only when the clock is that close to its limit. As
//! most tiles are then blank, the file is small. It cannot stand alone: only the table by depth to
//! end tells a near loss from a draw.

use crate::{Census, Material, Score, TableId, Value};

/// The most plies to a capture that a new clock table leaves out. Two more would make it a fifth
/// smaller, and the longest searches three times as slow.
const NEAR: usize = 10;
/// As [`NEAR`], where a side flies. That side has five times the moves, and its tables are small.
const NEAR_WHEN_FLYING: usize = 2;

/// What a clock table's header adds to that of a table.
#[derive(Clone, Debug)]
pub struct ClockNotes {
    /// The losses within so many plies of a capture are left out. It is less than the clock's
    /// limit.
    pub near: u8,
    /// The positions by their result at clock 0, with their depths to the end.
    pub census: Census,
}

/// What a clock table, or a pocket's clock part, says of a win or a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByClock {
    /// It stands. A loss among cycles takes at most so many plies to the next capture.
    Near(u8),
    /// It is a loss in so many plies to the next capture.
    Far(u8),
    /// It is a loss in an even number of plies to the next capture.
    InBand {
        /// The fewest that they may be.
        least: u8,
        /// The most.
        most: u8,
    },
    /// The clock draws it, even from 0.
    Spoiled,
}

impl ByClock {
    /// What `score` stands for in a clock table that has this [`ClockNotes::near`].
    pub fn of(score: Score, near: u8) -> Self {
        match score {
            Score::SPOILED => Self::Spoiled,
            Score::DRAW => Self::Near(near),
            // A loss by depth to capture counts its plies down from 255.
            Score(far) => Self::Far(!far),
        }
    }
}

/// What the tables say of a position by depth to capture, at clock 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    /// The value. Where both sides slide, it is a loss, or else a draw that stands for any other.
    pub value: Value,
    /// Whether the true depth may be less.
    pub is_rough: bool,
    /// The least that a rough depth may be, if it lies in a pocket's band. It is then even.
    pub band_start: Option<usize>,
}

impl Countdown {
    /// A `value` whose depth is known exactly.
    pub const fn exact(value: Value) -> Self {
        Self {
            value,
            is_rough: false,
            band_start: None,
        }
    }

    /// A `value` whose depth may be less.
    pub const fn rough(value: Value) -> Self {
        Self {
            value,
            is_rough: true,
            band_start: None,
        }
    }
}

impl TableId {
    /// Whether either side may fly.
    pub(crate) fn has_flight(self) -> bool {
        let Material { board, hand } = self.material;
        (0..2).any(|side| self.set.rules.lets_fly(board[side].into(), hand[side]))
    }

    /// The [`ClockNotes::near`] that its clock table is written with.
    pub fn near(self) -> u8 {
        let near = if self.has_flight() {
            NEAR_WHEN_FLYING
        } else {
            NEAR
        };
        match self.clock_limit().plies() {
            // A move into a near loss must win in time.
            Some(limit) => near.min(limit - 1) as u8,
            None => near as u8,
        }
    }
}

impl ClockNotes {
    /// What the clock table of `id` stores for a position with this `score` by depth to capture.
    pub fn stored(&self, id: TableId, score: Score) -> Score {
        // A loss by depth to capture counts its plies down from 255.
        let plies = !score.0;
        let is_far = score.is_loss() && plies > self.near && id.set.graph().has_cycles(id.material);
        if score == Score::SPOILED || (is_far && score.is_valid()) {
            score
        } else {
            Score::DRAW
        }
    }
}
