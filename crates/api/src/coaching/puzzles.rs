//! A puzzle, as `puzzles --json` gives it.

use crate::report::RulesReport;
use crate::view::texts;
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
    fn from(
        Puzzle {
            position,
            goal,
            solution,
            difficulty,
            themes,
        }: Puzzle,
    ) -> Self {
        Self {
            position: position.to_string(),
            rules: position.rules().into(),
            goal,
            solution: texts(position.board(), &solution),
            difficulty,
            themes,
            phase: Phase::of(&position),
        }
    }
}
