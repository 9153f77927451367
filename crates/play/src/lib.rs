//! Computer players for the mill games: eleven levels that search, and a Master who plays from the
//! tables. It also grades drawing moves, and reviews games.
//!
//! ```
//! use merels_play::{Level, Player};
//! use merels_probe::Tablebase;
//! use merels_rules::{Game, Position, Rules};
//! use std::sync::atomic::AtomicBool;
//!
//! let mut game = Game::new(Position::start(Rules::NINE));
//! game.play_list("a7 a1 d7")?;
//! let tables = Tablebase::open("tables");
//! let stop = AtomicBool::new(false);
//! let player = Player::new(Level::Strong).with_seed(7);
//! let choice = player.choose(&tables, &game, &stop).expect("the game goes on");
//! assert_eq!(choice.play.text(game.rules().board()), "g7"); // It blocks the mill.
//! # Ok::<(), merels_rules::MoveListError>(())
//! ```

mod choice;
mod draws;
mod effort;
mod evaluation;
mod level;
mod limits;
mod master;
mod player;
mod rating;
mod review;
mod search;

pub use choice::{Choice, Score, ScoredMove};
pub use draws::{DrawKind, Grade, drawn_line, grade_draws, likely_moves};
pub use level::{Level, UnknownLevel};
pub use limits::{Limits, Timer};
pub use player::{Player, hint};
pub use rating::{Rating, expected_score};
pub use review::{Appraisal, Review, ReviewedPly, Summary};
