//! The depths to capture of a table in which the mover may slide.

use super::exits::Exits;
use super::slot_set::SlotSet;
use crate::movement::{Batch, Listed};
use merels_tables::bits;
use merels_tables::{Depth, Grid, Men, Patches, Score, TableId, Value, cores};
use std::collections::BTreeMap;

/// What a clock table says of the wins, and of the losses in which the mover has a move.
#[derive(Default)]
pub struct Depths {
    /// By value: how many positions have it, and the first of them.
    pub tally: BTreeMap<Value, (u64, Men)>,
    /// The losses that the clock table lists, with their scores.
    pub far_losses: Vec<(Score, Vec<Listed>)>,
    /// The batches that they are listed by.
    pub batches: Vec<Batch>,
}

impl Depths {
    fn add(&mut self, value: Value, positions: u64, men: Men) {
        self.tally.entry(value).or_insert((0, men)).0 += positions;
    }

    /// The depths of both. Those of `later` come from later slots, or have other values.
    pub fn join(mut self, later: Self) -> Self {
        for (value, (positions, men)) in later.tally {
            self.add(value, positions, men);
        }
        self
    }

    /// Those of a table without cycles. The other side must answer a slide with a placement, so no
    /// depth is more than two. Few tables are like that, and they are taken position by position.
    pub fn before_placement(id: TableId, grid: &Grid, exits: &Exits, spoiled: &SlotSet) -> Self {
        let value = |slot: usize, men| {
            let score = Score(grid.bytes()[slot]);
            if score.is_loss() {
                let position = id
                    .material
                    .position(id.set.rules, men)
                    .expect("a table has only valid positions");
                let can_delay = position.moves().iter().any(|legal| !legal.restarts_clock());
                return Value::Loss(Depth::new(1 + u16::from(can_delay)));
            }
            let is_at_once =
                score == Score::WIN_IN_ONE || bits::is_set(exits.winning.bytes(), slot);
            Value::Win(Depth::new(2 - u16::from(is_at_once)))
        };
        let index = grid.index();
        let in_sheets = cores::map(index.layout().sheets(), |(sheet, place)| {
            let mut depths = Self::default();
            for (offset, slot) in place.enumerate() {
                let (row, column) = Patches::of(sheet).lanes_at(offset);
                let is_counted = ![Score::DRAW.0, Score::LOST.0].contains(&grid.bytes()[slot])
                    && !spoiled.contains(slot);
                if is_counted && let Some(men) = index.men_at(sheet, row, column) {
                    let weight = sheet.weight(sheet.rows.lanes()[row]);
                    depths.add(value(slot, men), weight.into(), men);
                }
            }
            depths
        });
        in_sheets.into_iter().fold(Self::default(), Self::join)
    }
}
