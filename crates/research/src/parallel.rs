//! One question about many positions, on all cores.

use merels_probe::{Judge, Metric, Position, Tablebase};
use rayon::prelude::*;

/// The most positions that one judge answers. With more, its memo would only grow slower.
const RUN: usize = 64;

/// The answers to `ask` for these `items`, in their order.
///
/// The items are asked in another order, which goes by the `position` of each, so that neighbours
/// share their tiles and their searches.
pub fn probe_all<T: Sync, A: Send>(
    tables: &Tablebase,
    metric: Metric,
    items: &[T],
    position: impl Fn(&T) -> Option<Position> + Sync,
    ask: impl Fn(&mut Judge, &T) -> A + Sync,
) -> Vec<A> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order
        .par_sort_by_cached_key(|&nth| position(&items[nth]).as_ref().map(merels_tables::locality));
    let answer = |judge: &mut Judge, nth: usize| (nth, ask(judge, &items[nth]));
    let mut answers: Vec<_> = order
        .into_par_iter()
        .with_max_len(RUN)
        .map_init(|| tables.judge(metric), answer)
        .collect();
    answers.par_sort_unstable_by_key(|&(nth, _)| nth);
    answers.into_iter().map(|(_, answer)| answer).collect()
}
