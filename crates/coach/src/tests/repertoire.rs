//! A player's own opening lines.

use super::courses::follow_hints;
use super::{game, tables};
use crate::Coach;
use crate::puzzle::Filter;
use crate::train::{Additions, Course, Day, Exercise, Progress, Status, Wish, lines_of};
use crate::words::line_text;
use merels_probe::Outcome;
use merels_rules::{Board, Colour, Game, RuleOptions, Rules, record};

const START: &str = ".../.../..../.../... w 6 6";
const TODAY: Day = Day(20_000);

fn add(progress: &mut Progress, lines: &[&str]) -> Additions {
    let games: Vec<_> = lines.iter().map(|moves| game(START, moves)).collect();
    let repertoire = &mut progress.repertoire;
    Coach::new(tables())
        .add_lines(repertoire, Colour::White, &games, TODAY, || true)
        .unwrap()
}

fn drill(progress: &Progress, day: Day, seed: u64) -> Exercise {
    let wish = Wish {
        course: Course::Openings,
        rules: Rules::SIX,
        filter: Filter::default(),
        men: None,
        lesson: None,
        colour: Colour::White,
        from_stock: false,
    };
    Coach::new(tables())
        .exercise(wish, progress, day, seed, || true)
        .unwrap()
}

#[test]
fn a_line_replaces_its_beginning_and_a_losing_one_is_refused() {
    let mut progress = Progress::default();
    let additions = add(
        &mut progress,
        &["c4", "c4 c2 d3", "c4 c2", "c5 b4 c1 c4 e1"],
    );
    assert_eq!(additions.added, 2);
    assert!(
        additions.refusals[0]
            .to_string()
            .ends_with("gives away the draw"),
        "{:?}",
        additions.refusals
    );
    assert_eq!(progress.standing(TODAY).lines_kept, 1);

    let saved = serde_json::to_string(&progress).unwrap();
    assert_eq!(serde_json::from_str::<Progress>(&saved).unwrap(), progress);
    assert_eq!(
        progress
            .repertoire
            .forget(&game(START, "c4"), Colour::Black),
        0
    );
    assert_eq!(
        progress
            .repertoire
            .forget(&game(START, "c4"), Colour::White),
        1
    );
}

#[test]
fn a_line_is_followed_and_comes_back_at_growing_intervals() {
    let mut progress = Progress::default();
    add(&mut progress, &["c4 c2 d3"]);
    let mut day = TODAY;
    for interval in [1, 3, 7, 21, 60, 60] {
        let exercise = drill(&progress, day, 1);
        let (game, status) = follow_hints(&exercise);
        assert_eq!(
            (&*line_text(Board::Six, &game.moves()[..3]), status),
            ("c4 c2 d3", Status::Solved)
        );
        progress.note(&exercise, true, day);
        assert_eq!(
            drill(&progress, Day(day.0 + interval - 1), 1)
                .title()
                .to_string(),
            "The book"
        );
        day = Day(day.0 + interval);
    }
    let exercise = drill(&progress, day, 1);
    let start = Game::new(exercise.start());
    let other = start.position().parse_move("c2").unwrap();
    let feedback = Coach::new(tables())
        .attempt(&exercise, &start, other)
        .unwrap();
    assert_eq!(
        feedback.text.to_string(),
        "That is sound, but your line goes on with c4."
    );
    progress.note(&exercise, false, day);
    assert_eq!(progress.standing(day).lines_due, 1);
}

#[test]
fn a_mistake_of_the_opponents_is_punished_to_the_first_man() {
    let mut punished = 0;
    for seed in 0..20 {
        let (game, status) = follow_hints(&drill(&Progress::default(), TODAY, seed));
        assert_eq!(status, Status::Solved);
        if Coach::new(tables()).outcome(&game.position()).unwrap() == Outcome::Loss {
            let has_captured = game.moves().last().unwrap().capture.is_some();
            assert!(has_captured || game.ending().is_some() || game.moves().len() == 23);
            punished += 1;
        } else {
            assert_eq!(game.moves().len(), 7);
        }
    }
    assert!(punished > 0);
}

#[test]
fn each_variation_of_a_record_is_a_line() {
    let pgn = "1. d2 d6 (1... f4 2. b4 (2. d6)) 2. f4 b4 *";
    let record = record::read(pgn.as_bytes(), RuleOptions::default())
        .next()
        .unwrap()
        .unwrap();
    let lines: Vec<_> = lines_of(&record)
        .iter()
        .map(|game| line_text(Board::Nine, game.moves()))
        .collect();
    assert_eq!(lines, ["d2 f4 d6", "d2 f4 b4", "d2 d6 f4 b4"]);
}
