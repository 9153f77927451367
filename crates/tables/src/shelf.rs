//! The tables that are open. Any thread finds one without a lock, because none is ever taken off.

use crate::pocket::Pocket;
use crate::{Table, TableId};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::iter::successors;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Lasker morris has 2,482 tables.
const BUCKETS: usize = 1024;

type Link<T> = OnceLock<Box<Entry<T>>>;

/// A table of either kind.
pub trait Shelved {
    fn id(&self) -> TableId;
}

impl Shelved for Table {
    fn id(&self) -> TableId {
        self.id()
    }
}

impl<P> Shelved for Pocket<P> {
    fn id(&self) -> TableId {
        self.id
    }
}

/// An open table.
pub struct Entry<T = Table> {
    pub table: T,
    /// Tells it from every other, and from an earlier file of the same table.
    number: u32,
    next: Link<T>,
}

impl<T> Entry<T> {
    /// One of its tiles or blocks as one word, which is quick to hash and compare.
    #[inline]
    pub fn key(&self, number: u32) -> u64 {
        u64::from(self.number) << 32 | u64::from(number)
    }
}

/// A hash table of lists that only grow. Of two entries for one table, the later counts.
pub struct Shelf<T> {
    buckets: Box<[Link<T>; BUCKETS]>,
    /// The number of the latest entry. Whoever adds one holds the lock.
    last_number: Mutex<u32>,
}

impl<T: Shelved> Shelf<T> {
    /// The `nth` of up to four shelves. They share a cache, so the numbers of their entries start
    /// far apart.
    pub fn new(nth: u32) -> Self {
        Self {
            buckets: Box::new([const { OnceLock::new() }; BUCKETS]),
            last_number: Mutex::new(nth << 30),
        }
    }

    /// The links of the bucket of `id`. The last is empty.
    #[inline]
    fn links(&self, id: TableId) -> impl Iterator<Item = &Link<T>> {
        let first = &self.buckets[FxBuildHasher.hash_one(id) as usize % BUCKETS];
        successors(Some(first), |link| link.get().map(|entry| &entry.next))
    }

    #[inline]
    pub fn get(&self, id: TableId) -> Option<&Entry<T>> {
        self.links(id)
            .filter_map(OnceLock::get)
            .filter(|entry| entry.table.id() == id)
            .last()
            .map(Box::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.buckets.iter().all(|first| first.get().is_none())
    }

    /// Adds `table`, perhaps `in_place_of` an entry that has failed. If another thread has added
    /// the same table meanwhile, `table` is dropped and that thread's entry is given.
    pub fn put(&self, table: T, in_place_of: Option<&Entry<T>>) -> &Entry<T> {
        let mut last_number = self
            .last_number
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let is_newer = |entry: &&Entry<T>| in_place_of.is_none_or(|old| old.number != entry.number);
        if let Some(entry) = self.get(table.id()).filter(is_newer) {
            return entry;
        }
        *last_number += 1;
        let last = self
            .links(table.id())
            .last()
            .expect("a bucket has a first link");
        last.get_or_init(|| {
            Box::new(Entry {
                table,
                number: *last_number,
                next: Link::new(),
            })
        })
    }
}
