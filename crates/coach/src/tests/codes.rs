//! Exercises as the codes of links, and the proof of what a file claims.

use super::{game, tables};
use crate::puzzle::{Filter, Puzzle};
use crate::train::{Challenge, Code, Course, Day, Exercise, Lesson, Progress, Status, Wish};
use crate::{Coach, Goal};
use merels_probe::Tablebase;
use merels_rules::{Colour, Game, Rules};

/// Only d2 wins.
const ONE_WIN: &str = "WB./.W./.WBW/.B./BW. b 1 2";

fn through_link(coach: &mut Coach, exercise: &Exercise) -> Exercise {
    let code = Code::parse(&exercise.code().to_string()).unwrap();
    coach.prove(&code).unwrap()
}

fn claim(start: &str, moves: &str, goal: Option<Goal>) -> Result<Exercise, String> {
    let code = Code::of_claim(&game(start, moves), goal);
    Coach::new(tables())
        .prove(&code)
        .map_err(|error| error.to_string())
}

#[test]
fn the_code_of_an_exercise_of_each_course_gives_the_same_exercise() {
    let coach = &mut Coach::new(tables());
    for seed in 0..6 {
        for course in [
            Course::Puzzles,
            Course::Endings,
            Course::Openings,
            Course::Lessons,
        ] {
            let wish = Wish {
                course,
                rules: Rules::SIX,
                filter: Filter::default(),
                men: None,
                lesson: Some([Lesson::CloseMill, Lesson::Room][seed % 2]),
                colour: [Colour::White, Colour::Black][seed % 2],
                from_stock: false,
            };
            let exercise = coach.exercise(wish, &Progress::default(), Day(0), seed as u64, || true);
            let exercise = exercise.unwrap();
            assert_eq!(through_link(coach, &exercise), exercise);
        }
    }
}

#[test]
fn a_puzzle_of_the_stock_needs_no_tables_and_its_code_has_no_move_of_the_solver() {
    let none = Tablebase::open("no such folder");
    for puzzle in Puzzle::set_from_stock(Filter::default(), 40, 1) {
        let replies = puzzle.replies();
        let exercise = Exercise::of_puzzle(puzzle, None);
        let code = exercise.code().to_string();
        let listed = code.split('_').nth(2).unwrap_or_default();
        assert!(
            listed
                .split_whitespace()
                .eq(replies.iter().map(ToString::to_string))
        );
        assert_eq!(through_link(&mut Coach::new(&none), &exercise), exercise);
    }
}

#[test]
fn a_code_that_was_published_still_opens_and_an_edited_one_is_refused() {
    let prove = |text: &str| {
        let code = Code::parse(&format!("{text}___six men without flying"))?;
        Coach::new(tables()).prove(&code).ok()
    };
    let puzzle = prove(&format!("puzzle_{ONE_WIN}_")).unwrap();
    assert!(matches!(&puzzle.challenge, Challenge::Puzzle { solution, .. } if solution == &["d2"]));
    for edited in [
        "puzzle_.../.../..../.../... w 6 6_",
        "mill_.../.../..../.../... w 6 6_",
        "opening_.../.../..../.../... w 6 6_a1 a1",
        "riddle_.../.../..../.../... w 6 6_",
        &format!("puzzle_{ONE_WIN}_d2"),
        &format!("puzzle_{}", &ONE_WIN[..20]),
    ] {
        assert_eq!(prove(edited), None, "{edited}");
    }
}

#[test]
fn a_false_claim_is_refused_with_its_fault() {
    assert_eq!(
        claim(ONE_WIN, "d2", Some(Goal::Win)).unwrap().goal,
        Goal::Win
    );
    assert_eq!(
        claim(ONE_WIN, "d2", Some(Goal::Draw)).unwrap_err(),
        "it is set as a draw for Black, but the position is a win"
    );
    assert_eq!(
        claim(ONE_WIN, "b4", None).unwrap_err(),
        "its solution plays b4 at ply 1, which gives away the win"
    );
}

#[test]
fn a_puzzle_with_several_solutions_takes_any_of_them() {
    let exercise = claim(".../.../..../.../... w 6 6", "c4", None).unwrap();
    assert_eq!(
        (&exercise.challenge, exercise.goal),
        (&Challenge::PlayOut, Goal::Draw)
    );
    let start = Game::new(exercise.start());
    let other = start.position().parse_move("b3").unwrap();
    let feedback = Coach::new(tables())
        .attempt(&exercise, &start, other)
        .unwrap();
    assert_eq!(feedback.status, Status::Right);
}
