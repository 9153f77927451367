//! From lists of children to the parents in one batch of sheets. A parent is reached exactly once
//! for each quiet move.

use super::frontier::{BATCH, Listed};
use super::rings::{Rings, SheetIndex};
use super::unmove::{self, Leg};
use crate::sweep::Action;
use bytemuck::cast;
use merels_tables::simd::{Chunk, Simd, for_each_bit};
use merels_tables::{Counts, GridIndex, Layout, Ring, Sheet, Symmetry, cores};
use std::array::from_fn;
use std::sync::LazyLock;

/// The way from one sheet of children to one sheet of parents.
#[derive(Clone, Copy)]
struct Route {
    /// The number of the children's sheet.
    source: u16,
    /// The place of the parents' sheet in its batch.
    target: u8,
    /// The place of the route's leg among the legs of the parents' sheet.
    leg: u8,
    /// Whether the children come with their outer and inner ring exchanged.
    transposed: bool,
}

/// Consecutive sheets of parents, and the routes to them. Slots are numbered from the start of the
/// batch.
#[derive(Default)]
pub struct Batch {
    pub indexes: Vec<SheetIndex>,
    legs: Vec<&'static [Leg]>,
    routes: Vec<Route>,
}

/// What a thread needs while it follows the routes of a batch.
#[derive(Default)]
pub struct Room {
    /// The routes that have any children.
    busy: Vec<Route>,
    parents: Vec<Rings>,
}

/// By symmetry: what becomes of the men on the first four points of a ring, and on the last four.
static TURNS: LazyLock<[[Chunk; 2]; 8]> = LazyLock::new(|| {
    let turned = |symmetry, men: usize| {
        Ring::new([men as u8, 0])
            .image(Symmetry::new(symmetry))
            .men()[0]
    };
    from_fn(|symmetry| [0, 4].map(|first| from_fn(|men| turned(symmetry, (men % 16) << first))))
});

/// Two shuffles of [`Rings`]. The first exchanges the sides. The second also exchanges the outer
/// and the inner ring.
const EXCHANGES: [Chunk; 2] = {
    let mut exchanges = [[0; 64]; 2];
    let mut byte = 0;
    while byte < 64 {
        exchanges[0][byte] = (byte as u8 % 16) ^ 1;
        exchanges[1][byte] = (byte as u8 % 16) ^ 3;
        byte += 1;
    }
    exchanges
};

impl Batch {
    /// The batches of `parents`, whose quiet moves are of this kind and lead to `children`.
    pub fn all(action: Action, parents: &GridIndex, children: &GridIndex) -> Vec<Self> {
        // In a layout with one slot for each sheet, a sheet's place is its number.
        let numbers = Layout::new(children.board(), children.men(), |_, _| 1);
        let sheets: Vec<Sheet> = parents.layout().sheets().map(|(sheet, _)| sheet).collect();
        let batch = |sheets: &[Sheet]| {
            let mut batch = Self::default();
            for &sheet in sheets {
                let legs = unmove::legs(action, children.board(), sheet.middle);
                batch.add(sheet, legs, &numbers);
            }
            batch
        };
        cores::map(sheets.chunks(BATCH), batch)
    }

    /// Adds a `sheet` with these `legs`. The sheets of its children have these `numbers`.
    fn add(&mut self, sheet: Sheet, legs: &'static [Leg], numbers: &Layout) {
        let target = self.indexes.len() as u8;
        let route = |(leg, &Leg { middle, gains, .. }): (u8, &Leg)| {
            let after = |counts: Counts, gain: i8| {
                let [movers, waiters] = counts.men();
                Counts::of([waiters, movers.checked_add_signed(gain.into())?])
            };
            let source = Sheet {
                middle,
                rows: after(sheet.rows, gains[0])?,
                columns: after(sheet.columns, gains[1])?,
            };
            let stored = if source.is_upright() {
                source
            } else {
                source.transposed()
            };
            Some(Route {
                source: numbers.place(stored).start as u16,
                target,
                leg,
                transposed: !source.is_upright(),
            })
        };
        self.routes.extend((0..).zip(legs).filter_map(route));
        self.indexes
            .push(SheetIndex::new(sheet, self.slots() as u32));
        self.legs.push(legs);
    }

    /// How many slots it has.
    pub fn slots(&self) -> usize {
        self.indexes.last().map_or(0, |index| index.end() as usize)
    }

