//! The decisions that have been met, up to symmetry, in a fixed amount of memory.

use crate::decision::Decision;
use crate::numbering::of_bans;
use crate::symmetry::images;
use fastrand::Rng;
use merels_rules::Symmetry;
use merels_tables::Men;

/// 64 MiB. After ten million decisions, one new one in 35,000 is taken for an old one.
const WORDS: usize = 1 << 23;
const BITS_PER_KEY: usize = 4;

/// A Bloom filter. It may pass over a new decision, but it never takes an old one for new.
pub struct Seen(Vec<u64>);

/// A number that all images of `decision` share. Without a ban, no other decision under its rules
/// has it.
fn key(decision: &Decision) -> u64 {
    let [mover, waiter] = decision.sides();
    let own = Men {
        mover: mover.men,
        waiter: waiter.men,
    };
    let men = images(decision.rules().board(), own)[0];
    let rest =
        u64::from(decision.owed()) << 8 | u64::from(mover.hand) << 4 | u64::from(waiter.hand);
    let key = rest << 48 | u64::from(men.mover.bits()) << 24 | u64::from(men.waiter.bits());
    if decision.bans() == [None; 2] {
        return key;
    }
    // Of the symmetries that lead to those men, take the one that makes the bans least.
    let board = decision.rules().board();
    let leads_there = |symmetry: &Symmetry| {
        symmetry.of_points(board, own.mover) == men.mover
            && symmetry.of_points(board, own.waiter) == men.waiter
    };
    let bans = Symmetry::all().filter(leads_there).map(|symmetry| {
        of_bans(
            board,
            decision
                .bans()
                .map(|ban| ban.map(|ban| symmetry.of_swing(board, ban))),
        )
    });
    let [movers, waiters] = bans
        .min()
        .unwrap_or_default()
        .map(|action| u64::from(action.cast_unsigned()));
    key ^ Rng::with_seed(movers << 16 | waiters).u64(..)
}

impl Seen {
    pub fn new() -> Self {
        Self(vec![0; WORDS])
    }

    /// Notes `decision`, and says whether it is new.
    pub fn insert(&mut self, decision: &Decision) -> bool {
        let mut hashes = Rng::with_seed(key(decision));
        let mut is_new = false;
        for _ in 0..BITS_PER_KEY {
            let place = hashes.u32(..) as usize;
            let word = &mut self.0[place / 64 % WORDS];
            let bit = 1 << (place % 64);
            is_new |= *word & bit == 0;
            *word |= bit;
        }
        is_new
    }
}
