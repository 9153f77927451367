//! How likely each score is, given its neighbours.
//!
//! Scores are renamed as symbols, the commonest first. Three neighbours make a context, and each
//! context lists the symbols that were seen in it, the likeliest first, with shares that add up to
//! [`SCALE`].

use super::fields::{Fields, require};
use crate::{Fault, Score};
use std::cmp::Reverse;

pub const SCALE_BITS: u32 = 12;
pub const SCALE: u32 = 1 << SCALE_BITS;
/// While there are bytes to read, the coder's state is at least this, and less than 256 times it.
pub const LOW: u32 = 1 << 23;
/// The share of each of the 256 symbols that may follow an escape.
pub const PLAIN: u32 = SCALE / 256;
/// Stands for every symbol that its context does not list. The symbol follows, as eight plain bits.
pub const ESCAPE: u8 = 255;
/// The most symbols that contexts tell apart.
pub const MOST_CLASSES: usize = 64;

/// A symbol's part of the range from 0 to [`SCALE`].
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub start: u16,
    pub len: u16,
    pub symbol: u8,
}

/// A share in the file: its symbol and its length.
const SHARE_BYTES: usize = 3;

/// Numbers the contexts.
#[derive(Clone, Copy)]
pub struct Contexts {
    /// Symbols from the last class on share it.
    last_class: u8,
}

impl Contexts {
    pub fn new(classes: usize) -> Self {
        Self {
            last_class: (classes.clamp(1, MOST_CLASSES) - 1) as u8,
        }
    }

    pub fn classes(self) -> usize {
        usize::from(self.last_class) + 1
    }

    pub fn len(self) -> usize {
        4 * self.classes() * self.classes()
    }

    #[inline]
    fn number(self, near: u8, far: u8, pattern: u8) -> u16 {
        let class = |symbol: u8| u16::from(symbol.min(self.last_class));
        (class(far) * self.classes() as u16 + class(near)) * 4 + u16::from(pattern)
    }

    /// The context within a tile. The corner tells whether the row or the column is the better
    /// guide.
    #[inline]
    pub fn inside(self, left: u8, above: u8, corner: u8) -> u16 {
        // 1 if the corner is like the left one, or else 2 if it is like the one above, or else 0.
        let pattern = if corner == left {
            1
        } else {
            2 * u8::from(corner == above)
        };
        self.number(left, above, pattern)
    }

    /// The context in a tile's first row or column: the last two symbols along it, which begin as
    /// 0.
    #[inline]
    pub fn along_edge(self, [last, second_last]: [u8; 2]) -> u16 {
        self.number(last, second_last, 3)
    }
}

/// The shares stay as the file has them. A probe opens many tables for a few tiles each, so opening
/// must be cheap.
pub struct Model {
    /// By symbol.
    pub scores: [Score; 256],
    pub contexts: Contexts,
    /// Ends with the shares of every context in turn.
    bytes: Vec<u8>,
    /// Where in `bytes` each context starts, and where the last one ends.
    starts: Vec<u32>,
}

impl Model {
    /// The model for a sample in which each context saw each symbol as often as `seen` says.
    pub fn fit(scores: [Score; 256], contexts: Contexts, seen: &[[u32; 256]]) -> Self {
        let mut bytes = Vec::new();
        let mut starts = vec![0];
        for seen in seen {
            for (symbol, len) in apportion(seen) {
                bytes.push(symbol);
                bytes.extend(len.to_le_bytes());
            }
            starts.push(bytes.len() as u32);
        }
        Self {
            scores,
            contexts,
            bytes,
            starts,
        }
    }

    /// The shares of `context`, in order.
    #[inline]
    pub fn shares(&self, context: usize) -> impl Iterator<Item = Share> {
        let listed = &self.bytes[self.starts[context] as usize..self.starts[context + 1] as usize];
        listed
            .as_chunks::<SHARE_BYTES>()
            .0
            .iter()
            .scan(0, |end, &[symbol, low, high]| {
                let share = Share {
                    start: *end,
                    len: u16::from_le_bytes([low, high]),
                    symbol,
                };
                *end += share.len;
                Some(share)
            })
    }

