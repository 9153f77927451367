//! What the engine says of a command that it cannot obey.

use super::info;
use merels_rules::record::MOST_BYTES;
use std::fmt::Display;

pub struct Fault {
    /// How Sanmill's engine begins the line, which clients look for.
    heading: &'static str,
    code: &'static str,
    message: String,
}

/// The start of a client's text, in quotes.
pub fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

impl Fault {
    fn new(heading: &'static str, code: &'static str, message: impl Display) -> Self {
        Self { heading, code, message: message.to_string() }
    }

    pub fn position(cause: impl Display) -> Self {
        Self::new("invalid fen ignored", "invalid_position", format_args!("{cause}; nothing is searched"))
    }

    pub fn illegal_move(number: usize, text: &str, cause: impl Display) -> Self {
        let message = format_args!("{} (number {number} in the list): {cause}; nothing is searched", quote(text));
        Self::new("illegal move ignored", "position_history_illegal_action", message)
    }

    pub fn option(cause: impl Display) -> Self {
        Self::new("unsupported setoption", "unsupported_option", cause)
    }

    pub fn limit(cause: impl Display) -> Self {
        Self::new("invalid go", "invalid_limit", cause)
    }

    pub fn unknown_command(command: &str) -> Self {
        Self::new("unknown command", "unknown_command", quote(command))
    }

    pub fn long_line() -> Self {
        Self::new("line refused", "line_too_long", format_args!("a line may have at most {} MiB", MOST_BYTES >> 20))
    }

    /// The answer to `command`: JSON under `StrictFailurePolicy`, and else a sentence.
    pub fn line(&self, command: &str, strict: bool) -> String {
        let Self { heading, code, message } = self;
        if !strict {
            return info(format_args!("{heading}: {message}"));
        }
        let command: String = command.chars().take(40).collect();
        let error = serde_json::json!({
            "protocol_version": 1, "status": "error", "code": code, "command": command, "message": message,
        });
        info(format_args!("sanmill_error {error}"))
    }
}
