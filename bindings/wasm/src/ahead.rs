//! The tables that a game is about to need, so that they can be fetched while the player thinks.

use merels_probe::{Material, Metric, Position, TableSet};
use std::collections::{HashSet, VecDeque};

/// Master's next two moves, and the replies that he weighs.
const PLIES: usize = 5;

fn men(Material { board, hand }: Material) -> u8 {
    board.iter().chain(&hand).sum()
}

/// The paths, without their endings, of the tables that the next plies read if they take one man at
/// most. Those that are needed without a capture come first, and then the nearest.
pub fn tables(position: &Position, metric: Metric) -> Vec<String> {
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
            found.push(material);
        }
        // A search goes on through the tables that are not stored.
        if plies < PLIES || !is_stored {
            for next in set.graph().successors(material) {
                let captures = men(start) - men(next);
                if captures <= 1 && seen.insert(next) {
                    queue.push_back((next, plies + 1));
                }
            }
        }
    }
    found.sort_by_key(|&material| men(material) < men(start));
    let stem = |material| {
        let path = set.table(material).path().with_extension("");
        path.display().to_string()
    };
    found.into_iter().map(stem).collect()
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
            .map(|path| path["nine/".len()..].to_owned())
            .collect()
    }

    #[test]
    fn the_large_tables_wait_until_the_opening_ends() {
        assert_eq!(
            after(""),
            [
                "0+9v0+9", "0+9v1+8", "1+8v1+8", "1+8v2+7", "2+7v2+7", "2+7v3+6", "1+7v3+6"
            ]
        );
        assert_eq!(
            after("d2 d6 f4 b4 a1 g7 c3 e5 d1"),
            [
                "4+5v5+4", "6+3v7+2", "9v9", "5+3v7+2", "6+3v6+2", "8v9", "9v8"
            ]
        );
    }
}
