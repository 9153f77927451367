//! The positions of one table that meet conditions.
//!
//! A query walks the table and tests one position of each symmetry class, the cheap conditions
//! first. Those on moves and on passing need other tables. If few positions get as far as those
//! conditions, the other tables are probed. Otherwise they are restored in memory.

mod conditions;
mod draw;
mod error;
mod walk;

pub use conditions::{Conditions, Filter};
pub use draw::Sample;
pub use error::QueryError;
pub use walk::Source;

use crate::symmetry::Stabiliser;
use merels_probe::{
    Judge, Material, Outcome, Points, Position, PositionError, TableError, TableId, TableSet, Value,
};
use merels_tables::{Census, Men, Score, Sheet};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use walk::Walk;

/// One probe costs as much as restoring so many positions of a table.
const POSITIONS_PER_PROBE: u64 = 2_000;
/// About how many moves a position has.
const MOVES: u64 = 10;
/// The sheets that each thread is given at a time, when the matches are listed.
const SHEETS_PER_THREAD: usize = 8;

/// A symmetry class that meets the conditions.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// One of its positions.
    pub men: Men,
    /// How many it has.
    pub size: u8,
    /// Their value for the mover.
    pub value: Value,
}

/// The matches of a query. Each count is by the mover's [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The symmetry classes.
    pub classes: [u64; 3],
    /// The positions in those classes.
    pub positions: [u64; 3],
}

impl Tally {
    fn and(self, other: Self) -> Self {
        let sum = |ours: [u64; 3], theirs: [u64; 3]| {
            [0, 1, 2].map(|outcome| ours[outcome] + theirs[outcome])
        };
        Self {
            classes: sum(self.classes, other.classes),
            positions: sum(self.positions, other.positions),
        }
    }
}

/// A query of one table, ready to count or list its matches.
pub struct Query<'a> {
    source: Source<'a>,
    material: Material,
    conditions: Conditions,
    walk: Walk<'a>,
    /// By score: whether its value may be wanted.
    admitted: [bool; 256],
    mill_lines: Vec<Points>,
    /// The other tables that are in memory.
    others: Vec<(Material, Walk<'a>)>,
}

/// The men that `name` gives, as in `7v6`, if the game of `set` has positions with so many.
pub fn material(name: &str, set: TableSet) -> Result<Material, QueryError> {
    let is_meant = |material: &Material| name.trim().eq_ignore_ascii_case(&material.to_string());
    let named = set.graph().materials().find(is_meant);
    named.ok_or_else(|| QueryError::NoSuchMen(set.rules, merels_rules::excerpt(name)))
}

impl Source<'_> {
    /// The stored tables in which both hands are empty.
    pub fn movement(self) -> Vec<Material> {
        let materials = self.set.stored().map(|id| id.material);
        materials
            .filter(|material| material.hand == [0, 0])
            .collect()
    }
}

/// The same men with the other side to move.
fn passed(Material { board, hand }: Material) -> Material {
    Material {
        board: [board[1], board[0]],
        hand: [hand[1], hand[0]],
    }
}

/// The tables that `conditions` would probe so often that restoring them is cheaper. The `census`
/// of the queried table tells how often.
fn worth_restoring(
    TableId { set, material }: TableId,
    census: &Census,
    conditions: &Conditions,
) -> Vec<Material> {
    let positions = |is_counted: &dyn Fn(Value) -> bool| -> u64 {
        census
            .values()
            .filter(|&(value, _)| is_counted(value))
            .map(|(_, count)| count)
            .sum()
    };
    let all = positions(&|_| true);
    let pays = |probes: u64| probes * POSITIONS_PER_PROBE >= all;
    let mut tables = Vec::new();
    if conditions.pass.is_some() && pays(positions(&|value| conditions.value.admits(value))) {
        tables.push(passed(material));
    }
    let has_choice =
        |value: Value| conditions.value.admits(value) && value.outcome() != Outcome::Loss;
    if conditions.keeping.is_some() && pays(MOVES * positions(&has_choice)) {
        tables.extend(
            set.graph()
                .successors(material)
                .filter(|&next| set.graph().is_stored(next)),
        );
    }
    tables.sort();
    tables.dedup();
    tables
}

impl<'a> Query<'a> {
    /// Gets ready to walk the table of `material`, which must be one of the set's.
    pub fn new(
        source: Source<'a>,
        material: Material,
        conditions: Conditions,
    ) -> Result<Self, QueryError> {
        let set = source.set;
        let graph = source.set.graph();
        if !graph.is_stored(material) {
            return Err(QueryError::NotStored(material));
        }
        let can_pass = || graph.materials().any(|other| other == passed(material));
        if conditions.pass.is_some() && !can_pass() {
            return Err(QueryError::NoPass(material));
        }
        let id = set.table(material);
        let wins = conditions.value.admits_wins_or_draws();
        if conditions.value.plies.is_some() && source.lacks_depths(material, wins) {
            return Err(QueryError::NoDepths(material));
        }
        let (census, _) = source.store.census(id)?;
        let mut wanted = worth_restoring(id, &census, &conditions);
        let walk = source.walk(material, wins)?;
        // The queried table need not be restored again if the walk has it in memory.
        wanted.retain(|&other| other != material || matches!(walk, Walk::Stored(_)));
        let mut others = Vec::new();
        for other in wanted {
            others.push((other, source.restore(other)?));
        }
        let admits = |score| {
            walk.value(score, set)
                .is_none_or(|value| conditions.value.admits(value))
        };
        let admitted = std::array::from_fn(|byte| admits(Score(byte as u8)));
        let mill_lines = set.rules.board().mill_lines().collect();
        Ok(Self {
            source,
            material,
            conditions,
            walk,
            admitted,
            mill_lines,
            others,
        })
    }

