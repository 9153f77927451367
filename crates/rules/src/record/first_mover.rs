//! Which side moves first.
//!
//! A position says so itself. Without one it is White, unless a statement, or the label or the
//! dots before the first move, say that Black begins.

use super::error::{Cause, Problem};
use super::head::Head;
use super::model::Record;
use super::statement::Statement;
use super::tokens::{Kind, Token, count_plies};
use crate::Colour;

/// The side that the first ply is given to, as in `B: d2` or `1... d2`, and its line.
fn marked(tokens: &[Token]) -> Option<(Colour, usize)> {
    let mut dotted = None;
    for token in tokens {
        match token.kind {
            Kind::Number {
                number: 1,
                second_ply: true,
            } => dotted = Some(Colour::Black),
            Kind::Number { .. } | Kind::Remark(_) => dotted = None,
            Kind::Move(_) => return Some((token.side.or(dotted)?, token.line)),
            _ => {}
        }
    }
    None
}

/// The side that moves first on the empty board. A warning is added if that is only inferred.
pub fn find(head: &Head, tokens: &[Token], warnings: &mut Vec<Problem>) -> Result<Colour, Problem> {
    let mut black_to_move = None;
    for (statement, line) in &head.statements {
        match statement {
            Statement::Begins(colour) => return Ok(*colour),
            Statement::ToMove(Colour::Black) => black_to_move = Some(*line),
            _ => {}
        }
    }
    match (marked(tokens), black_to_move) {
        (Some((Colour::Black, line)), None) => {
            warnings.push(Cause::BlackBegins.at(line, None));
            Ok(Colour::Black)
        }
        (Some((colour, _)), _) => Ok(colour),
        (None, None) => Ok(Colour::White),
        // After an even number of plies, the side to move is the one that began.
        (None, Some(_)) if count_plies(tokens).is_multiple_of(2) => Ok(Colour::Black),
        (None, Some(line)) => Err(Cause::BeforeOrAfter.at(line, None)),
    }
}

/// The error for the first statement about a side that `record` contradicts.
pub fn contradiction(head: &Head, record: &Record) -> Option<Problem> {
    let first = record.game.start().turn();
    let last = record.game.position().turn();
    for (statement, line) in &head.statements {
        let (colour, fits) = match *statement {
            Statement::Begins(colour) => (colour, colour == first),
            Statement::ToMove(colour) => (colour, colour == first || colour == last),
            _ => continue,
        };
        if !fits {
            return Some(Cause::OtherSideBegins(colour).at(*line, None));
        }
    }
    None
}
