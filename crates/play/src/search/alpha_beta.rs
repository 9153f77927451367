//! Alpha-beta search, with the clock and repetitions.

use super::oversight::Oversight;
use super::table::{Entry, Key, Transpositions};
use crate::evaluation::{Eval, Evaluation};
use crate::limits::Budget;
use merels_rules::{Game, Move, Position};
use std::cmp::Ordering;

/// The worth of a game that is won. Each ply before that takes one off.
pub const WON: Eval = 30_000;
/// Any worth beyond this is a win or loss, and no estimate.
pub const DECISIVE: Eval = WON - 1000;

/// The budget ran out.
pub struct Spent;

/// A move that waits for its turn to be searched.
#[derive(Clone, Copy)]
struct Waiting {
    play: Move,
    /// Its place in [`Position::moves`].
    place: u16,
    /// Moves with more promise are searched first.
    promise: u32,
}

/// One search, with what it has learnt from depth to depth.
pub struct AlphaBeta<'a> {
    pub budget: Budget<'a>,
    pub(super) oversight: Oversight,
    evaluation: Evaluation,
    table: Transpositions,
    /// The positions of the game that have occurred twice.
    twice: Vec<Key>,
    /// The positions from the root down to the parent of the one being searched.
    path: Vec<Key>,
    /// The moves of every position on the path, in one stack.
    waiting: Vec<Waiting>,
    /// By colour, origin and destination: how much search the move has cut off.
    history: Box<[[[u32; 24]; 25]; 2]>,
}

/// The worth of a position for the side that has just moved into it.
#[inline]
fn before_move(worth: Eval) -> Eval {
    if worth.abs() > DECISIVE {
        worth.signum() - worth
    } else {
        -worth
    }
}

/// The inverse of [`before_move`], for the bounds of a window.
#[inline]
fn after_move(bound: Eval) -> Eval {
    if bound.abs() >= DECISIVE {
        -bound - bound.signum()
    } else {
        -bound
    }
}

impl<'a> AlphaBeta<'a> {
    /// A search from the end of `game`, with a table for about `nodes` positions.
    pub fn new(game: &Game, evaluation: Evaluation, budget: Budget<'a>, nodes: u64) -> Self {
        let recent = game.recent_positions().iter();
        Self {
            table: Transpositions::new(nodes.min(budget.most_nodes)),
            twice: recent
                .filter(|past| game.occurrences(past) >= 2)
                .map(Key::of)
                .collect(),
            path: Vec::new(),
            waiting: Vec::new(),
            history: Box::new([[[0; 24]; 25]; 2]),
            budget,
            oversight: Oversight::default(),
            evaluation,
        }
    }

    /// The worth of a move from `root`, searched `depth` plies deep. The answer is exact only if it
    /// is above `floor`. Otherwise it is some worth of at most `floor`.
    pub fn worth_above(
        &mut self,
        root: &Position,
        play: Move,
        depth: u8,
        floor: Eval,
    ) -> Result<Eval, Spent> {
        self.path.clear();
        self.path.push(Key::of(root));
        self.waiting.clear();
        let after = self.oversight.after(root, play);
        // A narrow window shows most cheaply that a move is no better than the floor.
        if floor > -WON && depth > 1 && self.try_move(&after, depth - 1, floor, floor + 1)? <= floor
        {
            return Ok(floor);
        }
        self.try_move(&after, depth - 1, floor, WON)
    }

