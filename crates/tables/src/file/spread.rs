//! Picks the samples from which the writer learns.

/// `count` numbers below `total`, one from each of `count` equal stretches.
///
/// The place within a stretch goes by the golden ratio, so that it follows no pattern of the index.
pub fn spread(count: usize, total: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let count = count.min(total) as u64;
    let total = total as u64;
    (0..count).map(move |nth| {
        let start = nth * total / count;
        let end = (nth + 1) * total / count;
        // Out of 2^32.
        let fraction = nth.wrapping_mul(GOLDEN) >> 32;
        (start + fraction * (end - start) / (1 << 32)) as usize
    })
}
