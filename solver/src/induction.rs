//! Backward induction: what a table's moves into finished tables are worth.
//!
//! That is the whole of a table without cycles. For one with cycles it is the seed of
//! [`crate::movement`].

use crate::captures::captures;
use crate::code;
use crate::deep::DeepChildren;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::idle::IdleMills;
use crate::simd::Simd;
use crate::sweep::{Action, Cells, Scores, Source, Sweep};
use merels_tables::graph::MoveKind;
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Metric, Score, TableSet};
use std::borrow::Borrow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Which of a table's moves count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    All,
    /// All but the slides to its twin, which is not finished yet.
    LeavingTheUnit,
}

/// How the score of a position follows from the best score that its moves lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Backup {
    /// One ply further from the end.
    ToEnd,
    /// The move restarts the clock, so any win or loss has the depth 1.
    Restarting,
    /// One ply further from the next restart, and a draw if that is more than the `limit`.
    Ticking { limit: u8 },
}

impl Backup {
    fn new(set: TableSet, restarts_clock: bool) -> Self {
        match set.metric {
            Metric::ToEnd => Self::ToEnd,
            Metric::ToCapture if restarts_clock => Self::Restarting,
            Metric::ToCapture => Self::Ticking {
                limit: set.clock_plies() as u8,
            },
        }
    }

    /// The scores of the parents whose best children have the scores `best`. A `best` of 0 stands
    /// for no move, and the mover has then lost.
    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, best: S::Vector) -> S::Vector {
        let draw = simd.splat(Score::DRAW.0);
        let lost = simd.splat(Score::LOST.0);
        let opposite = simd.xor(best, lost);
        // Subtracting a mask adds one: the step from a loss to the win before it, and from 127 back
        // to the draw.
        let to_end = simd.sub(opposite, simd.at_most(draw, best));
        let undecided = simd.or(simd.eq(to_end, draw), simd.eq(to_end, lost));
        let wins = simd.at_most(to_end, draw);
        match self {
            Self::ToEnd => to_end,
            Self::Restarting => {
                let in_one = simd.select(
                    wins,
                    simd.splat(Score::WIN_IN_ONE.0),
                    simd.splat(Score::LOST.0 - 1),
                );
                simd.select(undecided, to_end, in_one)
            }
            Self::Ticking { limit } => {
                let later = simd.select(wins, to_end, simd.sub(to_end, simd.splat(1)));
                let too_late = simd.at_most(simd.splat(limit), simd.min(best, opposite));
                simd.select(undecided, to_end, simd.select(too_late, draw, later))
            }
        }
    }
}

/// What some of a table's moves are worth.
pub struct Induced {
    pub values: Values,
    /// Whether any score may be one of [`code::SLOW`]. Few tables have any, and this saves
    /// searching the others.
    pub has_slow: bool,
}

/// The table of `material`, with each position worth the best of these `moves`. A position that has
/// none of them is lost.
///
/// To save memory, each table that they lead to is asked of `fetch` as late as possible, and
/// dropped as early as possible.
pub fn induce<S: Simd, G: Borrow<Values>>(
    simd: S,
    memory: &dyn Memory,
    set: TableSet,
    material: Material,
    moves: Moves,
    mut fetch: impl FnMut(Material) -> Result<G, SolveError>,
) -> Result<Induced, SolveError> {
    let mut table = Induction {
        simd,
        memory,
        set,
        material,
        grid: None,
        has_slow: false,
    };
    let mut deep = DeepChildren::default();
    let mut fetch = |child| fetch(child).inspect(|values| deep.add(child, values.borrow()));
    for kind in set.graph().kinds(material) {
        let smaller = kind.after_capture(material).map(&mut fetch).transpose()?;
        let smaller_grid = smaller.as_ref().map(|values| &**values.borrow());
        let captures = captures(
            simd,
            memory,
            set.rules,
            kind.after(material).men(),
            smaller_grid,
        )?;
        drop(smaller);
        let mills = Source::new(&captures, true);
        let after_capture = Backup::new(set, true);
        if kind == MoveKind::Slide
            && moves == Moves::LeavingTheUnit
            && set.graph().has_cycles(material)
        {
            table.improve(kind, after_capture, &[mills])?;
            continue;
        }
        let children = fetch(kind.after(material))?;
        let quiet = Source::new(children.borrow(), false);
        let after_quiet = Backup::new(set, kind == MoveKind::Place);
        if after_quiet == after_capture {
            table.improve(kind, after_quiet, &[quiet, mills])?;
        } else {
            table.improve(kind, after_capture, &[mills])?;
            table.improve(kind, after_quiet, &[quiet])?;
        }
        if let Some(grid) = &mut table.grid {
            let mills = IdleMills::find(set.rules, material, kind, children.borrow().index());
            let written = mills.settle(set, kind, grid, children.borrow());
            table.has_slow |= written
                .into_iter()
                .any(|score| score != Score::DRAW && code::SLOW.contains(&score.0));
        }
    }
    let grid = match table.grid {
        Some(grid) => grid,
        None => {
            let when_full = set.graph().score_when_full(material).unwrap_or(Score::LOST);
            memory.uniform(set.rules.board(), material.men(), when_full)?
        }
    };
    let mut values = Values::from(grid);
    if table.has_slow {
        deep.settle(set, material, &mut values)?;
    }
    Ok(Induced {
        values,
        has_slow: table.has_slow,
    })
}

/// A table that takes in one kind of move after another.
struct Induction<'a, S> {
    simd: S,
    memory: &'a dyn Memory,
    set: TableSet,
    material: Material,
    /// The best of the moves so far, if there have been any.
    grid: Option<Grid>,
    has_slow: bool,
}

impl<S: Simd> Induction<'_, S> {
    /// Takes in the moves of one `kind` that lead to `sources`.
    fn improve(
        &mut self,
        kind: MoveKind,
        backup: Backup,
        sources: &[Source],
    ) -> Result<(), SolveError> {
        let simd = self.simd;
        let board = self.set.rules.board();
        let is_first = self.grid.is_none();
        let table = match &mut self.grid {
            Some(table) => table,
            none => none.insert(self.memory.grid(board, self.material.men())?),
        };
        let has_slow = AtomicBool::new(false);
        let sweep = Sweep::<S, Scores>::new(
            simd,
            board,
            Action::of(kind, self.set.rules, self.material),
            sources,
        );
        sweep.over(table, |sheet, slots, cells| {
            let pitch = Scores::pitch(sheet.columns);
            let columns = sheet.columns.lanes().len();
            let padding = u32::MAX.unbounded_shl((columns - 32 * (pitch - 1)) as u32);
            simd.run(
                #[inline(always)]
                || {
                    let mut slow = simd.splat(0);
                    for (row, slots) in slots.chunks_exact_mut(pitch).enumerate() {
                        for (n, (slots, cells)) in slots.iter_mut().zip(cells.row(row)).enumerate()
                        {
                            let mut scores = backup.apply(simd, simd.load(cells));
                            if n + 1 == pitch {
                                scores = simd.select(
                                    simd.unpack(padding),
                                    simd.splat(Score::DRAW.0),
                                    scores,
                                );
                            }
                            if !is_first {
                                scores = simd.min(scores, simd.load(slots));
                            }
                            slow = simd.or(slow, code::among(simd, scores, &code::SLOW));
                            *slots = simd.store(scores);
                        }
                    }
                    if simd.pack(slow) != 0 {
                        has_slow.store(true, Relaxed);
                    }
                },
            );
        });
        self.has_slow |= has_slow.into_inner();
        Ok(())
    }
}
