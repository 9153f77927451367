//! The keys of JSON objects, which programs spell in different ways.

/// The keys of a game's moves, as [`plain_key`] makes them.
pub const MOVES: [&str; 2] = ["moves", "linemoves"];

/// A key in lower case and without underscores.
pub fn plain_key(key: &str) -> String {
    key.to_ascii_lowercase().replace('_', "")
}
