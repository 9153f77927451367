//! The levels that need no tables: one search, deepened a ply at a time.

mod alpha_beta;
mod table;

pub use alpha_beta::{DECISIVE, Search, Spent, WON};

use crate::evaluation::Worth;
use crate::limits::Budget;
use crate::{Choice, Level, Score, ScoredMove};
use fastrand::Rng;
use merels_probe::{Depth, Value};
use merels_rules::{Game, Move, Position};
use std::cmp::Reverse;

/// The deepest that any search goes.
pub const MOST_PLIES: u8 = 100;

/// A move from the root.
#[derive(Clone, Copy)]
struct Candidate {
    play: Move,
    /// As the last search found it, or less than any worth if it was not among the best.
    worth: Worth,
    /// What chance adds to it.
    whim: Worth,
}

impl Candidate {
    /// What the player makes of it. No whim delays a win or hurries a loss.
    fn appeal(&self) -> Worth {
        if self.worth.abs() > DECISIVE { self.worth } else { self.worth + self.whim }
    }

    fn scored(&self) -> ScoredMove {
        let depth = Depth::new((WON - self.worth.abs()).unsigned_abs());
        let score = match self.worth {
            worth if worth > DECISIVE => Score::Seen(Value::Win(depth)),
            worth if worth < -DECISIVE => Score::Seen(Value::Loss(depth)),
            worth => Score::Estimate(worth.into()),
        };
        ScoredMove { play: self.play, score }
    }
}

/// Shuffles alike on machines of any word size, which [`Rng::shuffle`] does not.
pub fn shuffle<T>(items: &mut [T], dice: &mut Rng) {
    items.sort_by_cached_key(|_| dice.u32(..));
}

/// The move of a searching level, with the `top` best.
pub fn choose(level: Level, game: &Game, top: usize, budget: Budget, dice: &mut Rng) -> Option<Choice> {
    let (style, root) = (level.style(), game.position());
    let candidate = |&play| Candidate { play, worth: -WON, whim: dice.i16(0..=style.whim) };
    let mut moves: Vec<Candidate> = root.moves().iter().map(candidate).collect();
    shuffle(&mut moves, dice);
    let sight = usize::from(dice.u8(style.sight)).min(budget.most_plies).max(1) as u8;
    let mut search = Search::new(game, style.weights, budget, 8_u64.saturating_pow(sight.into()));
    let (top, mut reached) = (top.min(moves.len()), 0);
    for depth in 1..=sight {
        if deepen(&mut search, &root, &mut moves, depth, top).is_err() {
            break;
        }
        reached = usize::from(depth);
        // A long win that is seen early may hide a shorter one, and play that never finds it would go in circles.
        let is_settled = |candidate: &Candidate| WON - candidate.worth.abs() <= Worth::from(depth / 2);
        if moves.len() == 1 || moves[..top].iter().all(is_settled) {
            break;
        }
    }
    Choice::first_of(moves[..top].iter().map(Candidate::scored).collect(), level, reached, search.budget.nodes)
}

/// Searches each move in turn, and keeps the `top` best in order at the front.
///
/// The last best come first, so a search that is cut short has only improved on them.
fn deepen(search: &mut Search, root: &Position, moves: &mut [Candidate], depth: u8, top: usize) -> Result<(), Spent> {
    for next in 0..moves.len() {
        let floor = match (next >= top).then(|| moves[top - 1].appeal()) {
            Some(appeal) if appeal.abs() <= DECISIVE => appeal - moves[next].whim,
            appeal => appeal.unwrap_or(-WON),
        };
        let worth = search.worth_above(root, moves[next].play, depth, floor)?;
        moves[next].worth = if worth > floor { worth } else { -WON };
        moves[..=next].sort_by_key(|candidate| Reverse(candidate.appeal()));
    }
    Ok(())
}
