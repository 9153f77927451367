//! The verdict, against searches that know only the rules.

mod ahead;
mod games;
mod remote;
mod repetition;
mod short_clock;

use fastrand::Rng;
use merels_probe::{Colour, Position, Rules, Side, Tablebase};
use merels_tables::Table;

/// The tables in `files`, but for the clock tables.
fn without_clock_tables(files: &'static [Vec<u8>]) -> Tablebase {
    let is_clock_table = |file: &'static Vec<u8>| {
        let table = Table::new(Box::new(file)).unwrap();
        table.clock_notes().is_some()
    };
    Tablebase::from_bytes(files.iter().filter(|&file| !is_clock_table(file))).unwrap()
}

/// Seeded positions of the movement phase with White to move, and at most `most_men` a side.
fn positions(rules: Rules, most_men: usize) -> impl Iterator<Item = Position> {
    let mut dice = Rng::with_seed(1);
    let mut points = Vec::from_iter(rules.board().points());
    let random = move || {
        dice.shuffle(&mut points);
        let mut side = |first: usize| {
            let count = dice.usize(3..=most_men);
            let men = points[first..first + count].iter().copied().collect();
            Side { men, hand: 0 }
        };
        Position::new(rules, Colour::White, side(0), side(most_men)).unwrap()
    };
    std::iter::repeat_with(random).filter(|position| position.ending().is_none())
}
