//! Proves the value of the start: that White can reach it, and that Black can keep White from doing
//! better.
//!
//! Each half is a strategy: one move at that side's turns and every move at the other's, down to
//! the movement tables. The opening tables choose the moves, but none of their entries is believed:
//! each one that is met is searched in turn.

use crate::VerifyError;
use crate::goal::Goal;
use crate::inventory::Inventory;
use crate::memo::{Memo, Question};
use crate::plan::Plan;
use crate::progress::{Meter, Observer, Stage};
use crate::search::{self, Prover};
use merels_rules::{Move, Position};
use merels_tables::{Material, cores};

const SEARCH_BYTES: usize = 1500 << 20;
const VISITED_BYTES: usize = 256 << 20;
/// The work of each half, in units of progress. A position divides its share among its moves.
const WHOLE: u64 = 1 << 40;
/// A smaller share is not divided further.
const LEAST_SHARE: u64 = WHOLE >> 14;

struct Proof<'a> {
    inventory: &'a Inventory,
    search: Prover<'a>,
    /// The answers that are proved, or that a thread is proving. If it fails, so does the whole
    /// proof.
    visited: Memo,
    last_stored_ply: usize,
    meter: Meter<'a>,
}

impl Proof<'_> {
    /// Proves that the side to move `reaches` the goal, or that it does not.
    fn prove(
        &self,
        position: &Position,
        goal: Goal,
        reaches: bool,
        share: u64,
    ) -> Result<(), VerifyError> {
        let moves = self.moves_to_prove(position, goal, reaches)?;
        let reply = goal.of_reply();
        let each = share / moves.len().max(1) as u64;
        let part = if each >= LEAST_SHARE { each } else { 0 };
        cores::try_for_each(moves.iter(), |&legal| {
            self.prove(&position.after(legal), reply, !reaches, part)
        })?;
        if share > 0 {
            self.meter.advance(share - part * moves.len() as u64);
        }
        Ok(())
    }

    /// Searches `position`, and gives the moves after which that search has believed an opening
    /// table.
    fn moves_to_prove(
        &self,
        position: &Position,
        goal: Goal,
        reaches: bool,
    ) -> Result<Vec<Move>, VerifyError> {
        let question = Question::new(position, goal);
        let is_settled = self.search.has_cycles(position) || position.ending().is_some();
        if is_settled
            || goal == Goal::ANYTHING
            || goal == Goal::NOTHING
            || self.visited.get(question) == Some(reaches)
        {
            return Ok(Vec::new());
        }
        self.visited.insert(question, reaches);
        let moves = position.moves();
        let is_proved = |&legal: &Move| {
            self.visited
                .get(Question::new(&position.after(legal), goal.of_reply()))
        };
        if reaches && moves.iter().any(|legal| is_proved(legal) == Some(false)) {
            return Ok(Vec::new());
        }
        let found = self.search.move_that_reaches(position, goal)?;
        if found.is_some() != reaches {
            // The search of its parent expected otherwise, so it must have believed this position's
            // entry.
            let stored = self.search.stored(position)?;
            let expected = self.search.value_by_moves(position, stored)?;
            return Err(self.inventory.wrong_entry(*position, stored, expected));
        }
        // From the last stored ply on, the search has believed only movement tables, which are
        // proved.
        let ply = self.inventory.set.graph().ply(Material::of(position));
        if ply >= self.last_stored_ply {
            return Ok(Vec::new());
        }
        Ok(match found {
            Some(legal) => vec![legal],
            None => moves.to_vec(),
        })
    }
}

/// Proves the entry of `start`, a position of an opening table, given that the movement tables are
/// right.
pub fn prove(
    inventory: &Inventory,
    plan: &Plan,
    start: &Position,
    observer: &Observer,
) -> Result<(), VerifyError> {
    let set = inventory.set;
    let proof = Proof {
        inventory,
        meter: Meter::start(observer, Stage::Start, 2 * WHOLE),
        search: Prover::new(inventory, plan, search::memory_for(set, SEARCH_BYTES)),
        visited: Memo::new(search::memory_for(set, VISITED_BYTES)),
        last_stored_ply: plan.last_stored_ply(),
    };
    let [reached, missed] = Goal::around(inventory.stored(start)?, set.metric);
    proof.prove(start, reached, true, WHOLE)?;
    proof.prove(start, missed, false, WHOLE)
}
