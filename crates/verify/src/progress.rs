//! How far a verification has come.

use std::sync::atomic::{AtomicU64, Ordering};

/// The parts of a verification, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading every byte.
    Checksums,
    /// Decoding every entry.
    Entries,
    /// Proving the value of the start.
    Start,
    /// Comparing random positions with a search.
    Sample,
}

impl Stage {
    /// What is being done, in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checksums => "reading checksums",
            Self::Entries => "checking entries",
            Self::Start => "proving the start",
            Self::Sample => "checking samples",
        }
    }
}

/// A stage, and the share of it that is done.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StageShare {
    /// The stage.
    pub stage: Stage,
    /// From 0 to 1.
    pub share: f64,
}

/// Is told of progress, often and from any thread.
pub type Observer<'a> = dyn Fn(StageShare) + Sync + 'a;

/// Counts the work of one stage.
pub struct Meter<'a> {
    observer: &'a Observer<'a>,
    stage: Stage,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn start(observer: &'a Observer, stage: Stage, total: u64) -> Self {
        observer(StageShare { stage, share: 0.0 });
        Self {
            observer,
            stage,
            done: AtomicU64::new(0),
            total,
        }
    }

    pub fn advance(&self, work: u64) {
        let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
        (self.observer)(StageShare {
            stage: self.stage,
            share: done as f64 / self.total.max(1) as f64,
        });
    }
}
