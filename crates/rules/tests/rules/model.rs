//! The rules once more, with names of points and lists of lines, and no bits.

use crate::{positions, seeded};
use merels_rules::{Board, FromMills, Move, Points, Position};
use proptest::prelude::*;
use std::collections::BTreeSet;

const SIX: &str = "a5 c5 e5,b4 c4 d4,b2 c2 d2,a1 c1 e1,\
                   a5 a3 a1,b4 b3 b2,d4 d3 d2,e5 e3 e1,c5 c4,c2 c1,a3 b3,d3 e3";
const NINE: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
                    a7 a4 a1,b6 b4 b2,c5 c4 c3,d7 d6 d5,d3 d2 d1,e5 e4 e3,f6 f4 f2,g7 g4 g1";
const DIAGONALS: &str = "a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";

type Names = BTreeSet<String>;

fn lines(board: Board) -> Vec<Vec<&'static str>> {
    let lists: &[&str] = match board {
        Board::Six => &[SIX],
        Board::Nine => &[NINE],
        Board::Twelve => &[NINE, DIAGONALS],
    };
    lists
        .iter()
        .flat_map(|list| list.split(','))
        .map(|line| line.split(' ').collect())
        .collect()
}

fn names(board: Board, points: Points) -> Names {
    points.map(|point| board.name(point)).collect()
}

fn in_mill(lines: &[Vec<&str>], men: &Names, man: &str) -> bool {
    lines.iter().any(|line| {
        line.len() == 3 && line.contains(&man) && line.iter().all(|point| men.contains(*point))
    })
}

fn are_adjacent(lines: &[Vec<&str>], a: &str, b: &str) -> bool {
    let mut pairs = lines.iter().flat_map(|line| line.windows(2));
    pairs.any(|pair| pair == [a, b] || pair == [b, a])
}

/// The men of `enemy` that a mill may take.
fn victims(lines: &[Vec<&str>], enemy: &Names, from_mills: FromMills) -> Names {
    let mut outside_mills = enemy.clone();
    outside_mills.retain(|man| !in_mill(lines, enemy, man));
    let may_take_any = match from_mills {
        FromMills::Always => true,
        FromMills::Never => false,
        _ => outside_mills.is_empty(),
    };
    if may_take_any {
        enemy.clone()
    } else {
        outside_mills
    }
}

/// Where each move takes its man from, or `None` for the hand, and where it puts him.
fn steps(position: &Position, lines: &[Vec<&str>]) -> Vec<(Option<String>, String)> {
    let rules = position.rules();
    let own = names(position.board(), position.mover().men);
    let enemy = names(position.board(), position.waiter().men);
    let hand = usize::from(position.mover().hand);
    let total = own.len() + hand;
    if total < 3 {
        return Vec::new();
    }
    let slides = hand == 0 || rules.lasker();
    let may_have_hand = rules.lasker_flying() == merels_rules::LaskerFlying::AnyHand;
    let flies = rules.flying() && total == 3 && (hand == 0 || may_have_hand);
    let mut empty: BTreeSet<&str> = lines.concat().into_iter().collect();
    empty.retain(|&point| !own.contains(point) && !enemy.contains(point));

    let mut steps = Vec::new();
    for to in empty {
        if hand > 0 {
            steps.push((None, to.to_owned()));
        }
        for from in &own {
            if slides && (flies || are_adjacent(lines, from, to)) {
                steps.push((Some(from.clone()), to.to_owned()));
            }
        }
    }
    steps
}

/// The text of each legal move, with the mover's and the other side's men after it.
fn moves(position: &Position) -> BTreeSet<(String, Names, Names)> {
    let lines = lines(position.board());
    let own = names(position.board(), position.mover().men);
    let enemy = names(position.board(), position.waiter().men);
    let victims = victims(&lines, &enemy, position.rules().from_mills());

    let mut moves = BTreeSet::new();
    for (from, to) in steps(position, &lines) {
        let mut text = to.clone();
        let mut after = own.clone();
        after.insert(to.clone());
        if let Some(from) = from {
            text = format!("{from}-{to}");
            after.remove(&from);
        }
        if !in_mill(&lines, &after, &to) || victims.is_empty() {
            moves.insert((text, after, enemy.clone()));
            continue;
        }
        for victim in &victims {
            let mut survivors = enemy.clone();
            survivors.remove(victim);
            moves.insert((format!("{text}x{victim}"), after.clone(), survivors));
        }
    }
    moves
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn moves_and_their_results_are_the_models(position in positions()) {
        let board = position.board();
        let expected = moves(&position);
        let result = |&legal: &Move| {
            let after = position.after(legal);
            (legal.text(board), names(board, after.waiter().men), names(board, after.mover().men))
        };
        prop_assert_eq!(position.moves().len(), expected.len());
        prop_assert_eq!(position.ending().is_some(), expected.is_empty());
        prop_assert_eq!(position.moves().iter().map(result).collect::<BTreeSet<_>>(), expected);
    }

    #[test]
    fn a_threat_is_a_point_on_which_some_move_closes_a_mill(position in positions()) {
        let moves = position.moves();
        let closing = moves.iter().filter(|legal| position.closes_mill(legal.from, legal.to));
        let expected: BTreeSet<_> = closing.map(|legal| legal.to).collect();
        if position.ending().is_none() {
            prop_assert_eq!(BTreeSet::from_iter(position.threats(position.mover())), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn play_accepts_the_legal_moves_and_no_other(position in positions()) {
        let board = position.board();
        let legal = position.moves();
        let points_or_none = || board.points().map(Some).chain([None]);
        for from in points_or_none() {
            for to in board.points() {
                for capture in points_or_none() {
                    let wanted = Move { from, to, capture, board };
                    let is_played = position.play(wanted).is_ok();
                    prop_assert_eq!(is_played, legal.contains(&wanted), "{:?}", wanted);
                }
            }
        }
    }
}

#[test]
fn the_boards_have_the_models_mills() {
    for board in Board::ALL {
        let mills = lines(board).into_iter().filter(|line| line.len() == 3);
        let expected: BTreeSet<Names> = mills
            .map(|line| line.into_iter().map(str::to_owned).collect())
            .collect();
        let found: BTreeSet<Names> = board.mill_lines().map(|line| names(board, line)).collect();
        assert_eq!(found, expected);
    }
}
