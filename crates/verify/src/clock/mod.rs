//! Proves clock tables, once their tables by depth to end have been.
//!
//! The clock only adds draws, so a draw stays one. Each other position needs its depth to capture,
//! of which a clock table has only the far losses. So the rest are *open* at first, count as draws,
//! and are worked out in order:
//!
//! ```text
//!   wins by an exit -> all of 1 ply -> all up to 2 -> ... -> losses up to `near` -> all wins
//! ```
//!
//! Whatever is still open after a round is deeper than that round, so no depth that has been
//! accepted can change. None may stay open at the end. Then the far losses and the spoiled
//! positions are compared with their moves too. So every position is worth what its best move is,
//! and that holds only for the true values.

mod member;
mod proof;

use crate::bans::{self, AllBans};
use crate::inventory::Inventory;
use crate::plan::Check;
use crate::proved::Proved;
use crate::{Fingerprint, VerifyError, census, published};
use member::{IMPOSSIBLE, Member, OPEN_LOSS, OPEN_WIN, wrong_clock};
use merels_rules::Position;
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Men, Metric, Score, Value, cores};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The entries of each searched table that are handed on, to be compared with a search.
const SEARCHED_PER_TABLE: usize = 100;

/// The slots of a grid by depth to end that the clock spoils. Each has two scores, its own and a
/// draw: one is in the grid, and the other is kept here.
struct Spoiled(Vec<(u32, Score)>);

impl Spoiled {
    /// Makes draws of them in `grid`, or gives them their scores back.
    fn exchange(&mut self, grid: &mut Grid) {
        let slots = grid.parts().1;
        for (slot, Score(score)) in &mut self.0 {
            std::mem::swap(&mut slots[*slot as usize], score);
        }
    }
}

/// Some positions that have one of these `scores` but no draw, from all over `grid`.
fn some_with(grid: &Grid, scores: RangeInclusive<u8>) -> impl Iterator<Item = Men> {
    let part_len = grid.bytes().len().div_ceil(SEARCHED_PER_TABLE / 2);
    let is_wanted = |&score: &u8| scores.contains(&score) && score != Score::DRAW.0;
    let first_in =
        |(nth, part): (usize, &[u8])| Some(nth * part_len + part.iter().position(is_wanted)?);
    let slots = cores::map(grid.bytes().chunks(part_len).enumerate(), first_in);
    slots
        .into_iter()
        .flatten()
        .map(|slot| grid.index().men_of(slot))
}

/// The clock tables that have passed so far.
pub struct ClockWalk<'a> {
    clocks: &'a Inventory,
    spoiled: BTreeMap<Material, Spoiled>,
    /// By depth to capture.
    bans: AllBans,
    pub fingerprints_matched: usize,
    /// Entries of searched tables that are so deep that the clock may spoil them.
    pub to_search: Vec<Position>,
}

impl<'a> ClockWalk<'a> {
    pub fn new(clocks: &'a Inventory) -> Self {
        Self {
            clocks,
            spoiled: BTreeMap::new(),
            bans: AllBans::new(),
            fingerprints_matched: 0,
            to_search: Vec::new(),
        }
    }

    /// Makes `check` on the clock tables of `unit`. Says whether it could: they and those beneath
    /// must be at hand.
    ///
    /// `proved` has the unit and the tables `beneath` it. Their grids are left as they were.
    pub fn step(
        &mut self,
        unit: &[Material],
        beneath: &[Material],
        check: Check,
        proved: &mut Proved,
    ) -> Result<bool, VerifyError> {
        let Proved {
            grids,
            bans,
            special,
        } = proved;
        let is_searched = check == Check::Search;
        let is_supported =
            is_searched || beneath.iter().all(|input| self.spoiled.contains_key(input));
        if check == Check::Unsupported
            || !is_supported
            || !unit.iter().all(|&material| self.clocks.has(material))
        {
            return Ok(false);
        }
        let mut members = unit
            .iter()
            .map(|&material| Member::open(self.clocks, material, &grids[&material]))
            .collect::<Result<Vec<_>, _>>()?;
        if is_searched {
            self.take_on_trust(&mut members[0], &grids[&unit[0]])?;
        } else {
            self.exchange(beneath, grids);
            let below = proof::Below {
                grids,
                bans: &self.bans,
            };
            proof::prove(self.clocks, &mut members, below, special)?;
            let at_hand = |table| match members.iter().find(|member| member.material == table) {
                Some(member) => Some(&*member.grid),
                None => grids.get(&table).map(|values| &**values),
            };
            let Inventory { set, pool, .. } = self.clocks;
            bans::add_unit(*set, unit, &at_hand, &mut self.bans, Some(bans), pool)?;
            self.exchange(beneath, grids);
        }
        for member in members {
            self.close(member, is_searched, grids)?;
        }
        Ok(true)
    }

