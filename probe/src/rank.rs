//! Values as numbers, so that a search can compare them and step from one to the next.
//!
//! ```text
//! value   loss in 0   loss in 2   ...   draw   ...   win in 3   win in 1
//! rank      -WON       2 - WON           0           WON - 3    WON - 1
//! ```

use merels_tables::{Depth, Value};
use std::cmp::Ordering;

/// A value as a number. Better is greater.
pub type Rank = i16;

/// The rank that a win in 0 plies would have. Every real rank is less.
pub const WON: Rank = 10_000;
/// The rank of a draw.
pub const DRAWN: Rank = 0;
/// The least rank that is a win.
pub const ANY_WIN: Rank = 1;
/// The depth that stands in for an unknown one. It is far beyond any that tables hold, and its rank
/// is far from a draw's.
const STAND_IN: usize = 5_000;

/// The rank of `value`.
pub fn of(value: Value) -> Rank {
    match value {
        Value::Win(depth) => WON - depth.plies().min(STAND_IN) as Rank,
        Value::Draw => DRAWN,
        Value::Loss(depth) => depth.plies().min(STAND_IN) as Rank - WON,
    }
}

/// The value that `rank` stands for.
pub fn to_value(rank: Rank) -> Value {
    let plies = (WON - rank.abs()).unsigned_abs();
    let depth = if usize::from(plies) < STAND_IN {
        Depth::new(plies)
    } else {
        Depth::UNKNOWN
    };
    match rank.cmp(&DRAWN) {
        Ordering::Less => Value::Loss(depth),
        Ordering::Equal => Value::Draw,
        Ordering::Greater => Value::Win(depth),
    }
}

/// Whether `rank` is that of a win or loss of unknown depth.
#[inline]
pub fn is_stand_in(rank: Rank) -> bool {
    rank.abs() == WON - STAND_IN as Rank
}

/// What a move is worth to its maker by depth to end, if the position after it has the rank
/// `reply`. The sides change, and a win or loss gets one ply longer.
pub fn before_move(reply: Rank) -> Rank {
    reply.signum() - reply
}

/// The greatest rank that the position after a move may have, if the move is to be `worth` so much.
pub fn after_move(worth: Rank) -> Rank {
    -worth - worth.signum()
}
