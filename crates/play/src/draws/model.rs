//! A model of a fallible player. He always sees a plain threat. Mostly he is careful and looks four
//! plies ahead, and now and then he plays in haste what looks good after two.

use crate::evaluation::{Eval, MAN};
use crate::search::{AlphaBeta, Spent, WON};
use merels_rules::{Move, Position};
use std::cmp::Reverse;

/// A probability. It is a whole number, so that a seeded game is the same on every machine.
pub type Chance = u64;
pub const CERTAIN: Chance = 1 << 16;

const HASTY_SIGHT: u8 = 2;
const CAREFUL_SIGHT: u8 = 4;
/// How often he is hasty.
const HASTE: Chance = CERTAIN / 4;
/// The most moves that he chooses from, in haste and with care. Each costs a look-up.
const MOST_HASTY: usize = 3;
const MOST_CAREFUL: usize = 6;
/// A move that looks this much worse than another is half as likely.
const HALVING: Eval = MAN / 16;
/// He never plays a move that looks this much worse than the best.
const OUT_OF_THE_QUESTION: Eval = 4 * HALVING;

/// What he makes of a position in which he is to move.
pub struct View {
    /// What he thinks that it is worth.
    pub worth: Eval,
    /// Every legal move with its chance, the likeliest first. Most have none, and those come in the
    /// order in which he likes them.
    pub moves: Vec<(Move, Chance)>,
}

struct Candidate {
    play: Move,
    worth: Eval,
    chance: Chance,
}

/// Sorts the `candidates` by a search of so many plies.
fn weigh(
    search: &mut AlphaBeta,
    position: &Position,
    candidates: &mut [Candidate],
    depth: u8,
) -> Result<(), Spent> {
    let mut best = -WON;
    for candidate in candidates.iter_mut() {
        let floor = (best - OUT_OF_THE_QUESTION).max(-WON);
        candidate.worth = search.worth_above(position, candidate.play, depth, floor)?;
        best = best.max(candidate.worth);
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.worth));
    Ok(())
}

/// Shares a `chance` among the `most` first of the sorted `candidates`.
fn share(candidates: &mut [Candidate], most: usize, chance: Chance) {
    let best = candidates.first().map_or(0, |candidate| candidate.worth);
    let is_in_question = |candidate: &&Candidate| candidate.worth > best - OUT_OF_THE_QUESTION;
    let count = candidates.iter().take(most).filter(is_in_question).count();
    let weight =
        |candidate: &Candidate| CERTAIN >> ((best - candidate.worth + HALVING / 2) / HALVING);
    let total: Chance = candidates[..count].iter().map(weight).sum();
    for candidate in &mut candidates[..count] {
        candidate.chance += weight(candidate) * chance / total;
    }
}

/// Searches `position` as he would. Unless he `takes_care`, he is always hasty.
pub fn view(search: &mut AlphaBeta, position: &Position, takes_care: bool) -> Result<View, Spent> {
    let candidate = |&play| Candidate {
        play,
        worth: 0,
        chance: 0,
    };
    let mut candidates: Vec<_> = position.moves().iter().map(candidate).collect();
    weigh(search, position, &mut candidates, HASTY_SIGHT)?;
    if takes_care {
        share(&mut candidates, MOST_HASTY, HASTE);
        weigh(search, position, &mut candidates, CAREFUL_SIGHT)?;
        share(&mut candidates, MOST_CAREFUL, CERTAIN - HASTE);
    } else {
        share(&mut candidates, MOST_HASTY, CERTAIN);
    }
    let worth = candidates.first().map_or(0, |candidate| candidate.worth);
    candidates.sort_by_key(|candidate| Reverse(candidate.chance));
    let moves = candidates
        .iter()
        .map(|candidate| (candidate.play, candidate.chance));
    Ok(View {
        worth,
        moves: moves.collect(),
    })
}

/// The chance that he goes wrong in the rest of a drawn game, if he puts it at `worth`.
pub fn prospects(worth: Eval) -> Chance {
    let pressure = i64::from(-worth).clamp(-4 * i64::from(MAN), 4 * i64::from(MAN));
    let base = CERTAIN as i64 / 3;
    let span = i64::from(MAN) + pressure.abs();
    (base + base * pressure / span) as Chance
}
