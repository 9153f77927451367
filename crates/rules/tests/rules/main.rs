//! The rules from outside: against a naive model, and as people write and play them.

mod catalogue;
mod games;
mod house_rules;
mod model;
mod text;
mod variants;

use merels_rules::{Board, FromMills, FullBoard, Hands, Position, RuleOptions, Rules};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any rules, with every option drawn on its own.
fn rule_sets() -> impl Strategy<Value = Rules> {
    let game = (
        select(&Board::ALL[..]),
        [3..=12usize, 3..=12],
        any::<[bool; 6]>(),
    );
    let options = (
        game,
        select(FromMills::ALL),
        select(FullBoard::ALL),
        [2..=100usize, 2..=100],
    );
    options.prop_filter_map(
        "too many men",
        |((board, [white, black], switches), from_mills, full_board, [limit, endgame])| {
            let [equal, flying, lasker, needs_empty_hand, takes_each, has_ban] = switches;
            let mut options = RuleOptions::from(Rules::new(board, flying));
            options.men = Some(Hands::new(white, if equal { white } else { black }).unwrap());
            options.lasker = Some(lasker);
            options.clock_limit = Some(
                merels_rules::ClockLimit::new(limit).unwrap_or(merels_rules::ClockLimit::NONE),
            );
            options.endgame_clock = merels_rules::ClockLimit::new(endgame).ok();
            options.lasker_flying =
                needs_empty_hand.then_some(merels_rules::LaskerFlying::EmptyHand);
            options.double_mills = takes_each.then_some(merels_rules::DoubleMills::Each);
            options.swing_back = has_ban.then_some(merels_rules::SwingBack::Banned);
            options.from_mills = Some(from_mills);
            options.full_board = Some(full_board);
            options.resolve(None).ok()
        },
    )
}

/// Positions from random play, of the first six rule sets and of any others.
fn positions() -> impl Strategy<Value = Position> {
    let rules = prop_oneof![1 => select(Rules::all().collect::<Vec<_>>()), 3 => rule_sets()];
    (rules, prop_oneof![0..30usize, 0..200usize], any::<u64>()).prop_map(|(rules, plies, seed)| {
        let mut position = Position::start(rules);
        let mut dice = fastrand::Rng::with_seed(seed);
        for _ in 0..plies {
            position = dice
                .choice(position.moves().iter())
                .map_or(position, |&legal| position.after(legal));
        }
        position
    })
}
