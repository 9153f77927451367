//! What the moves of a position lead to, looked up one by one in decoded tables.
//!
//! The rules alone say where a move leads and when the game is over. A child is looked up only in
//! a table that has exactly its men. Where there is no such table, the game must be over.

use crate::bans::{AllBans, BanScores};
use crate::lookup::Lookup;
use merels_rules::{Move, Position};
use merels_tables::graph::MoveKind;
use merels_tables::simd::Cpu;
use merels_tables::{Depth, Grid, Material, Men, Metric, Score, TableSet, Value, kernel};

/// Stands for a kind of move that a position does not have. It is below every score.
pub const NO_MOVE: Score = Score(0);

/// A move leads neither to an end of the game nor to a table at hand.
#[derive(Debug, PartialEq, Eq)]
pub struct Stray;

/// Which of a position's moves count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    All,
    /// The captures and placements, which restart the clock.
    Exits,
    /// The others.
    Slides,
}

impl Moves {
    /// Whether a move counts that `restarts_clock` or does not.
    #[inline(always)]
    pub fn include(self, restarts_clock: bool) -> bool {
        self == Self::All || restarts_clock == (self == Self::Exits)
    }
}

/// The score of a position in which the rules say that the game is over.
#[inline]
pub fn ended(position: &Position) -> Result<Score, Stray> {
    position
        .ending()
        .map(|ending| {
            if ending.winner().is_some() {
                Score::LOST
            } else {
                Score::DRAW
            }
        })
        .ok_or(Stray)
}

/// The positions that one kind of move leads to.
pub struct Targets<'a> {
    /// The table in which they are expected.
    table: Option<(Lookup<'a>, Material)>,
    /// The positions of that table that have a ban.
    bans: Option<&'a BanScores>,
    /// By a child's score: what the move to it is worth.
    pub worth: [u8; 256],
}

impl<'a> Targets<'a> {
    fn new(set: TableSet, table: Option<(Material, &'a Grid)>, restarts_clock: bool) -> Self {
        // Outside the cycles, a slide is answered by a placement. So by depth to capture, the
        // child's outcome is enough, and its grid may as well be one by depth to end.
        let places =
            table.is_some_and(|(material, _)| !restarts_clock && !set.graph().has_cycles(material));
        let is_one_ply_off = places && set.metric == Metric::ToCapture;
        let value = |child: Score| match child.value(set.metric) {
            Value::Win(_) if is_one_ply_off => Value::Win(Depth::new(1)),
            Value::Loss(depth) if is_one_ply_off => Value::Loss(depth.min(Depth::new(1))),
            value => value,
        };
        // Only a slide feels the limit, and that leads to a table with the same one.
        let limit = table.map_or(set.rules.clock_limit(), |(material, _)| {
            set.table(material).clock_limit()
        });
        let worth = |child: Score| match child {
            NO_MOVE => Score::LOST,
            _ => Score::saturating(
                set.before_move(value(child), restarts_clock, limit),
                set.metric,
            ),
        };
        Self {
            table: table.map(|(material, grid)| (Lookup::new(grid), material)),
            bans: None,
            worth: std::array::from_fn(|child| worth(Score(child as u8)).0),
        }
    }

    /// Its grid, if that is for as many men as `child` has.
    pub fn grid_with(&self, child: Men) -> Option<&Lookup<'a>> {
        let (grid, _) = self.table.as_ref()?;
        grid.get(child).map(|_| grid)
    }

    #[inline(always)]
    fn score(&self, position: &Position, legal: Move) -> Result<Score, Stray> {
        let child = position.after(legal);
        let table = self
            .table
            .as_ref()
            .filter(|(_, own)| own.hand == [child.mover().hand, child.waiter().hand]);
        if child.has_ban() {
            let is_its_table = table.is_some_and(|&(_, own)| own == Material::of(&child));
            let bans = self.bans.filter(|_| is_its_table);
            return bans
                .and_then(|bans| bans.get(&child))
                .map_or_else(|| ended(&child), Ok);
        }
        table
            .and_then(|(table, _)| table.get(Men::of(&child)))
            .map_or_else(|| ended(&child), Ok)
    }

    #[inline]
    fn worth(&self, Score(child): Score) -> Score {
        Score(self.worth[usize::from(child)])
    }
}

/// The tables that the moves of one material lead to, by [`kind`].
pub struct Children<'a> {
    pub by_kind: Box<[Targets<'a>; KINDS]>,
    /// It has an instruction that counts men, which most of this work does.
    cpu: Cpu,
}

/// A placement or a slide, with each count of captures.
const KINDS: usize = 2 * (Move::MOST_CAPTURES + 1);

/// The men that it takes, and for a slide half of [`KINDS`] more.
#[inline(always)]
pub fn kind(legal: Move) -> usize {
    KINDS / 2 * usize::from(legal.from.is_some()) + legal.captures().count()
}

impl<'a> Children<'a> {
    /// The children of `material`, among the tables that are `at_hand`.
    pub fn new(
        set: TableSet,
        material: Material,
        at_hand: impl Fn(Material) -> Option<&'a Grid>,
    ) -> Self {
        let targets = |nth: usize| {
            let kind = [MoveKind::Place, MoveKind::Slide][nth / (KINDS / 2)];
            let captures = nth % (KINDS / 2);
            let table = kind.after_taking(material, captures);
            let with_grid = table.and_then(|table| Some((table, at_hand(table)?)));
            Targets::new(set, with_grid, kind == MoveKind::Place || captures > 0)
        };
        Self {
            by_kind: Box::new(std::array::from_fn(targets)),
            cpu: Cpu::best(),
        }
    }

    /// The same, with those of `all` bans that belong to its tables.
    #[must_use]
    pub fn with_bans(mut self, all: &'a AllBans) -> Self {
        for targets in self.by_kind.iter_mut() {
            targets.bans = targets
                .table
                .as_ref()
                .and_then(|(_, material)| all.get(material));
        }
        self
    }

    /// The score that the best of these `moves` gives `position`, which is lost if it has none. If
    /// the game is over there, the rules give it.
    ///
    /// Nothing branches on a look-up, so their cache misses overlap.
    pub fn best(&self, position: &Position, moves: Moves) -> Result<Score, Stray> {
        kernel!(self.cpu, |_simd| self.best_of_moves(position, moves))
    }

    #[inline(always)]
    fn best_of_moves(&self, position: &Position, moves: Moves) -> Result<Score, Stray> {
        if let Ok(score) = ended(position) {
            return Ok(score);
        }
        let mut best = [NO_MOVE; KINDS];
        let mut all_found = Ok(());
        position.for_each_move(
            #[inline(always)]
            |legal| {
                if moves.include(legal.restarts_clock()) {
                    match self.by_kind[kind(legal)].score(position, legal) {
                        Ok(score) => best[kind(legal)] = best[kind(legal)].max(score),
                        Err(stray) => all_found = Err(stray),
                    }
                }
            },
        );
        all_found.map(|()| {
            (0..KINDS)
                .map(|kind| self.by_kind[kind].worth(best[kind]))
                .fold(Score::LOST, Score::min)
        })
    }
}
