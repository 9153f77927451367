//! Every entry of one table, a sheet at a time.

use merels_probe::{Fault, Material, Outcome, Position, TableSet, Tablebase, Value};
use merels_solver::{Job, SolveError};
use merels_tables::{Grid, Men, Patches, Score, Sheet, Store, Table};

/// The tables of one set, for reading whole and for probing.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The rules and the metric.
    pub set: TableSet,
    /// The solve of that set.
    pub job: Job,
    /// The tables, for reading whole.
    pub store: &'a Store,
    /// The same tables, for probing.
    pub tables: &'a Tablebase,
}

/// Where the entries of a table come from.
pub enum Walk<'a> {
    /// Straight from the file, in no more memory than one sheet takes. In a table with cycles, a
    /// win reads as a draw. The clock is not applied.
    Stored(&'a Table),
    /// From a grid in memory, with the results under the rules at clock 0.
    Restored(Grid),
    /// From such a grid that was restored from pocket tables, so that only the outcomes of its
    /// scores are right.
    Outcomes(Grid),
}

impl<'a> Source<'a> {
    /// Whether the depths of `material` would have to come from pocket tables, which have none.
    /// Unless `wins` is set, only the depths of its losses count.
    pub fn lacks_depths(&self, material: Material, wins: bool) -> bool {
        let graph = self.set.graph();
        let is_pocket = |material| {
            let id = self.set.table(material);
            self.store.table(id).is_err() && self.store.census(id).is_ok()
        };
        is_pocket(material)
            || (wins && graph.has_cycles(material) && graph.successors(material).any(is_pocket))
    }

    /// Restores a table in memory with all its wins, from full tables or from pocket tables.
    pub(super) fn restore(&self, material: Material) -> Result<Walk<'a>, SolveError> {
        let id = self.set.table(material);
        let mut grid = self.job.restore_outcomes(self.store, material)?;
        if self.set.has_clock_tables() && self.store.may_be_spoiled(id)? {
            self.store.draw_spoiled(id, &mut grid)?;
        }
        Ok(if self.lacks_depths(material, true) {
            Walk::Outcomes(grid)
        } else {
            Walk::Restored(grid)
        })
    }

    /// The cheapest walk whose values are right. Unless `wins` is set, only the losses need be
    /// right.
    pub(super) fn walk(&self, material: Material, wins: bool) -> Result<Walk<'a>, SolveError> {
        if self.lacks_depths(material, wins) || (wins && self.set.graph().has_cycles(material)) {
            return self.restore(material);
        }
        Ok(Walk::Stored(self.store.table(self.set.table(material))?))
    }
}

impl Walk<'_> {
    pub fn sheets(&self) -> Vec<Sheet> {
        match self {
            Self::Stored(table) => table.sheets().collect(),
            Self::Restored(grid) | Self::Outcomes(grid) => grid
                .index()
                .layout()
                .sheets()
                .map(|(sheet, _)| sheet)
                .collect(),
        }
    }

    /// The value of `score` in `set`, unless it is too deep to tell, or so deep that the clock may
    /// spoil it.
    #[inline]
    pub fn value(&self, score: Score, set: TableSet) -> Option<Value> {
        let value = score.value(set.metric);
        let is_in_time = value
            .depth()
            .is_none_or(|depth| set.rules.shortest_clock().allows(depth.plies()));
        match self {
            _ if score == Score::UNKNOWN => None,
            Self::Outcomes(_) => Some(Value::without_depth(value.outcome())),
            Self::Stored(_) if !is_in_time => None,
            _ if score.is_deep() => None,
            _ => Some(value),
        }
    }

    /// The outcome of a position of its table, if that is in memory and settles it at the
    /// position's clock.
    pub fn outcome(&self, position: &Position, set: TableSet) -> Option<Outcome> {
        let (Self::Restored(grid) | Self::Outcomes(grid)) = self else {
            return None;
        };
        if position.has_ban() {
            return None;
        }
        let value = self.value(grid.get(Men::of(position)), set)?;
        let is_in_time = match value {
            Value::Win(depth) | Value::Loss(depth) => {
                position.clock() == 0 || position.surely_has_time_for(depth.plies())
            }
            Value::Draw => true,
        };
        is_in_time.then(|| value.outcome())
    }

    /// Calls `visit` with the entries of `sheet` whose score is `admitted`. A class may have
    /// several.
    #[inline]
    pub fn for_each_in(
        &self,
        sheet: Sheet,
        admitted: &[bool; 256],
        mut visit: impl FnMut(Men, Score),
    ) -> Result<(), Fault> {
        let grid = match self {
            Self::Restored(grid) | Self::Outcomes(grid) => grid,
            Self::Stored(table) => {
                return table.for_each_in(sheet, |men, score| {
                    if admitted[usize::from(score.0)] {
                        visit(men, score);
                    }
                });
            }
        };
        let slots = &grid.bytes()[grid.index().layout().place(sheet)];
        for row in 0..sheet.rows.lanes().len() {
            for (column, &score) in Patches::of(sheet).row(slots, row).flatten().enumerate() {
                if admitted[usize::from(score)]
                    && let Some(men) = grid.index().men_at(sheet, row, column)
                {
                    visit(men, Score(score));
                }
            }
        }
        Ok(())
    }
}
