//! The exact value of any position of the mill games, from the tables that `merels solve` builds.
//!
//! ```no_run
//! use merels_probe::{Position, Tablebase};
//!
//! let tables = Tablebase::open("tables");
//! let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
//! println!("{}", tables.result(&position)?); // win in 1 ply
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Tablebase`] serves any number of threads. It never guesses: where a table is missing or damaged, the
//! answer is a [`TableError`] that names it.

mod countdown;
mod memo;
mod ordering;
mod prober;
mod search;
mod tablebase;
mod threads;
mod verdict;

pub use merels_rules::{
    Board, CLOCK_LIMIT, ClockLimit, Colour, Ending, ErrorKind, FromMills, FullBoard, Game, Hands,
    HasKind, Move, MoveError, MoveList, MoveListError, Point, Points, Position, PositionError,
    RuleOptions, Rules, RulesError, Side, record,
};
#[doc(hidden)]
pub use merels_tables::Bytes;
pub use merels_tables::{
    Depth, Fault, Material, Metric, Outcome, TableError, TableId, TableSet, Value,
};
pub use prober::{Prober, RankedMove};
pub use tablebase::Tablebase;
pub use verdict::{DrawRule, Judge, JudgedMove, Judgement, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
