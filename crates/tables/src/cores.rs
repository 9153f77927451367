//! Loops over all threads of the current rayon pool.
//!
//! Each parallel iterator of rayon's is compiled anew, which takes half a second. Ours would be a
//! third of the time to build the program. These loops all go through one, so an item should be
//! worth a microsecond or more.

use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The items are cut into at least so many runs for each thread, so that all finish together.
const RUNS: usize = 64;

fn for_each_below(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let longest_run = count / (RUNS * rayon::current_num_threads());
    (0..count)
        .into_par_iter()
        .with_max_len(longest_run.max(1))
        .for_each(work);
}

/// What `work` makes of each of the `items`, in order.
///
/// # Errors
/// That of the first item which fails. Later ones may be left undone.
pub fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let mut places = Vec::new();
    for item in items {
        places.push(Mutex::new((Some(item), None)));
    }
    let first_failure = AtomicUsize::new(usize::MAX);
    for_each_below(places.len(), &|nth| {
        let (item, result) = &mut *places[nth].lock().unwrap_or_else(PoisonError::into_inner);
        if nth < first_failure.load(Relaxed) {
            *result = item.take().map(&work);
        }
        if let Some(Err(_)) = result {
            first_failure.fetch_min(nth, Relaxed);
        }
    });
    let mut results = Vec::with_capacity(places.len());
    for place in places {
        if let (_, Some(result)) = place.into_inner().unwrap_or_else(PoisonError::into_inner) {
            results.push(result?);
        }
    }
    Ok(results)
}

/// What `work` makes of each of the `items`, in order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let Ok(results) = try_map(items, |item| Ok::<_, std::convert::Infallible>(work(item)));
    results
}

/// Calls `work` with each of the `items`.
pub fn for_each<T: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    map(items, work);
}

/// Calls `work` with each of the `items`.
///
/// # Errors
/// As [`try_map`].
pub fn try_for_each<T: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    try_map(items, work).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_the_first_error_wins() {
        assert!(
            map(0..5000, |n| 2 * n)
                .into_iter()
                .eq((0..10_000).step_by(2))
        );
        let failing = |n: u32| if n % 700 == 699 { Err(n) } else { Ok(()) };
        assert_eq!(try_for_each(0..5000, failing), Err(699));
    }
}
