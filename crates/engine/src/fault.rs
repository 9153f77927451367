//! What the engine says of a command that it cannot obey. The headings and codes are those of
//! Sanmill's engine.

use crate::output::{info, json_line};
use merels_rules::record::MOST_BYTES;
use merels_rules::{MoveError, excerpt};
use serde_json::json;
use std::fmt::Display;

/// Which clients are told of a fault in JSON.
///
/// A strict client takes such a line for the answer to `go`, so a bad option is never told in JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AsJson {
    Nobody,
    StrictClients,
    Everybody,
}

pub struct Fault {
    /// How the sentence begins, which clients look for.
    heading: &'static str,
    pub code: &'static str,
    pub message: String,
    as_json: AsJson,
    /// The place of a bad action in its list, from 0, and its text.
    action: Option<(usize, String)>,
}

/// The start of a client's text, in quotes.
pub fn quote(text: &str) -> String {
    format!("{:?}", excerpt(text))
}

impl Fault {
    fn new(heading: &'static str, code: &'static str, message: impl Display) -> Self {
        Self {
            heading,
            code,
            message: message.to_string(),
            as_json: AsJson::StrictClients,
            action: None,
        }
    }

    pub fn position_command() -> Self {
        let usage =
            "a position reads `position startpos [moves ..]` or `position fen FEN [moves ..]`";
        Self {
            code: "invalid_position_command",
            ..Self::fen(usage)
        }
    }

    pub fn fen(cause: impl Display) -> Self {
        Self::new(
            "invalid fen ignored",
            "invalid_fen",
            format_args!("{cause}; nothing is searched"),
        )
    }

    pub fn no_actions() -> Self {
        Self::new(
            "illegal move ignored",
            "position_history_truncated",
            "no action follows `moves`",
        )
    }

    pub fn illegal_action(index: usize, text: &str, cause: impl Display) -> Self {
        let message = format!(
            "{} (number {} in the list): {cause}; nothing is searched",
            quote(text),
            index + 1
        );
        let fault = Self::new(
            "illegal move ignored",
            "position_history_illegal_action",
            message,
        );
        Self {
            action: Some((index, excerpt(text))),
            ..fault
        }
    }

    pub fn bad_action(index: usize, text: &str, cause: MoveError) -> Self {
        let is_malformed = matches!(cause, MoveError::Shape | MoveError::NoSuchPoint(_));
        let fault = Self::illegal_action(index, text, cause);
        if is_malformed {
            Self {
                code: "position_history_truncated",
                ..fault
            }
        } else {
            fault
        }
    }

    /// The same fault of a position, as the answer to a later command that needs that position.
    pub fn unavailable(self) -> Self {
        Self {
            code: "position_unavailable",
            action: None,
            ..self
        }
    }

    pub fn option(cause: impl Display) -> Self {
        Self {
            as_json: AsJson::Nobody,
            ..Self::new("unsupported setoption", "unsupported_option", cause)
        }
    }

    pub fn no_such_option(name: &str) -> Self {
        Self::option(format_args!("there is no option {}", quote(name)))
    }

    pub fn limit(cause: impl Display) -> Self {
        Self::new("invalid go", "invalid_limit", cause)
    }

    pub fn logical(code: &'static str, cause: impl Display) -> Self {
        Self {
            as_json: AsJson::Everybody,
            ..Self::new("invalid go", code, cause)
        }
    }

    pub fn unknown_command(command: &str) -> Self {
        Self {
            as_json: AsJson::Nobody,
            ..Self::new("unknown command", "unknown_command", quote(command))
        }
    }

    pub fn long_line() -> Self {
        Self::new(
            "line refused",
            "line_too_long",
            format_args!("a line may have at most {} MiB", MOST_BYTES >> 20),
        )
    }

    /// The answer to `command`: a sentence, or JSON for a client that is `strict`.
    pub fn line(&self, command: &str, strict: bool) -> String {
        let Self {
            heading,
            code,
            message,
            as_json,
            action,
        } = self;
        let is_json = match as_json {
            AsJson::Nobody => false,
            AsJson::StrictClients => strict,
            AsJson::Everybody => true,
        };
        if !is_json {
            return info(format_args!("{heading}: {message}"));
        }
        let mut error = json!({
            "status": "error",
            "code": code,
            "command": excerpt(command),
            "message": message,
        });
        if let Some((index, token)) = action {
            error["action_index"] = json!(index);
            error["token"] = json!(token);
        }
        json_line("sanmill_error", [error])
    }
}
