//! Every value of a table: a grid of scores, and a list of the few depths that no score can hold.

use crate::{Depth, Grid, Men, Metric, Patches, Score, Value, cores};
use std::ops::{Deref, DerefMut, RangeInclusive};

/// A slot of a grid, and the depth of its win or loss.
pub type DeepSlot = (u32, Depth);

/// A grid, with the depth of each slot that holds [`Score::DEEP_WIN`] or [`Score::DEEP_LOSS`].
pub struct Values {
    grid: Grid,
    /// In the order of the slots.
    deep: Vec<DeepSlot>,
}

impl From<Grid> for Values {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            deep: Vec::new(),
        }
    }
}

impl From<Values> for Grid {
    fn from(values: Values) -> Self {
        values.grid
    }
}

impl Deref for Values {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl DerefMut for Values {
    fn deref_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }
}

impl Values {
    /// The slots that are too deep for a score, in order.
    pub fn deep(&self) -> &[DeepSlot] {
        &self.deep
    }

    /// The value in `slot`. If its score is deep and its depth is not listed yet, this is the least
    /// depth that such a score can have.
    pub fn value_in(&self, slot: usize, metric: Metric) -> Value {
        let score = Score(self.grid.bytes()[slot]);
        if score.is_deep()
            && let Ok(nth) = self
                .deep
                .binary_search_by_key(&(slot as u32), |&(slot, _)| slot)
        {
            let (_, depth) = self.deep[nth];
            return depth.to_end();
        }
        score.value(metric)
    }

    /// The value of `men`, who must be as many as the grid was made for.
    pub fn value(&self, men: Men, metric: Metric) -> Value {
        self.value_in(self.grid.index().slot(men), metric)
    }

    /// The first position that has this `value`, in a slot that is `wanted`.
    pub fn find_value(
        &self,
        value: Value,
        metric: Metric,
        wanted: impl Fn(usize) -> bool + Sync,
    ) -> Option<Men> {
        if let Some(Score(score)) = Score::of(value, metric) {
            return self.grid.find(score..=score, wanted);
        }
        self.deep
            .iter()
            .filter(|&&(slot, depth)| value.depth() == Some(depth) && wanted(slot as usize))
            .find_map(|&(slot, _)| self.grid.index().men_in(slot as usize))
    }

    /// Gives these slots their depths to the end. A position must come with all its slots.
    pub fn settle(&mut self, slots: impl IntoIterator<Item = DeepSlot>) {
        let bytes = self.grid.parts().1;
        let mut deep = Vec::new();
        for (slot, depth) in slots {
            let score = Score::saturating(depth.to_end(), Metric::ToEnd);
            bytes[slot as usize] = score.0;
            if score.is_deep() {
                deep.push((slot, depth));
            }
        }
        // The old depths go after the new ones, so where a slot has both, `dedup` keeps the new
        // one.
        let is_still_deep = |&&(slot, _): &&DeepSlot| Score(bytes[slot as usize]).is_deep();
        deep.extend(self.deep.iter().filter(is_still_deep));
        deep.sort_by_key(|&(slot, _)| slot);
        deep.dedup_by_key(|&mut (slot, _)| slot);
        self.deep = deep;
    }

    /// The slots that hold one of these `scores`, but for draws, with their men. They come in
    /// order.
    pub fn slots_with(&self, scores: RangeInclusive<u8>) -> Vec<(u32, Men)> {
        let index = self.grid.index();
        let (least, most) = scores.into_inner();
        let is_wanted =
            move |byte: u8| (byte.wrapping_sub(least) <= most - least) & (byte != Score::DRAW.0);
        let in_sheets = cores::map(index.layout().sheets(), |(sheet, place)| {
            let mut found = Vec::new();
            for (nth, patch) in self.grid.bytes()[place.clone()]
                .as_chunks::<64>()
                .0
                .iter()
                .enumerate()
            {
                // Most patches have none, which a test without branches finds at the speed of the
                // memory.
                if !patch.iter().fold(false, |any, &byte| any | is_wanted(byte)) {
                    continue;
                }
                for offset in (64 * nth..)
                    .zip(patch)
                    .filter(|&(_, &byte)| is_wanted(byte))
                    .map(|(offset, _)| offset)
                {
                    let (row, column) = Patches::of(sheet).lanes_at(offset);
                    found.push((
                        (place.start + offset) as u32,
                        sheet.men(index.board(), row, column),
                    ));
                }
            }
            found
        });
        in_sheets.concat()
    }
}
