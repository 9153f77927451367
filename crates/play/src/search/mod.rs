//! The levels that need no tables: one search, deepened a ply at a time.

mod alpha_beta;
mod oversight;
mod style;
mod table;

pub use alpha_beta::{AlphaBeta, DECISIVE, Spent, WON};
pub use style::Style;

use crate::evaluation::{Eval, Evaluation};
use crate::limits::Budget;
use crate::{Choice, Level, Score, ScoredMove};
use fastrand::Rng;
use merels_probe::{Depth, Value};
use merels_rules::{Game, Move, Position};
use oversight::Oversight;
use std::cmp::Reverse;
use style::MOST_PLIES;

/// A move from the root.
#[derive(Clone, Copy)]
struct Candidate {
    play: Move,
    /// Its worth in the last search, or the least of all worths if it was not among the best.
    worth: Eval,
    /// What chance and its first impression add to it.
    bonus: Eval,
}

impl Candidate {
    /// Its worth with the bonus, which is left out where it would delay a win or hurry a loss.
    fn whole_worth(&self) -> Eval {
        if self.worth.abs() > DECISIVE {
            self.worth
        } else {
            self.worth + self.bonus
        }
    }

    /// The worth that this move must exceed to come before `other`.
    fn worth_to_pass(&self, other: &Self) -> Eval {
        let to_beat = other.whole_worth();
        if to_beat.abs() > DECISIVE {
            to_beat
        } else {
            to_beat - self.bonus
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

/// The move of a `level` that searches in this `style`, with the `top` best.
pub fn choose(
    level: Level,
    style: Style,
    game: &Game,
    top: usize,
    budget: Budget,
    dice: &mut Rng,
) -> Option<Choice> {
    let root = game.position();
    let evaluation = style.evaluation(&root);
    let candidate = |&play| Candidate {
        play,
        worth: -WON,
        bonus: dice.i16(0..=style.noise) + evaluation.first_impression(&root.after(play)),
    };
    let mut moves: Vec<Candidate> = root.moves().iter().map(candidate).collect();
    shuffle(&mut moves, dice);
    let sight = usize::from(style.sight(&root))
        .min(budget.most_plies)
        .max(1) as u8;
    let expected_nodes = 8_u64.saturating_pow(sight.into());
    let mut search = AlphaBeta::new(game, evaluation, budget, expected_nodes);
    search.oversight = Oversight::drawn(game, style.carelessness, dice);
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
            bonus: 0,
        })
        .collect();
    let most_nodes = budget.most_nodes;
    let sight = budget.most_plies.clamp(1, MOST_PLIES.into()) as u8;
    budget.most_nodes = most_nodes.min(nodes);
    let evaluation = Evaluation::best_from(&game.position());
    let mut search = AlphaBeta::new(game, evaluation, budget, nodes);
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
        moves[..=next].sort_by_key(|candidate| Reverse(candidate.whole_worth()));
    }
    Ok(())
}
