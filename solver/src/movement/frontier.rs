//! The positions that a step has decided, listed for as long as they are few.

use super::rings::Rings;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The sheets that a sparse step takes together, so that their cache misses overlap. One sheet
/// alone has too few.
pub const BATCH: usize = 16;

/// Positions of a table, batch by batch.
#[derive(Default)]
pub struct Frontier {
    /// Roughly how many slots they have. If the listing was given up, there are at least so many.
    pub len: usize,
    /// `None` if they have not been listed.
    pub batches: Option<Vec<Listed>>,
}

/// Positions of one batch, sheet by sheet.
#[derive(Default)]
pub struct Listed {
    /// Zeros follow the last position, so that a vector of sixteen can be loaded from any.
    positions: Vec<Rings>,
    /// Where the positions of each sheet begin, and where those of the last sheet end.
    starts: [u32; BATCH + 1],
}

impl Listed {
    /// `list` adds the positions of the sheet with that place in the batch. There are about `len`
    /// in all.
    #[inline(always)]
    pub fn new(len: usize, mut list: impl FnMut(usize, &mut Vec<Rings>)) -> Self {
        let mut listed = Self::default();
        if len > 0 {
            listed.positions.reserve_exact(len + 15);
            for sheet in 0..BATCH {
                list(sheet, &mut listed.positions);
                listed.starts[sheet + 1] = listed.positions.len() as u32;
            }
            listed.positions.extend([0; 15]);
        }
        listed
    }

    pub fn len(&self) -> usize {
        self.starts[BATCH] as usize
    }

    /// The positions of the sheet that has this number in the table.
    #[inline(always)]
    pub fn of(&self, sheet: usize) -> &[Rings] {
        let (onward, len) = self.onward(sheet);
        &onward[..len]
    }

    /// The positions from that sheet's first to the end of the list, and how many of them are the
    /// sheet's own.
    #[inline(always)]
    pub fn onward(&self, sheet: usize) -> (&[Rings], usize) {
        let start = self.starts[sheet % BATCH] as usize;
        let end = self.starts[sheet % BATCH + 1] as usize;
        (&self.positions[start..], end - start)
    }

    pub fn join(&self, other: &Self) -> Self {
        Self::new(self.len() + other.len(), |sheet, all| {
            all.extend(self.of(sheet).iter().chain(other.of(sheet)))
        })
    }
}

/// Counts the positions that threads find, so that all stop listing them at the limit.
pub struct Quota {
    len: AtomicUsize,
    limit: usize,
}

impl Quota {
    pub fn new(limit: usize) -> Self {
        Self {
            len: AtomicUsize::new(0),
            limit,
        }
    }

    /// Counts so many more positions, and says whether all are still worth listing.
    pub fn allows(&self, more: usize) -> bool {
        // Threads would fight over the counter if every empty sheet wrote to it.
        let before = if more == 0 {
            self.len.load(Relaxed)
        } else {
            self.len.fetch_add(more, Relaxed)
        };
        before + more <= self.limit
    }

    pub fn finish(self, batches: Vec<Listed>) -> Frontier {
        let len = self.len.into_inner();
        Frontier {
            len,
            batches: (len <= self.limit).then_some(batches),
        }
    }
}
