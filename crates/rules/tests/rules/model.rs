//! The rules once more, with names of points and lists of lines, and no bits.

use crate::{positions, seeded};
use merels_rules::{Board, FromMills, Move, Points, Position};
use proptest::prelude::*;
use std::collections::BTreeSet;

const SIX: &str = "a5 c5 e5,b4 c4 d4,b2 c2 d2,a1 c1 e1,a5 a3 a1,b4 b3 b2,d4 d3 d2,e5 e3 e1,c5 c4,c2 c1,a3 b3,d3 e3";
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

/// The text of each legal move, with the mover's and the other side's men after it.
fn moves(position: &Position) -> BTreeSet<(String, Names, Names)> {
    let board = position.board();
    let hand = position.mover().hand;
    let mut moves = BTreeSet::new();
    let lines = lines(board);
    let own = names(board, position.mover().men);
    let enemy = names(board, position.waiter().men);
    let rules = position.rules();
    let total = own.len() + usize::from(hand);
    let flies = rules.flying() && total == 3;
    let adjacent = |a: &str, b: &str| {
        lines
            .iter()
            .flat_map(|line| line.windows(2))
            .any(|w| w == [a, b] || w == [b, a])
    };
    let sliders = own.iter().filter(|_| hand == 0 || rules.lasker()).map(Some);
    let origins: Vec<Option<&String>> = sliders
        .chain((hand > 0).then_some(None))
        .filter(|_| total >= 3)
        .collect();
    let empty: BTreeSet<&str> = lines
        .concat()
        .into_iter()
        .filter(|&p| !own.contains(p) && !enemy.contains(p))
        .collect();
    for (from, to) in origins
        .iter()
        .flat_map(|&from| empty.iter().map(move |&to| (from, to)))
    {
        if from.is_some_and(|from| !flies && !adjacent(from, to)) {
            continue;
        }
        let after: Names = own
            .iter()
            .filter(|&man| Some(man) != from)
            .cloned()
            .chain([to.to_owned()])
            .collect();
        let text = from.map_or(to.to_owned(), |from| format!("{from}-{to}"));
        let all_safe = enemy.iter().all(|man| in_mill(&lines, &enemy, man));
        let any = rules.from_mills() == FromMills::Always
            || (all_safe && rules.from_mills() != FromMills::Never);
        let victims = enemy
            .iter()
            .filter(|man| any || !in_mill(&lines, &enemy, man));
        let victims: Vec<&String> = victims.filter(|_| in_mill(&lines, &after, to)).collect();
        for &victim in &victims {
            moves.insert((
                format!("{text}x{victim}"),
                after.clone(),
                &enemy - &Names::from([victim.clone()]),
            ));
        }
        if victims.is_empty() {
            moves.insert((text, after, enemy.clone()));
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
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn play_accepts_the_legal_moves_and_no_other(position in positions()) {
        let points = position.board().points();
        let legal = position.moves();
        let optional = || points.map(Some).chain([None]);
        for (from, to) in optional().flat_map(|from| points.map(move |to| (from, to))) {
            for wanted in optional().map(|capture| Move { from, to, capture, board: position.board() }) {
                prop_assert_eq!(position.play(wanted).is_ok(), legal.contains(&wanted), "{:?}", wanted);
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
        assert_eq!(
            board
                .mill_lines()
                .map(|line| names(board, line))
                .collect::<BTreeSet<_>>(),
            expected
        );
    }
}
