//! A small network that has learnt the placement of nine men from the tables.
//!
//! Sums of features misjudge placement, where all depends on which lines meet. The network has two
//! hidden layers, and counts in whole numbers, so that a seeded game is the same on every machine.
//! `examples/train.rs` writes its weights, as 16-bit numbers in the order of the fields below.

use super::inputs::{self, INPUTS, NARROW, ONE, SCALE, WIDE};
use super::weights::Eval;
use merels_rules::{Board, Colour, Position, Symmetry};
use std::array::from_fn;
use std::sync::LazyLock;

/// Added for each man more. The tables often find a man worth nothing, but people then go wrong.
const FOR_EACH_MAN: i32 = 10;
/// No estimate goes beyond this, so that none passes for a win.
const MOST: i32 = 2000;

pub struct Network {
    /// For each input, what it adds to the first layer. Those of the hands serve as its bias.
    first: [[i16; WIDE]; INPUTS],
    second: [[i16; WIDE]; NARROW],
    second_bias: [i16; NARROW],
    last: [i16; NARROW],
    last_bias: i16,
}

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let (pairs, _) = include_bytes!("../../data/placement.weights").as_chunks();
    let mut weights = pairs.iter().map(|&pair| i16::from_le_bytes(pair));
    let mut next = || weights.next().expect("the file has every weight");
    Network {
        first: from_fn(|_| from_fn(|_| next())),
        second: from_fn(|_| from_fn(|_| next())),
        second_bias: from_fn(|_| next()),
        last: from_fn(|_| next()),
        last_bias: next(),
    }
});

/// The arithmetic wraps only so that it compiles to vectors where overflows are checked.
#[inline]
fn dot(left: &[i16; WIDE], right: &[i16; WIDE]) -> i32 {
    let products = left.iter().zip(right);
    products.fold(0, |sum, (&left, &right)| {
        sum.wrapping_add(i32::from(left).wrapping_mul(right.into()))
    })
}

impl Network {
    /// The network, if a search from `root` meets the positions that it has learnt.
    pub fn for_search_from(root: &Position) -> Option<&'static Self> {
        let rules = root.rules();
        let has_nine_each = [Colour::White, Colour::Black].map(|side| rules.men(side)) == [9; 2];
        let is_usual = rules.board() == Board::Nine && has_nine_each && !rules.lasker();
        (is_usual && root.is_placing()).then(|| &*NETWORK)
    }

    /// As [`Network::evaluate`], but the mean over all images, which cancels some of its errors.
    pub fn evaluate_with_care(&self, position: &Position) -> Eval {
        let of_image =
            |symmetry: Symmetry| i32::from(self.evaluate(&symmetry.of_position(position)));
        (Symmetry::all().map(of_image).sum::<i32>() / 16) as Eval
    }

    /// The worth of `position` for the side to move.
    pub fn evaluate(&self, position: &Position) -> Eval {
        let mut wide = [0_i16; WIDE];
        inputs::for_each(position, |input, value| {
            for (sum, weight) in wide.iter_mut().zip(&self.first[input]) {
                *sum = sum.wrapping_add(weight.wrapping_mul(value));
            }
        });
        let wide = wide.map(|sum| sum.max(0));
        let mut odds = i32::from(self.last_bias) * ONE;
        for unit in 0..NARROW {
            let sum = dot(&wide, &self.second[unit]) / ONE + i32::from(self.second_bias[unit]);
            odds += sum.max(0) * i32::from(self.last[unit]);
        }
        let lead = position.mover().total() as i32 - position.waiter().total() as i32;
        let worth = odds / ONE * SCALE / ONE + lead * FOR_EACH_MAN;
        worth.clamp(-MOST, MOST) as Eval
    }
}
