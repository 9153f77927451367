//! What a player answers.

use crate::Level;
use merels_probe::{JudgedMove, TableError, Value, Verdict};
use merels_rules::Move;
use std::fmt;

/// What a move is worth to the side that makes it, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// From the tables, under every rule.
    Judged(Verdict),
    /// A win or loss that a search has seen to the end. It is not proved, and a faster one may
    /// exist.
    Seen(Value),
    /// A search's estimate, in which a man is worth about 100.
    Estimate(i32),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Judged(verdict) => verdict.fmt(f),
            Self::Seen(value) => write!(f, "sees a {value}"),
            Self::Estimate(worth) => write!(f, "estimated at {:+.1} men", f64::from(worth) / 100.0),
        }
    }
}

/// A legal move with its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    pub play: Move,
    /// What it is worth.
    pub score: Score,
}

impl From<&JudgedMove> for ScoredMove {
    fn from(judged: &JudgedMove) -> Self {
        Self {
            play: judged.play,
            score: Score::Judged(judged.verdict),
        }
    }
}

/// The move that a player has chosen, and how.
///
/// ```
/// use merels_play::{Level, hint};
/// use merels_probe::{Game, Position, Rules, Tablebase};
///
/// let start = Position::parse(".BB/.W./.WW/....../.../.../B.. w 0 0", Rules::NINE)?;
/// let tables = Tablebase::open("no tables");
/// let choice = hint(&tables, &Game::new(start), &false.into()).expect("the game goes on");
/// assert_eq!(choice.score.to_string(), "sees a win in 1 ply");
/// // Master needs tables, so Hard has stood in for him.
/// assert_eq!((choice.level, choice.fallback.is_some()), (Level::Hard, true));
/// # Ok::<(), merels_probe::PositionError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub play: Move,
    /// What it is worth.
    pub score: Score,
    /// The best moves in the player's order, this one first: as many as
    /// [`Player::with_top`](crate::Player::with_top) asks for.
    pub top: Vec<ScoredMove>,
    /// Who really chose. It is [`Level::Master`] only for a move from the tables.
    pub level: Level,
    /// Why Hard chose in Master's place: the table that is missing or damaged.
    pub fallback: Option<TableError>,
    /// The plies that the search, or Master's search for traps, looked ahead.
    pub depth: usize,
    /// The positions that it visited.
    pub nodes: u64,
}

impl Choice {
    /// The choice of the first of `top`, if there is one.
    pub(crate) fn first_of(
        top: Vec<ScoredMove>,
        level: Level,
        depth: usize,
        nodes: u64,
    ) -> Option<Self> {
        let ScoredMove { play, score } = *top.first()?;
        Some(Self {
            play,
            score,
            top,
            level,
            fallback: None,
            depth,
            nodes,
        })
    }
}
