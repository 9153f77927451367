//! How long a player may think.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What a seeded search counts as a millisecond.
const NODES_PER_MILLISECOND: u128 = 4000;
/// The nodes between two looks at the timer.
const NODES_PER_CHECK: u64 = 1024;

/// A source of time for [`Player::with_timer`](crate::Player::with_timer). It returns the time
/// since some fixed moment.
pub type Timer = fn() -> Duration;

#[cfg(feature = "timer")]
pub(crate) const SYSTEM_TIMER: Option<Timer> = Some(|| {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
});
#[cfg(not(feature = "timer"))]
pub(crate) const SYSTEM_TIMER: Option<Timer> = None;

/// Bounds on the thought for one move. The first that is reached ends it, but one ply is always
/// searched.
///
/// With none set, Hard thinks for [`Limits::USUAL_TIME`]. No limit makes a lower level look further
/// than it usually does, or makes Master give away value: it only leaves him less time for traps.
///
/// ```
/// use merels_play::{Level, Limits, Player};
/// use merels_probe::{Game, Position, Rules, Tablebase};
///
/// let mut limits = Limits::default();
/// limits.depth = Some(3);
/// let hard = Player::new(Level::Hard).with_limits(limits);
/// let game = Game::new(Position::start(Rules::NINE));
/// let choice = hard.choose(&Tablebase::open("tables"), &game, &false.into());
/// assert_eq!(choice.map(|choice| choice.depth), Some(3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time to think. A seeded player counts 4,000 nodes as a millisecond, and never reads the
    /// timer. Without the feature `timer`, so does every player.
    pub time: Option<Duration>,
    /// The plies to look ahead.
    pub depth: Option<usize>,
    /// The positions to visit.
    pub nodes: Option<u64>,
}

impl Limits {
    /// The time for a move when no limit is set.
    pub const USUAL_TIME: Duration = Duration::from_secs(1);
    /// Think until stopped, or until there is nothing more to find.
    pub const INFINITE: Self = Self {
        time: None,
        depth: None,
        nodes: Some(u64::MAX),
    };

    /// A limit on time alone.
    pub const fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            depth: None,
            nodes: None,
        }
    }
}

/// The limits of a search that has begun, and what it has used.
pub(crate) struct Budget<'a> {
    pub nodes: u64,
    pub most_nodes: u64,
    pub most_plies: usize,
    next_check: u64,
    deadline: Option<(Timer, Duration)>,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    /// Without a `timer`, time is counted in nodes.
    pub fn new(limits: Limits, timer: Option<Timer>, stop: &'a AtomicBool) -> Self {
        let time = if limits == Limits::default() {
            Some(Limits::USUAL_TIME)
        } else {
            limits.time
        };
        let mut most_nodes = limits.nodes.unwrap_or(u64::MAX);
        let mut deadline = None;
        match (time, timer) {
            (Some(time), Some(timer)) => deadline = Some((timer, timer().saturating_add(time))),
            (Some(time), None) => {
                let nodes = time.as_millis() * NODES_PER_MILLISECOND;
                most_nodes = most_nodes.min(u64::try_from(nodes).unwrap_or(u64::MAX));
            }
            (None, _) => {}
        }
        Self {
            nodes: 0,
            most_nodes,
            most_plies: limits.depth.unwrap_or(usize::MAX),
            next_check: 0,
            deadline,
            stop,
        }
    }

    /// One that only counts.
    pub fn endless() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self::new(Limits::INFINITE, None, &NEVER)
    }

    /// Whether a limit is reached.
    pub fn is_spent(&self) -> bool {
        if let Some((timer, deadline)) = self.deadline
            && timer() >= deadline
        {
            return true;
        }
        self.nodes >= self.most_nodes || self.stop.load(Ordering::Relaxed)
    }

    /// As [`Budget::is_spent`], but it looks only now and then, so that it can be asked at every
    /// node.
    #[inline]
    pub fn is_found_spent(&mut self) -> bool {
        if self.nodes < self.next_check {
            return false;
        }
        self.next_check = self.most_nodes.min(self.nodes + NODES_PER_CHECK);
        self.is_spent()
    }
}
