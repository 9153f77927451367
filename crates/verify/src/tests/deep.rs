//! No game that solves quickly has depths beyond a score, so the table beneath is made up.

use super::{Folder, wrong_entry};
use crate::{Fingerprint, deep};
use merels_rules::{Board, Position};
use merels_tables::values::Values;
use merels_tables::{Depth, Grid, Material, Men, Metric, Score};

const BELOW: Material = Material::movement(3, 3);
const ABOVE: Material = Material {
    board: [2, 3],
    hand: [1, 0],
};

/// A table in which every position has the same depth.
fn uniform(material: Material, plies: u16) -> Values {
    let mut values = Values::from(Grid::new(Board::Six, material.men()).unwrap());
    values.parts().1.fill(Score::DRAW.0);
    let mut slots = Vec::new();
    for men in (0..values.bytes().len()).filter_map(|slot| values.index().men_in(slot)) {
        values
            .index()
            .for_each_copy(men, |slot| slots.push((slot as u32, Depth::new(plies))));
    }
    values.settle(slots);
    values
}

/// [`ABOVE`], where a mill wins at once and all else loses in so many plies.
fn above(folder: &Folder, plies: u16) -> Values {
    let mut values = uniform(ABOVE, plies);
    let closes_mill =
        |position: &Position| position.moves().iter().any(|legal| legal.capture.is_some());
    for (position, _) in folder
        .entries(ABOVE)
        .into_iter()
        .filter(|(position, _)| closes_mill(position))
    {
        values.set(Men::of(&position), Score::WIN_IN_ONE);
    }
    values
}

#[test]
fn a_deep_loss_is_checked_and_fingerprinted_at_its_full_depth() {
    let folder = Folder::whole(Metric::ToEnd);
    let below = uniform(BELOW, 999);
    let inventory = folder.inventory();
    let at_hand = |table| (table == BELOW).then_some(&below);
    let check = |plies| deep::check(&inventory, &mut [(ABOVE, above(&folder, plies))], at_hand);
    check(1000).unwrap();
    let (_, stored, expected) = wrong_entry(check(1002));
    assert_eq!(
        [stored, expected],
        [1002, 1000].map(|plies| Depth::new(plies).to_end())
    );

    let fingerprint = |plies| Fingerprint::of(folder.set.table(ABOVE), &above(&folder, plies));
    assert_ne!(fingerprint(1000), fingerprint(1002));
}
