//! The wins or the losses of one table while their plies to a capture are counted, and the steps
//! that close some of them.

use crate::error::SolveError;
use crate::grids::Memory;
use crate::movement::{
    Batch, Listed, Room, first_lanes, for_each_child_by, for_each_quiet_child, free_men,
};
use crate::sweep::{Action, Flags, Source, Sweep, Target};
use merels_rules::Points;
use merels_tables::bits::{self, Bits};
use merels_tables::simd::{Cpu, Simd, for_each_bit};
use merels_tables::{GridIndex, Men, Ring, Sheet, cores, kernel};
use std::{cell::RefCell, ops::Range};

/// How many suspects have a child prefetched together.
const TOGETHER: usize = 64;

thread_local! {
    static ROOM: RefCell<(Room, Vec<u32>)> = RefCell::default();
}

/// The positions that one step has closed.
pub enum Closed {
    Flagged(Bits),
    Listed(Vec<Listed>),
}

pub struct Side<'a> {
    pub cpu: Cpu,
    pub index: &'a GridIndex,
    /// Whether its mover slides or flies.
    pub action: Action,
    pub batches: Vec<Batch>,
    /// The slots whose plies are not known yet.
    pub open: Bits,
}

impl Side<'_> {
    /// Closes each open position that has a quiet move to a flag in `children`, if `wanted` is set,
    /// and else each that has none.
    pub fn sweep(
        &mut self,
        memory: &dyn Memory,
        children: Source,
        wanted: bool,
    ) -> Result<Closed, SolveError> {
        let mut closed = memory.bits(self.index)?;
        let targets = Target::all(
            self.index.layout(),
            self.open.bytes_mut(),
            closed.bytes_mut(),
        );
        let sources = [children];
        let cpu = self.cpu;
        let sweep = Sweep::<Flags>::new(cpu, self.index.board(), self.action, &sources);
        sweep.over(targets, &|target, cells| {
            kernel!(cpu, |_simd| close_flagged(cells, wanted, target));
            0
        });
        Ok(Closed::Flagged(closed))
    }

    /// Closes each open position that has a quiet move into `children`. If `escapes` are given, it
    /// leaves those open that have a quiet move to an open position there.
    pub fn unmove(&mut self, children: &[Listed], escapes: Option<&Self>) -> Closed {
        let cpu = self.cpu;
        let action = self.action;
        let batches = Batch::split_flags(&self.batches, self.open.bytes_mut());
        let close = |(room, slots): &mut (Room, Vec<u32>), (batch, open): (&Batch, &mut [u8])| {
            kernel!(cpu, |simd| {
                let mut closed = reach(simd, batch, children, open, room, slots);
                if let Some(escapes) = escapes {
                    closed = escapes.trapped(simd, action, batch, &closed, open);
                }
                let open = open.as_chunks_mut().0;
                batch.for_each(&closed, |index, rings| {
                    let (patch, copies) = index.copies(rings);
                    open[patch] = (u64::from_le_bytes(open[patch]) & !copies).to_le_bytes();
                });
                closed
            })
        };
        Closed::Listed(cores::map(batches, |batch| {
            ROOM.with_borrow_mut(|room| close(room, batch))
        }))
    }

    /// Whether a quiet move of `men`, whose children these are, leads to an open position.
    pub fn is_escape_for(&self, action: Action, men: Men) -> bool {
        let mut found = false;
        for_each_quiet_child(action, men, self.index, |slot| {
            found |= bits::is_set(self.open.bytes(), slot)
        });
        found
    }

    /// Those of the `suspects` of a batch of parents that have no quiet move to an open position
    /// here. The others get their flags in `open` back.
    #[inline(always)]
    fn trapped<S: Simd>(
        &self,
        simd: S,
        action: Action,
        batch: &Batch,
        suspects: &Listed,
        open: &mut [u8],
    ) -> Listed {
        let board = self.index.board();
        let mut slots = Vec::with_capacity(suspects.len());
        let mut positions = Vec::with_capacity(suspects.len());
        batch.for_each(
            suspects,
            #[inline(always)]
            |index, rings| {
                slots.push(index.slot(rings));
                positions.push(index.men(board, rings));
            },
        );
        let mut trapped = Vec::new();
        for (slots, positions) in slots.chunks(TOGETHER).zip(positions.chunks(TOGETHER)) {
            let escaping = self.escaping(simd, action, positions);
            let all = u64::MAX >> (64 - slots.len());
            for_each_bit(escaping, |nth| bits::set(open, slots[nth] as usize));
            for_each_bit(all & !escaping, |nth| trapped.push(slots[nth]));
        }
        batch.list(&trapped)
    }

    /// A bit for each of these `parents` that has a quiet move to an open position here.
    ///
    /// One such move is enough, and finding a child's slot is the cost. So each round tries the
    /// moves of one more man, in the parents that are still in doubt.
    #[inline(always)]
    fn escaping<S: Simd>(&self, simd: S, action: Action, parents: &[Men]) -> u64 {
        let flags = self.open.bytes();
        let mut untried = [Points::default(); TOGETHER];
        let mut in_doubt = 0;
        for (nth, &men) in parents.iter().enumerate() {
            untried[nth] = free_men(action, self.index.board(), men);
            in_doubt |= u64::from(!untried[nth].is_empty()) << nth;
        }
        let mut escaping = 0;
        let mut children = Vec::with_capacity(4 * TOGETHER);
        while in_doubt != 0 {
            children.clear();
            for_each_bit(
                in_doubt,
                #[inline(always)]
                |nth| {
                    let Some(from) = untried[nth].next() else {
                        return;
                    };
                    in_doubt ^= u64::from(untried[nth].is_empty()) << nth;
                    for_each_child_by(
                        action,
                        parents[nth],
                        from,
                        self.index,
                        #[inline(always)]
                        |slot| {
                            simd.prefetch(flags.as_ptr().wrapping_add(slot / 8));
                            children.push((nth, slot));
                        },
                    );
                },
            );
            for &(nth, slot) in &children {
                escaping |= u64::from(bits::is_set(flags, slot)) << nth;
            }
            in_doubt &= !escaping;
        }
        escaping
    }

    /// Each batch with its first slot.
    fn starts(&self) -> Vec<(&Batch, usize)> {
        let mut end = 0;
        let with_start = |batch: &'_ Batch| {
            end += batch.slots();
            end - batch.slots()
        };
        self.batches
            .iter()
            .zip(self.batches.iter().map(with_start))
            .collect()
    }

    /// The positions that are `flagged`, batch by batch.
    pub fn list(&self, flagged: &Bits) -> Vec<Listed> {
        let list = |(batch, start): (&Batch, usize)| {
            let mut slots = Vec::new();
            bits::for_each_set(&flagged.bytes()[start / 8..][..batch.slots() / 8], |slot| {
                slots.push(slot as u32)
            });
            batch.list(&slots)
        };
        cores::map(self.starts(), list)
    }

    /// The flags of the `listed` positions.
    pub fn flag(&self, memory: &dyn Memory, listed: &[Listed]) -> Result<Bits, SolveError> {
        let mut flagged = memory.bits(self.index)?;
        let batches = Batch::split_flags(&self.batches, flagged.bytes_mut());
        cores::for_each(
            batches.into_iter().zip(listed),
            |((batch, flags), listed)| {
                flags.fill(0);
                let flags = flags.as_chunks_mut().0;
                batch.for_each(listed, |index, rings| {
                    let (patch, copies) = index.copies(rings);
                    flags[patch] = (u64::from_le_bytes(flags[patch]) | copies).to_le_bytes();
                });
            },
        );
        Ok(flagged)
    }

    /// Closes these `positions` too, and adds them to `closed`.
    pub fn close_also(&mut self, positions: &[Men], closed: &mut Closed) {
        let mut slots = Vec::new();
        for &men in positions {
            self.index.for_each_copy(men, |slot| slots.push(slot));
        }
        slots.sort_unstable();
        slots.dedup();
        for &slot in &slots {
            bits::clear(self.open.bytes_mut(), slot);
        }
        match closed {
            Closed::Flagged(flagged) => slots
                .iter()
                .for_each(|&slot| bits::set(flagged.bytes_mut(), slot)),
            Closed::Listed(lists) => {
                let mut rest = &slots[..];
                for (listed, (batch, start)) in lists.iter_mut().zip(self.starts()) {
                    let own;
                    (own, rest) =
                        rest.split_at(rest.partition_point(|&slot| slot < start + batch.slots()));
                    if !own.is_empty() {
                        let own: Vec<u32> = own.iter().map(|slot| (slot - start) as u32).collect();
                        *listed = listed.join(&batch.list(&own));
                    }
                }
            }
        }
    }

    /// For each sheet: how many pairs of an outer and an inner ring are `closed` in it.
    pub fn count(&self, closed: &Closed) -> Vec<(Sheet, usize)> {
        let sheets = self.index.layout().sheets();
        match closed {
            Closed::Listed(lists) => {
                let counts = self.batches.iter().zip(lists).flat_map(|(batch, listed)| {
                    (0..batch.indexes.len()).map(|sheet| listed.of(sheet).len())
                });
                sheets.map(|(sheet, _)| sheet).zip(counts).collect()
            }
            Closed::Flagged(flagged) => {
                let count = |(sheet, place): (Sheet, Range<usize>)| {
                    let flags = &flagged.bytes()[place.start / 8..place.end / 8];
                    (
                        sheet,
                        kernel!(self.cpu, |_simd| count_first_lanes(sheet, flags)),
                    )
                };
                cores::map(sheets, count)
            }
        }
    }

    /// The first position that is `closed`.
    pub fn first(&self, closed: &Closed) -> Option<Men> {
        match closed {
            Closed::Flagged(flagged) => {
                let flags = flagged.bytes();
                let first = flags.iter().position(|&byte| byte != 0)?;
                let slots = (8 * first..8 * flags.len()).filter(|&slot| bits::is_set(flags, slot));
                slots.filter_map(|slot| self.index.men_in(slot)).next()
            }
            Closed::Listed(lists) => {
                let (listed, (batch, start)) = lists
                    .iter()
                    .zip(self.starts())
                    .find(|(listed, _)| listed.len() > 0)?;
                let mut slots = Vec::new();
                batch.for_each(listed, |index, rings| {
                    slots.push(start + index.slot(rings) as usize)
                });
                slots.sort_unstable();
                slots.into_iter().find_map(|slot| self.index.men_in(slot))
            }
        }
    }
}

