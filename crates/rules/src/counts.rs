//! Which counts of men a game can come to.
//!
//! This alone decides which positions are valid, and so which tables a game has. It may accept
//! counts that no real game reaches, but a legal move from counts that it accepts must lead to such
//! counts again.

use crate::{Colour, DoubleMills, PositionError, Rules};

/// A number for the side to move, and one for the side that waits.
type BySide = [usize; 2];

/// A side's first capture comes with its third move at the earliest.
const MOVES_BEFORE_A_MILL: usize = 2;

impl Rules {
    /// Checks that `turn` can be to move with so many men on the `board` and in `hand`, the mover's
    /// first.
    #[inline]
    pub fn check_counts(
        self,
        turn: Colour,
        board: BySide,
        hand: BySide,
    ) -> Result<(), PositionError> {
        let colours = [turn, !turn];
        let men = colours.map(|colour| self.men(colour));
        let total = [0, 1].map(|side| board[side] + hand[side]);
        if let Some(side) = (0..2).find(|&side| total[side] > men[side]) {
            return Err(PositionError::TooManyMen {
                colour: colours[side],
                found: total[side],
                most: men[side],
            });
        }
        if hand != [0, 0] {
            let placed = [0, 1].map(|side| men[side] - hand[side]);
            let lost = [0, 1].map(|side| men[side] - total[side]);
            let most_lost = if self.lasker {
                most_lost_in_lasker(board, placed, lost)?
            } else {
                self.most_lost_in_turn(turn, placed, hand)?
            };
            if let Some(side) = (0..2).find(|&side| lost[side] > most_lost[side]) {
                let lost = lost[side];
                let most = most_lost[side];
                return Err(PositionError::TooManyLost {
                    colour: colours[side],
                    lost,
                    most,
                });
            }
        }
        // The mover needs two men, since he may just have lost his third. The waiter needs three:
        // with two, the game would have ended a ply earlier.
        match (0..2).find(|&side| total[side] < 2 + side) {
            Some(side) => Err(PositionError::TooFewMen {
                colour: colours[side],
                found: total[side],
            }),
            None => Ok(()),
        }
    }

    /// The most men that a side can take with its first so many `moves`.
    #[inline]
    fn most_taken_in(self, moves: usize) -> usize {
        if self.double_mills == DoubleMills::One {
            return moves.saturating_sub(MOVES_BEFORE_A_MILL);
        }
        let with_mills = MOVES_BEFORE_A_MILL + 1..=moves;
        with_mills.map(|men| self.most_captures(men, true)).sum()
    }

    /// The men that each side can have lost, where a side places for as long as it can.
    fn most_lost_in_turn(
        self,
        turn: Colour,
        placed: BySide,
        hand: BySide,
    ) -> Result<BySide, PositionError> {
        // The waiter is a move ahead if he began. With equal men, either colour may have begun.
        // With unequal men, White has.
        let leads = if self.men.are_equal() {
            0..=1
        } else {
            turn as usize..=turn as usize
        };
        let moves_made = leads.map(|lead| {
            let mover = placed[0].max(placed[1].saturating_sub(lead));
            [mover, mover + lead]
        });
        let fits =
            |moves: &BySide| (0..2).all(|side| hand[side] == 0 || placed[side] == moves[side]);
        let [mover, waiter] = hand.map(|men| men as u8);
        match moves_made.into_iter().find(fits) {
            Some([own, other]) => Ok([other, own].map(|moves| self.most_taken_in(moves))),
            None if self.men.are_equal() => Err(PositionError::Hands {
                turn,
                mover,
                waiter,
            }),
            None => Err(PositionError::UnequalHands {
                turn,
                mover,
                waiter,
                men: self.men,
            }),
        }
    }
}

/// The men that each side can have lost, where it may slide at any time: three men can capture
/// again and again.
fn most_lost_in_lasker(
    board: BySide,
    placed: BySide,
    lost: BySide,
) -> Result<BySide, PositionError> {
    if placed[0] == 0 && placed[1] > 1 {
        return Err(PositionError::Unreachable(
            "the side to move has placed no man, so the other can have placed one",
        ));
    }
    if board[1] == 0 && placed != [0, 0] {
        return Err(PositionError::Unreachable(
            "the side that has just moved has no man on the board",
        ));
    }
    if lost != [0, 0] && !(0..2).any(|side| lost[1 - side] > 0 && board[side] >= 3) {
        return Err(PositionError::Unreachable(
            "a man is lost, but the three that captured last are not on the board",
        ));
    }
    Ok([placed[1], placed[0]].map(|men| {
        if men > MOVES_BEFORE_A_MILL {
            usize::MAX
        } else {
            0
        }
    }))
}
