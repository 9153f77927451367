//! A move with its verdict, and how two such moves compare.

use super::proof::Method;
use super::result::Verdict;
use merels_rules::Move;
use merels_tables::{Metric, Outcome, Value};

/// A legal move with its verdict, for the side that makes it and with the move itself counted.
///
/// ```
/// use merels_probe::{Game, Position, Tablebase};
///
/// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
/// let best = Tablebase::open("data").judgement(&Game::new(position))?.moves[0];
/// assert!(best.is_certain() && best.play.capture.is_some());
/// assert_eq!(best.verdict.to_string(), "win in 1 ply");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedMove {
    /// The move.
    pub play: Move,
    /// What it comes to under every rule.
    pub verdict: Verdict,
    /// Its value in the first metric that covers it, with no regard to repetition.
    pub in_tables: Option<(Value, Metric)>,
    /// What it would come to if no draw rule stood in the way.
    pub(super) without_draw_rules: Option<Outcome>,
    /// Whether the game is over after it, by any rule.
    pub(super) ends_game: bool,
    /// The search that has proved a win or loss, if the tables alone have not.
    pub(super) method: Option<Method>,
}

/// The kinds of move. Better is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Loss,
    UnprovedLoss,
    Unknown,
    /// A draw, but only thanks to a draw rule.
    SavedLoss,
    /// A draw rule ends the game, so the other side has no chance left to go wrong.
    DrawnAtOnce,
    Draw,
    /// A draw, but the other side has to find the defence that a draw rule rewards.
    SpoiledWin,
    UnprovedWin,
    /// A win with no depth to go by.
    BareWin,
    /// A win for a player who hurries to the next capture.
    WinByCapture,
    /// A win for a player who hurries to the end, as far as the draw rules let him.
    Win,
}

impl JudgedMove {
    /// A move that has not been judged yet.
    pub(super) fn new(play: Move, in_tables: Option<(Value, Metric)>) -> Self {
        Self {
            play,
            verdict: Verdict::Unknown,
            in_tables,
            without_draw_rules: in_tables.map(|(value, _)| value.outcome()),
            ends_game: false,
            method: None,
        }
    }

    /// Whether its outcome is certain.
    pub fn is_certain(&self) -> bool {
        self.verdict.outcome().is_some()
    }

    /// Its result if that is certain, with the depth that the tables of `metric` give it.
    pub fn value(&self, metric: Metric) -> Option<Value> {
        let value = self.verdict.value_in(metric)?;
        match self.in_tables {
            Some((in_tables, own)) if own == metric && value != Value::Draw => Some(in_tables),
            _ => Some(value),
        }
    }

    /// The value that its verdict names, proved or not.
    pub(super) fn claimed(&self) -> Option<Value> {
        self.verdict.value().or(self.verdict.unproved())
    }

    fn standing(&self) -> Standing {
        match self.verdict {
            Verdict::Exact(Value::Draw, _) => Standing::Draw,
            Verdict::Exact(value, metric) | Verdict::Proved(value, metric) => {
                if value.outcome() != Outcome::Win {
                    Standing::Loss
                } else if value.lacks_depth() {
                    Standing::BareWin
                } else if metric == Metric::ToCapture {
                    Standing::WinByCapture
                } else {
                    Standing::Win
                }
            }
            Verdict::Drawn(_) if self.ends_game => Standing::DrawnAtOnce,
            Verdict::Drawn(_) => match self.without_draw_rules {
                Some(Outcome::Win) => Standing::SpoiledWin,
                Some(Outcome::Loss) => Standing::SavedLoss,
                Some(Outcome::Draw) | None => Standing::Draw,
            },
            Verdict::Unproved(Value::Win(_), _) => Standing::UnprovedWin,
            Verdict::Unproved(..) => Standing::UnprovedLoss,
            Verdict::Unknown => Standing::Unknown,
        }
    }

    /// The key by which the moves of one position are sorted. A better move has a greater key, and
    /// moves that are equally good have equal keys.
    ///
    /// Among wins, the fastest by the depth of its verdict is best. Among losses, the slowest in
    /// the tables is.
    pub fn merit(&self) -> impl Ord + use<> {
        let standing = self.standing();
        let win = if standing >= Standing::UnprovedWin {
            self.claimed()
        } else {
            None
        };
        let is_exact_win = win.is_some() && matches!(self.verdict, Verdict::Exact(..));
        let in_tables = self.in_tables.map(|(value, _)| value);
        (standing, win, is_exact_win, in_tables, self.claimed())
    }

    /// Whether it keeps its value in the tables untouched by the draw rules, so that no move with a
    /// worse one can match it.
    pub(super) fn is_untouched(&self) -> bool {
        matches!(self.verdict, Verdict::Exact(value, metric) if self.in_tables == Some((value, metric)))
    }

    /// Whether this move is certain to be as good as a rival that has `rival` in the tables of
    /// `metric`. The rival then need not be judged.
    ///
    /// If `tie_matters`, a rival that wins just as fast must still be judged, unless the depth of
    /// this move is certain.
    pub(super) fn is_no_worse_than(&self, rival: Value, metric: Metric, tie_matters: bool) -> bool {
        if rival.outcome() != Outcome::Win {
            return *self.verdict.range().start() >= Outcome::Draw;
        }
        let Some(own @ Value::Win(_)) = self.verdict.value() else {
            return false;
        };
        let is_as_fast = self.verdict.metric() == Some(metric) && own.or(rival) == own;
        let is_exact = matches!(self.verdict, Verdict::Exact(..));
        is_as_fast && (is_exact || own != rival || !tie_matters)
    }
}
