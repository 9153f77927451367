//! Checks every entry whose children are stored, and takes each table's census and fingerprint on
//! the way.
//!
//! A table with cycles stores only losses, so its wins are first derived from the losses of its
//! children. Each table is decoded once and its wins are derived once: it stays in memory until
//! nothing looks it up any more.

use crate::bans;
use crate::children::{Children, Moves};
use crate::clock::ClockWalk;
use crate::inventory::Inventory;
use crate::plan::{self, Check, Plan};
use crate::progress::{Meter, Observer, Stage};
use crate::proved::Proved;
use crate::special::SpecialExits;
use crate::sweep::{Sweep, WRONG};
use crate::{Fingerprint, Report, VerifyError, census, deep, published};
use merels_rules::Position;
use merels_tables::graph::MoveKind;
use merels_tables::values::Values;
use merels_tables::{Grid, GridIndex, Material, Score};
use std::collections::BTreeMap;

/// What a sweep over a table does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Writes in the wins. The children need only have their losses.
    Derive,
    /// Checks the losses and draws of a table that has been derived.
    Confirm,
    /// Does both at once, for children that have their wins.
    DeriveAndConfirm,
    /// Checks a table that stores every value.
    Compare,
}

struct Walk<'a> {
    inventory: &'a Inventory,
    meter: Meter<'a>,
    proved: Proved,
}

impl Walk<'_> {
    /// The children of `material`. Those of its slides are in the `twin`, if it has cycles.
    fn children<'s>(&'s self, material: Material, twin: Option<&'s Grid>) -> Children<'s> {
        let children = Children::new(self.inventory.set, material, |table| match twin {
            Some(twin) if table == MoveKind::Slide.after(material) => Some(twin),
            _ => self.proved.grids.get(&table).map(|values| &**values),
        });
        children.with_bans(&self.proved.bans)
    }

    /// Values the exits of the special positions in the unit of `first`.
    fn add_special(&mut self, first: Material) -> Result<(), VerifyError> {
        let Inventory { set, pool, .. } = self.inventory;
        for material in set.graph().unit(first) {
            let special =
                SpecialExits::new(set.table(material), &self.children(material, None), pool)?;
            self.proved
                .special
                .extend(special.map(|special| (material, special)));
        }
        Ok(())
    }

    /// Values the bans of a `unit` that has been checked.
    fn add_bans(&mut self, unit: &[Material]) -> Result<(), VerifyError> {
        let Inventory { set, pool, .. } = self.inventory;
        let Proved { grids, bans, .. } = &mut self.proved;
        let at_hand = |table| grids.get(&table).map(|values| &**values);
        bans::add_unit(*set, unit, &at_hand, bans, None, pool)
    }
    fn sweep(
        &self,
        pass: Pass,
        material: Material,
        grid: &mut Grid,
        twin: Option<&Grid>,
    ) -> Result<(), VerifyError> {
        let set = self.inventory.set;
        let children = self.children(material, twin);
        let fault = |position, held: Score, best: Score| {
            self.inventory
                .wrong_entry(position, held.value(set.metric), best.value(set.metric))
        };
        // A table that is confirmed has been counted already, when it was derived.
        let count = |slots| {
            self.meter.advance(if pass == Pass::Confirm {
                0
            } else {
                slots as u64
            })
        };
        let sweep = Sweep {
            id: set.table(material),
            children: &children,
            moves: Moves::All,
            special: self.proved.special.get(&material),
            pool: &self.inventory.pool,
            fault: &fault,
            finished: &count,
        };

        let is_stored = |held| held >= Score::DRAW;
        let is_new_win = |held, best| (held == Score::DRAW) & (best < Score::DRAW);
        let confirm = |held, best| if held == best { held } else { WRONG };
        match pass {
            // A loss that the table leaves out is reported by `Confirm`, since only then do the
            // children have the wins that give its depth.
            Pass::Derive => sweep.over(grid, |held| held == Score::DRAW, Score::min),
            Pass::Confirm => sweep.over(grid, is_stored, confirm),
            Pass::DeriveAndConfirm => sweep.over(grid, is_stored, |held, best| {
                if is_new_win(held, best) {
                    best
                } else {
                    confirm(held, best)
                }
            }),
            Pass::Compare => sweep.over(grid, |_| true, confirm),
        }
    }

    /// Checks the table of `material` and its twin.
    fn pair(&self, material: Material) -> Result<Vec<(Material, Values)>, VerifyError> {
        // The side with fewer men has the larger file. It is read first, while there is the most
        // room.
        let twin = MoveKind::Slide.after(material);
        let mut other = self.inventory.decode(twin)?;
        if twin == material {
            // A sweep cannot look up the grid that it writes to.
            let mut copy = self.inventory.blank_grid(material)?;
            for pass in [Pass::Derive, Pass::Confirm] {
                copy.parts().1.copy_from_slice(other.bytes());
                self.sweep(pass, material, &mut other, Some(&copy))?;
            }
            return Ok(vec![(material, other)]);
        }
        let mut grid = self.inventory.decode(material)?;
        self.sweep(Pass::Derive, material, &mut grid, Some(&other))?;
        self.sweep(Pass::DeriveAndConfirm, twin, &mut other, Some(&grid))?;
        self.sweep(Pass::Confirm, material, &mut grid, Some(&other))?;
        Ok(vec![(material, grid), (twin, other)])
    }

    /// Makes `check`, and gives the tables that it took in.
    fn step(
        &self,
        material: Material,
        check: Check,
    ) -> Result<Vec<(Material, Values)>, VerifyError> {
        if check == Check::Movement {
            return self.pair(material);
        }
        let mut grid = self.inventory.decode(material)?;
        if check == Check::Placement {
            self.sweep(Pass::Compare, material, &mut grid, None)?;
        } else {
            self.meter.advance(grid.bytes().len() as u64);
        }
        Ok(vec![(material, grid)])
    }
}

