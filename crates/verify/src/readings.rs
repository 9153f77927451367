//! A list of children to be read, for a row of patches.
//!
//! They are listed first and read afterwards, so that their cache misses overlap.

use crate::place::Patch;
use crate::spots::Lanes;
use merels_tables::kernel;
use merels_tables::simd::{Chunk, Cpu, Simd};

/// The children that are on their way into the cache at one time.
const AHEAD: usize = 24;

/// The children of one move.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub children: Patch,
    /// Where the move is legal.
    pub lanes: Lanes,
}

#[derive(Default)]
pub struct Readings {
    /// Only the first `len` count.
    all: Vec<Reading>,
    len: usize,
    /// Where those of each patch end.
    ends: Vec<usize>,
}

impl Readings {
    pub fn clear(&mut self) {
        self.len = 0;
        self.ends.clear();
    }

    /// Adds those of the `readings` that have any lanes. A branch on that would often be guessed
    /// wrong.
    #[inline(always)]
    pub fn extend(&mut self, readings: impl ExactSizeIterator<Item = Reading>) {
        let most = self.len + readings.len();
        if self.all.len() < most {
            self.all.resize(2 * most, Reading::default());
        }
        let all = &mut self.all[..];
        let mut len = self.len;
        for reading in readings {
            all[len] = reading;
            len += usize::from(reading.lanes != 0);
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn end_patch(&mut self) {
        self.ends.push(self.len);
    }

    /// Raises the `best` scores of each patch to those of its children in `grid`.
    pub fn raise(&self, cpu: Cpu, grid: &[Chunk], best: &mut [Chunk]) {
        let all = &self.all[..self.len];
        kernel!(cpu, |simd| {
            let place =
                |reading: &Reading| grid.as_ptr().wrapping_add(reading.children.number as usize);
            for reading in all.iter().take(AHEAD) {
                simd.prefetch(place(reading));
            }
            let mut start = 0;
            for (&end, best) in self.ends.iter().zip(best) {
                let mut highest = simd.load(best);
                for nth in start..end {
                    if let Some(later) = all.get(nth + AHEAD) {
                        simd.prefetch(place(later));
                    }
                    let Reading { children, lanes } = all[nth];
                    let scores = simd.and(children.load(simd, grid), simd.unpack(lanes));
                    highest = simd.max(highest, scores);
                }
                *best = simd.store(highest);
                start = end;
            }
        });
    }
}