    /// The position of `men`, who are as many as the table has.
    pub fn position(&self, men: Men) -> Position {
        Self::valid(self.material.position(self.source.set.rules, men))
    }

    fn valid(position: Result<Position, PositionError>) -> Position {
        position.expect("the counts of a table's men make its positions valid")
    }

    /// The outcome of a position of this table or one near it.
    fn outcome(&self, judge: &mut Judge, position: &Position) -> Result<Outcome, TableError> {
        let material = Material::of(position);
        let walks = [(self.material, &self.walk)]
            .into_iter()
            .chain(self.others.iter().map(|(other, walk)| (*other, walk)));
        let in_memory = walks
            .filter(|&(own, _)| own == material)
            .find_map(|(_, walk)| walk.outcome(position, self.source.set));
        match in_memory {
            Some(outcome) => Ok(outcome),
            None => judge.outcome(position),
        }
    }

    /// Tests the conditions on closed mills.
    #[inline]
    fn has_mills(&self, men: Men) -> bool {
        let mills = |men: Points| {
            self.mill_lines
                .iter()
                .filter(|&&line| (line - men).is_empty())
                .count()
        };
        let mut sides = self.conditions.mills.iter().zip([men.mover, men.waiter]);
        sides.all(|(wanted, men)| {
            wanted
                .as_ref()
                .is_none_or(|wanted| wanted.contains(&mills(men)))
        })
    }

    /// Tests the conditions that need other positions than that of `men`, who have this `outcome`.
    fn has_neighbours(
        &self,
        judge: &mut Judge,
        men: Men,
        outcome: Outcome,
    ) -> Result<bool, TableError> {
        if let Some(wanted) = self.conditions.pass {
            let other =
                Self::valid(passed(self.material).position(self.source.set.rules, men.swapped()));
            if self.outcome(judge, &other)? != !wanted {
                return Ok(false);
            }
        }
        let Some(wanted) = &self.conditions.keeping else {
            return Ok(true);
        };
        let position = self.position(men);
        let mut keeping = 0;
        for &legal in position.moves().iter() {
            let keeps = outcome == Outcome::Loss
                || self.outcome(judge, &position.after(legal))? == !outcome;
            if keeps {
                keeping += 1;
            }
            if keeping > *wanted.end() {
                break;
            }
        }
        Ok(wanted.contains(&keeping))
    }

    /// Calls `visit` with each class of `sheet` that meets the conditions.
    #[inline]
    fn scan(&self, sheet: Sheet, mut visit: impl FnMut(Class)) -> Result<(), TableError> {
        let Source {
            set, store, tables, ..
        } = self.source;
        let stabiliser = Stabiliser::of(set.rules.board(), sheet);
        let mut judge = tables.judge(set.metric);
        let needs_neighbours = self.conditions.pass.is_some() || self.conditions.keeping.is_some();
        let mut test = |men: Men, score: Score| {
            let Some(size) = stabiliser.class_size(men) else {
                return Ok(());
            };
            if !self.has_mills(men) {
                return Ok(());
            }
            let value = match self.walk.value(score, set) {
                Some(value) => value,
                None => judge.value(&self.position(men))?,
            };
            if self.conditions.value.admits(value)
                && (!needs_neighbours || self.has_neighbours(&mut judge, men, value.outcome())?)
            {
                visit(Class { men, size, value });
            }
            Ok(())
        };
        let mut result = Ok(());
        let walked = self.walk.for_each_in(sheet, &self.admitted, |men, score| {
            if result.is_ok()
                && let Err(error) = test(men, score)
            {
                result = Err(error);
            }
        });
        walked.map_err(|fault| store.unusable(set.table(self.material), fault))?;
        result
    }

    /// Counts the matches. `progress` is told the share of the sheets that is done.
    pub fn count(&self, progress: &(dyn Fn(f64) + Sync)) -> Result<Tally, TableError> {
        let sheets = self.walk.sheets();
        let done = AtomicUsize::new(0);
        let count = |&sheet: &Sheet| {
            let mut tally = Tally::default();
            self.scan(sheet, |Class { size, value, .. }| {
                tally.classes[value.outcome() as usize] += 1;
                tally.positions[value.outcome() as usize] += u64::from(size);
            })?;
            progress((done.fetch_add(1, Relaxed) + 1) as f64 / sheets.len() as f64);
            Ok(tally)
        };
        sheets
            .par_iter()
            .with_max_len(1)
            .map(count)
            .try_reduce(Tally::default, |ours, theirs| Ok(ours.and(theirs)))
    }

    /// The matches, a few sheets at a time, in the order of the table.
    pub fn matches(&self) -> Box<dyn Iterator<Item = Result<Vec<Class>, TableError>> + '_> {
        let sheets = self.walk.sheets();
        let batch = SHEETS_PER_THREAD * rayon::current_num_threads();
        let list = |&sheet: &Sheet| {
            let mut classes = Vec::new();
            self.scan(sheet, |class| classes.push(class))?;
            Ok(classes)
        };
        Box::new((0..sheets.len()).step_by(batch).flat_map(move |first| {
            sheets[first..]
                .par_iter()
                .take(batch)
                .with_max_len(1)
                .map(list)
                .collect::<Vec<_>>()
        }))
    }
}
