//! From any position down to the tables.
//!
//! Tables with cycles store only losses, and only some placement plies are stored at all. Everything else is found
//! by asking "is this position worth at least so much?", which most leaves can answer with a single look-up.

use crate::tablebase::Handle;
use merels_rules::{Move, Position, Rules};
use merels_tables::{Depth, Material, Metric, TableError, TableSet, Value};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A value as a number, so that it can be halved and stepped: 0 for a draw, and near [`WON`] for a win.
pub type Rank = i16;

const WON: Rank = 1000;
/// The least rank that is a win.
pub const ANY_WIN: Rank = 1;
/// The positions that a search remembers, in about 16 MB.
const MOST_REMEMBERED: usize = 900_000;

pub fn rank(value: Value) -> Rank {
    match value {
        Value::Win(depth) => WON - depth.plies() as Rank,
        Value::Draw => 0,
        Value::Loss(depth) => depth.plies() as Rank - WON,
    }
}

pub fn value(worth: Rank) -> Value {
    let depth = Depth::new((WON - worth.abs()).unsigned_abs());
    [Value::Loss(depth), Value::Draw, Value::Win(depth)][(worth.signum() + 1) as usize]
}

/// What is known of a position's rank.
#[derive(Clone, Copy)]
struct Known {
    least: Rank,
    most: Rank,
    /// The move that last proved a bound.
    best: Option<Move>,
}

pub struct Descent<'a> {
    pub tables: Handle<'a>,
    pub metric: Metric,
    /// By [`Position::key`], for positions of these `rules`.
    known: FxHashMap<u64, Known>,
    rules: Rules,
    /// By the men in both hands and the point: how often placing there has proved a bound.
    history: [[u32; 24]; 26],
}

/// The value of a position in which the game is over.
pub fn ended(position: &Position) -> Option<Value> {
    position.ending().map(|ending| if ending.winner().is_some() { Value::Loss(Depth::new(0)) } else { Value::Draw })
}

impl<'a> Descent<'a> {
    pub fn new(tables: Handle<'a>, metric: Metric) -> Self {
        Self { tables, metric, known: FxHashMap::default(), rules: Rules::NINE, history: [[0; 24]; 26] }
    }

    /// The tables for `position`.
    pub fn set(&self, position: &Position) -> TableSet {
        TableSet { rules: position.rules(), metric: self.metric }
    }

    /// What the position's own table, or the end of the game, says. Unless the mover loses, it may be too low.
    fn stored(&self, position: &Position) -> Result<Value, TableError> {
        ended(position).map_or_else(|| self.tables.stored(position, self.metric), Ok)
    }

    /// The value of a position among cycles, at clock 0.
    pub fn movement_value(&self, position: &Position) -> Result<Value, TableError> {
        match self.stored(position)? {
            Value::Draw => self.fastest_win(position, WON - 1),
            loss => Ok(loss),
        }
    }

    /// The best of the moves into a loss, or a draw if there is none. Stops at one that is worth `enough`.
    fn fastest_win(&self, position: &Position, enough: Rank) -> Result<Value, TableError> {
        let (mut best, moves) = (Value::Draw, position.moves());
        let captures_first =
            [true, false].into_iter().flat_map(|c| moves.iter().filter(move |m| m.capture.is_some() == c));
        for &legal in captures_first {
            let reply = self.stored(&position.after(legal))?;
            best = best.max(self.set(position).before_move(reply, legal.restarts_clock()));
            if rank(best) >= enough {
                break;
            }
        }
        Ok(best)
    }

    /// A bound on the rank of `position` at clock 0: from below if it is at least `target`, else from above.
    ///
    /// Above the cycles, moves are counted as plies to the end in either metric, so to a capture only the sign counts.
    pub fn bound(&mut self, position: &Position, target: Rank) -> Result<Rank, TableError> {
        if std::mem::replace(&mut self.rules, position.rules()) != position.rules() {
            self.known.clear();
        }
        let (key, graph, material) = (position.key(), self.set(position).graph(), Material::of(position));
        let mut known = self.known.get(&key).copied().unwrap_or(Known { least: -WON, most: WON, best: None });
        if known.least >= target {
            return Ok(known.least);
        } else if known.most < target {
            return Ok(known.most);
        }
        if graph.has_cycles(material) {
            self.narrow_movement(position, target, &mut known)?;
        } else if position.ending().is_some() || graph.is_stored(material) {
            known.least = rank(self.stored(position)?);
            known.most = known.least;
        } else {
            self.narrow_placement(position, target, &mut known)?;
        }
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(key, known);
        Ok(if known.least >= target { known.least } else { known.most })
    }

    fn narrow_movement(&self, position: &Position, target: Rank, known: &mut Known) -> Result<(), TableError> {
        if known.least < 0 {
            known.least = rank(self.stored(position)?);
        }
        if known.least < 0 {
            known.most = known.least;
        } else if known.least < target {
            known.least = rank(self.fastest_win(position, target)?);
            known.most = if known.least < target { known.least } else { known.most };
        }
        Ok(())
    }

    fn narrow_placement(&mut self, position: &Position, target: Rank, known: &mut Known) -> Result<(), TableError> {
        let (board, unplaced) = (position.board(), usize::from(position.mover().hand + position.waiter().hand));
        let threats = board.mill_gaps(position.waiter().men);
        let promise = |legal: &Move| {
            // The best victim is one whose loss takes the enemy's threats with him.
            let threats_left = legal.capture.map(|victim| {
                Reverse((board.mill_gaps(position.waiter().men - victim) & (position.empty() - legal.to)).len())
            });
            let history = self.history[unplaced][legal.to.index()];
            Reverse((Some(*legal) == known.best, threats_left, threats.contains(legal.to), history))
        };
        let mut moves = position.moves();
        moves.sort_by_cached_key(promise);
        let mut best = -WON;
        for &legal in moves.iter() {
            best = best.max(self.bound_after(position, legal, target)?);
            if best >= target {
                self.history[unplaced][legal.to.index()] += 1;
                (known.least, known.best) = (best, Some(legal));
                return Ok(());
            }
        }
        known.most = best;
        Ok(())
    }

    /// As [`Descent::bound`], for the rank of a move to its maker.
    pub fn bound_after(&mut self, position: &Position, legal: Move, target: Rank) -> Result<Rank, TableError> {
        let reply = self.bound(&position.after(legal), 1 - target - target.signum())?;
        Ok(reply.signum() - reply)
    }

    /// The rank of a position above the cycles, which `guess` may be near to.
    pub fn exact(&mut self, position: &Position, guess: Rank) -> Result<Rank, TableError> {
        let (mut least, mut most, mut target) = (-WON, WON, guess);
        while least < most {
            target = target.clamp(least + 1, most);
            let bound = self.bound(position, target)?;
            (least, most, target) = if bound >= target { (bound, most, bound + 1) } else { (least, bound, bound) };
        }
        Ok(least)
    }
}