/// How many positions of the game these `counts` of [`Side::count`] stand for.
pub fn positions(counts: &[(Sheet, usize)]) -> u64 {
    // Every row is counted, so a row's own symmetries do not matter, as they do not for no men.
    let weight = |sheet: Sheet| u64::from(sheet.weight(Ring::default()));
    counts
        .iter()
        .filter(|&&(_, count)| count > 0)
        .map(|&(sheet, count)| weight(sheet) * count as u64)
        .sum()
}

/// Moves the open flags of `target` to its flags of closed positions, where `cells` are as
/// `wanted`.
#[inline(always)]
fn close_flagged(cells: &[u8], wanted: bool, target: Target) {
    let flip = if wanted { 0 } else { u8::MAX };
    for ((open, closed), cells) in target.cells.iter_mut().zip(target.flags).zip(cells) {
        *closed = *open & (cells ^ flip);
        *open ^= *closed;
    }
}

/// The `flags` of `sheet` that stand in the first lanes of their rings.
#[inline(always)]
fn count_first_lanes(sheet: Sheet, flags: &[u8]) -> usize {
    let columns = first_lanes(sheet.columns);
    let mut count = 0;
    for (patches, &rows) in flags
        .as_chunks()
        .0
        .chunks_exact(columns.len())
        .zip(first_lanes(sheet.rows))
    {
        let rows = bits::spread(rows);
        for (&patch, &columns) in patches.iter().zip(columns) {
            count += (u64::from_le_bytes(patch) & rows & u64::from_le_bytes([columns; 8]))
                .count_ones() as usize;
        }
    }
    count
}

/// The open positions of `batch` that have a quiet move into `children`. The flags of their first
/// slots are cleared.
#[inline(always)]
fn reach<S: Simd>(
    simd: S,
    batch: &Batch,
    children: &[Listed],
    open: &mut [u8],
    room: &mut Room,
    slots: &mut Vec<u32>,
) -> Listed {
    let flags = open.as_ptr();
    slots.clear();
    batch.prepare(simd, children, room);
    batch.follow(
        simd,
        children,
        room,
        #[inline(always)]
        |index, parents| {
            slots.extend(parents.iter().map(move |&parent| {
                let slot = index.slot(parent);
                simd.prefetch(flags.wrapping_add(slot as usize / 8));
                slot
            }));
        },
    );
    // Few of them are open, so this branch is seldom taken.
    slots.retain(|&slot| {
        let is_open = bits::is_set(open, slot as usize);
        if is_open {
            bits::clear(open, slot as usize);
        }
        is_open
    });
    batch.list(slots)
}
