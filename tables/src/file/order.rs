//! The order of a sheet's rows and columns in the file.
//!
//! A score is predicted from its neighbours, so rings that fare alike should be neighbours. Each large table
//! learns such an order from a sample of its own scores, which makes it a third smaller.

use super::{Fields, require};
use crate::ring::RINGS;
use crate::{Counts, Fault, Ring};

pub struct Order {
    /// By counts: the rings in this order.
    rings: Vec<Vec<Ring>>,
    /// By ring: its place among those with its counts.
    ranks: Vec<u16>,
}

impl Order {
    pub fn new(rings: Vec<Vec<Ring>>) -> Self {
        let mut ranks = vec![0; RINGS];
        rings.iter().flat_map(|rings| rings.iter().zip(0..)).for_each(|(ring, rank)| ranks[ring.index()] = rank);
        Self { rings, ranks }
    }

    pub fn by_number() -> Vec<Vec<Ring>> {
        Counts::all().map(|counts| counts.rings().to_vec()).collect()
    }

    #[inline]
    pub fn rings(&self, counts: Counts) -> &[Ring] {
        &self.rings[counts.index()]
    }

    #[inline]
    pub fn rank(&self, ring: Ring) -> usize {
        self.ranks[ring.index()].into()
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let learnt = self.rings != Self::by_number();
        out.push(learnt.into());
        if learnt {
            out.extend(self.rings.iter().flatten().flat_map(|ring| (ring.index() as u16).to_le_bytes()));
        }
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self, Fault> {
        const FAULT: &str = "its order of rings is impossible";
        let mut rings = Self::by_number();
        if fields.u8()? != 0 {
            let mut seen = [false; RINGS];
            for ring in rings.iter_mut().flatten() {
                let read = Ring::from_index(fields.u16()?.into()).ok_or(Fault::Damaged(FAULT))?;
                require(read.counts() == ring.counts() && !seen[read.index()], FAULT)?;
                (*ring, seen[read.index()]) = (read, true);
            }
        }
        Ok(Self::new(rings))
    }
}
