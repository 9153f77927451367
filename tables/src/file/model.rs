//! How likely each score is, given its neighbours.
//!
//! Scores are renamed as symbols, the commonest first. Three neighbours make a context, and each context lists
//! the symbols that were seen in it, the likeliest first, with shares that add up to [`SCALE`].

use super::{Fields, require};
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

/// A context's likeliest symbol, which is usually right, and where its others are.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Head {
    len: u16,
    symbol: u8,
    others: u32,
}

/// Numbers the contexts.
#[derive(Clone, Copy)]
pub struct Contexts {
    /// Symbols from the last class on share it.
    last_class: u8,
}

impl Contexts {
    pub fn new(classes: usize) -> Self {
        Self { last_class: (classes.clamp(1, MOST_CLASSES) - 1) as u8 }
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

    /// The context within a tile. The corner tells whether the row or the column is the better guide.
    #[inline]
    pub fn inside(self, left: u8, above: u8, corner: u8) -> u16 {
        self.number(left, above, if corner == left { 1 } else { 2 * u8::from(corner == above) })
    }

    /// The context in a tile's first row or column: the last two symbols along it, which begin as 0.
    #[inline]
    pub fn along_edge(self, [last, second_last]: [u8; 2]) -> u16 {
        self.number(last, second_last, 3)
    }
}

pub struct Model {
    /// By symbol.
    pub scores: [Score; 256],
    pub contexts: Contexts,
    heads: Vec<Head>,
    others: Vec<Share>,
}

impl Model {
    /// The model for a sample in which each context saw each symbol as often as `seen` says.
    pub fn fit(scores: [Score; 256], contexts: Contexts, seen: &[[u32; 256]]) -> Self {
        let mut model = Self { scores, contexts, heads: Vec::new(), others: Vec::new() };
        seen.iter().for_each(|seen| model.push(&apportion(seen)));
        model
    }

    /// Adds the next context, from a list of symbols and lengths that is not empty.
    fn push(&mut self, shares: &[(u8, u16)]) {
        let (symbol, len) = shares[0];
        self.heads.push(Head { len, symbol, others: self.others.len() as u32 });
        let mut start = len;
        for &(symbol, len) in &shares[1..] {
            self.others.push(Share { start, len, symbol });
            start += len;
        }
    }

    /// The shares of `context`, in order.
    #[inline]
    pub fn shares(&self, context: usize) -> impl Iterator<Item = Share> {
        let Head { len, symbol, others } = self.heads[context];
        let end = self.heads.get(context + 1).map_or(self.others.len(), |next| next.others as usize);
        std::iter::once(Share { start: 0, len, symbol }).chain(self.others[others as usize..end].iter().copied())
    }

    /// The share of `context` that holds `point`.
    #[inline]
    pub fn share_at(&self, context: u16, point: u16) -> Share {
        let Head { len, symbol, others } = self.heads[usize::from(context)];
        if point < len {
            return Share { start: 0, len, symbol };
        }
        let mut others = self.others[others as usize..].iter();
        others.find(|share| point < share.start + share.len).copied().unwrap_or_default()
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.scores.map(|score| score.0));
        out.push(self.contexts.classes() as u8);
        for share in (0..self.heads.len()).flat_map(|context| self.shares(context)) {
            out.push(share.symbol);
            out.extend(share.len.to_le_bytes());
        }
    }

    pub fn read(fields: &mut Fields) -> Result<Self, Fault> {
        const FAULT: &str = "its model is impossible";
        let (scores, classes) = (fields.array()?.map(Score), usize::from(fields.u8()?));
        require(scores.iter().all(|score| score.is_valid()) && (1..=MOST_CLASSES).contains(&classes), FAULT)?;
        let contexts = Contexts::new(classes);
        let (heads, others) = (Vec::with_capacity(contexts.len()), Vec::with_capacity(fields.0.len() / 3));
        let mut model = Self { scores, contexts, heads, others };
        let mut shares = Vec::new();
        for _ in 0..contexts.len() {
            shares.clear();
            let mut left = SCALE as u16;
            while left > 0 {
                let (symbol, len) = (fields.u8()?, fields.u16()?);
                require((1..=left).contains(&len), FAULT)?;
                shares.push((symbol, len));
                left -= len;
            }
            model.push(&shares);
        }
        Ok(model)
    }
}

/// Divides [`SCALE`] among the symbols that were seen twice or more, and [`ESCAPE`].
fn apportion(seen: &[u32; 256]) -> Vec<(u8, u16)> {
    let total = 1 + seen.iter().copied().map(u64::from).sum::<u64>();
    let mut counts: Vec<(u8, u64)> = (0..ESCAPE).zip(seen.map(u64::from)).filter(|&(_, count)| count > 1).collect();
    counts.push((ESCAPE, total - counts.iter().map(|&(_, count)| count).sum::<u64>()));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    // Each gets one part, so that it can be coded, and the likeliest what rounding leaves over.
    let spare = u64::from(SCALE) - counts.len() as u64;
    let mut shares: Vec<_> =
        counts.iter().map(|&(symbol, count)| (symbol, (1 + count * spare / total) as u16)).collect();
    shares[0].1 += SCALE as u16 - shares.iter().map(|&(_, len)| len).sum::<u16>();
    shares
}
