//! The order of judged moves, and what they make of their position.

use super::Verdict;
use super::proof::Method;
use merels_rules::Move;
use merels_tables::{Depth, Metric, Outcome, Value};
use std::cmp::Reverse;

/// A legal move with its verdict, for the side that makes it and with the move itself counted.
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
    pub(super) unruled: Option<Outcome>,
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
    pub(super) fn new(play: Move, in_tables: Option<(Value, Metric)>) -> Self {
        let unruled = in_tables.map(|(value, _)| value.outcome());
        Self {
            play,
            verdict: Verdict::Unknown,
            in_tables,
            unruled,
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
        match (self.verdict.value_in(metric)?, self.in_tables) {
            (Value::Draw, _) => Some(Value::Draw),
            (_, Some((value, own))) if own == metric => Some(value),
            (value, _) => Some(value),
        }
    }

    /// The value that its verdict names, proved or not.
    fn claimed(&self) -> Option<Value> {
        self.verdict.value().or(self.verdict.unproved())
    }

    fn standing(&self) -> Standing {
        match (self.verdict, self.unruled) {
            (
                Verdict::Exact(value @ Value::Win(_), metric)
                | Verdict::Proved(value @ Value::Win(_), metric),
                _,
            ) => match metric {
                _ if value.lacks_depth() => Standing::BareWin,
                Metric::ToCapture => Standing::WinByCapture,
                Metric::ToEnd => Standing::Win,
            },
            (Verdict::Unproved(Value::Win(_), _), _) => Standing::UnprovedWin,
            (Verdict::Drawn(_), _) if self.ends_game => Standing::DrawnAtOnce,
            (Verdict::Drawn(_), Some(Outcome::Win)) => Standing::SpoiledWin,
            (Verdict::Drawn(_), Some(Outcome::Loss)) => Standing::SavedLoss,
            (Verdict::Drawn(_) | Verdict::Exact(Value::Draw, _), _) => Standing::Draw,
            (Verdict::Unknown, _) => Standing::Unknown,
            (Verdict::Unproved(..), _) => Standing::UnprovedLoss,
            (Verdict::Exact(..) | Verdict::Proved(..), _) => Standing::Loss,
        }
    }

    /// Better is greater, and equal moves are equal. A win follows its own metric; a loss is drawn out to the end.
    #[doc(hidden)]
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

    /// Whether this move is certain to be as good as one that has `value` in the tables of `metric`.
    ///
    /// If a `tie_matters`, a win as fast as this one is still worth judging unless this one's depth is certain.
    pub(super) fn is_no_worse_than(&self, value: Value, metric: Metric, tie_matters: bool) -> bool {
        match (self.verdict, value) {
            (Verdict::Exact(own @ Value::Win(_), own_metric), Value::Win(_)) => {
                own_metric == metric && own.or(value) == own
            }
            (Verdict::Proved(own @ Value::Win(_), own_metric), Value::Win(_)) => {
                own_metric == metric && own.or(value) == own && (own != value || !tie_matters)
            }
            (_, Value::Win(_)) => false,
            _ => *self.verdict.range().start() >= Outcome::Draw,
        }
    }

    /// Whether this move may make the position's depth other than that of `best`, an exact win or loss in `metric`.
    fn unsettles(&self, best: Value, metric: Metric) -> bool {
        let is_exact = matches!(self.verdict, Verdict::Exact(_, own) if own == metric);
        // The draw rules can only make a win longer than it is in the tables.
        let is_slower_win = self
            .in_tables
            .is_some_and(|(value, own)| own == metric && best.or(value) == best);
        let may_be_as_good = *self.verdict.range().end() == best.outcome();
        may_be_as_good && !is_exact && !(best.outcome() == Outcome::Win && is_slower_win)
    }
}

/// Best first. Equal moves keep their order.
pub fn sort(moves: &mut [JudgedMove]) {
    moves.sort_by_key(|judged| Reverse(judged.merit()));
}

/// The verdict on a position with these moves, which are sorted.
pub fn conclude(moves: &[JudgedMove]) -> Verdict {
    let Some(best) = moves.first().map(|best| best.verdict) else {
        return Verdict::Unknown;
    };
    if moves
        .iter()
        .any(|other| other.verdict.range().end() > best.range().end())
    {
        return Verdict::Unknown;
    }
    let Some((value, metric)) = moves[0]
        .claimed()
        .zip(best.metric())
        .filter(|&(value, _)| value != Value::Draw)
    else {
        return if best.outcome() == Some(Outcome::Draw) {
            draw(moves).unwrap_or(best)
        } else {
            best
        };
    };
    // The fastest that the win may be, or the slowest that the loss is known to be.
    let rivals = moves
        .iter()
        .filter(|other| other.verdict.range().contains(&value.outcome()));
    let bound = rivals.fold(value, |bound, other| match other.claimed() {
        Some(claimed) if other.verdict.metric() == Some(metric) => bound.or(claimed),
        _ => bound.or(Value::without_depth(value.outcome())),
    });
    let is_settled = value == Value::Win(Depth::new(1))
        || !moves.iter().any(|other| other.unsettles(value, metric));
    match best {
        Verdict::Exact(..) if is_settled => best,
        Verdict::Unproved(..) => Verdict::Unproved(bound, metric),
        _ => Verdict::Proved(bound, metric),
    }
}

/// A drawn position is drawn by a rule only if it would be decided without it.
fn draw(moves: &[JudgedMove]) -> Option<Verdict> {
    let unruled = moves.iter().filter_map(|judged| judged.unruled).max()?;
    let holds = |judged: &&JudgedMove| {
        judged.unruled == Some(unruled) && judged.verdict.outcome() == Some(Outcome::Draw)
    };
    let holder = moves.iter().find(holds)?;
    Some(if unruled == Outcome::Draw {
        Verdict::Exact(Value::Draw, holder.in_tables?.1)
    } else {
        holder.verdict
    })
}
