//! What can be checked of the tables at hand, and in which order.
//!
//! The solver uses the same graph of tables. So here the graph only says what to have in memory:
//! where a move leads is for the rules to say.

use merels_rules::Board;
use merels_tables::{Material, graph::Graph};
use std::{cmp::Reverse, collections::BTreeMap, collections::BTreeSet};

/// The check that a table's entries allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Every entry against its children, together with its twin, which its slides lead to.
    Movement,
    /// Every entry against its children.
    Placement,
    /// A sample against a search, since its children are not stored.
    Search,
    /// None, since a table that it rests on is missing.
    Unsupported,
}

impl Check {
    /// Whether it compares every entry with its children.
    pub fn reads_children(self) -> bool {
        matches!(self, Self::Movement | Self::Placement)
    }
}

pub struct Plan {
    graph: Graph,
    /// The tables of a whole set.
    stored: BTreeSet<Material>,
    /// Stored or not, the materials whose values the tables at hand determine.
    covered: BTreeSet<Material>,
    /// Each table at hand, after those that it rests on. Of a table and its twin, only one is
    /// listed.
    pub steps: Vec<(Material, Check)>,
}

/// The positions of a table, with no symmetry removed.
pub fn positions(material: Material, board: Board) -> u64 {
    let choose =
        |n: usize, k: usize| (0..k as u64).fold(1, |ways, i| ways * (n as u64 - i) / (i + 1));
    let [movers, waiters] = material.men();
    let points = board.points().len();
    choose(points, movers) * choose(points - movers, waiters)
}

impl Plan {
    /// The plan for the tables `at_hand`, out of those that are `stored` in a whole set.
    pub fn new(
        graph: Graph,
        stored: impl IntoIterator<Item = Material>,
        at_hand: &BTreeSet<Material>,
    ) -> Self {
        let mut plan = Self {
            graph,
            stored: stored.into_iter().collect(),
            covered: BTreeSet::new(),
            steps: Vec::new(),
        };
        // A table stays in memory until the last one that leads to it is checked. This order keeps
        // the fewest waiting: what only a whole solve builds comes last and ply by ply, and the
        // rest by the weaker side's men.
        let mut units = graph.units();
        units.sort_by_key(|&unit @ Material { board, hand }| {
            let men = [board[0] + hand[0], board[1] + hand[1]];
            let needs_whole_solve = graph.up_to(unit).is_none();
            let later_plies_first = needs_whole_solve.then(|| Reverse(graph.ply(unit)));
            let weaker = men[0].min(men[1]);
            let stronger = men[0].max(men[1]);
            (later_plies_first, weaker, stronger)
        });
        for unit in units {
            if graph.score_when_full(unit).is_some() {
                continue;
            }
            if graph.has_cycles(unit) {
                plan.add_pair(unit, at_hand)
            } else {
                plan.add_placement(unit, at_hand)
            }
        }
        plan
    }

    fn add_pair(&mut self, material: Material, at_hand: &BTreeSet<Material>) {
        let pair = BTreeSet::from_iter(self.graph.unit(material));
        if pair.is_subset(at_hand) && self.is_supported(material) {
            self.covered.extend(pair);
            self.steps.push((material, Check::Movement));
        } else {
            for &table in pair.intersection(at_hand) {
                self.steps.push((table, Check::Unsupported));
            }
        }
    }

    fn add_placement(&mut self, material: Material, at_hand: &BTreeSet<Material>) {
        let supported = self.is_supported(material);
        if supported && (at_hand.contains(&material) || !self.is_stored(material)) {
            self.covered.insert(material);
        }
        if at_hand.contains(&material) {
            let children = self.beneath(material);
            let check = if !supported {
                Check::Unsupported
            } else if children.iter().all(|&child| self.is_at_hand_whole(child)) {
                Check::Placement
            } else {
                Check::Search
            };
            self.steps.push((material, check));
        }
    }

    /// Whether a walk will have every position of `material`. It values the bans only of a table
    /// whose entries it checks.
    fn is_at_hand_whole(&self, material: Material) -> bool {
        let has_bans = (0..2).any(|side| self.graph.has_bans(material, side));
        self.is_stored(material) && !(has_bans && self.steps.contains(&(material, Check::Search)))
    }

    fn is_supported(&self, material: Material) -> bool {
        self.beneath(material)
            .iter()
            .all(|table| self.covered.contains(table))
    }

    pub fn is_stored(&self, material: Material) -> bool {
        self.stored.contains(&material)
    }

    /// The last ply of placement that is stored.
    pub fn last_stored_ply(&self) -> usize {
        self.stored
            .iter()
            .filter(|table| !self.graph.has_cycles(**table))
            .map(|&table| self.graph.ply(table))
            .max()
            .unwrap_or(0)
    }

    /// The materials whose values the tables at hand determine, stored or not.
    pub fn covered(&self) -> impl Iterator<Item = Material> {
        self.covered.iter().copied()
    }

    pub fn reaches_start(&self) -> bool {
        self.covered.contains(&self.graph.start())
    }

    pub fn tables_for(&self, wanted: Check) -> impl Iterator<Item = Material> {
        self.steps
            .iter()
            .filter(move |&&(_, check)| check == wanted)
            .map(|&(material, _)| material)
    }

    pub fn unsupported(&self) -> Vec<Material> {
        self.tables_for(Check::Unsupported).collect()
    }

    /// A missing table beneath one that is at hand. A solve that is cut short leaves none, though
    /// it may leave half of a pair.
    pub fn lost(&self) -> Option<Material> {
        let unsupported = self.unsupported();
        let mut open: BTreeSet<_> = unsupported
            .iter()
            .flat_map(|&table| self.beneath(table))
            .collect();
        while let Some(material) = open.pop_last() {
            if !self.is_stored(material) {
                open.extend(self.beneath(material));
            } else if !self.covered.contains(&material) && !unsupported.contains(&material) {
                return Some(material);
            }
        }
        None
    }

    /// The tables that the unit of `material` rests on. A full board has none.
    pub fn beneath(&self, material: Material) -> Vec<Material> {
        let mut inputs = self.graph.inputs(material);
        inputs.retain(|&input| self.graph.score_when_full(input).is_none());
        inputs
    }

    /// By table: the last step that looks up its entries.
    pub fn last_readers(&self) -> BTreeMap<Material, usize> {
        let mut last_readers = BTreeMap::new();
        for (step, &(unit, check)) in self.steps.iter().enumerate() {
            if check.reads_children() {
                for table in self.beneath(unit) {
                    last_readers.insert(table, step);
                }
            }
        }
        last_readers
    }
}
