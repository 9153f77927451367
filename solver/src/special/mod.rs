//! The moves whose worth a sweep cannot see.
//!
//! The [best capture](crate::captures) is worked out once for all moves that lead to the same men.
//! Two house rules break that premise. A move that closes two mills may take two men. And under
//! Morabaraba's ban, a *swing* from one mill into another leaves a position in which its way back is
//! banned. The positions with such a move are *special*, and their seeds are worked out again, one
//! by one ([`seeds`]).
//!
//! That takes the values of the positions with a ban. No slide without a capture leads to one from
//! an ordinary position, so they have no part in the cycles, and follow from a finished unit:
//!
//! ```text
//!    A swings, and takes         B moves               A moves, but not back
//!   --------------------> waiter ---------> mover is ------------------------> no ban
//!    (a seed of the       is banned         banned
//!     larger table)       (`waiter`)        (`mover`)
//! ```
//!
//! If B swings too, both are banned. Those positions are few, and only the ones that it changes are
//! listed. All of this is kept with the table, as its [`Bans`], and no file has it.
//!
//! Under a clock, each of these steps carries the result beside the score: see [`Worth`].

mod bans;
mod batch;
mod keeping;
mod mover;
mod seeds;
mod waiter;
mod worth;

pub use bans::{Bans, SideBans};
pub use mover::add_slides;
pub use seeds::{Inputs, are_special, revalue_seeds};
pub use waiter::finish_bans;
pub use worth::TimedGrid;

use merels_rules::Position;
use merels_tables::graph::MoveKind;
use merels_tables::{Men, TableId};

const KINDS: [MoveKind; 2] = [MoveKind::Place, MoveKind::Slide];

#[inline(always)]
fn position_of(id: TableId, men: Men) -> Position {
    let position = id.material.position(id.set.rules, men);
    position.expect("a table has only valid positions")
}
