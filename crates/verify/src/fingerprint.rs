//! A hash of a table's values, which does not depend on how they are compressed.

use crate::entries::{self, Entries};

use merels_tables::{Metric, Score, TableId, values::Values};
use std::fmt;
use xxhash_rust::xxh3::xxh3_128;

/// A hash of the values in a table, or in several. It is shown as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// The fingerprint of the table `id`, whose values are in `grid`. It makes no difference
    /// whether `grid` has the wins that the file leaves out.
    pub(crate) fn of(id: TableId, grid: &Values) -> Self {
        let least_stored = id.least_stored();
        Self::of_stored(grid, least_stored, |score| score.max(least_stored))
    }

    /// The fingerprint of a file that stores each score of `grid` as `kept` says. The depths of
    /// deep scores below `least_stored` are left out.
    pub(crate) fn of_stored(
        grid: &Values,
        least_stored: Score,
        kept: impl Fn(Score) -> Score + Sync,
    ) -> Self {
        let of_sheet = |entries: &Entries, slots: &[u8]| {
            let mut stored = Vec::with_capacity(slots.len());
            for row in &entries.rows {
                stored.extend(entries.scores(row, slots).map(|score| kept(score).0));
            }
            for (value, _) in entries.deep(grid) {
                if Score::saturating(value, Metric::ToEnd) >= least_stored
                    && let Some(depth) = value.depth()
                {
                    stored.extend((depth.plies() as u16).to_le_bytes());
                }
            }
            Self(xxh3_128(&stored))
        };
        Self::of_all(entries::map_sheets(grid, of_sheet))
    }

    /// The fingerprint of several `parts` together, in this order.
    pub(crate) fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut bytes = Vec::new();
        for Self(part) in parts {
            bytes.extend(part.to_le_bytes());
        }
        Self(xxh3_128(&bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
