//! What can be checked of the tables at hand, and in which order.

use merels_rules::Board;
use merels_tables::Material;
use std::collections::BTreeSet;

/// The check that a table's entries allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Every entry against its children, together with the table in which the other side moves.
    Movement,
    /// Every entry against its children.
    Placement,
    /// A sample against a search, since its children are not stored.
    Search,
    /// None, since a table that it rests on is missing.
    Unsupported,
}

pub struct Plan {
    board: Board,
    /// The tables of a whole set.
    stored: BTreeSet<Material>,
    /// Stored or not, the materials whose values the tables at hand determine.
    covered: BTreeSet<Material>,
    /// Each table at hand, after those that it rests on. Of two movement tables that go together, only one is listed.
    pub steps: Vec<(Material, Check)>,
}

/// The materials that a move can lead to, unless it ends the game by a capture or by filling the board.
pub fn children(material: Material, board: Board) -> impl Iterator<Item = Material> {
    let quiet = Some(material.after_quiet()).filter(|quiet| quiet.men().iter().sum::<usize>() < board.points().len());
    quiet.into_iter().chain(material.after_capture())
}

/// The positions of a table, with no symmetry removed.
pub fn positions(material: Material, board: Board) -> u64 {
    let choose = |n: usize, k: usize| (0..k as u64).fold(1, |ways, i| ways * (n as u64 - i) / (i + 1));
    let ([movers, waiters], points) = (material.men(), board.points().len());
    choose(points, movers) * choose(points - movers, waiters)
}

impl Plan {
    /// The plan for the tables `at_hand`, out of those that are `stored` in a whole set.
    pub fn new(board: Board, stored: impl IntoIterator<Item = Material>, at_hand: &BTreeSet<Material>) -> Self {
        let mut plan =
            Self { board, stored: stored.into_iter().collect(), covered: BTreeSet::new(), steps: Vec::new() };
        let (placement, mut movement): (Vec<_>, Vec<_>) = Material::all(board).partition(|m| m.is_placement());
        // A table stays in memory until the one that captures into it is checked. This order keeps the fewest waiting.
        movement.retain(|material| material.board[0] >= material.board[1]);
        movement.sort_by_key(|material| (material.board[1], material.board[0]));
        movement.into_iter().for_each(|material| plan.add_pair(material, at_hand));
        placement.into_iter().for_each(|material| plan.add_placement(material, at_hand));
        plan
    }

    fn add_pair(&mut self, material: Material, at_hand: &BTreeSet<Material>) {
        let pair = BTreeSet::from([material, material.after_quiet()]);
        if pair.is_subset(at_hand) && self.is_supported(material) {
            self.covered.extend(pair);
            self.steps.push((material, Check::Movement));
        } else {
            self.steps.extend(pair.intersection(at_hand).map(|&table| (table, Check::Unsupported)));
        }
    }

    fn add_placement(&mut self, material: Material, at_hand: &BTreeSet<Material>) {
        let supported = self.is_supported(material);
        if supported && (at_hand.contains(&material) || !self.is_stored(material)) {
            self.covered.insert(material);
        }
        if at_hand.contains(&material) {
            let check = match children(material, self.board).all(|child| self.is_stored(child)) {
                _ if !supported => Check::Unsupported,
                true => Check::Placement,
                false => Check::Search,
            };
            self.steps.push((material, check));
        }
    }

    fn is_supported(&self, material: Material) -> bool {
        self.beneath(material).iter().all(|table| self.covered.contains(table))
    }

    pub fn is_stored(&self, material: Material) -> bool {
        self.stored.contains(&material)
    }

    /// The last ply of placement that is stored.
    pub fn last_stored_ply(&self) -> usize {
        self.stored.iter().filter(|table| table.is_placement()).map(|table| table.ply(self.board)).max().unwrap_or(0)
    }

    /// The materials whose values the tables at hand determine, stored or not.
    pub fn covered(&self) -> impl Iterator<Item = Material> {
        self.covered.iter().copied()
    }

    pub fn reaches_start(&self) -> bool {
        self.covered().any(|material| material.ply(self.board) == 0)
    }

    pub fn tables_for(&self, wanted: Check) -> impl Iterator<Item = Material> {
        self.steps.iter().filter(move |&&(_, check)| check == wanted).map(|&(material, _)| material)
    }

    pub fn unsupported(&self) -> Vec<Material> {
        self.tables_for(Check::Unsupported).collect()
    }

    /// A missing table beneath one that is at hand. A solve that is cut short leaves none, though it may leave half
    /// of a pair.
    pub fn lost(&self) -> Option<Material> {
        let unsupported = self.unsupported();
        let mut open: BTreeSet<_> = unsupported.iter().flat_map(|&table| self.beneath(table)).collect();
        while let Some(material) = open.pop_last() {
            if !self.is_stored(material) {
                open.extend(self.beneath(material));
            } else if !self.covered.contains(&material) && !unsupported.contains(&material) {
                return Some(material);
            }
        }
        None
    }

    /// The children of `material`, or in movement what a capture by either side leads to.
    fn beneath(&self, material: Material) -> Vec<Material> {
        if material.is_placement() {
            children(material, self.board).collect()
        } else {
            [material, material.after_quiet()].into_iter().filter_map(Material::after_capture).collect()
        }
    }

    /// Whether a step after this one looks up the entries of `table`.
    pub fn reads_later(&self, step: usize, table: Material) -> bool {
        let mut walks =
            self.steps[step + 1..].iter().filter(|step| matches!(step.1, Check::Movement | Check::Placement));
        walks.any(|&(material, _)| self.beneath(material).contains(&table))
    }
}
