//! Proves that a win in the tables survives the game's history.
//!
//! The tables know nothing of repetition, and depth to end nothing of the clock. But the winner's depth falls with
//! every ply, so a win is safe once it fits the clock and is no deeper than any position that has occurred twice.
//! A small search follows every defence to such a place, and lets the winner make detours.

use merels_probe::{Depth, Metric, Outcome, Prober, TableError, Value};
use merels_rules::{CLOCK_LIMIT, Colour, Game, Move, Position};
use rustc_hash::FxHashMap;

/// The most plies that a detour may add.
const LONGEST_DETOUR: usize = 40;
/// The positions that may be expanded for one move, and for all the moves of a turn.
const EFFORT_PER_MOVE: usize = 400;
const EFFORT_PER_TURN: usize = 1600;

pub struct Proof<'p, 'a> {
    prober: &'p mut Prober<'a>,
    metric: Metric,
    root: Position,
    /// The positions that have occurred twice, at clock 0.
    barred: Vec<Position>,
    /// By the winner's colour, the least depth among them.
    shallowest: [usize; 2],
    /// Whether a position's winner wins within so many plies.
    known: FxHashMap<(Position, usize), bool>,
    expanded: usize,
    most_expanded: usize,
}

fn plies(value: Value) -> usize {
    value.depth().map_or(0, Depth::plies)
}

fn winner(mover: Colour, value: Value) -> Option<Colour> {
    (value != Value::Draw).then(|| if value.outcome() == Outcome::Win { mover } else { !mover })
}

impl<'p, 'a> Proof<'p, 'a> {
    pub fn new(prober: &'p mut Prober<'a>, metric: Metric, game: &Game) -> Result<Self, TableError> {
        let root = game.position();
        let recent = game.positions().iter().rev().take(root.clock() + 1);
        let barred: Vec<_> = recent.filter(|past| game.occurrences(past) >= 2).map(|p| p.without_clock()).collect();
        let mut shallowest = [usize::MAX; 2];
        for past in &barred {
            let value = prober.value(past)?;
            if let Some(winner) = winner(past.turn(), value) {
                shallowest[winner as usize] = shallowest[winner as usize].min(plies(value));
            }
        }
        Ok(Self {
            prober,
            metric,
            root,
            barred,
            shallowest,
            known: FxHashMap::default(),
            expanded: 0,
            most_expanded: 0,
        })
    }

    /// Whether the `value` of a move from the root fits the clock, even if nothing more is captured.
    pub fn is_in_time(&self, play: Move, value: Value) -> bool {
        self.root.after(play).clock() + plies(value) <= CLOCK_LIMIT + 1
    }

    /// The `value` of a move from the root with the detours that it needs, and whether that is proved.
    pub fn confirm(&mut self, play: Move, value: Value) -> Result<(Value, bool), TableError> {
        let Some(winner) = winner(self.root.turn(), value) else { return Ok((value, true)) };
        let after = self.root.after(play);
        if after.clock() == 0 {
            return Ok((value, self.is_in_time(play, value)));
        } else if self.is_safe(&after, winner, plies(value) - 1) {
            return Ok((value, true));
        }
        self.most_expanded = EFFORT_PER_TURN.min(self.expanded + EFFORT_PER_MOVE);
        let mut depth = plies(value);
        let proved = loop {
            if self.wins(&after, winner, depth - 1)? {
                break true;
            } else if self.expanded >= self.most_expanded || depth >= plies(value) + LONGEST_DETOUR {
                break false;
            }
            depth += if self.metric == Metric::ToEnd { 2 } else { 1 };
        };
        let depth = Depth::new(depth as u16);
        Ok((if winner == self.root.turn() { Value::Win(depth) } else { Value::Loss(depth) }, proved))
    }

    fn is_safe(&self, position: &Position, winner: Colour, depth: usize) -> bool {
        position.clock() + depth <= CLOCK_LIMIT && depth <= self.shallowest[winner as usize]
    }

    /// Whether `side` is proved to win from `position` within so many plies.
    fn wins(&mut self, position: &Position, side: Colour, within: usize) -> Result<bool, TableError> {
        if let Some(ending) = position.ending() {
            return Ok(ending.winner() == Some(side));
        }
        let attacks = position.turn() == side;
        let is_drawn = position.clock() >= CLOCK_LIMIT || self.barred.contains(&position.without_clock());
        // Most of the winner's moves throw the win away, which the cheapest question shows.
        if is_drawn || !(attacks || self.prober.is_lost(position)?) {
            return Ok(false);
        }
        let value = self.prober.value(position)?;
        let depth = plies(value);
        if winner(position.turn(), value) != Some(side) {
            Ok(false)
        } else if position.clock() == 0 {
            Ok(self.metric == Metric::ToCapture || depth <= within.min(CLOCK_LIMIT))
        } else if depth > within || self.is_safe(position, side, depth) {
            Ok(depth <= within)
        } else {
            self.expand(position, side, within)
        }
    }

    fn expand(&mut self, position: &Position, side: Colour, within: usize) -> Result<bool, TableError> {
        if let Some(&known) = self.known.get(&(*position, within)) {
            return Ok(known);
        } else if self.expanded >= self.most_expanded {
            return Ok(false);
        }
        self.expanded += 1;
        // The winner needs one move that wins, and the loser one that does not lose.
        let attacks = position.turn() == side;
        let mut wins = !attacks;
        for &legal in position.moves().iter() {
            if self.wins(&position.after(legal), side, within - 1)? == attacks {
                wins = attacks;
                break;
            }
        }
        if wins || self.expanded < self.most_expanded {
            self.known.insert((*position, within), wins);
        }
        Ok(wins)
    }
}
