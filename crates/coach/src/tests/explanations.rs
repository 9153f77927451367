//! What an explanation says is what its board plays.

use super::{played, tables};
use crate::Coach;
use crate::why::{Explanation, Idea};
use merels_play::Level;
use merels_rules::{Game, Move, Position};
use std::collections::BTreeSet;

/// The moves that follow each `phrase` in `text`, up to the first word that is none.
fn moves_after(text: &str, phrase: &str, position: &Position) -> Vec<Vec<Move>> {
    let moves_in = |rest: &str| {
        let clause = rest.split([',', '.', ':']).next().unwrap();
        clause
            .split(' ')
            .map_while(|word| Move::parse(word, position.board()).ok())
            .collect()
    };
    let lines = text.split(phrase).skip(1).map(moves_in);
    lines.filter(|line: &Vec<Move>| !line.is_empty()).collect()
}

/// A variable that the code does not give would show in braces.
fn check_languages(why: &Explanation) {
    for catalogue in merels_language::Catalogue::all() {
        let text = merels_language::Language(catalogue).say(&why.text());
        assert!(!text.contains(['{', '$']) && !text.contains("  "), "{text}");
        assert!(text.contains(&why.play.to_string()), "{text}");
    }
}

fn check(why: &Explanation) {
    check_languages(why);
    let text = why.text().to_string();
    let named = |phrase| moves_after(&text, phrase, &why.position);
    let better = why.better.as_ref().map_or(&[][..], |better| &better.line);
    let context = format!("{} {}: {text}", why.position, why.play);
    for line in [&why.shown[..], better] {
        assert!(
            line.iter()
                .try_fold(why.position, |at, &play| at.play(play))
                .is_ok(),
            "{context}"
        );
    }
    assert_eq!(why.shown[0], why.play);
    assert!(
        why.turning_line().starts_with(why.turning_point().0),
        "{context}"
    );

    let way = if why.is_missed() {
        better
    } else {
        &why.shown[1..]
    };
    for line in named(": after ") {
        assert!(way.starts_with(&line), "{context}");
    }
    for phrase in [
        "one defence, ",
        "hold with ",
        "closes it with ",
        " plays ",
        ", where ",
        "as in ",
        "goes on with ",
    ] {
        for line in named(phrase) {
            assert!(why.shown[1..].starts_with(&line), "{context}");
        }
    }
    for (phrase, ply) in [
        ("Only ", 0),
        ("Instead, ", 0),
        (" then ", 1),
        ("met by ", 2),
    ] {
        for line in named(phrase) {
            assert_eq!(line, better[ply..=ply], "{context}");
        }
    }
    if let Some((_, rest)) = text.split_once("first takes a man at ply ") {
        let ply: usize = rest.split(',').next().unwrap().parse().unwrap();
        let first = (2..)
            .step_by(2)
            .find(|ply| why.shown[ply - 1].capture.is_some());
        assert_eq!(first, Some(ply), "{context}");
    }
    if text.contains("has opened the mill") {
        let way = why.turning_point().0;
        let before = crate::facts::after_all(&why.position, &way[..way.len() - 1]);
        let left = way[way.len() - 1].from.unwrap();
        assert!(
            before.board().mills(before.mover().men).contains(left),
            "{context}"
        );
    }
}

#[test]
fn every_move_that_a_text_names_is_on_its_board() {
    let mut coach = Coach::new(tables());
    let mut ideas = BTreeSet::new();
    let mut explained = 0;
    for seed in 0.. {
        for position in played([Level::Seven, Level::Strong], seed)
            .positions()
            .iter()
            .take(24)
        {
            let game = Game::new(*position);
            let outcome = coach.outcome(position).unwrap();
            let mut mistakes = position.moves().to_vec();
            mistakes.retain(|&play| !coach.judge.keeps(&position.after(play), outcome).unwrap());
            for play in mistakes.into_iter().step_by(2) {
                let why = coach.why(&game, play).unwrap();
                check(&why);
                ideas.extend(why.idea.map(|seen| seen.idea));
                explained += 1;
            }
        }
        if explained > 1000 {
            break;
        }
    }
    let wanted = [
        Idea::OpenMill,
        Idea::EarlyMill,
        Idea::Room,
        Idea::TwoThreats,
    ];
    assert!(wanted.iter().all(|idea| ideas.contains(idea)), "{ideas:?}");
}
