//! The levels that need no tables: one search, deepened a ply at a time.

mod alpha_beta;
mod table;

pub use alpha_beta::{AlphaBeta, DECISIVE, Spent, WON};

use crate::evaluation::{Eval, TUNED};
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
    worth: Eval,
    /// What chance adds to it.
    noise: Eval,
}

impl Candidate {
    /// Its worth with the noise, which is left out where it would delay a win or hurry a loss.
    fn noisy_worth(&self) -> Eval {
        if self.worth.abs() > DECISIVE {
            self.worth
        } else {
            self.worth + self.noise
        }
    }

    fn scored(&self) -> ScoredMove {
        let depth = Depth::new((WON - self.worth.abs()).unsigned_abs());
        let score = match self.worth {
            worth if worth > DECISIVE => Score::Seen(Value::Win(depth)),
            worth if worth < -DECISIVE => Score::Seen(Value::Loss(depth)),
            worth => Score::Estimate(worth.into()),
        };
        ScoredMove {
            play: self.play,
            score,
        }
    }
}

/// Shuffles alike on machines of any word size, which [`Rng::shuffle`] does not.
pub fn shuffle<T>(items: &mut [T], dice: &mut Rng) {
    items.sort_by_cached_key(|_| dice.u32(..));
}

/// The move of a searching level, with the `top` best.
pub fn choose(
    level: Level,
    game: &Game,
    top: usize,
    budget: Budget,
    dice: &mut Rng,
) -> Option<Choice> {
    let style = level.style();
    let root = game.position();
    let candidate = |&play| Candidate {
        play,
        worth: -WON,
        noise: dice.i16(0..=style.noise),
    };
    let mut moves: Vec<Candidate> = root.moves().iter().map(candidate).collect();
    shuffle(&mut moves, dice);
    let sight = usize::from(dice.u8(style.sight))
        .min(budget.most_plies)
        .max(1) as u8;
    let mut search = AlphaBeta::new(
        game,
        style.weights,
        budget,
        8_u64.saturating_pow(sight.into()),
    );
    let top = top.min(moves.len());
    let reached = search_ever_deeper(&mut search, &root, &mut moves, sight, top);
    Choice::first_of(
        moves[..top].iter().map(Candidate::scored).collect(),
        level,
        reached,
        search.budget.nodes,
    )
}

/// Puts first the one of `items` whose move Hard likes best, within so many `nodes`.
///
/// Gives that move's worth, the plies that were searched, and what is left of the `budget`.
pub fn sort<'a, T>(
    game: &Game,
    items: &mut [T],
    play: impl Fn(&T) -> Move,
    nodes: u64,
    mut budget: Budget<'a>,
) -> (Eval, usize, Budget<'a>) {
    let mut moves: Vec<_> = items
        .iter()
        .map(|item| Candidate {
            play: play(item),
            worth: -WON,
            noise: 0,
        })
        .collect();
    let most_nodes = budget.most_nodes;
    let sight = budget.most_plies.clamp(1, MOST_PLIES.into()) as u8;
    budget.most_nodes = most_nodes.min(nodes);
    let mut search = AlphaBeta::new(game, &TUNED, budget, nodes);
    let reached = search_ever_deeper(&mut search, &game.position(), &mut moves, sight, 1);
    items.sort_by_key(|item| {
        moves
            .iter()
            .position(|candidate| candidate.play == play(item))
    });
    search.budget.most_nodes = most_nodes;
    (moves[0].worth, reached, search.budget)
}

/// Brings the `top` best of `moves` to the front. Gives the plies that it has searched in full, at most `sight`.
fn search_ever_deeper(
    search: &mut AlphaBeta,
    root: &Position,
    moves: &mut [Candidate],
    sight: u8,
    top: usize,
) -> usize {
    let mut reached = 0;
    for depth in 1..=sight {
        if deepen(search, root, moves, depth, top).is_err() {
            break;
        }
        reached = usize::from(depth);
        // A long win that is seen early may hide a shorter one, and play that never finds it would go in circles.
        let is_settled =
            |candidate: &Candidate| WON - candidate.worth.abs() <= Eval::from(depth / 2);
        if moves.len() == 1 || moves[..top].iter().all(is_settled) {
            break;
        }
    }
    reached
}

/// Searches each move in turn, and keeps the `top` best in order at the front.
///
/// The last best come first, so a search that is cut short has only improved on them.
fn deepen(
    search: &mut AlphaBeta,
    root: &Position,
    moves: &mut [Candidate],
    depth: u8,
    top: usize,
) -> Result<(), Spent> {
    for next in 0..moves.len() {
        let floor = match (next >= top).then(|| moves[top - 1].noisy_worth()) {
            Some(noisy_worth) if noisy_worth.abs() <= DECISIVE => noisy_worth - moves[next].noise,
            noisy_worth => noisy_worth.unwrap_or(-WON),
        };
        let worth = search.worth_above(root, moves[next].play, depth, floor)?;
        moves[next].worth = if worth > floor { worth } else { -WON };
        moves[..=next].sort_by_key(|candidate| Reverse(candidate.noisy_worth()));
    }
    Ok(())
}
