//! Mills across the rings, which depend on both the row and the column of a position.

use super::change::Edge;
use super::recipe::Filter;
use merels_rules::Symmetry;
use merels_tables::bits::spread;
use merels_tables::{Counts, MOST_LANES};
use std::sync::OnceLock;

/// A patch of bits for each orbit of columns, in whole vectors.
#[repr(align(64))]
pub struct Mask(pub [[u8; 8]; (MOST_LANES / 8).next_multiple_of(8)]);

/// Which positions have a man of one side on their columns' ring, at some place.
struct Masks {
    /// By the place.
    fixed: [Mask; 8],
    /// By the place in a patch's first row. In each other row it is turned as that row is.
    turned: [Mask; 8],
}

fn masks(columns: Counts, side: usize) -> &'static Masks {
    static MASKS: [[OnceLock<Box<Masks>>; 2]; Counts::LEN] =
        [const { [const { OnceLock::new() }; _] }; _];
    let mask = |place_in_row: &dyn Fn(usize) -> u8| {
        let mut mask = Mask([[0; 8]; _]);
        for (lane, ring) in columns.lanes().iter().enumerate() {
            for row in 0..8 {
                mask.0[lane / 8][row] |=
                    u8::from(ring.men()[side] & place_in_row(row) != 0) << (lane % 8);
            }
        }
        mask
    };
    MASKS[columns.index()][side].get_or_init(|| {
        Box::new(Masks {
            fixed: std::array::from_fn(|place| mask(&|_| 1 << place)),
            turned: std::array::from_fn(|place| {
                mask(&|row| Symmetry::numbered(row).of_ring(1 << place))
            }),
        })
    })
}

/// A bit for each row of a patch in which the `places` of its first row meet those that are
/// `fixed`.
pub const fn rows_meeting(places: u8, fixed: u8) -> u8 {
    let mut rows = 0;
    let mut row = 0;
    while row < 8 {
        rows |= ((Symmetry::numbered(row).of_ring(places) & fixed != 0) as u8) << row;
        row += 1;
    }
    rows
}

/// The flags of [`rows_meeting`], by the places that are fixed and those that are turned. The first
/// is for one fixed place, and the second for one turned place.
const MEETING: &[[[u64; 256]; 8]; 2] = &{
    let mut tables = [[[0; 256]; 8]; 2];
    let mut n = 0;
    while n < 8 * 256 {
        let place = 1 << (n / 256);
        let set = n as u8;
        tables[0][n / 256][n % 256] = spread(rows_meeting(set, place));
        tables[1][n / 256][n % 256] = spread(rows_meeting(place, set));
        n += 1;
    }
    tables
};

/// The man whose mill matters: the one that lands, or that is captured.
#[derive(Clone, Copy)]
pub enum Focus {
    /// He is on the middle ring, at this place of a spoke.
    Middle(u8),
    /// He is on the rows' ring, and the middle ring has men of his side on these spokes.
    Rows { beside: u8 },
}

/// Tells the positions in which a man stands in a mill across the rings, or those in which he does
/// not.
#[derive(Clone, Copy)]
pub struct Across {
    focus: Focus,
    side: u8,
    in_mill: bool,
    masks: &'static Masks,
}

impl Across {
    pub fn new(focus: Focus, side: usize, columns: Counts, in_mill: bool) -> Self {
        Self {
            focus,
            side: side as u8,
            in_mill,
            masks: masks(columns, side),
        }
    }

    /// Those positions after `edge`, which must be listed for all its rows. A row has two of the
    /// mill's men, and a column the third.
    #[inline(always)]
    pub fn filter(self, edge: &Edge) -> Filter {
        let (rows, columns) = match self.focus {
            Focus::Middle(place) => {
                let place = usize::from(place) % 8;
                let men = edge.men[usize::from(self.side) % 2];
                (
                    MEETING[0][place][usize::from(men)],
                    &self.masks.fixed[place],
                )
            }
            Focus::Rows { beside } => {
                let place = usize::from(edge.focus) % 8;
                (
                    MEETING[1][place][usize::from(beside)],
                    &self.masks.turned[place],
                )
            }
        };
        Filter {
            columns,
            rows,
            flip: if self.in_mill { 0 } else { u64::MAX },
        }
    }
}
