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

mod ban;
mod board;
mod captures;
mod catalogue;
mod colour;
mod counts;
mod diagram;
mod ending;
mod error;
mod game;
mod kind;
mod moves;
mod named;
mod naming;
mod one_move;
mod options;
mod points;
mod position;
mod quote;
pub mod record;
mod rules;
mod rules_error;
pub mod sanmill;
mod symmetry;
mod text;
mod variants;

pub use ban::Swing;
pub use board::Board;
pub use catalogue::{About, Choice, Input, RuleOption, RuleOptions, read_switch};
pub use colour::Colour;
pub use ending::Ending;
pub use error::{MoveError, MoveListError, PositionError};
pub use game::Game;
pub use kind::{ErrorKind, HasKind};
pub use moves::MoveList;
pub use named::NamedRules;
pub use one_move::Move;
pub use points::{Point, Points};
pub use position::{Position, Side};
pub use quote::excerpt;
pub use rules::Rules;
pub use rules_error::RulesError;
pub use symmetry::Symmetry;
pub use text::{is_obeyed, printable, split_moves};
pub use variants::{
    CLOCK_LIMIT, ClockLimit, DoubleMills, FromMills, FullBoard, Hands, LaskerFlying, SwingBack,
};
