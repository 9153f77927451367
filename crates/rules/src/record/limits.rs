//! How large a record may be.

/// The most text that one game may have, in bytes. A file may hold any number of games.
pub const MOST_BYTES: usize = 1 << 20;
/// The most text that one value of JSON may have, with all its games, in bytes.
pub const MOST_JSON_BYTES: usize = 64 << 20;
/// The most moves, numbers, comments, brackets and other words that one game or one line may have.
pub const MOST_WORDS: usize = 100_000;
/// The most plies that one game may have. A game that stops at its first draw has under 2,500.
pub const MOST_PLIES: usize = 5000;
/// How deep variations may nest, and the brackets of JSON.
pub const MOST_NESTING: usize = 64;
/// The most statements about the rules that the games of one value of JSON may share.
pub const MOST_STATEMENTS: usize = 100;