/// Makes each step of the `plan`. Gives the entries of the `clocks` that are left for a search.
pub fn check_every_entry(
    inventory: &Inventory,
    clocks: Option<&Inventory>,
    plan: &Plan,
    observer: &Observer,
    report: &mut Report,
) -> Result<Vec<Position>, VerifyError> {
    let mut clock_walk = clocks.map(ClockWalk::new);
    let size = |material| plan::positions(material, inventory.set.rules.board());
    let slots = |material: Material| {
        GridIndex::new(inventory.set.rules.board(), material.men())
            .layout()
            .size() as u64
    };
    let meter = Meter::start(
        observer,
        Stage::Entries,
        inventory.materials().into_iter().map(slots).sum(),
    );
    let mut walk = Walk {
        inventory,
        meter,
        proved: Proved::default(),
    };
    let mut fingerprints = BTreeMap::new();
    let graph = inventory.set.graph();
    let last_readers = plan.last_readers();
    for (step, &(material, check)) in plan.steps.iter().enumerate() {
        if check.reads_children() {
            walk.add_special(material)?;
        }
        let mut unit = walk.step(material, check)?;
        if check.reads_children() {
            deep::check(inventory, &mut unit, |table| walk.proved.grids.get(&table))?;
        }
        let members: Vec<Material> = unit.iter().map(|&(member, _)| member).collect();
        for (material, grid) in unit {
            if !graph.has_cycles(material) || check == Check::Movement {
                census::check(inventory, material, &grid)?;
                report.recounted += 1;
            }
            match check {
                Check::Movement => report.movement.add(size(material)),
                Check::Placement => report.placement.add(size(material)),
                Check::Search | Check::Unsupported => {}
            }
            let fingerprint = Fingerprint::of(inventory.set.table(material), &grid);
            if published::compare(fingerprint, inventory, material)? {
                report.fingerprints_matched += 1;
            }
            fingerprints.insert(material, fingerprint);
            walk.proved.grids.insert(material, grid);
        }
        if check.reads_children() {
            walk.add_bans(&members)?;
        }
        if let Some(clock_walk) = &mut clock_walk
            && clock_walk.step(&members, &plan.beneath(material), check, &mut walk.proved)?
        {
            for &member in &members {
                report.clock.add(check, size(member));
            }
        }
        walk.proved
            .keep_only(|table| last_readers.get(table).is_some_and(|&last| last > step));
        if let Some(clock_walk) = &mut clock_walk {
            clock_walk.keep_only(&walk.proved.grids);
        }
    }
    drop(walk);
    inventory.pool.give_up_spares();
    report.fingerprint = Some(Fingerprint::of_all(fingerprints.into_values()));
    let Some(clock_walk) = clock_walk else {
        return Ok(Vec::new());
    };
    report.clock.fingerprints_matched = clock_walk.fingerprints_matched;
    Ok(clock_walk.to_search)
}
