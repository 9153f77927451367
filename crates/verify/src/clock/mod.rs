//! Proves clock tables, once their tables by depth to end have been.
//!
//! The clock only adds draws, so a draw stays one. Each other position needs its depth to capture, of which a clock
//! table has only the far losses. So the rest are *open* at first, count as draws, and are worked out in order:
//!
//! ```text
//!     wins of 1 ply  ->  losses of up to 2  ->  wins of up to 3  ->  ...  ->  losses of up to `near`  ->  all wins
//! ```
//!
//! Whatever is still open after a round is deeper than that round, so no depth that has been accepted can change.
//! None may stay open at the end. Then the far losses and the spoiled positions are compared with their moves too, and
//! every position is worth what its best move is: only the true values are.

use crate::children::{Children, Stray};
use crate::entries::Entries;
use crate::plan::Check;
use crate::{Fingerprint, Inventory, VerifyError, census};
use merels_rules::Position;
use merels_tables::graph::MoveKind;
use merels_tables::values::Values;
use merels_tables::{ClockNotes, Grid, Material, Metric, Score, Value};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// By depth to capture, these scores are all too deep for any clock, so a slide to one is worth a draw.
const OPEN_WIN: Score = Score::DEEP_WIN;
const OPEN_LOSS: Score = Score::DEEP_LOSS;
/// An entry that does not fit the depth to end, whatever the moves say.
const IMPOSSIBLE: Score = Score(Score::DEEP_WIN.0 + 1);

/// The entries of each searched table that are handed on, to be compared with a search.
const SEARCHED_PER_TABLE: usize = 100;

/// The slots of a grid by depth to end that the clock spoils, each with the score that it does not hold just now.
#[derive(Default)]
struct Spoiled(Vec<(u32, Score)>);

impl Spoiled {
    /// Makes draws of them in `grid`, or gives them their scores back.
    fn exchange(&mut self, grid: &mut Grid) {
        let slots = grid.parts().1;
        self.0
            .iter_mut()
            .for_each(|(slot, Score(score))| std::mem::swap(&mut slots[*slot as usize], score));
    }
}

/// One table of a unit, by depth to capture.
struct Member {
    material: Material,
    notes: ClockNotes,
    grid: Values,
}

/// What a pass does with the entries of a table.
#[derive(Clone, Copy)]
enum Pass {
    /// Gives each entry with the score `open` its depth, if its moves bear out its outcome within so many `plies`.
    Derive { open: Score, plies: usize },
    /// Compares all entries that have not been derived with their moves.
    Confirm,
}

/// The clock tables that have passed so far.
pub struct ClockWalk<'a> {
    clocks: &'a Inventory,
    spoiled: BTreeMap<Material, Spoiled>,
    pub fingerprints_matched: usize,
    /// Entries of searched tables that are so deep that the clock may spoil them.
    pub to_search: Vec<Position>,
}

impl<'a> ClockWalk<'a> {
    pub fn new(clocks: &'a Inventory) -> Self {
        Self {
            clocks,
            spoiled: BTreeMap::new(),
            fingerprints_matched: 0,
            to_search: Vec::new(),
        }
    }

    /// Makes `check` on the clock tables of `unit`. Says whether it could: they and those beneath must be at hand.
    ///
    /// `grids` has the unit and the tables `beneath` it by depth to end, with their wins. It is left as it was.
    pub fn step(
        &mut self,
        unit: &[Material],
        beneath: &[Material],
        check: Check,
        grids: &mut BTreeMap<Material, Values>,
    ) -> Result<bool, VerifyError> {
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
            .map(|&material| self.open(material, &grids[&material]))
            .collect::<Result<Vec<_>, _>>()?;
        if is_searched {
            self.take_on_trust(&mut members[0], &grids[&unit[0]])?;
        } else {
            self.exchange(beneath, grids);
            self.prove(&mut members, grids)?;
            self.exchange(beneath, grids);
        }
        members
            .into_iter()
            .try_for_each(|member| self.close(member, is_searched, grids))?;
        Ok(true)
    }

    /// Forgets what it has kept of the tables that `grids` no longer has.
    pub fn keep_only(&mut self, grids: &BTreeMap<Material, Values>) {
        self.spoiled.retain(|table, _| grids.contains_key(table));
    }

