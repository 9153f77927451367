//! Game records and positions as other programs write them.
//!
//! [`read`] finds the format from the content: PGN, PlayOK, GoldToken, Sanmill's logs, Malom's
//! clipboard, OpenSpiel, Bologna, JSON, or a bare list of moves. It holds one game at a time. The
//! text is UTF-8, unless a byte order mark says that it is UTF-16.
//!
//! ```
//! use merels_rules::{RuleOptions, record};
//!
//! let text = "1. d2 d6 2. f4 b4 3. f2! g4? (3... f6) 4. b2 {mill} xd6 d6 *";
//! for record in record::read(text.as_bytes(), RuleOptions::default()) {
//!     let record = record?;
//!     assert_eq!(record.error, None);
//!     assert_eq!(record.game.position().to_string(), ".../.B./.../.B..WB/.../WWW/... w 5 5");
//!     assert!(record.to_pgn().ends_with("4. b2xd6 {mill} 4... d6 *\n"));
//! }
//! # Ok::<(), record::ReadError>(())
//! ```

// The way of a text through these files. `reader` drives all of it.
//
// 1. `lines` decodes the bytes and cuts them into lines, which `source` counts and checks. Lines
//    that are JSON go to `json`, which makes whole games of them, ready for step 4.
// 2. `lexer` turns each other line into `tokens`. It leaves tags to `tags`, an engine's log to
//    `log`, lines such as `flying no` to `statement_lines`, and the words of a move to `phrases`.
//    `words` knows what a single word looks like.
// 3. `split` gathers the tokens into a `Draft` for each game, and says where the next begins.
// 4. `assemble` makes a `Record` (see `model`) of a draft, in these steps:
//    - `head` takes out the tags, the start (see `start_names`) and each `statement` about the
//      rules or the side that begins.
//    - `sift` tells the moves from the remarks among them. `bare_numbers` settles what each
//      number is, `prose` what the words round a move suggest, and `turns` how many plies the
//      move numbers leave room for. `doubts` words the warnings about all that.
//    - `variant`, `variant_names` and `settings` make rule options of the statements, and
//      `first_mover` finds who begins.
//    - `body` tries the rules and the numberings of points (`numbers`) that are still open.
//    - `replay` plays the moves for each such try, and `numbering` checks their numbers. `overlap`
//      helps with old logs, whose position may already hold some of their moves.
//    - `encoding` tells the user of characters that were lost in step 1.
//
// The way of a position, which `position` reads alone and `body` as the start of a game:
//
// 1. `forms` sees which form the text has, and `inference` which game it belongs to.
// 2. `fen`, `mfen`, `nmm_llm`, `malom` or `bologna` reads it into a `diagram`.
// 3. The diagram is checked against the rules, and becomes a `snapshot`.
//
// `pgn` writes a record, and `fen_writer` a position. `cells` finds the position in a row of a
// table. `error`, `limits` and `point_order` serve all the others.
mod assemble;
mod bare_numbers;
mod body;
mod bologna;
mod cells;
mod diagram;
mod doubts;
mod encoding;
mod error;
mod fen;
mod fen_writer;
mod first_mover;
mod forms;
mod head;
mod inference;
mod json;
mod lexer;
mod limits;
mod lines;
mod log;
mod malom;
mod mfen;
mod model;
mod nmm_llm;
mod numbering;
mod numbers;
mod overlap;
mod pgn;
mod phrases;
mod point_order;
mod position;
mod prose;
mod reader;
mod replay;
mod settings;
mod sift;
mod snapshot;
mod source;
mod split;
mod start_names;
mod statement;
mod statement_lines;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod turns;
mod variant;
mod variant_names;
mod words;

pub use cells::first_cell;
pub use error::{Cause, Problem, ReadError};
pub use limits::{MOST_BYTES, MOST_JSON_BYTES, MOST_NESTING, MOST_PLIES, MOST_WORDS};
pub use lines::{TextLine, TextLines};
pub use model::{Note, Record};
pub use numbers::Notation;
pub use position::{read_position, read_position_with_warnings};
pub use reader::{Records, read};
pub use snapshot::Snapshot;
