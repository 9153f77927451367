//! What a search pays for asking the tables. The effort is counted, so it does the same on every
//! machine.

use crate::limits::Budget;
use crate::search::Spent;
use merels_probe::{Prober, TableError};
use merels_rules::Position;

/// The nodes that one look-up in the tables counts as. On a site each is a request, and three times
/// as many of them win hardly more games.
const LOOK_UP: u64 = 150;
/// How much dearer a question is for each ply that the prober must search.
const GROWTH: u64 = 3;

/// Why a search must end.
pub enum Halt {
    Spent,
    Table(TableError),
}

impl From<Spent> for Halt {
    fn from(_: Spent) -> Self {
        Self::Spent
    }
}

impl From<TableError> for Halt {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

/// Pays for so many `look_ups` of `position`. The prober has to search from there to the next ply
/// that is stored.
pub fn pay_for(
    budget: &mut Budget,
    prober: &Prober,
    position: &Position,
    look_ups: u64,
) -> Result<(), Spent> {
    budget.nodes += look_ups * LOOK_UP * GROWTH.pow(prober.plies_to_table(position) as u32);
    if budget.is_spent() {
        Err(Spent)
    } else {
        Ok(())
    }
}
