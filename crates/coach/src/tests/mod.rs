//! The coach on six men, by subject, and what those tests share.

mod book;
mod clock;
mod courses;
mod listing;
mod progress;
mod puzzles;
mod summary;

use merels_probe::{Metric, Tablebase};
use merels_rules::{Game, Move, Position, RuleOptions, Rules};
use merels_solver::Job;
use std::sync::LazyLock;

/// Tables that solve each game when it is first asked about, once for all tests.
pub fn tables() -> &'static Tablebase {
    static TABLES: LazyLock<Tablebase> = LazyLock::new(|| {
        let solve = |mut rules: Rules, metric| {
            if metric == Metric::ToEnd {
                rules = rules.without_clock();
            }
            Job::new(rules, metric).solve_in_memory().unwrap()
        };
        Tablebase::from_bytes::<Vec<u8>>([])
            .unwrap()
            .with_fallback(solve)
    });
    &TABLES
}

pub fn position(text: &str) -> Position {
    Position::parse(text, RuleOptions::default()).unwrap()
}

pub fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start));
    game.play_list(moves).unwrap();
    game
}

pub fn moves(position: &Position, texts: &str) -> Vec<Move> {
    texts
        .split(' ')
        .map(|text| Move::parse(text, position.board()).unwrap())
        .collect()
}
