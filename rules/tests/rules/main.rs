//! The rules from outside: against a naive model, and as people write and play them.

mod games;
mod model;
mod text;

use merels_rules::{Colour, Points, Position, Rules, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Any valid position of any rules. Half are of the movement phase.
fn positions() -> impl Strategy<Value = Position> {
    let of_rules = |rules: Rules| {
        let (men, points) = (rules.board().men(), rules.board().points().collect::<Vec<_>>());
        let unplaced = prop_oneof![Just(0), 1..=2 * men];
        (Just(rules), Just(points).prop_shuffle(), unplaced, [0..=men, 0..=men], any::<bool>())
    };
    let rules = proptest::sample::select(Rules::all().collect::<Vec<_>>());
    rules.prop_flat_map(of_rules).prop_filter_map("impossible", |(rules, points, unplaced, lost, white)| {
        let mut points = points.into_iter();
        let mut side = |hand: usize, lost: usize| {
            let placed = rules.board().men() - hand;
            let men: Points = points.by_ref().take(placed - lost % placed.saturating_sub(2).max(1)).collect();
            Side { men, hand: hand as u8 }
        };
        let (mover, waiter) = (side(unplaced.div_ceil(2), lost[0]), side(unplaced / 2, lost[1]));
        Position::new(rules, if white { Colour::White } else { Colour::Black }, mover, waiter).ok()
    })
}
