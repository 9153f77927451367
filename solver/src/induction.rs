//! Backward induction: what a table's moves into finished tables are worth.
//!
//! That is the whole of a table without cycles. For one with cycles it is the seed of
//! [`crate::movement`].

use crate::captures::captures;
use crate::clock::Children;
use crate::code;
use crate::deep::DeepChildren;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::idle::IdleMills;
use crate::solved::{Fetch, Solved};
use crate::special::{self, Inputs, SideBans};
use crate::sweep::{Action, Scores, Source, Sweep, Target};
use merels_tables::graph::MoveKind;
use merels_tables::simd::{Cpu, Portable, Simd};
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Metric, Score, TableId, TableSet, kernel};
use std::sync::Arc;

/// How the score of a position follows from the best score that its moves lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backup {
    /// One ply further from the end.
    ToEnd,
    /// The move restarts the clock, so any win or loss has the depth 1.
    Restarting,
    /// One ply further from the next restart, and a draw if that is more than the `limit`.
    Ticking { limit: u8 },
}

impl Backup {
    pub fn new(id: TableId, restarts_clock: bool) -> Self {
        match id.set.metric {
            Metric::ToEnd => Self::ToEnd,
            Metric::ToCapture if restarts_clock => Self::Restarting,
            Metric::ToCapture => Self::Ticking {
                limit: id.clock_plies() as u8,
            },
        }
    }

    /// By the score of a child: that of its parent.
    pub fn of_each_score(self) -> [u8; 256] {
        let mut scores: [u8; 256] = std::array::from_fn(|score| score as u8);
        for chunk in scores.as_chunks_mut().0 {
            *chunk = Portable.store(self.apply(Portable, Portable.load(chunk)));
        }
        scores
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

/// A table that takes in one kind of move after another. Each position is worth the best of its
/// moves so far, and is lost if it has none.
///
/// To save memory, each table that they lead to is fetched as late as possible, and dropped as
/// early as possible.
pub struct Induction<'a> {
    cpu: Cpu,
    memory: &'a dyn Memory,
    set: TableSet,
    material: Material,
    /// `None` before the first moves.
    grid: Option<Grid>,
    has_slow: bool,
    deep: DeepChildren,
    /// What the clock makes of the tables that it has read.
    pub children: Children,
    /// The mover's bans, with the same moves as the table has taken in.
    pub bans: Option<SideBans>,
    /// The tables that it has read, while it may need them for its special positions.
    kept: Option<Inputs>,
}

impl<'a> Induction<'a> {
    fn blank(cpu: Cpu, memory: &'a dyn Memory, TableId { set, material }: TableId) -> Self {
        Self {
            cpu,
            memory,
            set,
            material,
            grid: None,
            has_slow: false,
            deep: DeepChildren::default(),
            children: Children::default(),
            bans: None,
            kept: None,
        }
    }

    /// What the slides into `children` that close no mill are worth in the table `id`, by themselves.
    pub fn of_quiet_slides(
        cpu: Cpu,
        memory: &'a dyn Memory,
        id: TableId,
        children: &Grid,
    ) -> Result<Grid, SolveError> {
        let mut table = Self::blank(cpu, memory, id);
        let sources = [Source::scores(children, false)];
        table.improve(MoveKind::Slide, Backup::new(id, false), &sources)?;
        Ok(table.grid.expect("it has taken in moves"))
    }
    /// Begins with the moves that restart the clock: placements and captures.
    pub fn of_restarts(
        cpu: Cpu,
        memory: &'a dyn Memory,
        set: TableSet,
        material: Material,
        fetch: &mut Fetch,
    ) -> Result<Self, SolveError> {
        let id = set.table(material);
        let mut table = Self::blank(cpu, memory, id);
        table.kept = special::are_special(id).then(Inputs::default);
        for kind in set.graph().kinds(material) {
            table.add_restarts(kind, fetch)?;
        }
        table.revalue_special(fetch)?;
        Ok(table)
    }

    /// Mends what the sweeps have made of swings and double mills.
    fn revalue_special(&mut self, fetch: &mut Fetch) -> Result<(), SolveError> {
        let graph = self.set.graph();
        let material = self.material;
        for kind in graph.kinds(material) {
            let several = 2..=graph.most_captures(material, kind);
            for child in several.filter_map(|men| kind.after_taking(material, men)) {
                self.read(child, fetch)?;
            }
        }
        if let Some(inputs) = self.kept.take()
            && let Some(seeds) = &mut self.grid
        {
            let revalued = special::revalue_seeds(
                self.cpu,
                self.memory,
                self.set.table(material),
                seeds,
                inputs,
            )?;
            self.bans = revalued.bans;
            self.has_slow |= revalued.has_slow;
            self.children.suspect(revalued.spoiled);
        }
        Ok(())
    }

