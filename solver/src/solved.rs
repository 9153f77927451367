//! A finished table, as later tables read it.

use crate::clock::Spoilage;
use crate::error::SolveError;
use merels_tables::Material;
use merels_tables::values::Values;
use std::sync::Arc;

pub struct Solved {
    pub values: Values,
    /// It is empty unless the solve settles the clock.
    pub spoilage: Arc<Spoilage>,
}

impl From<Values> for Solved {
    fn from(values: Values) -> Self {
        Self {
            values,
            spoilage: Arc::default(),
        }
    }
}

impl Solved {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.values.bytes().len() + self.spoilage.bytes()
    }
}

/// Gives the finished table of some material.
pub type Fetch<'a> = dyn FnMut(Material) -> Result<Arc<Solved>, SolveError> + 'a;
