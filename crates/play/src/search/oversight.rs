//! The mills that a weak player fails to see. He then plays as well as he can on the board that he
//! does see, so his mistakes are those that people make.

use fastrand::Rng;
use merels_rules::{Colour, Game, Move, Points, Position};

/// How often a player overlooks a mill that is one man short, in percent.
#[derive(Clone, Copy, Default)]
pub struct Carelessness {
    pub threats: u8,
    pub own_mills: u8,
}

/// For each colour, the points on which the player does not see that it would close a mill.
#[derive(Clone, Copy, Default)]
pub struct Oversight([Points; 2]);

/// How hard the mill on `line` is to see, in percent of the usual.
fn obscurity(game: &Game, line: Points) -> u32 {
    // The eye follows the last move, and runs along the rings more readily than across them.
    let is_fresh = game
        .moves()
        .last()
        .is_some_and(|last| line.contains(last.to));
    let crosses_rings = !line.rings().contains(&0);
    match (is_fresh, crosses_rings) {
        (true, false) => 75,
        (true, true) | (false, false) => 110,
        (false, true) => 150,
    }
}

impl Oversight {
    /// What the side to move in `game` overlooks on this turn.
    pub fn drawn(game: &Game, carelessness: Carelessness, dice: &mut Rng) -> Self {
        let position = game.position();
        let mut unseen = |colour: Colour, percent: u8| {
            let men = position.side(colour).men;
            let mut points = Points::EMPTY;
            for line in position.board().mill_lines() {
                let chance = u32::from(percent) * obscurity(game, line);
                if (line & men).len() == 2 && dice.u32(..100 * 100) < chance {
                    points = points | (line - men);
                }
            }
            points
        };
        let own = position.turn();
        let mut by_colour = [Points::EMPTY; 2];
        by_colour[!own as usize] = unseen(!own, carelessness.threats);
        // Nobody misses the mill that wins the game.
        if position.waiter().total() > 3 {
            by_colour[own as usize] = unseen(own, carelessness.own_mills);
        }
        Self(by_colour)
    }

    /// The position that the player expects after a legal move.
    #[inline]
    pub fn after(self, position: &Position, legal: Move) -> Position {
        if self.0[position.turn() as usize].contains(legal.to) {
            position.after(legal.without_captures())
        } else {
            position.after(legal)
        }
    }
}
