//! Sizes as people read them.

use bytesize::ByteSize;

/// In powers of 1000, to three figures.
pub fn size(bytes: u64) -> String {
    let figures = bytes.checked_ilog10().unwrap_or(0) % 3 + 1;
    let decimals = 3 - figures as usize;
    format!("{:.decimals$}", ByteSize(bytes).display().si())
}

/// As [`size`], but rounded up, so that the figure is enough when it is typed back.
pub fn least_size(bytes: u64) -> String {
    let digits = bytes.checked_ilog10().unwrap_or(0) + 1;
    let step = 10_u64.pow(digits.saturating_sub(3));
    // A figure is read as a float, which may come out a byte short.
    size((bytes + 1).next_multiple_of(step))
}
