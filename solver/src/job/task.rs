//! The steps of a solve, and which of them a folder still needs.

use crate::SolveError;
use crate::induction::{captures, step_back, uniform};
use crate::movement::Retrograde;
use crate::simd::Simd;
use crate::sweep::Source;
use merels_rules::Board;
use merels_tables::{Grid, Material, Score, TableSet};
use std::{borrow::Borrow, collections::BTreeSet, fmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Solves this movement table together with the one in which the other side moves.
    Pair(Material),
    /// Solves one placement table.
    Placement(Material),
    /// Gets every depth of a finished table back from the stored files.
    Restore(Material),
}

impl Task {
    pub fn outputs(self) -> Vec<Material> {
        match self {
            Self::Pair(first) if first.after_quiet() != first => vec![first, first.after_quiet()],
            Self::Pair(only) | Self::Placement(only) | Self::Restore(only) => vec![only],
        }
    }

    /// The tables of which it needs every depth.
    pub fn inputs(self) -> Vec<Material> {
        match self {
            Self::Pair(_) => self.outputs().into_iter().filter_map(Material::after_capture).collect(),
            Self::Placement(material) => [material.after_quiet()].into_iter().chain(material.after_capture()).collect(),
            Self::Restore(_) => Vec::new(),
        }
    }

    /// Solves its [`outputs`](Self::outputs). Each input is asked for as late, and dropped as early, as can be.
    /// `reached` hears of each depth of a pair.
    pub fn solve<S: Simd, G: Borrow<Grid>>(
        self,
        simd: S,
        set: TableSet,
        mut fetch: impl FnMut(Material) -> Result<G, SolveError>,
        reached: impl Fn(usize) -> Result<(), SolveError>,
    ) -> Result<Vec<Grid>, SolveError> {
        let (TableSet { rules, metric }, board, mut seeded) = (set, set.rules.board(), Vec::new());
        for material in self.outputs() {
            if material.men().iter().sum::<usize>() == board.points().len() {
                return Ok(vec![uniform(board, material.men(), Score::DRAW)?]);
            }
            let smaller = material.after_capture().map(&mut fetch).transpose()?;
            let captures = captures(simd, board, material, smaller.as_ref().map(G::borrow))?;
            drop(smaller);
            let mills = Source::new(&captures, true);
            if material.is_placement() {
                let quiet = fetch(material.after_quiet())?;
                return Ok(vec![step_back(
                    simd,
                    rules,
                    metric,
                    material,
                    &[Source::new(quiet.borrow(), false), mills],
                )?]);
            }
            seeded.push((material, step_back(simd, rules, metric, material, &[mills])?));
        }
        Retrograde::new(simd, set).solve(seeded, reached)
    }

    /// All tasks of a solve from nothing, each after those that it needs.
    ///
    /// A pair is followed at once by the placement tables with as many men in all. So each of those finds its
    /// larger input still in memory, and only a thin front of tables waits on disk.
    pub fn all(board: Board, up_to: Option<usize>) -> Vec<Self> {
        let materials: Vec<Material> = Material::all(board).collect();
        let before =
            |after: &Material| materials.iter().copied().find(|m| m.is_placement() && m.after_quiet() == *after);
        let most = up_to.map_or(board.men(), |men| men.min(board.men())) as u8;
        let mut tasks = Vec::new();
        for pair in (3..=most).flat_map(|a| (3..=a).map(move |b| Self::Pair(Material::movement(a, b)))) {
            tasks.push(pair);
            for end in pair.outputs().iter().filter(|_| up_to.is_none()) {
                tasks.extend(std::iter::successors(before(end), before).map(Self::Placement));
            }
        }
        tasks
    }

    /// Those of `all` that must run to make the `missing` files, given what is `in_scratch`.
    pub fn needed(
        all: &[Self],
        board: Board,
        missing: &BTreeSet<Material>,
        in_scratch: impl Fn(Material) -> bool,
    ) -> Vec<Self> {
        let (mut wanted, mut tasks) = (BTreeSet::new(), Vec::new());
        for &task in all.iter().rev() {
            let outputs = task.outputs();
            let lacking = outputs.iter().copied().filter(|output| wanted.contains(output) && !in_scratch(*output));
            let lacking: Vec<Material> = lacking.collect();
            if outputs.iter().any(|output| missing.contains(output)) || lacking.iter().any(|m| !m.is_stored(board)) {
                tasks.push(task);
                wanted.extend(task.inputs());
            } else {
                tasks.extend(lacking.into_iter().map(Self::Restore));
            }
        }
        tasks.reverse();
        tasks
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pair(material) => write!(f, "movement {material}"),
            Self::Placement(material) => write!(f, "placement {material}"),
            Self::Restore(material) => write!(f, "reading {material}"),
        }
    }
}
