//! Leads a coder through the planes of a clock part's tile.
//!
//! Each plane asks of the losses that have come so far, "is it beyond this level too?". So a plane
//! has bits only where the one before is set, and the first only where the mover loses. A last
//! plane asks of all other positions whether they are spoiled wins. Few tiles have one.

use super::coder::{Coder, Decoder, Encoder};
use super::guesses::Guesses;
use super::model::{CERTAIN, Dials};
use super::net::Net;
use super::tiling::{BLANK, Bits, Frame, SIDE, Vectors, set_in};
use crate::TableId;
use std::array::from_fn;

/// The chance that a tile with bytes has a spoiled win.
const SPOILED_WINS: u16 = (CERTAIN / 16) as u16;

/// One tile of a clock part.
#[derive(Clone)]
pub struct ClockTile {
    /// Its rings.
    pub frame: Frame,
    /// The positions in which the mover loses, but for the clock.
    pub lost: Bits,
    /// The losses beyond each level, and last the spoiled wins.
    pub planes: Vec<Bits>,
}

impl ClockTile {
    /// The positions that have a bit in this `plane`.
    pub fn wanted(&self, plane: usize) -> Bits {
        let entries = self.frame.entries();
        if plane + 1 == self.planes.len() {
            from_fn(|row| entries[row] & !self.lost[row])
        } else if plane == 0 {
            from_fn(|row| entries[row] & self.lost[row])
        } else {
            self.planes[plane - 1]
        }
    }

    /// Whether this `plane` takes any bytes.
    pub fn codes(&self, plane: usize) -> bool {
        if plane + 1 == self.planes.len() {
            self.planes[plane] != BLANK
        } else {
            self.wanted(plane) != BLANK
        }
    }

    /// The level of each position, by row and column.
    pub(super) fn levels(&self) -> [[u8; SIDE]; SIDE] {
        let spoiled = self.planes.len() as u8 - 1;
        let mut levels = [[0; SIDE]; SIDE];
        for (plane, level) in self.planes.iter().zip(1..) {
            for (levels, &row) in levels.iter_mut().zip(plane) {
                set_in(row).for_each(|column| levels[column] = spoiled.min(level));
            }
        }
        levels
    }
}

/// What predicts the planes of one clock part.
#[derive(Clone)]
pub struct ClockModel {
    /// It has learnt the first plane. What makes a loss far tends to make it further too.
    pub net: Net,
    /// For each plane.
    pub dials: Vec<Dials>,
}

/// The net's outputs for a tile.
pub struct Outputs([Vectors; SIDE]);

impl ClockModel {
    /// The net's outputs for the rows of `tile` that have a loss. The others get 0.
    pub fn outputs(&self, id: TableId, tile: &ClockTile) -> Outputs {
        let guesses = Guesses::new(&self.net, id, tile.frame);
        let lost = tile.wanted(0);
        Outputs(from_fn(|row| match lost[row] {
            0 => Vectors::default(),
            _ => guesses.row(row),
        }))
    }

    /// The bytes that one `plane` of all these `tiles` would take with these `dials`.
    pub fn cost(tiles: &[(&ClockTile, Outputs)], plane: usize, dials: Dials) -> usize {
        let mut encoder = Encoder::new();
        for (tile, Outputs(outputs)) in tiles {
            let wanted = tile.wanted(plane);
            let known = &tile.planes[plane];
            dials.lead(tile.frame, |row| outputs[row], &wanted, known, &mut encoder);
        }
        encoder.finish().len()
    }

    /// The bytes of `tile`.
    pub fn encode(&self, id: TableId, tile: &ClockTile) -> Vec<u8> {
        let mut encoder = Encoder::new();
        self.lead(id, &mut tile.clone(), &mut encoder);
        encoder.finish()
    }

    /// The tile in `bytes`, which has this `frame` and these `lost` positions.
    pub(super) fn decode(&self, id: TableId, frame: Frame, lost: Bits, bytes: &[u8]) -> ClockTile {
        let mut tile = ClockTile {
            frame,
            lost,
            planes: vec![BLANK; self.dials.len()],
        };
        self.lead(id, &mut tile, &mut Decoder::new(bytes));
        tile
    }

    /// Gives `coder` the chance of each bit, and puts its answers into the planes of `tile`.
    fn lead(&self, id: TableId, tile: &mut ClockTile, coder: &mut impl Coder) {
        let Outputs(outputs) = self.outputs(id, tile);
        for (plane, dials) in self.dials.iter().enumerate() {
            let is_of_wins = plane + 1 == self.dials.len();
            if is_of_wins && !coder.bit(SPOILED_WINS, tile.codes(plane)) {
                break;
            }
            let wanted = tile.wanted(plane);
            let known = &tile.planes[plane];
            tile.planes[plane] = dials.lead(tile.frame, |row| outputs[row], &wanted, known, coder);
        }
    }
}