    fn add_restarts(&mut self, kind: MoveKind, fetch: &mut Fetch) -> Result<(), SolveError> {
        let after = kind.after(self.material);
        let smaller = kind
            .after_taking(self.material, 1)
            .map(|smaller| self.read(smaller, fetch))
            .transpose()?;
        let smaller_grid = smaller.as_ref().map(|smaller| &*smaller.values);
        let captures = captures(
            self.cpu,
            self.memory,
            self.set.rules,
            after.men(),
            smaller_grid,
        )?;
        drop(smaller);

        let mills = Source::scores(&captures, true);
        let has_one_sweep = kind == MoveKind::Place && !self.memory.is_cramped();
        if has_one_sweep {
            self.add_quiet(kind, Some(mills), fetch)?;
        } else {
            let backup = Backup::new(self.set.table(self.material), true);
            self.improve(kind, backup, &[mills])?;
        }
        match &mut self.kept {
            Some(kept) => kept.captures[kind as usize] = Some(captures),
            None => drop(captures),
        }
        if kind == MoveKind::Place && !has_one_sweep {
            self.add_quiet(kind, None, fetch)?;
        }
        Ok(())
    }

    /// Takes in the slides that capture nothing, if the mover has any.
    pub fn add_slides(&mut self, fetch: &mut Fetch) -> Result<(), SolveError> {
        if self.set.graph().has_slides(self.material) {
            self.add_quiet(MoveKind::Slide, None, fetch)?;
        }
        Ok(())
    }

    /// Takes in the moves of one `kind` that capture nothing, and in the same sweep the `mills`.
    fn add_quiet(
        &mut self,
        kind: MoveKind,
        mills: Option<Source>,
        fetch: &mut Fetch,
    ) -> Result<(), SolveError> {
        let set = self.set;
        let material = self.material;
        let children = self.read(kind.after(material), fetch)?;
        if let Some(bans) = &mut self.bans {
            special::add_slides(
                self.cpu,
                self.memory,
                set.table(material),
                bans,
                children.timed(),
            )?;
        }
        let children = &children.values;
        let mut sources = vec![Source::scores(children, false)];
        sources.extend(mills);
        let grid = self.improve(
            kind,
            Backup::new(set.table(material), kind == MoveKind::Place),
            &sources,
        )?;

        let idle_mills = IdleMills::find(set.rules, material, kind, children.index());
        let written = idle_mills.settle(set.table(material), kind, grid, children);
        let is_slow = |score: Score| score != Score::DRAW && code::SLOW.contains(&score.0);
        self.has_slow |= written.into_iter().any(is_slow);
        Ok(())
    }

    fn read(&mut self, child: Material, fetch: &mut Fetch) -> Result<Arc<Solved>, SolveError> {
        let table = fetch(child)?;
        self.deep.add(child, &table.values);
        self.children.add(child, &table);
        if let Some(kept) = &mut self.kept {
            kept.tables.push((child, Arc::clone(&table)));
        }
        Ok(table)
    }

    /// The scores so far, if it has taken in any moves.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    pub fn finish(self) -> Result<Induced, SolveError> {
        let Self {
            set,
            material,
            has_slow,
            ..
        } = self;
        let grid = match self.grid {
            Some(grid) => grid,
            None => {
                let when_full = set.graph().score_when_full(material).unwrap_or(Score::LOST);
                self.memory
                    .uniform(set.rules.board(), material.men(), when_full)?
            }
        };
        let mut values = Values::from(grid);
        if has_slow {
            self.deep.settle(set, material, &mut values)?;
        }
        Ok(Induced { values, has_slow })
    }

    /// Takes in the moves of one `kind` that lead to `sources`.
    fn improve(
        &mut self,
        kind: MoveKind,
        backup: Backup,
        sources: &[Source],
    ) -> Result<&mut Grid, SolveError> {
        let cpu = self.cpu;
        let board = self.set.rules.board();
        let is_first = self.grid.is_none();
        let table = match &mut self.grid {
            Some(table) => table,
            none => none.insert(self.memory.grid(board, self.material.men())?),
        };
        let action = Action::of(kind, self.set.rules, self.material);
        let sweep = Sweep::<Scores>::new(cpu, board, action, sources);
        let slow_sheets = sweep.over(Target::of(table), &|target, cells| {
            kernel!(cpu, |simd| match backup {
                // The usual case gets a loop of its own.
                Backup::ToEnd => back_up(simd, Backup::ToEnd, is_first, cells, target.cells),
                _ => back_up(simd, backup, is_first, cells, target.cells),
            })
            .into()
        });
        self.has_slow |= slow_sheets > 0;
        Ok(table)
    }
}

/// Gives each of the `slots` what its best child in `cells` is worth, if that is better or
/// `is_first`. Says whether any score is then one of [`code::SLOW`].
#[inline(always)]
fn back_up<S: Simd>(
    simd: S,
    backup: Backup,
    is_first: bool,
    cells: &[u8],
    slots: &mut [u8],
) -> bool {
    let mut slow = simd.splat(0);
    for (slots, cells) in slots.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
        simd.read_on(slots);
        let mut scores = backup.apply(simd, simd.load(cells));
        if !is_first {
            scores = simd.min(scores, simd.load(slots));
        }
        slow = simd.or(slow, code::among(simd, scores, &code::SLOW));
        *slots = simd.store(scores);
    }
    simd.pack(slow) != 0
}
