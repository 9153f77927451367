//! The rules of nine men's morris and its family: boards, positions, legal moves and whole games.
//!
//! ```
//! use merels_rules::{Game, Position, Rules};
//!
//! let mut game = Game::new(Position::start(Rules::NINE));
//! game.play_list("a7 a1 d7 d1 g7xa1")?;
//! assert_eq!(game.position().to_string(), "WWW/.../.../....../.../.../.B. b 6 7");
//! assert_eq!(game.position().moves().len(), 20);
//! # Ok::<(), merels_rules::MoveListError>(())
//! ```

mod board;
mod counts;
mod error;
mod game;
mod kind;
mod moves;
mod named;
mod naming;
mod options;
mod points;
mod position;
pub mod record;
mod rules;
mod symmetry;
mod text;
mod variants;

pub use board::Board;
#[doc(hidden)]
pub use error::excerpt;
pub use error::{MoveError, MoveListError, PositionError, RulesError};
pub use game::{Ending, Game};
pub use kind::{ErrorKind, HasKind};
pub use moves::{Move, MoveList};
pub use named::NamedRules;
pub use options::RuleOptions;
pub use points::{Point, Points};
pub use position::{CLOCK_LIMIT, Colour, Position, Side};
pub use rules::Rules;
pub use symmetry::Symmetry;
#[doc(hidden)]
pub use text::{is_obeyed, split_moves};
pub use variants::{ClockLimit, FromMills, FullBoard, Hands};
