//! Random positions, for the samples.

use merels_rules::{Point, Position, Rules};
use merels_tables::{Material, Men};

/// A position of `material`. Each is as likely as any other.
pub fn random_position(rules: Rules, material: Material, random: &mut fastrand::Rng) -> Position {
    let mut points: Vec<Point> = rules.board().points().collect();
    random.shuffle(&mut points);
    let [movers, waiters] = material.men();
    let mut points = points.into_iter();
    let men = Men {
        mover: points.by_ref().take(movers).collect(),
        waiter: points.take(waiters).collect(),
    };
    material
        .position(rules, men)
        .expect("a material has only valid positions")
}
