//! Puzzles.

use super::tables;
use crate::facts::after_all;
use crate::puzzle::{Difficulty, Filter, Puzzle, Puzzles, Theme};
use crate::why::Idea;
use crate::{Coach, Goal, Phase};
use merels_probe::Metric;
use merels_rules::Rules;

fn puzzles(filter: Filter, count: usize) -> Vec<Puzzle> {
    let mut puzzles = Puzzles::new(Rules::SIX, filter, 1);
    let mut coach = Coach::new(tables());
    (0..count)
        .map(|_| puzzles.next(&mut coach, || true).unwrap())
        .collect()
}

#[test]
fn each_step_of_a_puzzle_has_one_solution() {
    let all = puzzles(Filter::default(), 24);
    for Puzzle {
        position,
        goal,
        solution,
        ..
    } in &all
    {
        assert_eq!(solution.len() % 2, 1);
        for ply in (0..solution.len()).step_by(2) {
            let ranked = tables()
                .moves(&after_all(position, &solution[..ply]), Metric::ToEnd)
                .unwrap();
            assert_eq!(
                (ranked[0].play, ranked[0].value.outcome()),
                (solution[ply], goal.outcome())
            );
            assert!(
                ranked[1..]
                    .iter()
                    .all(|other| other.value.outcome() < goal.outcome()),
                "{position}"
            );
        }
    }
    let captures = all
        .iter()
        .filter(|puzzle| puzzle.solution[0].capture.is_some());
    assert!(3 * captures.count() <= all.len());
    assert_eq!(all[..5], puzzles(Filter::default(), 5));
}

#[test]
fn puzzles_obey_their_filter() {
    let theme = Theme::Idea(Idea::TwoThreats);
    let difficulty = Difficulty::ALL[1];
    let filter = Filter {
        goal: Some(Goal::Win),
        phase: Some(Phase::Placing),
        theme: Some(theme),
        difficulty: Some(difficulty),
    };
    for puzzle in puzzles(filter, 3) {
        assert_eq!((puzzle.goal, puzzle.difficulty), (Goal::Win, difficulty));
        assert!(puzzle.position.is_placing() && puzzle.themes.contains(&theme));
    }
}
