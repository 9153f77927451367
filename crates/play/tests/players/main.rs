//! The players, through the public interface.

mod clock;
mod levels;
mod master;
mod variants;
mod verdict;

use merels_play::{Choice, Player};
use merels_probe::Tablebase;
use merels_rules::{Game, Position, RuleOptions};
use std::sync::atomic::AtomicBool;

fn no_tables() -> Tablebase {
    Tablebase::from_bytes::<Vec<u8>>([]).unwrap()
}

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::parse(position, RuleOptions::default()).unwrap());
    game.play_list(moves).unwrap();
    game
}

fn choose(player: Player, tables: &Tablebase, game: &Game) -> Choice {
    player
        .choose(tables, game, &AtomicBool::new(false))
        .unwrap()
}
