//! The exact value of any position of the mill games, from the tables that `merels solve` builds.
//!
//! ```
//! use merels_probe::{Position, Tablebase};
//!
//! let tables = Tablebase::open("data"); // the folder of the tables
//! let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
//! assert_eq!(tables.result(&position)?.to_string(), "win in 1 ply");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Tablebase`] serves any number of threads. It never guesses: where a table is missing or
//! damaged, the answer is a [`TableError`] that names it.
//!
//! | to learn | ask |
//! |---|---|
//! | The result of a position, and a best move | [`Tablebase::result`], [`Tablebase::best_move`] |
//! | All that can be said of a game | [`Tablebase::judgement`] |
//! | The same for many related positions | a [`Judge`] |
//! | What the tables of one [`Metric`] say by themselves | a [`Prober`] |

mod bans;
mod countdown;
mod ending;
mod exact;
mod memo;
mod ordering;
mod prober;
mod rank;
#[doc(hidden)]
pub mod remote;
mod search;
mod tablebase;
mod threads;
mod verdict;

pub use merels_rules::{
    Board, CLOCK_LIMIT, ClockLimit, Colour, Ending, ErrorKind, FromMills, FullBoard, Game, Hands,
    HasKind, LaskerFlying, Move, MoveError, MoveList, MoveListError, Point, Points, Position,
    PositionError, RuleOptions, Rules, RulesError, Side, record,
};
pub use merels_tables::{
    Bytes, Depth, Fault, Material, Metric, Outcome, TableError, TableId, TableSet, Value,
    if_covered,
};
pub use prober::{Prober, RankedMove};
pub use tablebase::Tablebase;
pub use verdict::{DrawRule, Judge, JudgedMove, Judgement, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
