//! Chooses the cheaper way to take each step. No value depends on the choice.

use super::frontier::Quota;
use super::step::{Pass, Step};
use crate::sweep::Action;
use merels_tables::{Material, Score};

/// The densities at which two methods take the same time, each as one position in so many slots.
/// Above them, the sweep is cheaper.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// Taking back the moves into children, against a sweep of flags.
    pub children: usize,
    /// Counting the escapes of suspects one by one, against a sweep of flags.
    pub suspects: usize,
    /// The suspects that children make of uncounted parents, against a sweep that counts every
    /// parent.
    pub uncounted: usize,
    /// As `children`, in the [count to the next capture](crate::clock), whose sweeps are cheaper.
    pub countdown: usize,
}

impl Balance {
    pub const MEASURED: Self = Self {
        children: 260,
        suspects: 600,
        uncounted: 2000,
        countdown: 700,
    };
}

/// The cost of a sweep of so many `slots` beside that of taking moves back, as the slots of a table
/// of sliding men for which it is the same.
pub fn sweep_cost(action: Action, slots: usize) -> usize {
    // Three flying men have about six times the moves, but a sweep of them takes only twice as
    // long.
    if action == Action::Fly {
        slots / 3
    } else {
        slots
    }
}

/// What one table's steps have cost so far, from which the cost of the next is guessed.
pub struct Gauge {
    balance: Balance,
    /// Its [`sweep_cost`].
    slots: usize,
    can_place: bool,
    /// How many children have been taken back while the escapes were not counted. `None` once they
    /// are counted.
    uncounted: Option<usize>,
    /// How many children the last step for losses had.
    children_before: usize,
    /// How many wins the last step for wins found.
    pub wins_before: usize,
}

impl Gauge {
    pub fn new(balance: Balance, material: Material, action: Action, slots: usize) -> Self {
        let slots = sweep_cost(action, slots);
        let can_place = material.hand[0] > 0;
        Self {
            balance,
            slots,
            can_place,
            uncounted: Some(0),
            children_before: usize::MAX,
            wins_before: 0,
        }
    }

    /// How many positions, and how many suspects, a sparse step should list at the most.
    pub fn quotas(&self) -> [Quota; 2] {
        [self.balance.children, self.balance.suspects].map(|one_in| Quota::new(self.slots / one_in))
    }

    /// The dense pass for a `step` with so many `children`, unless a sparse step is cheaper.
    pub fn choose(&mut self, step: Step, children: usize) -> Option<Pass> {
        let most = self.slots / self.balance.children;
        if let Step::Win { .. } = step {
            // Listing the wins takes about half as long as taking back the moves into as many
            // children.
            let is_cheaper = children + self.wins_before / 2 > most;
            // Between two dense steps, a sparse one would read the whole table twice: to list its
            // children, and for the flags of the next.
            let lies_between = self.wins_before > most;
            return (is_cheaper || lies_between).then_some(Pass::Flag);
        }
        self.uncounted = self.uncounted.map(|uncounted| uncounted + children);
        let wants_counts = self
            .uncounted
            .is_some_and(|uncounted| uncounted > self.slots / self.balance.uncounted);
        // A frontier that grows this fast will soon be dense, and counts that are made now would be
        // thrown away.
        let is_swelling = self.children_before < children / 2;
        self.children_before = children;
        // At the first depth, every position without a capture or a placement falls due.
        let most_are_due = step.score() == Score::LOST.0 && !self.can_place;
        if most_are_due || children > most || (wants_counts && is_swelling) {
            self.uncounted = Some(0);
            Some(Pass::Flag)
        } else if wants_counts {
            self.uncounted = None;
            Some(Pass::Count)
        } else {
            None
        }
    }
}
