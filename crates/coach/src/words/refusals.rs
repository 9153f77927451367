//! The errors that a player meets. One that only a damaged file or a program can cause stays as its
//! library words it.

use super::ending_of_any_game;
use merels_language::{Message, message};
use merels_probe::TableError;
use merels_rules::{MoveError, PositionError, RulesError};

pub fn move_error(error: &MoveError) -> Message {
    match error.clone() {
        MoveError::Shape => message!("refused-move-shape"),
        MoveError::NoSuchPoint(point) => message!("refused-no-point", point = point),
        MoveError::GameOver(ending) => {
            message!("refused-game-over", ending = ending_of_any_game(ending))
        }
        MoveError::HandEmpty(side) => message!("refused-hand-empty", side = side),
        MoveError::MustPlace(side) => message!("refused-must-place", side = side),
        MoveError::NoMan(side, point) => message!("refused-no-man", side = side, point = point),
        MoveError::Taken(point) => message!("refused-taken", point = point),
        MoveError::NotAdjacent(from, to) => message!("refused-not-adjacent", from = from, to = to),
        MoveError::CaptureOwed(points) => message!("refused-capture-owed", points = points),
        MoveError::Banned(from, to) => message!("refused-banned", from = from, to = to),
        MoveError::OneCaptureOnly => message!("refused-one-capture"),
        MoveError::TooManyCaptures(point) => message!("refused-many-captures", point = point),
        MoveError::NoMill => message!("refused-no-mill"),
        MoveError::InMill(point) => message!("refused-in-mill", point = point),
        MoveError::Sheltered(point) => message!("refused-sheltered", point = point),
        other => Message::verbatim(other),
    }
}

pub fn rules_error(error: &RulesError) -> Message {
    match *error {
        RulesError::Crowded { men, points } => {
            message!("refused-crowded", men = men, points = points)
        }
        _ => Message::verbatim(error),
    }
}

pub fn position_error(error: &PositionError) -> Message {
    match error.clone() {
        PositionError::Shape => message!("refused-position-shape"),
        PositionError::Cell(cell) => message!("refused-cell", text = format!("{cell:?}")),
        PositionError::PointCount {
            found,
            expected,
            men,
        } => {
            message!(
                "refused-point-count",
                found = found,
                expected = expected,
                men = men
            )
        }
        PositionError::Ranks(counts) => message!("refused-ranks", counts = counts),
        PositionError::Turn(text) => message!("refused-turn", text = format!("{text:?}")),
        PositionError::TooManyMen {
            colour,
            found,
            most,
        } => {
            message!(
                "refused-many-men",
                side = colour,
                found = found,
                most = most
            )
        }
        PositionError::TooFewMen { colour, found } => {
            message!("refused-few-men", side = colour, found = found)
        }
        PositionError::Hands {
            turn,
            mover,
            waiter,
        } => {
            message!("refused-hands", side = turn, mover = mover, waiter = waiter)
        }
        PositionError::UnequalHands {
            turn,
            mover,
            waiter,
            men,
        } => message!(
            "refused-unequal-hands",
            side = turn,
            mover = mover,
            waiter = waiter,
            men = men.to_string(),
        ),
        PositionError::TooManyLost { colour, lost, most } => {
            message!("refused-many-lost", side = colour, lost = lost, most = most)
        }
        PositionError::ClockWhilePlacing => message!("refused-clock-placing"),
        PositionError::ClockPastLimit { clock, limit } => {
            message!("refused-clock-limit", clock = clock, limit = limit)
        }
        PositionError::BadRules(error) => rules_error(&error),
        other => Message::verbatim(other),
    }
}

pub fn table_error(error: &TableError) -> Message {
    match error {
        TableError::Missing {
            table,
            folder,
            form,
            ..
        } => {
            let file = table.path_of(*form);
            let place = folder.as_ref().map(|folder| folder.display().to_string());
            message!(
                "refused-table",
                clock = file.extension().is_some_and(|ending| ending == "clock"),
                file = file.display().to_string(),
                placed = place.is_some(),
                folder = place.unwrap_or_default(),
                command = error.cure().unwrap_or_default(),
            )
        }
        TableError::Unproved => message!("refused-unproved"),
        _ => Message::verbatim(error),
    }
}