    fn exchange(&mut self, tables: &[Material], grids: &mut BTreeMap<Material, Values>) {
        for table in tables {
            if let Some((spoiled, grid)) = self.spoiled.get_mut(table).zip(grids.get_mut(table)) {
                spoiled.exchange(grid);
            }
        }
    }

    /// Lays the clock table of `material` over its scores `to_end`.
    fn open(&self, material: Material, to_end: &Grid) -> Result<Member, VerifyError> {
        let id = self.clocks.set.table(material);
        let notes = self
            .clocks
            .open(material)?
            .clock_notes()
            .expect("it was opened as a clock table")
            .clone();
        let limit = id.set.rules.clock_limit();
        let entry = |to_end: Score, stored: Score| {
            let is_slow = to_end
                .value(Metric::ToEnd)
                .depth()
                .is_some_and(|depth| !limit.allows(depth.plies()));
            let is_far_loss =
                notes.stored(id, stored) == stored && limit.allows(usize::from(!stored.0));
            match (to_end, stored) {
                (Score::DRAW | Score::LOST, Score::DRAW) => to_end,
                (_, Score::DRAW) => {
                    if to_end.is_loss() {
                        OPEN_LOSS
                    } else {
                        OPEN_WIN
                    }
                }
                (_, Score::SPOILED) if is_slow => Score::SPOILED,
                _ if is_far_loss && to_end.is_loss() => stored,
                _ => IMPOSSIBLE,
            }
        };
        let entries: Vec<[u8; 256]> = (0..=u8::MAX)
            .map(|to_end| std::array::from_fn(|stored| entry(Score(to_end), Score(stored as u8)).0))
            .collect();

        let mut grid = Values::from(self.clocks.blank_grid(material)?);
        grid.parts().1.copy_from_slice(to_end.bytes());
        self.clocks
            .decode_over(material, &mut grid, |to_end, stored| {
                entries[usize::from(to_end)][usize::from(stored)]
            })?;
        Ok(Member {
            material,
            notes,
            grid,
        })
    }

    /// Derives every depth of a unit, and confirms the rest. `below` has the results at clock 0 of the tables beneath it.
    fn prove(
        &self,
        members: &mut [Member],
        below: &BTreeMap<Material, Values>,
    ) -> Result<(), VerifyError> {
        const ANY: usize = usize::MAX;
        let has_cycles = self.clocks.set.graph().has_cycles(members[0].material);
        let near = |member: &Member| {
            if has_cycles {
                usize::from(member.notes.near)
            } else {
                ANY
            }
        };
        let rounds = if has_cycles {
            members.iter().map(near).max().unwrap_or(0).div_ceil(2)
        } else {
            1
        };
        // A pass cannot look up the grid that it writes to, so a table that is its own twin is copied.
        let is_own_twin = has_cycles && members.len() == 1;
        let mut copy = is_own_twin
            .then(|| self.clocks.blank_grid(members[0].material))
            .transpose()?;

        let mut take = |pass: &dyn Fn(&Member) -> Pass| {
            for _ in 0..members.len() {
                members.rotate_left(1);
                let [own, others @ ..] = &mut *members else {
                    break;
                };
                if let Some(copy) = &mut copy {
                    copy.parts().1.copy_from_slice(own.grid.bytes());
                }
                let twin = others.first().map(|twin| &*twin.grid).or(copy.as_ref());
                self.sweep(pass(own), own, twin, below)?;
            }
            Ok::<(), VerifyError>(())
        };
        for round in 1..=rounds {
            let most = if has_cycles { 2 * round } else { ANY };
            take(&|_| Pass::Derive {
                open: OPEN_WIN,
                plies: most - 1,
            })?;
            take(&|member| Pass::Derive {
                open: OPEN_LOSS,
                plies: most.min(near(member)),
            })?;
        }
        take(&|_| Pass::Derive {
            open: OPEN_WIN,
            plies: ANY,
        })?;
        take(&|_| Pass::Confirm)
    }

