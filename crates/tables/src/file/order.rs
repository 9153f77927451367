//! The order of a sheet's rows and columns in the file.
//!
//! A score is predicted from its neighbours, so rings that fare alike should be neighbours. Each
//! large table learns such an order from a sample of its own scores, which makes it a third
//! smaller.

use super::fields::{Fields, require};
use crate::ring::{RING_INDEX, RINGS};
use crate::{Counts, Fault, Ring};
use std::sync::{Arc, LazyLock};

/// The order of every small table.
static BY_NUMBER: LazyLock<Order> = LazyLock::new(|| Order::new(Order::by_number()));

#[derive(Clone)]
pub struct Order {
    /// By counts: the rings in this order.
    rings: Arc<[Vec<Ring>]>,
    /// By ring: its place among those with its counts.
    ranks: Arc<[u16]>,
}

impl Order {
    pub fn new(rings: Vec<Vec<Ring>>) -> Self {
        let mut ranks = vec![0; RINGS];
        for family in &rings {
            for (ring, rank) in family.iter().zip(0..) {
                ranks[ring.index()] = rank;
            }
        }
        Self {
            rings: rings.into(),
            ranks: ranks.into(),
        }
    }

    pub fn by_number() -> Vec<Vec<Ring>> {
        Counts::all()
            .map(|counts| counts.rings().to_vec())
            .collect()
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
        let learnt = self.rings != BY_NUMBER.rings;
        out.push(learnt.into());
        if learnt {
            for ring in self.rings.iter().flatten() {
                out.extend((ring.index() as u16).to_le_bytes());
            }
        }
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self, Fault> {
        const FAULT: &str = "its order of rings is impossible";
        if fields.u8()? == 0 {
            return Ok(BY_NUMBER.clone());
        }
        let index = &*RING_INDEX;
        let mut rings = Self::by_number();
        let mut ranks = [u16::MAX; RINGS];
        for (counts, rings) in Counts::all().zip(&mut rings) {
            let numbers = fields.bytes(2 * rings.len())?.as_chunks().0;
            for (rank, (ring, &number)) in rings.iter_mut().zip(numbers).enumerate() {
                let Some(read) = Ring::from_index(u16::from_le_bytes(number).into()) else {
                    return Err(Fault::Damaged(FAULT));
                };
                require(
                    index.facts(read).counts == counts && ranks[read.index()] == u16::MAX,
                    FAULT,
                )?;
                *ring = read;
                ranks[read.index()] = rank as u16;
            }
        }
        Ok(Self {
            rings: rings.into(),
            ranks: ranks.into(),
        })
    }
}
