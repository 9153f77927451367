//! The result of a game under every rule, the clock and repetition included.
//!
//! The tables know nothing of a game's history, and depth to end nothing of the clock. Three facts
//! close the gap:
//!
//! 1. The draw rules only add draws. So a draw in the tables is a draw, and a win is a win or a
//!    draw.
//! 2. A winner who hurries never comes to a position twice, as his depth falls with every ply. So
//!    the positions that have occurred once do not hinder him, and all that history adds is a set
//!    of *barred* ones, which have occurred twice and now draw.
//! 3. For the same reason, a win stands if it fits the clock and is no deeper than any barred
//!    position.
//!
//! That settles nearly every position with one look-up. Where only the clock is in doubt, the clock
//! tables settle it. Where positions are barred too, or those tables are missing, a search with a
//! counted effort looks for a way round in the plies that the clock has left.
//!
//! Each module uses only those above it:
//!
//! | module | its job |
//! |---|---|
//! | `result` | [`Verdict`] and [`DrawRule`] |
//! | `probers` | One prober for each metric |
//! | `barred` | The barred positions, and fact 3 |
//! | `bounds`, `proof` | The search for a way round them |
//! | `judged`, `ranking` | A move with its verdict; a position's verdict from its moves |
//! | `case` | One game as it stands, and what the tables say of it |
//! | `moves` | Tries all these means in turn on one move |
//! | `questions`, `line` | The verdict, the best move and the best line of a case |
//! | `judge`, `positions` | The public questions: about games, and about positions alone |

mod ahead;
mod barred;
mod bounds;
mod case;
mod judge;
mod judged;
mod line;
mod moves;
mod positions;
mod probers;
mod proof;
mod questions;
mod ranking;
mod result;

pub use judge::{Judge, Judgement};
pub use judged::JudgedMove;
pub use result::{DrawRule, Verdict};
