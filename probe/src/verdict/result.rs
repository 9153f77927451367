//! The verdict itself, and the rules that draw a game.

use crate::ending::final_value;
use merels_rules::{Ending, Rules};
use merels_tables::{Depth, Metric, Outcome, Value};
use std::fmt;
use std::ops::{Not, RangeInclusive};

/// A rule that draws a game.
///
/// ```
/// use merels_probe::{DrawRule, Rules};
///
/// assert_eq!(DrawRule::clock(Rules::NINE).to_string(), "the 100-ply rule");
/// assert_eq!(DrawRule::Repetition.to_string(), "repetition");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawRule {
    /// This many plies pass without a capture or placement.
    Clock(Depth),
    /// The same, in a game that has a second, shorter limit for three men.
    Clocks(Depth, Depth),
    /// A position occurs for the third time.
    Repetition,
}

impl DrawRule {
    /// The clock of these rules. In a game without one, only a repetition can draw.
    pub fn clock(rules: Rules) -> Self {
        let limits = [rules.clock_limit(), rules.endgame_clock()];
        match limits.map(|limit| limit.plies().map(|plies| Depth::new(plies as u16))) {
            [Some(limit), None] => Self::Clock(limit),
            [Some(limit), Some(endgame)] => Self::Clocks(limit, endgame),
            [None, _] => Self::Repetition,
        }
    }
}

impl fmt::Display for DrawRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clock(limit) => write!(f, "the {}-ply rule", limit.plies()),
            Self::Clocks(limit, endgame) => write!(
                f,
                "the {}-ply or {}-ply rule",
                limit.plies(),
                endgame.plies()
            ),
            Self::Repetition => f.write_str("repetition"),
        }
    }
}

/// What perfect play under every rule comes to for one side, as far as that is known.
///
/// ```
/// use merels_probe::{Depth, DrawRule, Metric, Outcome, Rules, Value, Verdict};
///
/// let spoiled = Verdict::Drawn(DrawRule::clock(Rules::NINE));
/// assert_eq!(spoiled.outcome(), Some(Outcome::Draw));
/// assert_eq!(spoiled.to_string(), "draw by the 100-ply rule");
///
/// let doubtful = Verdict::Unproved(Value::Win(Depth::new(151)), Metric::ToEnd);
/// assert_eq!(doubtful.outcome(), None);
/// assert_eq!(doubtful.range(), Outcome::Draw..=Outcome::Win);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// This value holds, with its depth in this metric.
    Exact(Value, Metric),
    /// This win or loss holds, but the draw rules may make it longer.
    Proved(Value, Metric),
    /// A draw by this rule: it ends the game at once, spoils a win or saves a loss.
    Drawn(DrawRule),
    /// The tables give this win or loss, but those at hand cannot tell whether the clock or a
    /// repetition draws it.
    Unproved(Value, Metric),
    /// No table covers the position, and the search does not see to the end.
    Unknown,
}

impl Verdict {
    /// The verdict for the side to move in a finished game.
    pub(super) fn of_ending(ending: Ending, rules: Rules, metric: Metric) -> Self {
        match ending {
            Ending::Clock => Self::Drawn(DrawRule::clock(rules)),
            Ending::Repetition => Self::Drawn(DrawRule::Repetition),
            _ => Self::Exact(final_value(ending), metric),
        }
    }

    /// Win, draw or loss, if that is certain.
    pub fn outcome(self) -> Option<Outcome> {
        let (worst, best) = self.range().into_inner();
        (worst == best).then_some(best)
    }

    /// The outcomes that are possible, from the worst to the best.
    pub fn range(self) -> RangeInclusive<Outcome> {
        match self {
            Self::Exact(value, _) | Self::Proved(value, _) => value.outcome()..=value.outcome(),
            Self::Drawn(_) => Outcome::Draw..=Outcome::Draw,
            Self::Unproved(value, _) => {
                let worst = value.outcome().min(Outcome::Draw);
                let best = value.outcome().max(Outcome::Draw);
                worst..=best
            }
            Self::Unknown => Outcome::Loss..=Outcome::Win,
        }
    }

    /// Its value, if the outcome is certain.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Exact(value, _) | Self::Proved(value, _) => Some(value),
            Self::Drawn(_) => Some(Value::Draw),
            Self::Unproved(..) | Self::Unknown => None,
        }
    }

    /// As [`Verdict::value`], but without the depth unless that is counted in `metric`.
    pub fn value_in(self, metric: Metric) -> Option<Value> {
        let value = self.value()?;
        if self.metric() == Some(metric) {
            Some(value)
        } else {
            Some(Value::without_depth(value.outcome()))
        }
    }

    /// The value in the tables, where a draw rule may yet undo it.
    pub fn unproved(self) -> Option<Value> {
        if let Self::Unproved(value, _) = self {
            Some(value)
        } else {
            None
        }
    }

    /// The verdict on a move for its maker, if this is the one on the position after it.
    #[must_use]
    pub fn before_move(self, restarts_clock: bool) -> Self {
        self.map(|value, metric| {
            if value.lacks_depth() {
                -value
            } else {
                value.before_move(metric, restarts_clock)
            }
        })
    }

    /// The same kind of verdict, with a `change` to its value if it has one.
    fn map(self, change: impl Fn(Value, Metric) -> Value) -> Self {
        match self {
            Self::Exact(value, metric) => Self::Exact(change(value, metric), metric),
            Self::Proved(value, metric) => Self::Proved(change(value, metric), metric),
            Self::Unproved(value, metric) => Self::Unproved(change(value, metric), metric),
            Self::Drawn(_) | Self::Unknown => self,
        }
    }

    /// What its depth counts.
    pub fn metric(self) -> Option<Metric> {
        match self {
            Self::Exact(_, metric) | Self::Proved(_, metric) | Self::Unproved(_, metric) => {
                Some(metric)
            }
            Self::Drawn(_) | Self::Unknown => None,
        }
    }

    /// The words that follow "win", "draw" or "loss" in its text, for a caller that words the
    /// outcome itself. They begin with a space or a comma, or are empty.
    ///
    /// ```
    /// use merels_probe::{Depth, Metric, Value, Verdict};
    ///
    /// let verdict = Verdict::Exact(Value::Win(Depth::new(7)), Metric::ToEnd);
    /// assert_eq!(format!("White wins{}", verdict.qualifier()), "White wins in 7 plies");
    /// ```
    pub fn qualifier(self) -> String {
        if let Self::Drawn(rule) = self {
            return format!(" by {rule}");
        }
        let Some(depth) = self.value().and_then(Value::depth) else {
            return String::new();
        };
        match self {
            Self::Exact(_, Metric::ToCapture) if depth.plies() > 0 => {
                format!(", {depth} to the next capture or placement")
            }
            Self::Exact(..) => format!(" in {depth}"),
            Self::Proved(_, Metric::ToEnd) => format!(" in {depth} or more"),
            _ => String::new(),
        }
    }
}

impl Not for Verdict {
    type Output = Self;

    /// The same result for the other side.
    fn not(self) -> Self {
        self.map(|value, _| -value)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(outcome) = self.outcome() {
            f.pad(&format!("{outcome}{}", self.qualifier()))
        } else if let Some(value) = self.unproved() {
            f.pad(&format!("unknown ({} or draw)", value.outcome()))
        } else {
            f.pad("unknown")
        }
    }
}
