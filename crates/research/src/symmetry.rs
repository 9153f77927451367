//! The classes that the symmetries of a board make of positions.

use merels_rules::Board;
use merels_tables::{Men, Ring, Sheet, Symmetry};

/// The place of the inner ring. The six-men board has only two, and its third is always empty.
fn inner(board: Board) -> usize {
    if board == Board::Six { 1 } else { 2 }
}

#[inline]
fn rings(men: Men) -> [Ring; 3] {
    let mover = men.mover.rings();
    let waiter = men.waiter.rings();
    [0, 1, 2].map(|ring| Ring::new([mover[ring], waiter[ring]]))
}

/// The distinct images of `men`, sorted, with `men` among them. All positions of a class give the
/// same list.
pub fn images(board: Board, men: Men) -> Vec<Men> {
    let image = |symmetry: merels_rules::Symmetry| Men {
        mover: symmetry.of_points(board, men.mover),
        waiter: symmetry.of_points(board, men.waiter),
    };
    let mut images: Vec<_> = merels_rules::Symmetry::all().map(image).collect();
    images.sort_unstable_by_key(|men| (men.mover, men.waiter));
    images.dedup();
    images
}

/// The symmetries that take a sheet to itself. Most sheets have only the identity, and then each
/// entry is a class of 16.
pub struct Stabiliser {
    turns: Vec<Symmetry>,
    /// Whether the outer and inner ring can be exchanged.
    is_square: bool,
    inner: usize,
}

impl Stabiliser {
    pub fn of(board: Board, sheet: Sheet) -> Self {
        let turns = (0..8)
            .map(Symmetry::new)
            .filter(|&turn| sheet.middle.image(turn) == sheet.middle)
            .collect();
        Self {
            turns,
            is_square: sheet.rows == sheet.columns,
            inner: inner(board),
        }
    }

    /// How many positions the class of `men` has. Gives `None` unless `men` is the least of its
    /// class in the sheet, so that each class is counted once.
    #[inline]
    pub fn class_size(&self, men: Men) -> Option<u8> {
        if self.turns.len() == 1 && !self.is_square {
            return Some(16);
        }
        let rings = rings(men);
        let own = [rings[0], rings[self.inner]];
        let mut fixed = 0;
        for &turn in &self.turns {
            let [outer, inner] = own.map(|ring| ring.image(turn));
            let images = [[outer, inner], [inner, outer]];
            let count = if self.is_square { 2 } else { 1 };
            for image in &images[..count] {
                if *image < own {
                    return None;
                }
                fixed += u8::from(*image == own);
            }
        }
        Some(16 / fixed)
    }
}
