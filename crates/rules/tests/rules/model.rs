//! The rules once more, with names of points and lists of lines, and no bits.

use crate::{positions, seeded};
use merels_rules::{Board, DoubleMills, FromMills, Move, Points, Position, Rules, SwingBack};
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

/// The mills of `men` that `man` stands in.
fn mills_at(lines: &[Vec<&str>], men: &Names, man: &str) -> usize {
    let is_mill = |line: &&Vec<&str>| {
        line.len() == 3 && line.contains(&man) && line.iter().all(|point| men.contains(*point))
    };
    lines.iter().filter(is_mill).count()
}

fn in_mill(lines: &[Vec<&str>], men: &Names, man: &str) -> bool {
    mills_at(lines, men, man) > 0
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

/// Each way in which so many captures may leave the `enemy`.
fn survivors(lines: &[Vec<&str>], enemy: Names, captures: usize, rules: Rules) -> BTreeSet<Names> {
    let victims = victims(lines, &enemy, rules.from_mills());
    if captures == 0 || victims.is_empty() {
        return BTreeSet::from([enemy]);
    }
    let after = |victim: &String| {
        let mut rest = enemy.clone();
        rest.remove(victim);
        survivors(lines, rest, captures - 1, rules)
    };
    victims.iter().flat_map(after).collect()
}

/// The text of a move without its captures, and the mover's and the other side's men after it.
type Outcome = (String, Names, Names);

/// What each legal move leads to, if there is no ban.
fn moves(position: &Position) -> BTreeSet<Outcome> {
    let rules = position.rules();
    let lines = lines(position.board());
    let own = names(position.board(), position.mover().men);
    let enemy = names(position.board(), position.waiter().men);
    let most_captures = match rules.double_mills() {
        DoubleMills::Each => position.waiter().total() - 2,
        _ => 1,
    };

    let mut moves = BTreeSet::new();
    for (from, to) in steps(position, &lines) {
        let mut text = to.clone();
        let mut after = own.clone();
        after.insert(to.clone());
        if let Some(from) = from {
            text = format!("{from}-{to}");
            after.remove(&from);
        }
        let captures = mills_at(&lines, &after, &to).min(most_captures);
        for left in survivors(&lines, enemy.clone(), captures, rules) {
            moves.insert((text.clone(), after.clone(), left));
        }
    }
    moves
}

/// The slide that the mover's `last` move bans, with the position in which he made it.
fn banned(position: &Position, last: Option<(Position, Move)>) -> Option<String> {
    let (before, played) = last.filter(|_| position.rules().swing_back() == SwingBack::Banned)?;
    let board = position.board();
    let lines = lines(board);
    let [left, reached] = [played.from?, played.to].map(|point| board.name(point));
    let own = names(board, position.mover().men);
    let mut returned = own.clone();
    returned.remove(&reached);
    returned.insert(left.clone());

    let has_swung =
        played.capture.is_some() && in_mill(&lines, &names(board, before.mover().men), &left);
    let would_swing = in_mill(&lines, &own, &reached) && in_mill(&lines, &returned, &left);
    (has_swung && would_swing).then(|| format!("{reached}-{left}"))
}

fn outcomes(position: &Position) -> Vec<Outcome> {
    let board = position.board();
    let outcome = |&legal: &Move| {
        let after = position.after(legal);
        let text = legal.without_captures().text(board);
        (
            text,
            names(board, after.waiter().men),
            names(board, after.mover().men),
        )
    };
    let mut outcomes: Vec<_> = position.moves().iter().map(outcome).collect();
    outcomes.sort();
    outcomes
}

/// The model looks back at the game, where a position carries its ban.
#[test]
fn a_ban_is_what_the_movers_last_move_makes_it() {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut bans = 0;
    for rules in [
        "twelve men with flying (no swinging back)",
        "ten men with flying (Lasker morris, men in mills may be taken, no swinging back)",
        "nine men with flying (on the twelve-men board, a capture for each mill, no swinging back)",
        "six men without flying (men in mills are never taken, no swinging back)",
    ]
    .repeat(25)
    {
        let mut position = Position::start(rules.parse().unwrap());
        let mut last_moves = [None; 2];
        for _ in 0..60 {
            let turn = position.turn() as usize;
            let ban = banned(&position, last_moves[turn]);
            let mut expected = Vec::from_iter(moves(&position));
            expected.retain(|(text, ..)| Some(text) != ban.as_ref());
            assert_eq!(outcomes(&position), expected, "{position}");
            bans += usize::from(position.ban(position.turn()).is_some());

            // A player who likes captures soon has mills to swing between.
            let legal = position.moves();
            let tries = (0..8).filter_map(|_| dice.choice(legal.iter()));
            let Some(&played) = tries.max_by_key(|legal| legal.capture.is_some()) else {
                break;
            };
            last_moves[turn] = Some((position, played));
            position = position.after(played);
        }
    }
    assert!(bans > 20, "{bans}");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn moves_and_their_results_are_the_models(position in positions()) {
        let position = position.without_bans();
        let expected = Vec::from_iter(moves(&position));
        prop_assert_eq!(position.ending().is_some(), expected.is_empty());
        prop_assert_eq!(outcomes(&position), expected);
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
                    let wanted = Move { capture, ..Move::new(board, from, to) };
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
