//! Random choices that are the same on machines of any word size, as those of `fastrand` are not.

use fastrand::Rng;

/// One of `items`, which must not be empty.
pub fn pick<T: Copy>(dice: &mut Rng, items: &[T]) -> T {
    items[dice.u32(..items.len() as u32) as usize]
}

pub fn shuffle<T>(dice: &mut Rng, items: &mut [T]) {
    items.sort_by_cached_key(|_| dice.u32(..));
}
