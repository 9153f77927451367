//! A shelf that touches no disk.

use super::run::Shelf;
use crate::SolveError;
use merels_tables::{Grid, Material, Store};
use std::{collections::BTreeMap, sync::Arc};

pub struct Memory {
    pub files: Vec<Vec<u8>>,
    grids: BTreeMap<Material, Arc<Grid>>,
    /// Empty: a solve in memory starts from nothing, so it restores nothing.
    store: Store,
}

impl Memory {
    pub fn new() -> Self {
        Self { files: Vec::new(), grids: BTreeMap::new(), store: Store::new(None, 0) }
    }
}

impl Shelf for Memory {
    fn store(&mut self) -> Result<&Store, SolveError> {
        Ok(&self.store)
    }

    fn publish(&mut self, _: Material, parts: Vec<Vec<u8>>) -> Result<(), SolveError> {
        self.files.push(parts.concat());
        Ok(())
    }

    fn keep(&mut self, material: Material, grid: &Arc<Grid>) -> Result<u64, SolveError> {
        self.grids.insert(material, Arc::clone(grid));
        Ok(0)
    }

    fn fetch(&self, material: Material) -> Result<Arc<Grid>, SolveError> {
        Ok(Arc::clone(&self.grids[&material]))
    }

    fn discard(&mut self, material: Material) -> Result<(), SolveError> {
        self.grids.remove(&material);
        Ok(())
    }
}
