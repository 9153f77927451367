//! Symmetries, and the listing that joins mirror images.

use super::{game, tables};
use crate::Coach;
use crate::symmetry::least_image;
use merels_rules::{Board, Game, Position, Rules, Symmetry};
use std::collections::HashSet;

#[test]
fn symmetries_keep_the_moves_of_every_board() {
    for board in Board::ALL {
        let start = Position::start(Rules::usual(board));
        let at = (1..=10).fold(start, |at, ply| {
            at.after(at.moves()[7 * ply % at.moves().len()])
        });
        let images: HashSet<_> = Symmetry::all()
            .map(|symmetry| symmetry.of_position(&at))
            .collect();
        assert_eq!(images.len(), 16);
        assert!(
            images.iter().all(
                |image| image.perft(4) == at.perft(4) && least_image(image) == least_image(&at)
            )
        );
    }
}

#[test]
fn a_listing_joins_mirror_images_and_puts_trouble_first() {
    let listing = Coach::new(tables())
        .listing(&Game::new(Position::start(Rules::SIX)))
        .unwrap();
    assert_eq!(
        listing
            .iter()
            .map(|listed| listed.moves().count())
            .collect::<Vec<_>>(),
        [8, 8]
    );

    let listing = Coach::new(tables())
        .listing(&game(".../.../..../.../... w 6 6", "b3 b2 c2 d2"))
        .unwrap();
    let troubles: Vec<_> = listing
        .iter()
        .filter_map(|listed| Some(listed.traps?.trouble()))
        .collect();
    assert!(
        troubles.is_sorted_by(|one, next| one >= next) && troubles.first() > troubles.last(),
        "{troubles:?}"
    );
}
