//! Packs sheets for a scratch file, to about two fifths, at the speed of a few copies.
//!
//! First the copies go: the rows and lanes that only repeat others. Then each
//! *entry* that is left becomes four bits, which name one of the 15 commonest scores, or say that
//! the score follows among the *others*. A general compressor packs as well, but takes several
//! times as long as writing the raw bytes.

use bytemuck::cast;
use merels_tables::simd::{Chunk, Simd, Turn, for_each_bit};
use merels_tables::{Counts, MOST_LANES, Patches, Sheet, Symmetry};
use std::cmp::Reverse;
use std::sync::LazyLock;

/// The four bits of an entry that is among the others.
const OTHER: u8 = 15;

/// The commonest scores are found from one entry in so many.
const SAMPLING: usize = 61;

/// How one chunk of a row is closed up, and spread again. Each quarter is shuffled on its own.
struct Shuffle {
    close: Chunk,
    spread: Chunk,
    /// The entries of each quarter.
    lens: [usize; 4],
}

/// By the counts of the columns.
static SHUFFLES: LazyLock<Vec<Vec<Shuffle>>> = LazyLock::new(|| {
    let of_chunk = |counts: Counts, first: usize| {
        let mut shuffle = Shuffle {
            close: [0; 64],
            spread: [0; 64],
            lens: [0; 4],
        };
        for (nth, ring) in counts.lanes()[first..].iter().take(64).enumerate() {
            let quarter = nth / 16;
            let original = ring.lane() - first;
            if original == nth {
                shuffle.close[16 * quarter + shuffle.lens[quarter]] = nth as u8 % 16;
                shuffle.spread[nth] = shuffle.lens[quarter] as u8;
                shuffle.lens[quarter] += 1;
            }
            shuffle.spread[nth] = shuffle.spread[original];
        }
        shuffle
    };
    let of_counts = |counts: Counts| {
        (0..counts.lanes().len())
            .step_by(64)
            .map(|first| of_chunk(counts, first))
            .collect()
    };
    Counts::all().map(of_counts).collect()
});

/// Room for any row, in whole chunks.
type Line = [Chunk; MOST_LANES.div_ceil(64)];

/// The entries of some sheets, one after another.
#[derive(Default)]
pub struct Entries {
    /// It is longer than the entries, so that whole vectors can be loaded and stored.
    bytes: Vec<u8>,
    /// How many have been written, or read.
    at: usize,
}

impl Entries {
    /// Begins anew, with room for those of so many `slots`.
    pub fn clear(&mut self, slots: usize) {
        self.bytes.resize(self.bytes.len().max(slots + 256), 0);
        self.at = 0;
    }

