//! Damage for the files of tables and pockets, which share their envelope and their blocks.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Each edit is an offset of three bytes, and a byte to put there. A byte left over cuts the file.
pub fn edited(file: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let (edits, rest) = edits.as_chunks::<4>();
    for &[low, middle, high, byte] in edits {
        let at = u32::from_le_bytes([low, middle, high, 0]) as usize % file.len();
        file[at] = byte;
    }
    if let &[cut] = rest {
        file.truncate(file.len() * usize::from(cut) / 256);
    }
    file
}

/// The file with every checksum made to fit, as `docs/format.md` defines them.
pub fn repaired(file: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let mut repaired = file.to_vec();
    let ends_at = 28 + number(16)?;
    let seal = xxh3_64(file.get(28..ends_at)?);
    repaired[20..28].copy_from_slice(&seal.to_le_bytes());
    // The last of the blocks' ends is the length of all that follows it.
    let last = (ends_at..file.len())
        .step_by(4)
        .find(|&at| number(at) == file.len().checked_sub(at + 4))?;
    let mut start = 0;
    for (nth, at) in (0..).zip((ends_at..=last).step_by(4)) {
        let end = number(at)?;
        let block = repaired.get_mut(last + 4 + start..last + 4 + end);
        if let Some((sum, body)) = block.and_then(<[u8]>::split_first_chunk_mut) {
            *sum = (xxh3_64_with_seed(body, seal.wrapping_add(nth)) as u32).to_le_bytes();
        }
        start = end;
    }
    Some(repaired)
}
