//! What the formats of a dataset have in common.

use crate::exit::Result;
use merels_research::sampler::Example;

/// A format that rows are written in.
pub trait Sink {
    fn write(&mut self, rows: &[Example]) -> Result<()>;
    fn finish(self) -> Result<()>;
}
