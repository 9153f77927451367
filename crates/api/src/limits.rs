//! The most that one question may hold. `docs/api.md` states them.

pub const PROBED_POSITIONS: usize = 10_000;
pub const RECORDS: usize = 2_000;
pub const PLIES: usize = merels_rules::record::MOST_PLIES;