    /// Forgets what it has kept of the tables that `grids` no longer has.
    pub fn keep_only(&mut self, grids: &BTreeMap<Material, Values>) {
        self.spoiled.retain(|table, _| grids.contains_key(table));
        self.bans.retain(|table, _| grids.contains_key(table));
    }

    /// Makes draws of the spoiled positions of these `tables`. A second call undoes that.
    fn exchange(&mut self, tables: &[Material], grids: &mut BTreeMap<Material, Values>) {
        for table in tables {
            if let Some(spoiled) = self.spoiled.get_mut(table)
                && let Some(grid) = grids.get_mut(table)
            {
                spoiled.exchange(grid);
            }
        }
    }

    /// For a table whose children are not stored: believes each possible entry, and picks some for
    /// a search.
    fn take_on_trust(&mut self, member: &mut Member, to_end: &Values) -> Result<(), VerifyError> {
        let set = self.clocks.set;
        let position = |men| {
            member
                .material
                .position(set.rules, men)
                .expect("a table has only valid positions")
        };
        if let Some(&(slot, men)) = member.grid.slots_with(IMPOSSIBLE.0..=IMPOSSIBLE.0).first() {
            let outcome = to_end.value_in(slot as usize, Metric::ToEnd).outcome();
            let expected = Value::without_depth(outcome);
            return Err(wrong_clock(
                self.clocks,
                position(men),
                IMPOSSIBLE,
                expected,
            ));
        }
        // The scores of the slowest wins and losses lie on either side of the draw.
        let steps = set.shortest_clock_plies() as u8 / 2;
        self.to_search
            .extend(some_with(to_end, steps + 1..=u8::MAX - steps - 1).map(position));
        let spoiled = Score::SPOILED.0..=Score::SPOILED.0;
        self.to_search
            .extend(some_with(&member.grid, spoiled).map(position));
        // No depth has been derived, so each open entry gets a depth of one ply.
        let (_, slots) = member.grid.parts();
        cores::for_each(slots.chunks_mut(1 << 20), |slots| {
            for slot in slots {
                *slot = match Score(*slot) {
                    OPEN_WIN => Score::WIN_IN_ONE.0,
                    OPEN_LOSS => Score::LOST.0 - 1,
                    Score(settled) => settled,
                }
            }
        });
        Ok(())
    }

    /// Checks a finished table's fingerprint and its two censuses, and keeps what the tables above
    /// it need.
    fn close(
        &mut self,
        member: Member,
        is_searched: bool,
        grids: &mut BTreeMap<Material, Values>,
    ) -> Result<(), VerifyError> {
        let Member {
            material,
            notes,
            mut grid,
        } = member;
        let id = self.clocks.set.table(material);
        let kept: [Score; 256] = std::array::from_fn(|byte| notes.stored(id, Score(byte as u8)));
        let fingerprint =
            Fingerprint::of_stored(&grid, Score::WIN_IN_ONE, |score| kept[usize::from(score.0)]);
        if published::compare(fingerprint, self.clocks, material)? {
            self.fingerprints_matched += 1;
        }

        let slots = grid.slots_with(Score::SPOILED.0..=Score::SPOILED.0);
        let (_, bytes) = grid.parts();
        for &(slot, _) in &slots {
            bytes[slot as usize] = Score::DRAW.0;
        }
        // A searched table got a depth of one ply for every open entry. That is right only where
        // the mover places: after a slide it may be two.
        if !is_searched || material.is_placement() {
            census::check(self.clocks, material, &grid)?;
        }
        drop(grid);

        let draws = slots.into_iter().map(|(slot, _)| (slot, Score::DRAW));
        self.spoiled.insert(material, Spoiled(draws.collect()));
        self.exchange(&[material], grids);
        census::compare(
            self.clocks,
            id.in_metric(Metric::ToEnd),
            &notes.census,
            &grids[&material],
        )?;
        self.exchange(&[material], grids);
        Ok(())
    }
}
