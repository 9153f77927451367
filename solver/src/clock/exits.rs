//! What the captures and placements of a table with slides are worth under the clock.

use super::slot_set::SlotSet;
use super::spoilage::Children;
use crate::error::SolveError;
use crate::grids::Memory;
use merels_tables::bits::{self, Bits};
use merels_tables::simd::Cpu;
use merels_tables::{Grid, Score, TableId};
use std::ops::RangeInclusive;

/// The scores of all wins.
pub const WINS: RangeInclusive<u8> = Score::WIN_IN_ONE.0..=Score::DRAW.0 - 1;

/// The scores of the losses in which the mover has a move.
pub const LOSSES: RangeInclusive<u8> = Score::DRAW.0 + 1..=Score::LOST.0 - 1;

/// An *exit* is a move that restarts the clock.
pub struct Exits {
    /// The positions that have a winning one.
    pub winning: Bits,
    /// The positions whose exits all lose by depth to end, though one draws under the clock.
    pub drawing: SlotSet,
}

impl Exits {
    /// `seeds` holds what the exits to `children` are worth by depth to end.
    pub fn of(
        cpu: Cpu,
        memory: &dyn Memory,
        id: TableId,
        seeds: &Grid,
        children: &Children,
    ) -> Result<Self, SolveError> {
        let mut winning = memory.bits(seeds.index())?;
        winning.flag(cpu, seeds.bytes(), WINS);
        let spoiled = children.spoil(id, seeds);
        let flags = winning.bytes_mut();
        spoiled.for_each(|slot| bits::clear(flags, slot));
        let drawing = spoiled.filter(&|slot| Score(seeds.bytes()[slot]).is_loss());
        Ok(Self { winning, drawing })
    }
}
