//! The slots that a step has decided, listed for as long as they are few.

use crate::sweep::Child;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Positions of a table, sheet by sheet.
#[derive(Default)]
pub struct Frontier<T = Child> {
    pub len: usize,
    /// `None` if the slots are too many to list. Their number is then only a lower bound.
    pub sheets: Option<Vec<Vec<T>>>,
}

/// Counts the slots that threads find, so that all stop listing them at the limit.
pub struct Quota {
    len: AtomicUsize,
    limit: usize,
}

impl Quota {
    pub fn new(limit: usize) -> Self {
        Self { len: AtomicUsize::new(0), limit }
    }

    /// Counts so many more slots, and says whether all are still worth listing.
    pub fn allows(&self, more: usize) -> bool {
        // Threads would fight over the counter if every empty sheet wrote to it.
        more + if more == 0 { self.len.load(Relaxed) } else { self.len.fetch_add(more, Relaxed) } <= self.limit
    }

    pub fn finish<T>(self, sheets: Vec<Vec<T>>) -> Frontier<T> {
        let len = self.len.into_inner();
        Frontier { len, sheets: (len <= self.limit).then_some(sheets) }
    }
}
