//! One question about many positions, on all cores.

use merels_probe::{Judge, Metric, Position, Tablebase};
use merels_tables::cores;

/// The most positions that one judge answers while men are in hand. With more, its memo would only
/// grow slower.
const PLACEMENT_RUN: usize = 64;
/// The most results that one judge reads ahead. Their look-ups take some 30 MB.
const MOST_READ_AHEAD: usize = 1 << 16;
/// A position has about so many moves.
const USUAL_MOVES: usize = 12;

/// Which results a question needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// That of the position.
    Position,
    /// Those of the position and of all its moves.
    Moves,
}

/// The answers to `ask` for these `items`, in their order.
///
/// The items are asked in another order, which goes by the `position` of each, so that neighbours
/// share their reads and their searches.
pub fn probe_all<T: Sync, A: Send>(
    tables: &Tablebase,
    metric: Metric,
    items: &[T],
    needs: Needs,
    position: impl Fn(&T) -> Option<Position> + Sync,
    ask: impl Fn(&mut Judge, &T) -> A + Sync,
) -> Vec<A> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_cached_key(|&nth| position(&items[nth]).as_ref().map(merels_tables::locality));
    let is_movement = |&nth: &usize| {
        position(&items[nth]).is_some_and(|at| at.mover().hand + at.waiter().hand == 0)
    };
    let (movement, others): (Vec<usize>, Vec<usize>) = order.into_iter().partition(is_movement);

    let answer_run = |run: &[usize]| {
        let mut positions = Vec::new();
        for position in run.iter().filter_map(|&nth| position(&items[nth])) {
            positions.push(position);
            if needs == Needs::Moves {
                position.for_each_move(|legal| positions.push(position.after(legal)));
            }
        }
        let mut judge = tables.judge(metric);
        judge.read_ahead(&positions);
        let answers = run.iter().map(|&nth| (nth, ask(&mut judge, &items[nth])));
        answers.collect::<Vec<_>>()
    };
    let longest_run = match needs {
        Needs::Position => MOST_READ_AHEAD,
        Needs::Moves => MOST_READ_AHEAD / USUAL_MOVES,
    };
    let runs = runs(&movement, longest_run).chain(runs(&others, PLACEMENT_RUN));
    let mut answers: Vec<Option<A>> = items.iter().map(|_| None).collect();
    for (nth, answer) in cores::map(runs, answer_run).into_iter().flatten() {
        answers[nth] = Some(answer);
    }
    answers.into_iter().flatten().collect()
}

/// Cuts `places` into runs of at most `longest`, and into enough to keep every thread busy.
fn runs(places: &[usize], longest: usize) -> std::slice::Chunks<'_, usize> {
    let even_share = places.len() / (4 * rayon::current_num_threads());
    places.chunks(even_share.clamp(1, longest))
}
