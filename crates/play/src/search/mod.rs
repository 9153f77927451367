//! The levels that need no tables: one search, deepened a ply at a time.

mod alpha_beta;
mod style;
mod table;

pub use alpha_beta::{AlphaBeta, DECISIVE, Spent, WON};

use crate::evaluation::{Eval, TUNED};
use crate::limits::Budget;
use crate::{Choice, Level, Score, ScoredMove};
use fastrand::Rng;
use merels_probe::{Depth, Value};
use merels_rules::{Game, Move, Position};
use std::cmp::Reverse;
use style::{MOST_PLIES, Style};

/// A move from the root.
#[derive(Clone, Copy)]
struct Candidate {
    play: Move,
    /// Its worth in the last search, or the least of all worths if it was not among the best.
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

    /// The worth that this move must exceed to come before `other`.
    fn worth_to_pass(&self, other: &Self) -> Eval {
        let to_beat = other.noisy_worth();
        if to_beat.abs() > DECISIVE {
            to_beat
        } else {
            to_beat - self.noise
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
    let style = Style::of(level);
    let root = game.position();
    let candidate = |&play| Candidate {
        play,
        worth: -WON,
        noise: dice.i16(0..=style.noise),
    };
    let mut moves: Vec<Candidate> = root.moves().iter().map(candidate).collect();
    shuffle(&mut moves, dice);
    let drawn_sight = usize::from(dice.u8(style.sight));
    let sight = drawn_sight.min(budget.most_plies).max(1) as u8;
    let expected_nodes = 8_u64.saturating_pow(sight.into());
    let mut search = AlphaBeta::new(game, style.weights, budget, expected_nodes);
    let top = top.min(moves.len());
    let reached = search_ever_deeper(&mut search, &root, &mut moves, sight, top);
    let best = moves[..top].iter().map(Candidate::scored).collect();
    Choice::first_of(best, level, reached, search.budget.nodes)
}

/// What [`sort`] has found.
pub struct Sorted<'a> {
    /// The worth of the move that now comes first.
    pub best_worth: Eval,
    /// The plies that were searched.
    pub depth: usize,
    /// The budget, with this search's nodes counted.
    pub budget: Budget<'a>,
}

/// Searches at most so many `nodes`, and brings the item whose move Hard likes best to the front.
pub fn sort<'a, T>(
    game: &Game,
    items: &mut [T],
    play: impl Fn(&T) -> Move,
    nodes: u64,
    mut budget: Budget<'a>,
) -> Sorted<'a> {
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
    Sorted {
        best_worth: moves[0].worth,
        depth: reached,
        budget: search.budget,
    }
}

/// Brings the `top` best of `moves` to the front. Returns the plies that it has searched in full,
/// at most `sight`.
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
        // A long win may hide a shorter one, and a player who never finds the shorter one can go in
        // circles. So a result is settled only when the search is twice as deep as the result is
        // far.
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
/// The best moves of the last depth are searched first, so a search that is cut short can only have
/// improved on them.
fn deepen(
    search: &mut AlphaBeta,
    root: &Position,
    moves: &mut [Candidate],
    depth: u8,
    top: usize,
) -> Result<(), Spent> {
    for next in 0..moves.len() {
        let floor = if next < top {
            -WON
        } else {
            moves[next].worth_to_pass(&moves[top - 1])
        };
        let worth = search.worth_above(root, moves[next].play, depth, floor)?;
        moves[next].worth = if worth > floor { worth } else { -WON };
        moves[..=next].sort_by_key(|candidate| Reverse(candidate.noisy_worth()));
    }
    Ok(())
}