    /// The share of `context` that holds `point`, which is below [`SCALE`].
    #[inline(always)]
    pub fn share_at(&self, context: u16, point: u16) -> Share {
        let mut at = self.starts[usize::from(context)] as usize;
        let mut start = 0;
        while let Some(&[symbol, low, high]) = self.bytes.get(at..at + SHARE_BYTES) {
            let len = u16::from_le_bytes([low, high]);
            if point - start < len {
                return Share { start, len, symbol };
            }
            at += SHARE_BYTES;
            start += len;
        }
        Share::default()
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.scores.map(|score| score.0));
        out.push(self.contexts.classes() as u8);
        out.extend(&self.bytes[self.starts[0] as usize..]);
    }

    /// Reads the model that fills `bytes` from `at` on. Only that of a table that `is_deep` may
    /// have deep scores.
    pub fn read(bytes: Vec<u8>, at: usize, is_deep: bool) -> Result<Self, Fault> {
        const FAULT: &str = "its model is impossible";
        let mut fields = Fields(&bytes[at..]);
        let scores = fields.array()?.map(Score);
        let classes = usize::from(fields.u8()?);
        let is_possible = |score: &Score| score.is_valid() || (is_deep && score.is_deep());
        require(
            scores.iter().all(is_possible) && (1..=MOST_CLASSES).contains(&classes),
            FAULT,
        )?;
        let contexts = Contexts::new(classes);
        let starts = find_starts(fields.0, bytes.len() - fields.0.len(), contexts)
            .ok_or(Fault::Damaged(FAULT))?;
        Ok(Self {
            scores,
            contexts,
            bytes,
            starts,
        })
    }
}

/// Where each context starts among the `listed` shares, which begin at the offset `first`. Gives
/// `None` unless the shares of each context add up to [`SCALE`].
///
/// The running sum of the lengths tells the context, so no branch has to guess where one ends.
fn find_starts(listed: &[u8], first: usize, contexts: Contexts) -> Option<Vec<u32>> {
    let (shares, rest) = listed.as_chunks::<SHARE_BYTES>();
    let mut starts = vec![first as u32; contexts.len() + 1];
    let ends = &mut starts[1..];
    let mut end = first as u32;
    let mut sum = 0;
    for &[_, low, high] in shares {
        let len = u32::from(u16::from_le_bytes([low, high]));
        if len.wrapping_sub(1) >= SCALE - sum % SCALE {
            return None;
        }
        end += SHARE_BYTES as u32;
        *ends.get_mut((sum / SCALE) as usize)? = end;
        sum += len;
    }
    (rest.is_empty() && sum == ends.len() as u32 * SCALE).then_some(starts)
}

/// Divides [`SCALE`] among the symbols that were seen twice or more, and [`ESCAPE`].
fn apportion(seen: &[u32; 256]) -> Vec<(u8, u16)> {
    let total = 1 + seen.iter().copied().map(u64::from).sum::<u64>();
    let mut counts: Vec<(u8, u64)> = (0..ESCAPE)
        .zip(seen.map(u64::from))
        .filter(|&(_, count)| count > 1)
        .collect();
    let listed: u64 = counts.iter().map(|&(_, count)| count).sum();
    counts.push((ESCAPE, total - listed));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    // Each symbol gets at least one part, so that it can be coded. What rounding leaves over goes
    // to the likeliest.
    let spare = u64::from(SCALE) - counts.len() as u64;
    let mut shares: Vec<_> = counts
        .iter()
        .map(|&(symbol, count)| (symbol, (1 + count * spare / total) as u16))
        .collect();
    shares[0].1 += SCALE as u16 - shares.iter().map(|&(_, len)| len).sum::<u16>();
    shares
}
