//! The depths of more than 250 plies, which a sweep cannot tell apart.
//!
//! A sweep gives such a position the right outcome, and a score that says "deep". The move that
//! sets its depth leads to a position that is deep too, so the lists of those are enough to work it
//! out, one position at a time.

use crate::error::SolveError;
use merels_rules::Position;
use merels_tables::values::{DeepSlot, Values};
use merels_tables::{Depth, GridIndex, Material, Men, Score, TableSet, cores};
use std::collections::BTreeMap;

/// The score that a sweep gives a position whose best move leads to a deep loss. It is one beyond
/// [`Score::DEEP_WIN`], which a sweep gives where that move leads to the slowest loss that is not
/// deep.
pub const DEEPER_WIN: Score = Score(Score::DEEP_WIN.0 + 1);

/// The deep positions of the tables that some moves lead to. The tables themselves need not be kept
/// for that.
#[derive(Default)]
pub struct DeepChildren(BTreeMap<Material, (GridIndex, Vec<DeepSlot>)>);

impl DeepChildren {
    /// Copies the deep positions of a table, if it has any.
    pub fn add(&mut self, material: Material, values: &Values) {
        if !values.deep().is_empty() {
            self.0
                .insert(material, (values.index().clone(), values.deep().to_vec()));
        }
    }

    fn depth(&self, child: &Position) -> Option<Depth> {
        let (index, deep) = self.0.get(&Material::of(child))?;
        let slot = index.slot(Men::of(child)) as u32;
        let nth = deep.binary_search_by_key(&slot, |&(slot, _)| slot).ok()?;
        Some(deep[nth].1)
    }

    /// Works out the depth of each deep slot of `table`, which has just been swept.
    pub fn settle(
        &self,
        set: TableSet,
        material: Material,
        table: &mut Values,
    ) -> Result<(), SolveError> {
        let depth = |(slot, men): (u32, Men)| {
            let score = Score(table.bytes()[slot as usize]);
            if score == Score::DEEP_WIN {
                return Some((slot, score.value(set.metric).depth()?));
            }
            let position = material.position(set.rules, men).ok()?;
            let moves = position.moves();
            let replies = moves
                .iter()
                .filter_map(|&legal| self.depth(&position.after(legal)));
            let best = replies
                .map(|reply| reply.to_end().before_move(set.metric, false))
                .max()?;
            let depth = best.depth()?;
            (depth <= Depth::MOST).then_some((slot, depth))
        };
        let slots = table.slots_with(Score::DEEP_WIN.0..=Score::DEEP_LOSS.0);
        let settled = cores::try_map(slots, |slot| {
            depth(slot).ok_or(SolveError::Overflow(material))
        })?;
        table.settle(settled);
        Ok(())
    }
}