    fn sweep(
        &self,
        pass: Pass,
        Member {
            material,
            notes,
            grid,
        }: &mut Member,
        twin: Option<&Grid>,
        below: &BTreeMap<Material, Values>,
    ) -> Result<(), VerifyError> {
        let set = self.clocks.set;
        let material = *material;
        let children = Children::new(set, material, |table| match twin {
            Some(twin) if table == MoveKind::Slide.after(material) => Some(twin),
            _ => below.get(&table).map(|values| &**values),
        });
        let is_due: [bool; 256] = std::array::from_fn(|byte| match (pass, Score(byte as u8)) {
            (Pass::Derive { open, .. }, held) => held == open,
            (Pass::Confirm, Score::DRAW) => false,
            (Pass::Confirm, held) => {
                !held.is_valid() || notes.stored(set.table(material), held) == held
            }
        });
        let (index, bytes) = grid.parts();
        let sweep_sheet = |(sheet, slots): (_, &mut [u8])| {
            let entries = Entries::of(index, sheet);
            let start = index.layout().place(sheet).start;
            for (offset, men) in entries.rows.iter().flat_map(|row| entries.in_row(row)) {
                let held = Score(slots[offset]);
                if !is_due[usize::from(held.0)] {
                    continue;
                }
                let position = material
                    .position(set.rules, men)
                    .expect("a table has only valid positions");
                let best = match children.best(&position) {
                    Ok(best) => best,
                    Err(Stray) => return Some(VerifyError::Stray { position }),
                };
                let value = best.value(Metric::ToCapture);
                match pass {
                    Pass::Derive { plies, .. } => {
                        if best.is_loss() == held.is_loss()
                            && value.depth().is_some_and(|depth| depth.plies() <= plies)
                        {
                            // A symmetric position may be stored twice. If the other entry differs, it must stay to be caught.
                            index.for_each_copy(men, |slot| {
                                let copy = &mut slots[slot - start];
                                *copy = if *copy == held.0 { best.0 } else { *copy };
                            });
                        }
                    }
                    Pass::Confirm
                        if best == held || (best, held) == (Score::DRAW, Score::SPOILED) => {}
                    Pass::Confirm => return Some(self.wrong(position, held, value)),
                }
            }
            None
        };
        index
            .layout()
            .split(bytes)
            .into_par_iter()
            .with_max_len(1)
            .find_map_first(sweep_sheet)
            .map_or(Ok(()), Err)
    }

    #[cold]
    fn wrong(&self, position: Position, held: Score, expected: Value) -> VerifyError {
        let claim = match held {
            OPEN_WIN => "a win that stands".to_owned(),
            OPEN_LOSS => "a loss that is near a capture".to_owned(),
            Score::SPOILED => "a draw by the clock".to_owned(),
            IMPOSSIBLE => "an entry that does not fit its depth to the end".to_owned(),
            far => format!("a {}", far.value(Metric::ToCapture)),
        };
        VerifyError::WrongClock {
            file: self.clocks.file(Material::of(&position)),
            position,
            claim,
            expected,
        }
    }

    /// For a table whose children are not stored: believes each possible entry, and picks some for a search.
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
            return Err(self.wrong(position(men), IMPOSSIBLE, Value::without_depth(outcome)));
        }
        // The scores of the slowest wins and losses lie on either side of the draw.
        let steps = set.clock_plies() as u8 / 2;
        for slots in [
            to_end.slots_with(steps + 1..=u8::MAX - steps - 1),
            member.grid.slots_with(Score::SPOILED.0..=Score::SPOILED.0),
        ] {
            let step = (2 * slots.len()).div_ceil(SEARCHED_PER_TABLE).max(1);
            self.to_search
                .extend(slots.iter().step_by(step).map(|&(_, men)| position(men)));
        }
        member
            .grid
            .parts()
            .1
            .par_iter_mut()
            .with_min_len(1 << 20)
            .for_each(|slot| {
                *slot = match Score(*slot) {
                    OPEN_WIN => Score::WIN_IN_ONE.0,
                    OPEN_LOSS => Score::LOST.0 - 1,
                    Score(settled) => settled,
                }
            });
        Ok(())
    }

    /// Checks a finished table's fingerprint and its two censuses, and keeps what the tables above it need.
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
        self.fingerprints_matched += usize::from(fingerprint.compare(self.clocks, material)?);

        let slots = grid.slots_with(Score::SPOILED.0..=Score::SPOILED.0);
        slots
            .iter()
            .for_each(|&(slot, _)| grid.parts().1[slot as usize] = Score::DRAW.0);
        // Where the mover slides, only his moves tell a depth of one ply from one of two.
        if !is_searched || material.is_placement() {
            census::check(self.clocks, material, &grid)?;
        }
        drop(grid);

        self.spoiled.insert(
            material,
            Spoiled(
                slots
                    .into_iter()
                    .map(|(slot, _)| (slot, Score::DRAW))
                    .collect(),
            ),
        );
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
