//! What a solve tells its caller while it runs.

use merels_tables::Material;

/// Follows a solve, and may stop it. `()` does neither.
pub trait SolveObserver: Sync {
    /// The solve is working on `task`, and the share `done` of all its work is finished.
    fn working(&self, _task: &str, _done: f64) {}

    /// A table is finished.
    fn wrote(&self, _written: &Written) {}

    /// Whether to stop. It is asked every few seconds at the least.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl SolveObserver for () {}

/// What was written for a finished table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The table.
    pub material: Material,
    /// Whether the file is the table's clock table.
    pub is_clock_table: bool,
    /// The length of its file, or 0 if it is not stored.
    pub table_bytes: u64,
    /// The bytes that wait for later tables, in memory or in a scratch file, or 0 if none needs it.
    pub scratch_bytes: u64,
}