    /// The positions whose first slots are among these `slots`, which come sheet by sheet.
    #[inline(always)]
    pub fn list(&self, mut slots: &[u32]) -> Listed {
        Listed::new(slots.len(), |sheet, positions| {
            let Some(index) = self.indexes.get(sheet) else {
                return;
            };
            let own;
            (own, slots) = slots.split_at(slots.partition_point(|&slot| slot < index.end()));
            positions.extend(own.iter().filter_map(|&slot| index.rings_in(slot)));
        })
    }

    /// Calls `visit` with each of the `listed` positions, and the index of its sheet.
    #[inline(always)]
    pub fn for_each(&self, listed: &Listed, mut visit: impl FnMut(&SheetIndex, Rings)) {
        for (sheet, index) in self.indexes.iter().enumerate() {
            for &rings in listed.of(sheet) {
                visit(index, rings);
            }
        }
    }

    /// Cuts the `flags` of a table into its `batches`.
    pub fn split_flags<'a>(
        batches: &'a [Self],
        mut flags: &'a mut [u8],
    ) -> Vec<(&'a Self, &'a mut [u8])> {
        batches
            .iter()
            .map_while(|batch| Some((batch, flags.split_off_mut(..batch.slots() / 8)?)))
            .collect()
    }

    /// Cuts the `slots` of a table into its `batches`.
    pub fn split<'a>(
        batches: &'a [Self],
        mut slots: &'a mut [u8],
    ) -> Vec<(&'a Self, &'a mut [u8])> {
        batches
            .iter()
            .map_while(|batch| Some((batch, slots.split_off_mut(..batch.slots())?)))
            .collect()
    }

    #[inline(always)]
    fn leg(&self, route: Route) -> &'static Leg {
        &self.legs[usize::from(route.target)][usize::from(route.leg)]
    }

    /// Finds the routes that have any `children`, and prefetches what [`Batch::follow`] will read
    /// of them.
    #[inline(always)]
    pub fn prepare<S: Simd>(&self, simd: S, children: &[Listed], room: &mut Room) {
        room.busy.clear();
        for routes in self.routes.chunks(64) {
            let is_busy =
                |bits: u64, route: &Route| bits << 1 | u64::from(route.children(children).1 > 0);
            for_each_bit(routes.iter().rfold(0, is_busy), |nth| {
                simd.prefetch(routes[nth].children(children).0.as_ptr());
                simd.prefetch(self.leg(routes[nth]).patterns.as_ptr());
                room.busy.push(routes[nth]);
            });
        }
    }

    /// Takes back the quiet moves into `children`. `visit` is called with a sheet and some dozens
    /// of the parents in it, as often as it takes to visit them all.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &self,
        simd: S,
        children: &[Listed],
        Room { busy, parents }: &mut Room,
        mut visit: impl FnMut(SheetIndex, &[Rings]),
    ) {
        const ENOUGH: usize = 32;
        let turns = &*TURNS;
        for routes in busy.chunk_by(|a, b| a.target == b.target) {
            let index = self.indexes[usize::from(routes[0].target)];
            let mut len = 0;
            for &route in routes {
                let Leg { turn, patterns, .. } = self.leg(route);
                let (children, count) = route.children(children);
                parents.resize(parents.len().max(ENOUGH + 16 * patterns.len()), 0);
                let exchange = simd.load(&EXCHANGES[usize::from(route.transposed)]);
                let parents = &mut parents[..];
                let turn = turns[turn.index()].each_ref().map(|table| simd.load(table));
                for (nth, &sixteen) in children.as_chunks::<16>().0[..count.div_ceil(16)]
                    .iter()
                    .enumerate()
                {
                    let present = !(u32::MAX << (count - 16 * nth).min(16)) as u16;
                    let sixteen =
                        simd.translate(simd.pick(simd.load(&cast(sixteen)), exchange), turn);
                    for pattern in patterns {
                        let out = parents[len..]
                            .first_chunk_mut()
                            .expect("there is room for sixteen from each pattern");
                        len += simd.keep(sixteen, present, pattern, out);
                    }
                    if len >= ENOUGH {
                        visit(index, &parents[..std::mem::take(&mut len)]);
                    }
                }
            }
            visit(index, &parents[..len]);
        }
    }
}

impl Route {
    /// As [`Listed::onward`].
    #[inline(always)]
    fn children(self, listed: &[Listed]) -> (&[Rings], usize) {
        listed[usize::from(self.source) / BATCH].onward(self.source.into())
    }
}
