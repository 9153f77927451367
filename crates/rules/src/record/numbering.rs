//! Checks the move numbers against whose turn it is.
//!
//! `3.` stands before White's ply and `3...` before Black's. There are two exceptions. Some records
//! put a number before every ply. And if Black moves first from a position, older programs put his
//! plies in White's column.

use super::error::Cause;
use super::tokens::{Kind, Token};
use crate::Colour;
use std::mem;

/// What the numbers of one line of play have shown so far.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// Whether a number stands for a ply of each side.
    counts_pairs: bool,
    /// The side whose plies come first after a number, once that is known.
    left_column: Option<Colour>,
    /// The number that stands before the next ply, and whether it has several dots.
    announced: Option<(u32, bool)>,
    /// The last number that stood before a ply.
    written: Option<u32>,
    /// The number of the move that the last ply belongs to.
    current: Option<u32>,
    /// In a variation that has no ply yet, the number of the move that it replaces.
    replaced: Option<u32>,
    has_ply: bool,
}

/// Whether the numbers of the main line stand for pairs of plies at least as often as for one.
pub fn counts_pairs(tokens: &[Token]) -> bool {
    let mut plies_after_numbers: Vec<usize> = Vec::new();
    let mut depth = 0_usize;
    for token in tokens {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Kind::Number {
                second_ply: false, ..
            } => plies_after_numbers.push(0),
            _ if token.is_ply()
                && let Some(plies) = plies_after_numbers.last_mut() =>
            {
                *plies += 1;
            }
            _ => {}
        }
    }
    // A game may end after White's ply.
    plies_after_numbers.pop_if(|plies| *plies == 1);
    let singles = plies_after_numbers.iter().filter(|&&plies| plies == 1);
    let pairs = plies_after_numbers.iter().filter(|&&plies| plies > 1);
    pairs.count() >= singles.count()
}

impl Numbering {
    /// That of a main line. `white_begins` if its first ply is a whole one of White's.
    pub fn new(counts_pairs: bool, white_begins: bool) -> Self {
        Self {
            counts_pairs,
            left_column: white_begins.then_some(Colour::White),
            announced: None,
            written: None,
            current: None,
            replaced: None,
            has_ply: false,
        }
    }

    /// That of a variation which replaces the last ply.
    pub fn of_variation(self) -> Self {
        let is_known = self.counts_pairs && self.left_column.is_some();
        Self {
            announced: None,
            written: None,
            current: None,
            replaced: if is_known { self.current } else { None },
            has_ply: false,
            ..self
        }
    }

    pub fn announce(&mut self, number: u32, second_ply: bool) {
        self.announced = Some((number, second_ply));
    }

    /// Forgets a number that no ply has followed.
    pub fn forget(&mut self) {
        self.announced = None;
    }

    /// Whether `number...` names the ply just played, now that `turn` is to move.
    pub fn repeats_second_ply(&self, number: u32, turn: Colour) -> bool {
        self.current == Some(number) && self.left_column == Some(turn)
    }

    /// Takes note of a ply by `turn`, unless the number before it says that it is another ply.
    pub fn pass(&mut self, turn: Colour) -> Result<(), Cause> {
        let is_first = !mem::replace(&mut self.has_ply, true);
        let replaced = self.replaced.take();
        let Some((number, second_ply)) = self.announced.take() else {
            if is_first {
                self.current = replaced;
            } else if self.left_column == Some(turn) {
                self.current = self.current.map(|number| number.saturating_add(1));
            }
            return Ok(());
        };
        if let Some(replaced) = replaced
            && replaced != number
        {
            return Err(Cause::WrongNumber { number, replaced });
        }
        self.current = Some(number);
        let is_repeated = self.written.replace(number) == Some(number);
        let fits = if second_ply {
            *self.left_column.get_or_insert(Colour::White) != turn
        } else if !self.counts_pairs || is_repeated || (is_first && self.left_column.is_none()) {
            true
        } else {
            *self.left_column.get_or_insert(turn) == turn
        };
        if fits {
            Ok(())
        } else {
            Err(Cause::WrongSide(!turn))
        }
    }
}
