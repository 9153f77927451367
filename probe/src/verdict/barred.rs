//! The positions that a game may not come to again, and the wins that they cannot hinder.

use crate::Prober;
use merels_rules::{CLOCK_LIMIT, Colour, Game, Position};
use merels_tables::{Depth, Metric, Outcome, TableError, Value};

/// Who wins, if `value` is that of `side`.
pub fn winner(side: Colour, value: Value) -> Option<Colour> {
    (value != Value::Draw).then(|| {
        if value.outcome() == Outcome::Win {
            side
        } else {
            !side
        }
    })
}

/// The most plies that a win or loss takes. An unknown depth is more than any clock has.
pub fn plies(value: Value) -> usize {
    match value {
        Value::Win(depth) | Value::Loss(depth) => depth.plies(),
        Value::Draw => 0,
    }
}

/// The plies that a search from `position` looks ahead: those that the clock has left, or 100 if there is none.
pub fn horizon(position: &Position) -> usize {
    position.plies_left().unwrap_or(CLOCK_LIMIT)
}

/// The men on the board and those in hand. Each capture or placement changes them for good.
fn stock(position: &Position) -> (usize, u8) {
    (
        position.empty().len(),
        position.mover().hand + position.waiter().hand,
    )
}

/// The plies up to and including the last placement, where the rules leave no choice about it.
fn placing_plies(position: &Position) -> usize {
    let mover = usize::from(position.mover().hand);
    let waiter = usize::from(position.waiter().hand);
    if position.rules().lasker() {
        0
    } else {
        (2 * mover).saturating_sub(1).max(2 * waiter)
    }
}

/// The positions that have occurred twice since the last capture or placement.
#[derive(Clone, Default)]
pub struct Barred {
    /// At clock 0.
    positions: Vec<Position>,
    /// By the winner's colour, the least depth among them, once they have been looked up.
    shallowest: [Option<usize>; 2],
}

impl Barred {
    pub fn of(game: &Game) -> Self {
        let mut seen = Vec::new();
        let mut positions = Vec::new();
        for position in game
            .recent_positions()
            .iter()
            .map(|past| past.without_clock())
        {
            if seen.contains(&position) {
                &mut positions
            } else {
                &mut seen
            }
            .push(position);
        }
        Self {
            positions,
            shallowest: [None; 2],
        }
    }

    /// The same positions, with their depths in the metric of `prober`.
    pub fn measured(&self, prober: &mut Prober) -> Result<Self, TableError> {
        let mut shallowest = [None; 2];
        for position in &self.positions {
            let value = prober.value(position)?;
            if let Some(least) =
                winner(position.turn(), value).map(|side| &mut shallowest[side as usize])
            {
                *least = Some(
                    value
                        .depth()
                        .map_or(0, Depth::plies)
                        .min(least.unwrap_or(usize::MAX)),
                );
            }
        }
        Ok(Self {
            positions: self.positions.clone(),
            shallowest,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub fn contains(&self, position: &Position) -> bool {
        self.positions.contains(&position.without_clock())
    }

    /// The plies that the clock must have left for `winner` to win just as the tables say: in `depth` plies from
    /// `position`. There is no such number if a barred position may lie on his way.
    pub fn plies_needed(
        &self,
        position: &Position,
        winner: Colour,
        depth: usize,
        metric: Metric,
    ) -> Option<usize> {
        let is_deeper = self.shallowest[winner as usize].is_some_and(|least| depth > least);
        if is_deeper
            && self
                .positions
                .first()
                .is_some_and(|barred| stock(barred) == stock(position))
        {
            return None;
        }
        let Some(limit) = position.rules().clock_limit().plies() else {
            return Some(depth.min(1));
        };
        // The clock starts for good only with the last placement, and until then a placement is never far.
        let placing = if metric == Metric::ToEnd {
            placing_plies(position)
        } else {
            0
        };
        let fits_after_placing = placing > 0 && depth <= placing + limit;
        Some(if fits_after_placing {
            depth.min(if position.is_placing() { 1 } else { 2 })
        } else {
            depth
        })
    }

    /// Whether the tables' win in `depth` plies is certain as it is.
    pub fn lets_stand(
        &self,
        position: &Position,
        winner: Colour,
        depth: usize,
        metric: Metric,
    ) -> bool {
        self.plies_needed(position, winner, depth, metric)
            .is_some_and(|needed| position.has_time_for(needed))
    }
}
