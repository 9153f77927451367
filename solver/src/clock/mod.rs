//! What the draw clock makes of a unit that has just been solved by depth to end.
//!
//! The clock only adds draws. So who wins is known already, and the question is only whether he
//! reaches a capture or a placement in time. A win or loss that the clock draws even from 0 is
//! *spoiled*. That takes two steps, neither of which needs a second grid.
//!
//! **Moves out of the unit** restart the clock, so they are worth what their children are. A position
//! can be spoiled by them only if one leads to a spoiled child, and if it is *slow*: further from
//! the end than the clock allows. Few are, so the moves into the spoiled children are taken back
//! ([`parents`]), and each slow parent is asked about its moves ([`spoilage`]). That is all that a
//! table of placements needs.
//!
//! **Slides** let the clock run, so their plies are counted: a retrograde analysis like the first,
//! but with one bit for a position, which says that its count is still *open* ([`chain`]). What is
//! open when the clock has run out is spoiled.

mod chain;
mod depths;
mod exits;
mod parents;
mod side;
mod slot_set;
mod spoilage;
mod table;

pub use chain::{Counted, count_down};
pub use depths::Depths;
pub use exits::Exits;
pub use parents::{SlowParents, Spoiled};
pub use slot_set::{SlotSet, Word};
pub use spoilage::{Children, Spoilage};
pub use table::ClockTable;