    /// As [`AlphaBeta::search`], but the window and the answer are for the side that moved into
    /// `after`.
    #[inline]
    fn try_move(
        &mut self,
        after: &Position,
        depth: u8,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Spent> {
        self.search(after, depth, after_move(beta), after_move(alpha))
            .map(before_move)
    }

    /// Whether the game is drawn here, or has gone round in a circle, which it could do again.
    #[inline]
    fn is_drawn(&self, position: &Position, key: Key) -> bool {
        let clock = position.clock();
        !position.has_time_for(1)
            || (clock > 0 && self.twice.contains(&key))
            || (clock >= 4 && self.path.iter().rev().take(clock).any(|&past| past == key))
    }

    /// The worth of `position` if it lies between `alpha` and `beta`, and else a bound beyond them.
    fn search(
        &mut self,
        position: &Position,
        depth: u8,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Spent> {
        self.budget.nodes += 1;
        if let Some(ending) = position.ending() {
            return Ok(if ending.winner().is_some() { -WON } else { 0 });
        }
        let key = Key::of(position);
        if self.is_drawn(position, key) {
            return Ok(0);
        }
        if depth == 0 {
            self.budget.nodes += self.evaluation.extra_nodes();
            return Ok(self.evaluation.of(position));
        }
        if self.budget.is_found_spent() {
            return Err(Spent);
        }
        // The key leaves out the clock, so the table says nothing where the clock could run out.
        let has_time = position.has_time_for(usize::from(depth) + 1);
        let known = self.table.get(key);
        if let Some(known) = known
            && has_time
            && known.depth >= depth
            && (known.bound == Ordering::Equal || known.bound == bound(known.worth, alpha, beta))
        {
            return Ok(known.worth);
        }
        let first = self.waiting.len();
        self.queue_moves(position, known.map(|known| known.best));
        self.path.push(key);
        let (worth, best) = self.search_moves(position, first, depth, alpha, beta)?;
        self.path.pop();
        self.waiting.truncate(first);
        let depth = if has_time { depth } else { 0 };
        self.table.put(Entry {
            key,
            worth,
            bound: bound(worth, alpha, beta),
            depth,
            best,
        });
        Ok(worth)
    }

    /// The best worth among the moves that wait from `first` on, and the place of the move that has
    /// it.
    fn search_moves(
        &mut self,
        position: &Position,
        first: usize,
        depth: u8,
        alpha: Eval,
        beta: Eval,
    ) -> Result<(Eval, u16), Spent> {
        let mut best_worth = Eval::MIN;
        let mut best_place = 0;
        for tried in 0..self.waiting.len() - first {
            let Waiting { play, place, .. } = self.most_promising(first + tried);
            let after = self.oversight.after(position, play);
            let alpha = alpha.max(best_worth);
            // Late moves are seldom best, so they first get a narrow window, and quiet ones less
            // depth.
            let shallow = tried >= 3 && depth >= 4 && play.capture.is_none();
            let mut worth = alpha + 1;
            if shallow || (tried > 0 && depth > 1 && beta > alpha + 1) {
                let reduction = if shallow { 3 } else { 1 };
                worth = self.try_move(&after, depth - reduction, alpha, alpha + 1)?;
            }
            if worth > alpha {
                worth = self.try_move(&after, depth - 1, alpha, beta)?;
            }
            if worth > best_worth {
                best_worth = worth;
                best_place = place;
            }
            if worth >= beta {
                let history = self.history_of(position, play);
                *history = (*history + u32::from(depth).pow(2)).min(1 << 24);
                break;
            }
        }
        Ok((best_worth, best_place))
    }

    #[inline]
    fn history_of(&mut self, position: &Position, play: Move) -> &mut u32 {
        // A placement has no origin, and takes the place after the last point.
        let origin = play.from.map_or(24, |from| from.index());
        &mut self.history[position.turn() as usize][origin][play.to.index()]
    }

    /// Stacks up the moves: first the table's, then captures, then those that block a mill, each by
    /// its history.
    fn queue_moves(&mut self, position: &Position, best: Option<u16>) {
        let threats = position.board().mill_gaps(position.waiter().men);
        let mut place = 0;
        position.for_each_move(|play| {
            // The kind of move goes in the bits above any history, so that it counts first.
            let kind = u32::from(best == Some(place)) << 2
                | u32::from(play.capture.is_some()) << 1
                | u32::from(threats.contains(play.to));
            let promise = kind << 25 | *self.history_of(position, play);
            self.waiting.push(Waiting {
                play,
                place,
                promise,
            });
            place += 1;
        });
    }

    /// Swaps the most promising of the moves from `next` on into that place, and returns it. Most
    /// nodes search only one or two moves, so sorting them all would be a waste.
    #[inline]
    fn most_promising(&mut self, next: usize) -> Waiting {
        let best = (next..self.waiting.len()).max_by_key(|&index| self.waiting[index].promise);
        self.waiting.swap(next, best.unwrap_or(next));
        self.waiting[next]
    }
}

/// Where `worth` lies: below the window, in it, or above it.
#[inline]
fn bound(worth: Eval, alpha: Eval, beta: Eval) -> Ordering {
    (worth >= beta).cmp(&(worth <= alpha))
}
