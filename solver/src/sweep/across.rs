//! A sheet as the other side sees it. A move gives that side the turn, so the tables it leads to
//! are in its view.

use merels_tables::{Counts, Sheet, Symmetry};
use std::sync::LazyLock;

/// By counts and symmetry: where each lane goes when the sides are exchanged and the board is
/// turned.
static SWAPPED: LazyLock<Vec<[Vec<u16>; 8]>> = LazyLock::new(|| {
    let lanes = |counts: Counts, symmetry: Symmetry| {
        // A symmetric ring stands in several lanes. Going by way of the orbit's leader keeps those
        // lanes apart.
        let swapped =
            |lane: usize| Symmetry::new(lane).move_lane(counts.lanes()[lane & !7].swapped().lane());
        (0..counts.lanes().len())
            .map(|lane| symmetry.move_lane(swapped(lane)) as u16)
            .collect()
    };
    Counts::all()
        .map(|counts| std::array::from_fn(|symmetry| lanes(counts, Symmetry::new(symmetry))))
        .collect()
});

/// A sheet with its sides exchanged, and transposed.
#[derive(Clone, Copy)]
pub struct Across {
    pub sheet: Sheet,
    /// Turns the exchanged middle ring to its leader.
    symmetry: Symmetry,
}

impl Across {
    pub fn new(own: Sheet) -> Self {
        let (middle, symmetry) = own.middle.swapped().leader();
        Self {
            sheet: Sheet {
                middle,
                rows: own.columns.swapped(),
                columns: own.rows.swapped(),
            },
            symmetry,
        }
    }

    /// Where each lane with these counts in the original sheet goes in this one.
    pub fn there(self, own: Counts) -> &'static [u16] {
        &SWAPPED[own.index()][self.symmetry.index()]
    }
}
