//! Sizes as people read them.

use bytesize::ByteSize;

/// In powers of 1000, to three figures.
pub fn size(bytes: u64) -> String {
    let figures = bytes.checked_ilog10().unwrap_or(0) % 3 + 1;
    let decimals = 3 - figures as usize;
    format!("{:.decimals$}", ByteSize(bytes).display().si())
}
