//! A puzzle, as `puzzles --json` gives it.

use crate::names::move_texts;
use crate::report::RulesReport;
use merels_coach::puzzle::{Difficulty, Puzzle, Theme};
use merels_coach::{Goal, Phase};
use serde::Serialize;

#[derive(Serialize)]
pub struct PuzzleReport {
    position: String,
    rules: RulesReport,
    goal: Goal,
    solution: Vec<String>,
    difficulty: Difficulty,
    themes: Vec<Theme>,
    phase: Phase,
}

impl From<Puzzle> for PuzzleReport {
    fn from(puzzle: Puzzle) -> Self {
        let position = puzzle.position;
        Self {
            position: position.to_string(),
            rules: position.rules().into(),
            goal: puzzle.goal,
            solution: move_texts(position.board(), &puzzle.solution),
            difficulty: puzzle.difficulty,
            themes: puzzle.themes,
            phase: Phase::of(&position),
        }
    }
}
