//! The value of a game that is over. It needs no table.

use merels_rules::{Ending, Position};
use merels_tables::{Depth, Value};

/// The value of a finished game for the side to move, which is never the winner.
pub fn final_value(ending: Ending) -> Value {
    if ending.winner().is_some() {
        Value::Loss(Depth::new(0))
    } else {
        Value::Draw
    }
}

/// The value of `position`, if the game is over there.
pub fn value_if_over(position: &Position) -> Option<Value> {
    position.ending().map(final_value)
}
