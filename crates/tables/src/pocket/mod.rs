//! Pocket tables: win, draw or loss without depths, in a seventh of the bytes. `docs/pocket.md`
//! has the format.
//!
//! A table is a few **planes** of bits, "the mover loses" and "the mover wins", cut into tiles. The
//! better the reader predicts a bit, the less room it takes. So the reader is made a good judge of
//! positions, in two steps:
//!
//! ```text
//!   outer ring ─ features ─ row's vector ────┐
//!   middle ring ─ features ──┘               ├─ sum, ReLU, sum ─┐
//!   inner ring ─ features ─ column's vector ─┤                  │
//!   all three ─ threats ─────────────────────┘                logit ─ chance ─ coder ─ bit
//!                                                               │                       │
//!                                                               └────── surprises ──────┘
//! ```
//!
//! 1. A small net, trained on the very bits that it is to predict, guesses from the men. Rows and
//!    columns get their vectors once for a tile, so a position costs two additions.
//! 2. Where the net was wrong, it will be wrong again for men that stand nearly alike. So each
//!    surprise is added to the logits of the rest of its row and column, weighted by how alike the
//!    rings are.
//!
//! All of it is in whole numbers, so every machine decodes alike. A large table is cut into
//! **parts**, each a file with its own nets: a net then has less to learn, and a page fetches only
//! what a game comes near.
//!
//! Beside each part lies a **clock part**, with what the clock makes of its positions. It is coded
//! in the same way, and `bands.rs` says what it keeps.

// Much of this serves only the writer, which is left out without `grids`.
#![cfg_attr(not(feature = "grids"), allow(dead_code))]

mod bands;
mod clock_header;
mod clock_model;
mod clock_part;
#[cfg(feature = "grids")]
mod clock_writer;
mod coder;
mod features;
mod guesses;
mod header;
mod model;
mod net;
mod part;
mod tiling;
#[cfg(feature = "grids")]
mod writer;

pub use clock_model::{ClockModel, ClockTile, Outputs};
pub use clock_part::{ClockPart, ClockSheet};
#[cfg(feature = "grids")]
pub use clock_writer::ClockEntries;
pub use features::{FEATURES, RowThreats, Spokes, View};
pub use header::planes;
pub use model::{CERTAIN, Dials, Model, chance};
pub use net::{MOST_WEIGHT, Net, UNITS, Units};
pub use part::Part;
pub use tiling::{Address, BLANK, Bits, Frame, SIDE, Strip, Tiling};
#[cfg(feature = "grids")]
pub use writer::{PlaneSheet, write};

pub(crate) use clock_header::CLOCK_MAGIC;
pub(crate) use header::MAGIC;
pub(crate) use part::{AnyPart, Pocket};

use crate::{Form, TableId};
use std::path::PathBuf;

/// Where a `part` of the pocket of `id` lies within a folder of tables.
pub fn path(id: TableId, part: usize) -> PathBuf {
    id.path_of(Form::Part(part))
}
