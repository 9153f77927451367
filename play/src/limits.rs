//! How long a player may think.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What a seeded search counts as a millisecond.
const NODES_PER_MILLISECOND: u128 = 4000;
/// The nodes between two looks at the clock.
const NODES_PER_CHECK: u64 = 1024;

/// Bounds on the thought for one move. The first that is reached ends it, but one ply is always searched.
///
/// With none set, Hard thinks for [`Limits::USUAL_TIME`]. No limit makes a lower level look further than it
/// usually does, or makes Master give away value: it only leaves him less time for traps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time to think. A seeded player counts 4,000 nodes as a millisecond, and never reads the clock.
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
    pub const INFINITE: Self = Self { time: None, depth: None, nodes: Some(u64::MAX) };

    /// A limit on time alone.
    pub const fn time(time: Duration) -> Self {
        Self { time: Some(time), depth: None, nodes: None }
    }
}

/// The limits of a search that has begun, and what it has used.
pub(crate) struct Budget<'a> {
    pub nodes: u64,
    pub most_nodes: u64,
    pub most_plies: usize,
    next_check: u64,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, seeded: bool, stop: &'a AtomicBool) -> Self {
        let time = if limits == Limits::default() { Some(Limits::USUAL_TIME) } else { limits.time };
        let as_nodes = |time: Duration| u64::try_from(time.as_millis() * NODES_PER_MILLISECOND).ok();
        let counted = time.filter(|_| seeded).and_then(as_nodes);
        Self {
            nodes: 0,
            most_nodes: limits.nodes.into_iter().chain(counted).min().unwrap_or(u64::MAX),
            most_plies: limits.depth.unwrap_or(usize::MAX),
            next_check: 0,
            deadline: time.filter(|_| !seeded).and_then(|time| Instant::now().checked_add(time)),
            stop,
        }
    }

    /// Whether a limit is reached.
    pub fn is_spent(&self) -> bool {
        self.nodes >= self.most_nodes
            || self.stop.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// As [`Budget::is_spent`], but cheap enough to ask at every node.
    #[inline]
    pub fn is_spent_at_times(&mut self) -> bool {
        if self.nodes < self.next_check {
            return false;
        }
        self.next_check = self.most_nodes.min(self.nodes + NODES_PER_CHECK);
        self.is_spent()
    }
}
