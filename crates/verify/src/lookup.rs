//! The same answers as [`Grid::get`] in half the instructions, from a table that is too large for a
//! prober to build.

use crate::place::{Edge, OpenPatch, Patch};
use merels_rules::Board;
use merels_tables::simd::Chunk;
use merels_tables::{Counts, Grid, Men, Patches, Score, Symmetry};
use std::hint::select_unpredictable;
use std::sync::LazyLock;

/// Every index of a [`Counts`] is below this, so taking the remainder only spares a bounds check.
const COUNTS: usize = Counts::LEN.next_power_of_two();

/// What a ring adds to a slot's number.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Place {
    /// As the outer or inner ring: its row or column after each symmetry.
    lanes: [u16; 8],
    /// As the outer or inner ring: the orbits of a sheet along that edge.
    orbits: u16,
    counts: u8,
    /// As the middle ring: which sheet of those with the same counts it picks, and the symmetry
    /// that leads there.
    sheet: u8,
    symmetry: u8,
    /// The men on it, as [`packed`] counts.
    men: u16,
}

/// Counts of both sides' men in one word, so that those of three rings add up at once.
fn packed([mover, waiter]: [usize; 2]) -> u16 {
    (mover << 8 | waiter) as u16
}

/// By the mover's men on a ring, and then the waiter's.
type Places = [[Place; 256]; 256];

static PLACES: LazyLock<Vec<[Place; 256]>> = LazyLock::new(|| {
    let mut places = vec![[Place::default(); 256]; 256];
    for &ring in Counts::all().flat_map(Counts::lanes) {
        let [mover, waiter] = ring.men();
        let counts = ring.counts();
        places[usize::from(mover)][usize::from(waiter)] = Place {
            lanes: std::array::from_fn(|symmetry| {
                ring.image(Symmetry::new(symmetry)).lane() as u16
            }),
            orbits: counts.lanes().len() as u16 / 8,
            counts: counts.index() as u8,
            sheet: (ring.lane() / 8) as u8,
            symmetry: ring.leader().1.index() as u8,
            men: packed(counts.men()),
        };
    }
    places
});

/// Where a position lies in a grid.
struct Found {
    /// The first slot of its sheet.
    start: usize,
    patches: Patches,
    /// Turns its middle ring to the leader.
    symmetry: Symmetry,
    /// Of the ring that gives the row, and of the one that gives the column.
    lanes: [&'static [u16; 8]; 2],
    /// Whether the first of those is the outer ring.
    is_upright: bool,
}

pub struct Lookup<'a> {
    slots: &'a [u8],
    places: &'static Places,
    has_middle_ring: bool,
    men: u16,
    /// By the counts of the middle and the outer ring: where the first such sheet starts.
    starts: [[u32; COUNTS]; COUNTS],
}

impl<'a> Lookup<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let mut starts = [[0; COUNTS]; COUNTS];
        for (sheet, place) in grid.index().layout().sheets() {
            if sheet.middle.lane() == 0 {
                starts[sheet.middle.counts().index()][sheet.rows.index()] = place.start as u32;
            }
        }
        let places = PLACES.first_chunk().expect("there is a row for each byte");
        Self {
            slots: grid.bytes(),
            places,
            has_middle_ring: grid.index().board() != Board::Six,
            men: packed(grid.index().men()),
            starts,
        }
    }

    /// The sheet of `men`, unless the grid is for more or fewer.
    #[inline(always)]
    fn find(&self, men: Men) -> Option<Found> {
        let mover = men.mover.rings();
        let waiter = men.waiter.rings();
        let place = |ring: usize| &self.places[usize::from(mover[ring])][usize::from(waiter[ring])];
        let first = place(0);
        let second = place(1);
        let third = place(2);
        if first.men + second.men + third.men != self.men {
            return None;
        }
        // The six-men board has no third ring, which therefore serves as an empty middle one.
        let (middle, last) = if self.has_middle_ring {
            (second, third)
        } else {
            (third, second)
        };
        let is_upright = first.counts <= last.counts;
        let rows = select_unpredictable(is_upright, first, last);
        let columns = select_unpredictable(is_upright, last, first);
        let stack = self.starts[usize::from(middle.counts) % COUNTS]
            [usize::from(rows.counts) % COUNTS] as usize;
        let sheet_len = 64 * usize::from(rows.orbits) * usize::from(columns.orbits);
        Some(Found {
            start: stack + usize::from(middle.sheet) * sheet_len,
            patches: Patches {
                width: columns.orbits.into(),
            },
            symmetry: Symmetry::new(middle.symmetry.into()),
            lanes: [rows, columns].map(|place| &place.lanes),
            is_upright,
        })
    }

    /// The score of `men`, unless the grid is for more or fewer.
    #[inline(always)]
    pub fn get(&self, men: Men) -> Option<Score> {
        let found = self.find(men)?;
        let [row, column] = found
            .lanes
            .map(|lanes| lanes[found.symmetry.index()].into());
        Some(Score(
            self.slots[found.start + found.patches.offset(row, column)],
        ))
    }

    /// The patch with `men` and the positions that differ by turns of their outer and inner ring.
    ///
    /// A `far` ring is left open, and [`OpenPatch::with`] puts in another with its counts.
    pub fn patch(&self, men: Men, far: Option<Edge>) -> Option<OpenPatch> {
        let found = self.find(men)?;
        let [row, column] = found
            .lanes
            .map(|lanes| usize::from(lanes[Symmetry::IDENTITY.index()]));
        let row_stride = found.patches.width;
        let (mut lanes, strides) = if found.is_upright {
            ([row, column], [row_stride, 1])
        } else {
            ([column, row], [1, row_stride])
        };
        if let Some(far) = far {
            lanes[far as usize] = 0;
        }
        let number = found.start / 64 + lanes[0] / 8 * strides[0] + lanes[1] / 8 * strides[1];
        let turns = [
            lanes[0] % 8,
            lanes[1] % 8,
            found.symmetry.index(),
            found.is_upright.into(),
        ];
        Some(OpenPatch {
            first: Patch {
                number: number as u32,
                turns: u32::from_le_bytes(turns.map(|turn| turn as u8)),
            },
            stride: far.map_or(0, |far| strides[far as usize] as u32),
        })
    }

    /// All that the grid holds.
    pub fn patches(&self) -> &'a [Chunk] {
        self.slots.as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::random_position;
    use merels_rules::Rules;
    use merels_tables::Material;

    #[test]
    fn finds_what_the_grid_was_given() {
        let mut random = fastrand::Rng::with_seed(4);
        for (rules, material) in [
            (Rules::SIX, Material::movement(6, 5)),
            (Rules::NINE, Material::movement(3, 5)),
        ] {
            let mut grid = Grid::new(rules.board(), material.men()).unwrap();
            let all: Vec<_> = (0..5000)
                .map(|_| Men::of(&random_position(rules, material, &mut random)))
                .collect();
            for &men in &all {
                grid.set(men, Score(random.u8(1..)));
            }
            let lookup = Lookup::new(&grid);
            assert!(
                all.iter()
                    .all(|&men| lookup.get(men) == Some(grid.get(men)))
            );
            assert_eq!(lookup.get(all[0].swapped()), None);
        }
    }
}
