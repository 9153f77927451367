//! What a position is worth, and the byte that holds it.

use merels_rules::ClockLimit;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Neg, Not};
use std::str::FromStr;

/// What a depth counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    /// Plies until the game ends. The draw clock is ignored.
    ToEnd,
    /// Plies until the next capture, placement or blockade. Exact under the draw clock.
    ToCapture,
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::ToEnd => "depth to end",
            Self::ToCapture => "depth to capture",
        })
    }
}

/// A distance in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(u16);

impl Depth {
    /// The greatest depth that a table may hold. The deepest of Lasker morris is a sixth of this.
    pub const MOST: Self = Self(2000);

    /// The depth of a win or loss from pocket tables, which keep no depths. It is greater than any
    /// other.
    ///
    /// [`Value::depth`] gives `None` for it, so prefer that to taking a value apart.
    pub const UNKNOWN: Self = Self(u16::MAX);

    /// The depth of this many plies.
    pub const fn new(plies: u16) -> Self {
        Self(plies)
    }

    /// How many plies it is.
    pub const fn plies(self) -> usize {
        self.0 as usize
    }

    /// Whether a table may hold it, though it has no score.
    pub(crate) fn is_deep(self) -> bool {
        self <= Self::MOST && Score::of(self.to_end(), Metric::ToEnd).is_none()
    }

    /// The value with this depth to the end, where the winner makes the last move.
    pub const fn to_end(self) -> Value {
        if self.0 % 2 == 1 {
            Value::Win(self)
        } else {
            Value::Loss(self)
        }
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::UNKNOWN => f.write_str("an unknown number of plies"),
            Self(1) => f.write_str("1 ply"),
            Self(plies) => write!(f, "{plies} plies"),
        }
    }
}

/// The result of perfect play for one side, without its depth. Better is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The other side can force a win.
    Loss,
    /// Neither side can.
    Draw,
    /// This side can force a win.
    Win,
}

impl Not for Outcome {
    type Output = Self;

    /// The same result for the other side.
    fn not(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// The text is none of `win`, `draw` and `loss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a value is win, draw or loss")]
pub struct OutcomeError;

merels_rules::bad_input!(OutcomeError);

impl FromStr for Outcome {
    type Err = OutcomeError;

    /// Reads what [`Display`](fmt::Display) writes, in any case.
    fn from_str(text: &str) -> Result<Self, OutcomeError> {
        let mut all = [Self::Win, Self::Draw, Self::Loss].into_iter();
        all.find(|outcome| outcome.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or(OutcomeError)
    }
}

/// The result of perfect play for one side. Better is greater: a faster win, or a slower loss.
///
/// ```
/// use merels_tables::{Depth, Metric, Outcome, Value};
///
/// let win = Value::Loss(Depth::new(4)).before_move(Metric::ToEnd, false);
/// assert_eq!(win.outcome(), Outcome::Win);
/// assert_eq!(win.to_string(), "win in 5 plies");
/// assert!(Value::Win(Depth::new(3)) > win && win > Value::Draw);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Lost, however long this side delays.
    Loss(Depth),
    /// Neither side can force a win.
    Draw,
    /// Won, if this side hurries.
    Win(Depth),
}

impl Value {
    /// Win, draw or loss.
    pub const fn outcome(self) -> Outcome {
        match self {
            Self::Loss(_) => Outcome::Loss,
            Self::Draw => Outcome::Draw,
            Self::Win(_) => Outcome::Win,
        }
    }

    /// The depth of a win or loss, if it is known.
    pub const fn depth(self) -> Option<Depth> {
        match self {
            Self::Loss(Depth::UNKNOWN) | Self::Draw | Self::Win(Depth::UNKNOWN) => None,
            Self::Loss(depth) | Self::Win(depth) => Some(depth),
        }
    }

    /// Whether it is a win or loss of [unknown](Depth::UNKNOWN) depth.
    #[inline]
    pub const fn lacks_depth(self) -> bool {
        matches!(self, Self::Loss(Depth::UNKNOWN) | Self::Win(Depth::UNKNOWN))
    }

    /// The value of which only the `outcome` is known.
    #[inline]
    pub const fn without_depth(outcome: Outcome) -> Self {
        [
            Self::Loss(Depth::UNKNOWN),
            Self::Draw,
            Self::Win(Depth::UNKNOWN),
        ][outcome as usize]
    }

    /// What a choice between two moves is worth. That is the better value, unless the other is a
    /// win of unknown depth that may be faster: then the depth of the choice is unknown too.
    #[inline]
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        // A win of unknown depth takes three plies or more, since a win in one needs no table.
        // So it cannot beat a win in three.
        match (self.min(other), self.max(other)) {
            (unknown @ Self::Win(Depth::UNKNOWN), Self::Win(Depth(4..))) => unknown,
            (_, better) => better,
        }
    }

    /// What a move is worth to its maker, if it leads to a position of this value.
    /// `resets` says whether it captures or places, which restarts the count of depth to capture.
    #[must_use]
    pub fn before_move(self, metric: Metric, resets: bool) -> Self {
        let restarts = resets && metric == Metric::ToCapture;
        let earlier = |Depth(plies)| Depth(if restarts { 1 } else { plies.saturating_add(1) });
        match self {
            Self::Loss(depth) => Self::Win(earlier(depth)),
            Self::Draw => Self::Draw,
            Self::Win(depth) => Self::Loss(earlier(depth)),
        }
    }

    /// A draw, if the metric heeds the clock and the depth would take `clock` past the `limit`.
    #[inline]
    #[must_use]
    pub fn before_limit(self, metric: Metric, clock: usize, limit: ClockLimit) -> Self {
        let too_slow = self
            .depth()
            .is_some_and(|depth| !limit.allows(clock + depth.plies()));
        if too_slow && metric == Metric::ToCapture {
            Self::Draw
        } else {
            self
        }
    }
}

impl Neg for Value {
    type Output = Self;