    /// Adds those of `sheet`.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, sheet: Sheet, slots: &[u8]) {
        let shuffles = &SHUFFLES[sheet.columns.index()];
        let bytes = &mut self.bytes[..];
        let mut at = self.at;
        let patches = Patches::of(sheet);
        let mut line: Line = [[0; _]; _];
        for row in 0..sheet.rows.lanes().len() {
            if sheet.stored_row(row) != (row, Symmetry::IDENTITY) {
                continue;
            }
            patches.read_row(slots, row, line.as_flattened_mut());
            for (chunk, shuffle) in line.iter().zip(shuffles) {
                let closed = simd.pick(simd.load(chunk), simd.load(&shuffle.close));
                let quarters: [[u8; 16]; 4] = cast(simd.store(closed));
                for (quarter, len) in quarters.iter().zip(shuffle.lens) {
                    bytes[at..][..16].copy_from_slice(quarter);
                    at += len;
                }
            }
        }
        self.at = at;
    }

    /// Fills the `slots` of `sheet` with the next ones.
    #[inline(always)]
    pub fn spread<S: Simd>(&mut self, simd: S, sheet: Sheet, slots: &mut [u8]) {
        let shuffles = &SHUFFLES[sheet.columns.index()];
        let patches = Patches::of(sheet);
        let bytes = &self.bytes[..];
        let mut at = self.at;
        let mut line: Line = [[0; _]; _];
        let mut copies = Vec::new();
        let write = |slots: &mut [u8], row: usize, line: &Line| {
            for (to, from) in patches
                .row_mut(slots, row)
                .zip(line.as_flattened().as_chunks().0)
            {
                *to = *from;
            }
        };
        for row in 0..sheet.rows.lanes().len() {
            let stored = sheet.stored_row(row);
            if stored != (row, Symmetry::IDENTITY) {
                copies.push((row, stored));
                continue;
            }
            for (chunk, shuffle) in line.iter_mut().zip(shuffles) {
                let mut quarters = [[0; 16]; 4];
                for (quarter, len) in quarters.iter_mut().zip(shuffle.lens) {
                    quarter.copy_from_slice(&bytes[at..][..16]);
                    at += len;
                }
                *chunk =
                    simd.store(simd.pick(simd.load(&cast(quarters)), simd.load(&shuffle.spread)));
            }
            write(slots, row, &line);
        }
        for (row, (original, board)) in copies {
            patches.read_row(slots, original, line.as_flattened_mut());
            // The bytes of an orbit move as the rows of a patch of bits do.
            let turn = Turn {
                board,
                rows: Symmetry::IDENTITY,
            };
            for chunk in &mut line[..shuffles.len()] {
                *chunk = simd.store(simd.turn_rows(simd.load(chunk), turn));
            }
            write(slots, row, &line);
        }
        self.at = at;
    }

    fn commonest(&self) -> [u8; 16] {
        let mut seen = [0u32; 256];
        for &score in self.bytes[..self.at].iter().step_by(SAMPLING) {
            seen[usize::from(score)] += 1;
        }
        let mut scores: [u8; 256] = std::array::from_fn(|score| score as u8);
        scores.select_nth_unstable_by_key(OTHER.into(), |&score| Reverse(seen[usize::from(score)]));
        std::array::from_fn(|code| scores[code])
    }

    /// Writes those that have been gathered: how many chunks of codes they have, the scores of the
    /// codes, the codes, and the others.
    #[inline(always)]
    pub fn pack<S: Simd>(&self, simd: S, out: &mut Vec<u8>) {
        let scores = self.commonest();
        let mut code_of = [OTHER; 256];
        for code in 0..OTHER {
            code_of[usize::from(scores[usize::from(code)])] = code;
        }
        let runs = &self.bytes.as_chunks::<64>().0.as_chunks::<2>().0[..self.at.div_ceil(128)];
        out.clear();
        out.extend((runs.len() as u32).to_le_bytes());
        out.extend(scores);
        let head = out.len();
        out.resize(head + (64 + 128) * runs.len(), 0);
        let (codes, others) = out[head..].split_at_mut(64 * runs.len());
        let mut count = 0;
        for (run, both) in runs.iter().zip(codes.as_chunks_mut().0) {
            let mut halves = [simd.splat(0); 2];
            for (half, entries) in halves.iter_mut().zip(run) {
                *half = simd.load(&simd.look_up(&code_of, entries));
                for_each_bit(simd.pack(simd.eq(*half, simd.splat(OTHER))), |nth| {
                    others[count] = entries[nth];
                    count += 1;
                });
            }
            *both = simd.store(simd.or(halves[0], simd.shift_up(halves[1], 4)));
        }
        out.truncate(head + 64 * runs.len() + count);
    }

    /// Reads what [`Entries::pack`] wrote, for [`Entries::spread`]. Gives `None` if it is cut.
    #[inline(always)]
    pub fn unpack<S: Simd>(&mut self, simd: S, packed: &[u8]) -> Option<()> {
        let (&chunks, packed) = packed.split_first_chunk()?;
        let (&scores, packed) = packed.split_first_chunk::<16>()?;
        let (codes, others) = packed.split_at_checked(64 * u32::from_le_bytes(chunks) as usize)?;
        let scores = simd.load(&cast([scores; 4]));
        let mut others = others.iter();
        let runs = self.bytes.as_chunks_mut::<64>().0.as_chunks_mut::<2>().0;
        for (run, both) in runs.iter_mut().zip(codes.as_chunks().0) {
            let both = simd.load(both);
            for (entries, half) in run.iter_mut().zip([both, simd.shift_down(both, 4)]) {
                let half = simd.and(half, simd.splat(15));
                *entries = simd.store(simd.pick(scores, half));
                for_each_bit(simd.pack(simd.eq(half, simd.splat(OTHER))), |nth| {
                    entries[nth] = others.next().copied().unwrap_or(0)
                });
            }
        }
        Some(())
    }
}
