//! From any position down to the tables.
//!
//! Movement tables store only losses, and only some placement plies are stored at all. Everything else is found
//! by asking "is this position worth at least so much?", which most leaves can answer with a single look-up.

use crate::Tablebase;
use merels_rules::{Move, Position};
use merels_tables::{Depth, Material, Metric, TableError, Value};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A value as a number, so that it can be halved and stepped: 0 for a draw, and near [`WON`] for a win.
pub type Worth = i16;

const WON: Worth = 1000;
/// The least worth that is a win.
pub const ANY_WIN: Worth = 1;
/// The positions that a search remembers, in about 16 MB.
const MOST_REMEMBERED: usize = 900_000;

pub fn worth(value: Value) -> Worth {
    match value {
        Value::Win(depth) => WON - depth.plies() as Worth,
        Value::Draw => 0,
        Value::Loss(depth) => depth.plies() as Worth - WON,
    }
}

pub fn value(worth: Worth) -> Value {
    let depth = Depth::new((WON - worth.abs()).unsigned_abs());
    [Value::Loss(depth), Value::Draw, Value::Win(depth)][(worth.signum() + 1) as usize]
}

/// What is known of a position's worth.
#[derive(Clone, Copy)]
struct Known {
    least: Worth,
    most: Worth,
    /// The move that last proved a bound.
    best: Option<Move>,
}

pub struct Search<'a> {
    pub tables: &'a Tablebase,
    pub metric: Metric,
    known: FxHashMap<u64, Known>,
    /// By the side's men in hand and the point: how often placing there has proved a bound.
    history: [[u32; 24]; 26],
}

fn key(position: &Position) -> u64 {
    let (mover, waiter, rules) = (position.mover(), position.waiter(), position.rules());
    let rest = u64::from(mover.hand + waiter.hand) << 3 | (rules.board() as u64) << 1 | u64::from(rules.flying());
    rest << 48 | u64::from(mover.men.bits()) << 24 | u64::from(waiter.men.bits())
}

/// The value of a position in which the game is over.
pub fn ended(position: &Position) -> Option<Value> {
    position.ending().map(|ending| if ending.winner().is_some() { Value::Loss(Depth::new(0)) } else { Value::Draw })
}

impl<'a> Search<'a> {
    pub fn new(tables: &'a Tablebase, metric: Metric) -> Self {
        Self { tables, metric, known: FxHashMap::default(), history: [[0; 24]; 26] }
    }

    /// What the position's own table, or the end of the game, says. Unless the mover loses, it may be too low.
    fn stored(&self, position: &Position) -> Result<Value, TableError> {
        ended(position).map_or_else(|| self.tables.stored(position, self.metric), Ok)
    }

    /// The value of a position of the movement phase, at clock 0.
    pub fn movement_value(&self, position: &Position) -> Result<Value, TableError> {
        match self.stored(position)? {
            Value::Draw => self.fastest_win(position, WON - 1),
            loss => Ok(loss),
        }
    }

    /// The best of the moves into a loss, or a draw if there is none. Stops at one that is worth `enough`.
    fn fastest_win(&self, position: &Position, enough: Worth) -> Result<Value, TableError> {
        let (mut best, moves) = (Value::Draw, position.moves());
        let captures_first =
            [true, false].into_iter().flat_map(|c| moves.iter().filter(move |m| m.capture.is_some() == c));
        for &legal in captures_first {
            let reply = self.stored(&position.after(legal))?;
            best = best.max(reply.before_move(self.metric, legal.capture.is_some()).at_clock(self.metric, 0));
            if worth(best) >= enough {
                break;
            }
        }
        Ok(best)
    }

    /// A bound on the worth of `position` at clock 0: from below if it is at least `target`, else from above.
    ///
    /// Placements are counted as plies to the end in either metric, so to a capture only the sign means anything.
    pub fn bound(&mut self, position: &Position, target: Worth) -> Result<Worth, TableError> {
        let key = key(position);
        let mut known = self.known.get(&key).copied().unwrap_or(Known { least: -WON, most: WON, best: None });
        if known.least >= target {
            return Ok(known.least);
        } else if known.most < target {
            return Ok(known.most);
        }
        if !position.is_placing() {
            self.narrow_movement(position, target, &mut known)?;
        } else if position.mover().total() < 3 || Material::of(position).is_stored(position.board()) {
            known.least = worth(self.stored(position)?);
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

    fn narrow_movement(&self, position: &Position, target: Worth, known: &mut Known) -> Result<(), TableError> {
        if known.least < 0 {
            known.least = worth(self.stored(position)?);
        }
        if known.least < 0 {
            known.most = known.least;
        } else if known.least < target {
            known.least = worth(self.fastest_win(position, target)?);
            known.most = if known.least < target { known.least } else { known.most };
        }
        Ok(())
    }

    fn narrow_placement(&mut self, position: &Position, target: Worth, known: &mut Known) -> Result<(), TableError> {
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

    /// As [`Search::bound`], for the worth of a move to its maker.
    pub fn bound_after(&mut self, position: &Position, legal: Move, target: Worth) -> Result<Worth, TableError> {
        let reply = self.bound(&position.after(legal), 1 - target - target.signum())?;
        Ok(reply.signum() - reply)
    }

    /// The worth of a placement position, which `guess` may be near to.
    pub fn exact(&mut self, position: &Position, guess: Worth) -> Result<Worth, TableError> {
        let (mut least, mut most, mut target) = (-WON, WON, guess);
        while least < most {
            target = target.clamp(least + 1, most);
            let bound = self.bound(position, target)?;
            (least, most, target) = if bound >= target { (bound, most, bound + 1) } else { (least, bound, bound) };
        }
        Ok(least)
    }
}
