//! What the move numbers say: how many plies belong between two of them, and where one is missing.

use super::tokens::{Kind, Token};

/// The tokens from one move number to the next.
#[derive(Default)]
pub struct Turn {
    /// The move number. Only the turn before the game's first number has none.
    pub number: Option<u32>,
    /// How many plies the number leaves room for: two after `3.`, and one after `3...`.
    pub room: usize,
    /// The line of the number.
    pub line: usize,
    /// The indices of its plies among the tokens.
    pub plies: Vec<usize>,
    /// The index of its first remark.
    pub remark: Option<usize>,
}

impl Turn {
    /// Whether `next` has the number after this one's.
    pub fn precedes(&self, next: &Self) -> bool {
        self.number
            .is_some_and(|number| next.number == Some(number + 1))
    }

    /// Its number, if that stands before the first ply of a move.
    pub fn whole_move(&self) -> Option<u32> {
        if self.room == 2 { self.number } else { None }
    }
}

/// Cuts the main line at its move numbers. The first turn is what comes before any number.
pub fn turns(tokens: &[Token], main_line: &[usize]) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut current = Turn::default();
    for &index in main_line {
        let token = &tokens[index];
        match token.kind {
            // In `3. f2 3... g4`, the second number goes on with the same turn.
            Kind::Number {
                number,
                second_ply: true,
            } if current.number == Some(number) => {}
            Kind::Number { number, second_ply } => {
                add(&mut turns, current);
                current = Turn {
                    number: Some(number),
                    room: if second_ply { 1 } else { 2 },
                    line: token.line,
                    ..Turn::default()
                };
            }
            Kind::Remark(_) if current.remark.is_none() => current.remark = Some(index),
            _ if token.is_ply() => current.plies.push(index),
            _ => {}
        }
    }
    add(&mut turns, current);
    turns
}

/// Adds `turn` to `turns`. Some people write a move's number before both its plies, as in
/// `1. f4 1. b4`. Those two halves become one turn.
fn add(turns: &mut Vec<Turn>, turn: Turn) {
    if let Some(last) = turns.last_mut()
        && last.number == turn.number
        && last.room == turn.room
        && last.plies.len() == 1
        && turn.plies.len() == 1
    {
        last.plies.extend(turn.plies);
        last.remark = last.remark.or(turn.remark);
    } else {
        turns.push(turn);
    }
}

/// A sign in the move numbers that something is lost.
pub enum Gap {
    /// The move with this number is missing.
    Move { number: u32, line: usize },
    /// The move with this number has no second ply.
    Ply { number: u32, line: usize },
    /// The remark with this index stands where a move's second ply belongs.
    Garbled { index: usize },
}

/// The gaps in the move numbers. A lost ply swaps the colours of all later plies. While men are
/// placed, those are still legal, so only the numbers can show the loss.
pub fn gaps(turns: &[Turn], black_may_begin: bool) -> Vec<Gap> {
    let mut gaps = Vec::new();
    // Some records number each ply. Gaps are looked for only if half the numbers have two plies.
    let pairs = turns.iter().filter(|turn| turn.plies.len() == 2).count();
    if 2 * pairs < turns.len() - 1 {
        return gaps;
    }
    for (nth, [turn, following]) in turns.array_windows().enumerate() {
        let Some(number) = turn.whole_move() else {
            continue;
        };
        let Some(next) = following.whole_move() else {
            continue;
        };
        // If Black moves first, the first move has one ply.
        let may_be_short = nth == 1 && black_may_begin;
        match (turn.plies.len(), following.plies.len()) {
            (2, 2) if next > number + 1 => {
                gaps.push(Gap::Move {
                    number: number + 1,
                    line: following.line,
                });
            }
            (1, 1..) if next == number + 1 && !may_be_short => match turn.remark {
                Some(index) => gaps.push(Gap::Garbled { index }),
                None => gaps.push(Gap::Ply {
                    number,
                    line: turn.line,
                }),
            },
            _ => {}
        }
    }
    gaps
}
