//! The positions that a game may not come to again, and the wins that they cannot hinder.

use crate::prober::Prober;
use merels_rules::{CLOCK_LIMIT, Colour, Game, Position};
use merels_tables::{Depth, Metric, Outcome, TableError, Value};

/// Who wins, if `value` is that of `side`.
pub fn winner(side: Colour, value: Value) -> Option<Colour> {
    match value.outcome() {
        Outcome::Win => Some(side),
        Outcome::Draw => None,
        Outcome::Loss => Some(!side),
    }
}

/// The most plies that a win or loss takes. An unknown depth is more than any clock has.
pub fn plies(value: Value) -> usize {
    match value {
        Value::Win(depth) | Value::Loss(depth) => depth.plies(),
        Value::Draw => 0,
    }
}

/// The plies that a search from `position` looks ahead: those that the clock has left, or 100 if
/// there is none.
pub fn horizon(position: &Position) -> usize {
    position.plies_left().unwrap_or(CLOCK_LIMIT)
}

/// The number of empty points, and of men in hand. Each capture or placement changes this for good,
/// so two positions with different stocks have one between them.
fn stock(position: &Position) -> (usize, u8) {
    let in_hand = position.mover().hand + position.waiter().hand;
    (position.empty().len(), in_hand)
}

/// The plies up to and including the last placement. In Lasker morris the players choose when to
/// place, so there it counts none.
fn placing_plies(position: &Position) -> usize {
    if position.rules().lasker() {
        return 0;
    }
    let movers_last = (2 * usize::from(position.mover().hand)).saturating_sub(1);
    let waiters_last = 2 * usize::from(position.waiter().hand);
    movers_last.max(waiters_last)
}

/// The positions that have occurred twice since the last capture or placement.
#[derive(Clone, Default)]
pub struct Barred {
    /// Each with its clock set to 0.
    positions: Vec<Position>,
    /// For each colour, the least depth of those that it wins. [`Barred::measured`] fills this in.
    shallowest: [Option<usize>; 2],
}

impl Barred {
    pub fn of(game: &Game) -> Self {
        let mut seen = Vec::new();
        let mut positions = Vec::new();
        for past in game.recent_positions() {
            let position = past.without_clock();
            if seen.contains(&position) {
                positions.push(position);
            } else {
                seen.push(position);
            }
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
            if let Some(side) = winner(position.turn(), value) {
                // An unknown depth counts as 0, so that it may hinder any win.
                let depth = value.depth().map_or(0, Depth::plies);
                let so_far = shallowest[side as usize].unwrap_or(usize::MAX);
                shallowest[side as usize] = Some(depth.min(so_far));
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

    /// Whether a barred position may lie on the way of `winner`, who wins `position` in `depth`
    /// plies.
    fn may_hinder(&self, position: &Position, winner: Colour, depth: usize) -> bool {
        let Some(shallowest) = self.shallowest[winner as usize] else {
            return false;
        };
        // All barred positions have one stock. After a capture or placement, none can recur.
        depth > shallowest && stock(&self.positions[0]) == stock(position)
    }

    /// The plies that the clock must have left for `winner` to win just as the tables say: in
    /// `depth` plies from `position`. There is no such number if a barred position may lie on his
    /// way, or a shorter limit of the clock.
    pub fn plies_needed(
        &self,
        position: &Position,
        winner: Colour,
        depth: usize,
        metric: Metric,
    ) -> Option<usize> {
        if self.may_hinder(position, winner, depth) {
            return None;
        }
        let Some(limit) = position.rules().shortest_clock().plies() else {
            return Some(depth.min(1));
        };
        // Every placement restarts the clock. So if the win fits the clock after the last one, the
        // clock need only last until the next one.
        if metric == Metric::ToEnd {
            let placing = placing_plies(position);
            if placing > 0 && depth <= placing + limit {
                let to_next_placement = if position.is_placing() { 1 } else { 2 };
                return Some(depth.min(to_next_placement));
            }
            // A capture on the way may bring in a shorter limit, which the plies left do not show.
            if depth > limit && position.clock_limit().plies() != Some(limit) {
                return None;
            }
        }
        Some(depth)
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
