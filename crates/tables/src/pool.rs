//! Memory for grids that is used again and again.
//!
//! The system clears every page that it hands out, which takes about as long as a sweep over it. A
//! solve of nine men goes through some 100 GB of grids, so it keeps its pages.

use memmap2::{MmapMut, MmapOptions};
use std::cmp::Reverse;
use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4 << 10;

/// Hands out buffers, and takes them back when they are dropped.
#[derive(Clone)]
pub struct Pool(Arc<Mutex<Stock>>);

struct Stock {
    /// Spare buffers are given up to stay below so many bytes in all.
    limit: usize,
    in_use: usize,
    /// The most that have been in use at once.
    peak: usize,
    spare: Vec<MmapMut>,
}

/// Bytes that are aligned to a page. Those from a pool hold whatever their last user left.
pub struct Buffer {
    /// `None` only while it is dropped.
    pages: Option<MmapMut>,
    len: usize,
    home: Option<Pool>,
}

/// Zeros, aligned to a page, that go back to the system as soon as they are dropped.
///
/// # Errors
/// If the system refuses the memory.
fn large_buffer(len: usize) -> io::Result<MmapMut> {
    // A buffer too small for huge pages gets its small ones all at once, which is cheaper than a
    // fault for each.
    if len < 4 << 20 {
        return MmapOptions::new().len(len).populate().map_anon();
    }
    let bytes = MmapMut::map_anon(len)?;
    // Huge pages are only advice: without them everything works, more slowly.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    Ok(bytes)
}

/// `len`, rounded up to whole pages. A large buffer has huge ones.
fn whole_pages(len: usize) -> usize {
    let page = if len < 16 * HUGE_PAGE {
        PAGE
    } else {
        HUGE_PAGE
    };
    len.next_multiple_of(page)
}

impl Pool {
    /// An empty pool, which gives up spare buffers to stay within `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Mutex::new(Stock {
            limit,
            in_use: 0,
            peak: 0,
            spare: Vec::new(),
        })))
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether so many more bytes would stay within the limit.
    pub fn has_room_for(&self, len: usize) -> bool {
        let stock = self.stock();
        stock.in_use + len <= stock.limit
    }

    /// Gives the buffers that are not in use back to the system.
    pub fn give_up_spares(&self) {
        self.stock().spare.clear();
    }

    /// A buffer, even beyond the limit.
    pub fn buffer(&self, len: usize) -> io::Result<Buffer> {
        let size = whole_pages(len);
        let pages = match self.stock().take(size) {
            Some(pages) => resized(pages, size),
            None => large_buffer(size),
        };
        let pages = pages.inspect_err(|_| self.stock().in_use -= size)?;
        Ok(Buffer {
            pages: Some(pages),
            len,
            home: Some(self.clone()),
        })
    }
}

impl Stock {
    /// Books `size` bytes, and gives the spare buffer that is nearest to that, if it is worth
    /// resizing.
    fn take(&mut self, size: usize) -> Option<MmapMut> {
        self.in_use += size;
        self.peak = self.peak.max(self.in_use);
        // Few pages are kept spare, so that a solve touches few in all. In a virtual machine, a
        // page that no one has used lately costs far more than its clearing.
        let limit = self.limit.min(self.peak + self.peak / 8);
        self.spare
            .sort_by_key(|pages| Reverse(pages.len().abs_diff(size)));
        // Cutting a buffer down throws away pages that a later grid may want.
        let found = self.spare.pop_if(|pages| pages.len() <= size + size / 2);

        let spare: usize = self.spare.iter().map(|pages| pages.len()).sum();
        let mut excess = (self.in_use + spare).saturating_sub(limit);
        self.spare.sort_by_key(|pages| pages.len());
        while excess > 0
            && let Some(largest) = self.spare.pop()
        {
            let kept = largest.len().saturating_sub(whole_pages(excess));
            excess = excess.saturating_sub(largest.len());
            if kept > 0
                && let Ok(rest) = resized(largest, whole_pages(kept))
            {
                self.spare.push(rest);
            }
        }
        found
    }
}

/// The same pages, with more or fewer at the end.
#[cfg(target_os = "linux")]
#[expect(
    unsafe_code,
    reason = "it halves the clearing of pages, from 7% of a solve to 3%"
)]
fn resized(mut pages: MmapMut, size: usize) -> io::Result<MmapMut> {
    // SAFETY: the mapping is anonymous, so all of any length is backed, and we own it, so nothing
    // points into it.
    unsafe { pages.remap(size, memmap2::RemapOptions::new().may_move(true))? };
    // Huge pages are only advice: without them everything works, more slowly.
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[cfg(not(target_os = "linux"))]
fn resized(pages: MmapMut, size: usize) -> io::Result<MmapMut> {
    if pages.len() == size {
        return Ok(pages);
    }
    drop(pages);
    large_buffer(size)
}

impl Buffer {
    /// Zeros that belong to no pool.
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        Ok(Self {
            pages: Some(large_buffer(len)?),
            len,
            home: None,
        })
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.pages.as_ref().map_or(&[], |pages| &pages[..self.len])
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        self.pages
            .as_mut()
            .map_or(&mut [], |pages| &mut pages[..self.len])
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(pool) = &self.home
            && let Some(pages) = self.pages.take()
        {
            let mut stock = pool.stock();
            stock.in_use -= pages.len();
            stock.spare.push(pages);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_are_used_again_and_spare_ones_give_way_at_the_limit() {
        let pool = Pool::new(10 * PAGE);
        pool.buffer(4 * PAGE).unwrap().fill(7);
        let again = pool.buffer(4 * PAGE - 1).unwrap();
        assert!(again.len() == 4 * PAGE - 1 && again.iter().all(|&byte| byte == 7));
        assert!(pool.has_room_for(6 * PAGE) && !pool.has_room_for(7 * PAGE));
        drop([
            again,
            pool.buffer(3 * PAGE).unwrap(),
            pool.buffer(3 * PAGE).unwrap(),
        ]);
        let large = pool.buffer(9 * PAGE).unwrap();
        let spare: usize = pool.stock().spare.iter().map(|pages| pages.len()).sum();
        assert_eq!((large.len(), spare), (9 * PAGE, PAGE));
    }
}
