//! Points in numbers, and moves without signs.

use super::*;
use crate::{Board, Point};

fn number(point: Point) -> usize {
    Board::Nine
        .ranks()
        .iter()
        .copied()
        .flatten()
        .position(|&other| other == point)
        .unwrap()
}

/// A move as OpenSpiel's actions, its text, Kaggle's text, and Bologna's.
fn spellings(played: Move, side: char) -> [String; 4] {
    let to = number(played.to);
    let names = played.text(Board::Nine).replace(['-', 'x'], "");
    let mut action = to.to_string();
    let mut text = format!("Point {to}");
    let mut kaggle = format!("place point {to}");
    if let Some(from) = played.from.map(number) {
        action = (24 + 24 * from + to).to_string();
        text = format!("Move {from} -> {to}");
        kaggle = format!("move {from}->{to}");
    }
    match played.capture.map(number) {
        Some(victim) => [
            format!("{action}, {victim}"),
            format!("{text}\nPoint {victim}"),
            format!("{side}: {kaggle}\n{side}: capture point {victim}"),
            names,
        ],
        None => [action, text, format!("{side}: {kaggle}"), names],
    }
}

#[test]
fn whole_games_come_back_from_every_spelling() {
    let dice = &mut fastrand::Rng::with_seed(5);
    for _ in 0..30 {
        let game = random_game(Position::start(Rules::NINE), 150, dice);
        let sides = ['W', 'B'].into_iter().cycle();
        let plies: Vec<_> = game
            .moves()
            .iter()
            .zip(sides)
            .map(|(&played, side)| spellings(played, side))
            .collect();
        for (spelling, gap) in [
            (0, ", "),
            (0, "\n"),
            (1, "\n"),
            (1, ", "),
            (2, "\n"),
            (3, "\n"),
            (3, " "),
        ] {
            let text = plies
                .iter()
                .map(|ply| ply[spelling].as_str())
                .collect::<Vec<_>>()
                .join(gap);
            let record = one(&text);
            assert_eq!(
                (&record.game, warnings(&record), &record.error),
                (&game, Vec::new(), &None),
                "{text}"
            );
        }
    }
}

#[test]
fn numbers_that_could_count_from_0_or_1_are_never_read_without_a_word() {
    let from_one = "d2 d6 f4 b4";
    let from_zero = "f2 f6 g4 c4";
    for (text, expected, warning) in [
        ("20 5 14 11", from_one, Some(Cause::MayCountFromZero)),
        ("1. 20 5 2. 14 11", from_one, Some(Cause::MayCountFromZero)),
        ("[Site \"PlayOK\"] 1. 20 5 2. 14 11", from_one, None),
        ("[Notation \"OpenSpiel\"]\n20 5 14 11", from_zero, None),
        ("1. 20 5 2. 0 11", "f2 f6 a7 c4", None),
        ("20 5 24 11", "d2 d6 g1 b4", None),
        ("Point 20", "f2", None),
        (
            "19 4 13 10 20 14 18 4 4",
            OPENING,
            Some(Cause::CountedFromZero),
        ),
    ] {
        let record = one(text);
        assert_eq!(
            (moves(&record).as_str(), &record.error),
            (expected, &None),
            "{text}"
        );
        assert_eq!(
            record.warnings.first().map(|warning| &warning.cause),
            warning.as_ref(),
            "{text}"
        );
        assert_eq!(one(record.to_pgn()).game, record.game);
    }
    for (notation, expected) in [
        (Notation::PlayOk, from_one),
        (Notation::OpenSpiel, from_zero),
    ] {
        let record = read("20 5 14 11".as_bytes(), Rules::NINE)
            .with_notation(notation)
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            (moves(&record).as_str(), warnings(&record)),
            (expected, Vec::new())
        );
    }
}

#[test]
fn a_list_of_numbers_may_have_a_title() {
    assert_eq!(
        moves(&one("Game 7 of 12\nactions: [19, 4, 13, 0]")),
        "d2 d6 f4 a7"
    );
}

#[test]
fn two_names_are_a_slide_or_a_capture_as_the_position_has_it() {
    let lasker = RuleOptions {
        lasker: Some(true),
        ..RuleOptions::default()
    };
    let list = "a7 a1 d7 a1d1 g7d1 a1 a7a4 a1d1 a4a7d1";
    let record = under(list, lasker);
    assert_eq!(
        moves(&record),
        "a7 a1 d7 a1-d1 g7xd1 a1 a7-a4 a1-d1 a4-a7xd1"
    );
    let mut game = Game::new(record.game.start());
    assert_eq!((game.play_list(list), &game), (Ok(()), &record.game));
}

#[test]
fn reads_the_sentences_of_kaggles_harness() {
    let record = one(
        "W.W/.W./.../....../.B./.B./B.. w 0 0\nMove point 4 -> point 1\n\
         Capture opponent piece at point 21",
    );
    assert_eq!(moves(&record), "d6-d7xa1");
    assert_eq!(warnings(&record), [""; 0]);
    assert_eq!(moves(&one("Place at point 19\nPlace at point 4")), "d2 d6");
}
