//! A finished table, as later tables read it.

use crate::clock::{SlotSet, Spoilage};
use crate::error::SolveError;
use crate::special::{Bans, TimedGrid};
use merels_tables::simd::Cpu;
use merels_tables::values::Values;
use merels_tables::{Material, TableSet};
use std::sync::Arc;

pub struct Solved {
    pub values: Values,
    /// It is empty unless the solve settles the clock.
    pub spoilage: Arc<Spoilage>,
    pub bans: Arc<Bans>,
}

impl From<Values> for Solved {
    fn from(values: Values) -> Self {
        Self {
            values,
            spoilage: Arc::default(),
            bans: Arc::default(),
        }
    }
}

impl Solved {
    /// The table of `set` with these `values`, of which the clock has `spoiled` some. It has no bans.
    pub fn under_clock(cpu: Cpu, set: TableSet, values: Values, spoiled: SlotSet) -> Self {
        Self {
            spoilage: Arc::new(Spoilage::new(cpu, set, &values, spoiled)),
            ..values.into()
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.values.bytes().len() + self.spoilage.bytes() + self.bans.bytes()
    }

    /// Its results at clock 0. Those hold at the next clock too where the mover places.
    pub fn timed(&self) -> TimedGrid<'_> {
        TimedGrid::new(&self.values, [&self.spoilage.spoiled; 3])
    }
}

/// Gives the finished table of some material.
pub type Fetch<'a> = dyn FnMut(Material) -> Result<Arc<Solved>, SolveError> + 'a;
