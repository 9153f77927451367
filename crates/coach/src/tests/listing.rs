//! Symmetries, and the listing that joins mirror images.

use super::{game, played, tables};
use crate::Coach;
use merels_play::{DrawKind, Grade, Level};
use merels_probe::Outcome;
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
        assert!(images.iter().all(|image| image.perft(4) == at.perft(4)
            && Symmetry::least_image(image) == Symmetry::least_image(&at)));
    }
}

#[test]
fn a_listing_joins_mirror_images_and_puts_the_best_grade_first() {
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

    let opening = game(".../.../..../.../... w 6 6", "b3 b2 c2 d2");
    let mut coach = Coach::new(tables());
    let listing = coach.listing(&opening).unwrap();
    let merit = |grade: Grade| {
        (
            grade.kind() != DrawKind::Dangerous,
            (1000.0 * (grade.pressure() - grade.risk())).round(),
        )
    };
    let merits: Vec<_> = listing
        .iter()
        .filter_map(|listed| listed.grade.map(merit))
        .collect();
    assert!(
        merits.is_sorted_by(|one, next| one >= next) && merits.first() > merits.last(),
        "{merits:?}"
    );
    for listed in &listing {
        assert_eq!(
            listed.grade.is_some(),
            listed.verdict.outcome() == Some(Outcome::Draw)
        );
    }
}

#[test]
fn list_book_and_hint_name_one_draw_and_images_have_one_grade() {
    let mut coach = Coach::new(tables());
    let mut draws = 0;
    for seed in 0..4 {
        for &position in played([Level::Strong; 2], seed).positions().iter().take(16) {
            let game = Game::new(position.without_clock());
            let listing = coach.listing(&game).unwrap();
            let Some(best) = listing.first().filter(|best| best.grade.is_some()) else {
                continue;
            };
            let book = coach.book_move(&game.position()).unwrap().unwrap();
            let hint = merels_play::hint(tables(), &game, &false.into())
                .unwrap()
                .play;
            let reached = |play| Symmetry::least_image(&position.after(play));
            assert_eq!(
                [book, hint].map(reached),
                [reached(best.play); 2],
                "{position}"
            );

            let turned = Game::new(Symmetry::numbered(13).of_position(&position));
            assert_eq!(
                coach.listing(&turned).unwrap()[0].grade,
                best.grade,
                "{position}"
            );
            draws += 1;
        }
    }
    assert!(draws > 20);
}
