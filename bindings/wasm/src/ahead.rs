//! The tables that a game is about to need, so that their headers can be fetched while the player
//! thinks. Those are half of what the game reads.

use merels_probe::{Material, Metric, Position, TableSet};
use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;

/// About as far as Master's next search for traps will look.
const PLIES: usize = 8;
const MOST_CAPTURES: u8 = 2;

fn men(Material { board, hand }: Material) -> u8 {
    board.iter().chain(&hand).sum()
}

/// The paths of the tables that the next plies of placement read, unless they take many men. In
/// movement there are none: a game may stay in one table for long.
pub fn tables(position: &Position, metric: Metric) -> Vec<PathBuf> {
    if !position.is_placing() {
        return Vec::new();
    }
    let set = TableSet {
        rules: position.rules(),
        metric,
    };
    let start = Material::of(position);
    let mut queue = VecDeque::from([(start, 0)]);
    let mut seen = HashSet::from([start]);
    let mut found = Vec::new();
    while let Some((material, plies)) = queue.pop_front() {
        let is_stored = set.graph().is_stored(material);
        if is_stored {
            found.push(set.table(material).path());
        }
        // A search goes on through the tables that are not stored.
        if plies < PLIES || !is_stored {
            for next in set.graph().successors(material) {
                let captures = men(start) - men(next);
                if captures <= MOST_CAPTURES && seen.insert(next) {
                    queue.push_back((next, plies + 1));
                }
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_probe::{Game, Rules};

    fn after(moves: &str) -> Vec<String> {
        let mut game = Game::new(Position::start(Rules::NINE));
        game.play_list(moves).unwrap();
        tables(&game.position(), Metric::ToEnd)
            .iter()
            .map(|path| path.file_stem().unwrap().display().to_string())
            .collect()
    }

    #[test]
    fn the_large_tables_wait_until_the_opening_ends() {
        let has = |moves, table: &str| after(moves).iter().any(|own| own == table);
        assert!(has("", "4+5v4+5") && !has("", "6+3v7+2"));
        let later = "d2 d6 f4 b4 a1 g7 c3 e5 d1";
        assert!(has(later, "6+3v7+2") && has(later, "8v8") && !has(later, "7v8"));
    }
}
