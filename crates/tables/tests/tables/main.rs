//! The index and the file format, from outside.

mod files;
mod graph;
mod index;
mod saved;
mod saved_pocket;

use merels_rules::{Board, Point, Points};
use merels_tables::Men;

/// All 16 images of `men`, found from the coordinates of the points.
fn images(board: Board, men: Men) -> Vec<Men> {
    let last = board.width() - 1;
    let rings = board.points().len() / 8;
    let image = |symmetry: usize, point: Point| {
        let inside_out =
            Point::new((rings - 1 - point.index() / 8) * 8 + point.index() % 8).unwrap();
        let (file, rank) = board.coordinates(if symmetry & 8 == 0 { point } else { inside_out });
        let (file, rank) = if symmetry & 4 == 0 {
            (file, rank)
        } else {
            (rank, file)
        };
        let flip = |at: usize, bit: usize| if symmetry & bit == 0 { at } else { last - at };
        board.point_at(flip(file, 1), flip(rank, 2)).unwrap()
    };
    let set = |symmetry, men: Points| men.map(|point| image(symmetry, point)).collect();
    (0..16)
        .map(|symmetry| Men {
            mover: set(symmetry, men.mover),
            waiter: set(symmetry, men.waiter),
        })
        .collect()
}

fn men_on(points: &[Point], [movers, waiters]: [usize; 2]) -> Men {
    Men {
        mover: points[..movers].iter().copied().collect(),
        waiter: points[movers..][..waiters].iter().copied().collect(),
    }
}
