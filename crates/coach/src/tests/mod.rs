//! The coach on six men, by subject, and what those tests share.

mod book;
mod clock;
mod codes;
mod commentary;
mod courses;
mod explanations;
mod lessons;
mod listing;
mod progress;
mod puzzles;
mod repertoire;
mod summary;

use merels_play::{Level, Player};
use merels_probe::{Metric, Tablebase};
use merels_rules::{Board, Game, Move, Position, RuleOptions, Rules};
use merels_solver::Job;
use std::sync::LazyLock;

/// The tables of six men, with and without flying, solved once for all tests.
pub fn tables() -> &'static Tablebase {
    static TABLES: LazyLock<Tablebase> = LazyLock::new(|| {
        let solve = |rules| Job::new(rules, Metric::ToEnd).solve_in_memory().unwrap();
        let games = [Rules::SIX, Rules::new(Board::Six, true)];
        Tablebase::from_bytes(games.into_iter().flat_map(solve)).unwrap()
    });
    &TABLES
}

/// A whole game of six men between two `levels`, White's first.
pub fn played(levels: [Level; 2], seed: u64) -> Game {
    let mut game = Game::new(Position::start(Rules::SIX));
    loop {
        let player = Player::new(levels[game.moves().len() % 2]).with_seed(seed);
        let Some(choice) = player.choose(tables(), &game, &false.into()) else {
            return game;
        };
        game.play(choice.play).unwrap();
    }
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
