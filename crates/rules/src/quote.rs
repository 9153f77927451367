//! A user's text within a message.

/// The start of a user's text: enough to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
