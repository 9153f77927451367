//! Retrograde analysis of the two tables `(a, b)` and `(b, a)`, one depth at a time.
//!
//! A position needs no counter of its moves, only its score. That begins as what its captures are worth: a win
//! that a quiet move may yet beat, a draw, or a loss that falls due at its depth. A loss that falls due while a
//! quiet move still escapes becomes [`OPEN`], and is lost as soon as none does.
//!
//! A depth with many positions is settled by a sweep over the whole table, and one with few position by position.

mod agenda;
mod dense;
mod moves;
mod sparse;

use crate::SolveError;
use crate::induction::action;
use crate::simd::Simd;
use crate::sweep::Action;
use agenda::{Agenda, Frontier, count};
pub use dense::flag_layout;
use merels_rules::CLOCK_LIMIT;
use merels_tables::{Depth, Grid, Material, Metric, Score, TableSet, Value};
use rayon::prelude::*;

/// Undecided, with no capture to fall back on.
const OPEN: u8 = Score::DRAW.0 + 1;

/// A depth counts as sparse with at most one position for so many slots. There the two methods take the same time.
pub const SPARSE: usize = 700;

/// What one step looks for in a table, given the scores of the other.
#[derive(Clone, Copy)]
enum Step {
    /// Positions with a quiet move to the score `child` win.
    Win { score: u8, child: u8 },
    /// Positions whose quiet moves all lead to wins no slower than `child` lose.
    Loss { score: u8, child: u8 },
}

impl Step {
    #[inline(always)]
    fn score(self) -> u8 {
        let (Self::Win { score, .. } | Self::Loss { score, .. }) = self;
        score
    }
}

/// One of the tables while it is solved.
struct Table {
    grid: Grid,
    action: Action,
    wins: Agenda,
    losses: Agenda,
    /// The wins and the losses that were found at the last depth.
    last: [Frontier; 2],
}

pub struct Retrograde<S> {
    pub simd: S,
    pub set: TableSet,
    /// See [`SPARSE`].
    pub sparse: usize,
}

impl<S: Simd> Retrograde<S> {
    /// Finishes one or two tables, which hold what their captures are worth. `reached` hears of each depth.
    pub fn solve(
        &self,
        seeded: Vec<(Material, Grid)>,
        reached: impl Fn(usize) -> Result<(), SolveError>,
    ) -> Result<Vec<Grid>, SolveError> {
        let (metric, first) = (self.set.metric, seeded[0].0);
        let open = |(material, grid): (Material, Grid)| Table {
            action: action(self.set.rules, material),
            wins: Agenda::of_wins(&grid),
            losses: Agenda::of_losses(&grid),
            last: [Some(Vec::new()), Some(Vec::new())],
            grid,
        };
        let mut tables: Vec<Table> = seeded.into_iter().map(open).collect();
        let mut flags = dense::FlagBuffer::new(tables.iter().map(|table| table.grid.index()))?;
        let last = if metric == Metric::ToEnd {
            Score::LAST_LOSS.value(metric).depth().map_or(0, Depth::plies)
        } else {
            CLOCK_LIMIT
        };
        for plies in 0..=last as u16 {
            reached(plies.into())?;
            let score =
                |value: fn(Depth) -> Value, plies| Score::of(value(Depth::new(plies)), metric).map(|score| score.0);
            let child = |value| plies.checked_sub(1).and_then(|plies| score(value, plies)).unwrap_or(0);
            let win = score(Value::Win, plies).map(|score| Step::Win { score, child: child(Value::Loss) });
            let loss = score(Value::Loss, plies).map(|score| Step::Loss { score, child: child(Value::Win) });
            let mut found = Vec::new();
            for parent in 0..tables.len() {
                found.push([win, loss].map(|step| step.map(|step| self.step(&mut tables, parent, step, &mut flags))));
            }
            tables
                .iter_mut()
                .zip(found)
                .for_each(|(table, found)| table.last = found.map(|found| found.unwrap_or(Some(Vec::new()))));
        }
        if metric == Metric::ToEnd
            && tables.iter().any(|table| table.last[1].as_deref().is_none_or(|losses| count(losses) > 0))
        {
            return Err(SolveError::Overflow(first));
        }
        Ok(tables.into_iter().map(|table| close(table.grid)).collect())
    }

    /// Takes one step in `tables[parent]`, and gives the positions that now have its score.
    fn step(&self, tables: &mut [Table], parent: usize, step: Step, flags: &mut dense::FlagBuffer) -> Frontier {
        let child = tables.len() - 1 - parent;
        let most = tables[parent].grid.bytes().len() / self.sparse;
        // Three flying men have about six times the moves, but a sweep of them takes only twice as long.
        let limit = if tables[parent].action == Action::Fly { most / 3 } else { most };
        let sources = tables[child].last[usize::from(matches!(step, Step::Win { .. }))].replace(Vec::new());
        if let Some(sources) = sources.filter(|sources| count(sources) <= limit) {
            let (grid, agenda) = tables[parent].parts(step);
            // A loss that has fallen due must be tried, but a win by capture only has to be passed on.
            let due = agenda.take(self.simd, grid, step.score(), most);
            match (step, due) {
                (Step::Win { .. }, due) => {
                    let found = sparse::step(self.simd, tables, parent, step, &sources, &[]);
                    return due.map(|due| due.into_iter().chain(found).collect());
                }
                (Step::Loss { .. }, Some(due)) => {
                    return Some(sparse::step(self.simd, tables, parent, step, &sources, &due));
                }
                (Step::Loss { .. }, None) => {}
            }
        }
        flags.mark(self.simd, &tables[child].grid, step);
        let slots = flags.apply(self.simd, &mut tables[parent], step);
        let (grid, agenda) = tables[parent].parts(step);
        // A position has up to about two slots.
        (slots / 2 <= most).then(|| agenda.take(self.simd, grid, step.score(), most))?
    }
}

impl Table {
    /// The grid, and the agenda for the scores that `step` gives.
    fn parts(&mut self, step: Step) -> (&mut Grid, &mut Agenda) {
        (&mut self.grid, if matches!(step, Step::Win { .. }) { &mut self.wins } else { &mut self.losses })
    }
}

/// What is still open at the end is drawn.
fn close(mut grid: Grid) -> Grid {
    grid.parts().1.par_chunks_mut(1 << 20).for_each(|slots| {
        slots.iter_mut().for_each(|slot| *slot = if *slot == OPEN { Score::DRAW.0 } else { *slot });
    });
    grid
}
