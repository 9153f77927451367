//! What is wrong with a record. The findings that are about one program's format stay as the reader
//! words them.

use super::{ending_of_any_game, move_error, position_error};
use merels_language::{Message, message};
use merels_rules::record::{Cause, Problem, ReadError};

pub fn read_error(error: &ReadError) -> Message {
    match error {
        ReadError::NoGame => message!("record-empty"),
        _ => Message::verbatim(error),
    }
}

pub fn problem(problem: &Problem) -> Message {
    message!(
        "record-place",
        line = problem.line,
        game = problem.game.unwrap_or(0),
        ply = problem.ply.unwrap_or(0),
        cause = cause(&problem.cause),
    )
}

pub fn cause(cause: &Cause) -> Message {
    match cause {
        Cause::Position(error) => position_error(error),
        Cause::Move { text, reason } => {
            message!(
                "record-move",
                text = format!("{text:?}"),
                cause = move_error(reason)
            )
        }
        Cause::Remark(text) => message!("record-remark", text = format!("{text:?}")),
        Cause::NoMove(text) => message!("record-no-move", text = format!("{text:?}")),
        Cause::HalfMove(number) => message!("record-half-move", number = *number),
        Cause::SkippedMove(number) => message!("record-skipped-move", number = *number),
        Cause::Unclosed(bracket) => message!("record-unclosed", bracket = bracket.to_string()),
        Cause::StopsAtMill(text) => message!("record-stops-at-mill", move = &text[..]),
        Cause::GoesOn(ending) => message!("record-goes-on", ending = ending_of_any_game(*ending)),
        Cause::WrongResult { claimed, ending } => message!(
            "record-wrong-result",
            claimed = &claimed[..],
            score = ending.score(),
            ending = ending_of_any_game(*ending),
        ),
        Cause::RulesInferred(rules) => {
            message!("record-rules-inferred", rules = super::rules(*rules))
        }
        Cause::BlackBegins => message!("record-black-begins"),
        _ => Message::verbatim(cause),
    }
}