    /// The same result, with the same depth, for the other side.
    fn neg(self) -> Self {
        match self {
            Self::Loss(depth) => Self::Win(depth),
            Self::Draw => Self::Draw,
            Self::Win(depth) => Self::Loss(depth),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Loss(ours), Self::Loss(theirs)) => ours.cmp(theirs),
            (Self::Win(ours), Self::Win(theirs)) => theirs.cmp(ours),
            _ => self.outcome().cmp(&other.outcome()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.depth() {
            Some(depth) => f.pad(&format!("{} in {depth}", self.outcome())),
            None => self.outcome().fmt(f),
        }
    }
}

/// A value in one byte. Higher is worse for the mover, so his best move leads to the highest score.
///
/// Wins count up from 1, the fastest; losses count down from 255, the loss in 0. To the end of the
/// game a win takes an odd number of plies and a loss an even one, so each step is two plies; to a
/// capture it is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub u8);

impl Score {
    /// The fastest win.
    pub const WIN_IN_ONE: Self = Self(1);
    /// The slowest win that fits.
    pub const LAST_WIN: Self = Self(125);
    /// Any slower win, whose depth is listed apart.
    pub const DEEP_WIN: Self = Self(126);
    /// In a table that has been restored: a draw or a win, which only a search can tell.
    pub const UNKNOWN: Self = Self(0);
    /// Any slower loss than [`Score::LAST_LOSS`].
    pub const DEEP_LOSS: Self = Self(129);
    /// A draw; in a table that stores losses only, anything but a loss.
    pub const DRAW: Self = Self(128);
    /// The slowest loss that fits.
    pub const LAST_LOSS: Self = Self(130);
    /// In a clock table: a win or loss by depth to end, which the clock draws even from 0. No clock
    /// allows such a depth.
    pub const SPOILED: Self = Self::LAST_LOSS;
    /// The game is over, and the mover has lost.
    pub const LOST: Self = Self(255);

    /// The score of `value`, if it has one.
    pub fn of(value: Value, metric: Metric) -> Option<Self> {
        let steps = |Depth(plies)| {
            let steps = match metric {
                Metric::ToEnd => plies.div_ceil(2),
                Metric::ToCapture => plies,
            };
            u8::try_from(steps).ok()
        };
        let score = match value {
            Value::Win(depth) => Self(steps(depth)?),
            Value::Draw => Self::DRAW,
            Value::Loss(depth) => Self(!steps(depth)?),
        };
        (score.is_valid() && score.value(metric) == value).then_some(score)
    }

    /// The score of `value`, or the one for all that are too deep.
    pub fn saturating(value: Value, metric: Metric) -> Self {
        Self::of(value, metric).unwrap_or(if value > Value::Draw {
            Self::DEEP_WIN
        } else {
            Self::DEEP_LOSS
        })
    }

    /// Whether it stands for any win, or any loss, of more than 250 plies. Such a score is not
    /// [valid](Self::is_valid).
    #[inline]
    pub fn is_deep(self) -> bool {
        self == Self::DEEP_WIN || self == Self::DEEP_LOSS
    }

    /// Whether the byte stands for a value.
    pub fn is_valid(self) -> bool {
        (Self::WIN_IN_ONE..=Self::LAST_WIN).contains(&self)
            || self == Self::DRAW
            || self >= Self::LAST_LOSS
    }

    /// Whether the mover loses.
    #[inline]
    pub fn is_loss(self) -> bool {
        self > Self::DRAW
    }

    /// The value that it stands for.
    #[inline]
    pub fn value(self, metric: Metric) -> Value {
        let wins = u16::from(self.0);
        let losses = u16::from(!self.0);
        match (self.cmp(&Self::DRAW), metric) {
            (Ordering::Equal, _) => Value::Draw,
            (Ordering::Less, Metric::ToEnd) => Value::Win(Depth((2 * wins).saturating_sub(1))),
            (Ordering::Less, Metric::ToCapture) => Value::Win(Depth(wins)),
            (Ordering::Greater, Metric::ToEnd) => Value::Loss(Depth(2 * losses)),
            (Ordering::Greater, Metric::ToCapture) => Value::Loss(Depth(losses)),
        }
    }
}
