//! The most that one question may hold. `docs/api.md` states them.

pub const PROBED_POSITIONS: usize = 10_000;
pub const RECORDS: usize = 2_000;
pub const PACK_PUZZLES: usize = 2_000;
pub const PACK_BYTES: usize = 4 << 20;
pub const SHEET_PUZZLES: usize = 60;
pub const PLIES: usize = merels_rules::record::MOST_PLIES;
