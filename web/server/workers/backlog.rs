//! The work that the jobs of a queue have yet to do.

use crate::error::HttpError;
use crate::lock::lock;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub struct Backlog {
    threads: u32,
    /// The time that each job still needs, by its number in the order of arrival.
    needs: Mutex<BTreeMap<u64, Duration>>,
}

/// One job's entry in a [`Backlog`].
pub struct Claim {
    backlog: Arc<Backlog>,
    number: u64,
    deadline: Instant,
}

impl Backlog {
    pub fn new(threads: usize) -> Self {
        Self {
            threads: threads as u32,
            needs: Mutex::default(),
        }
    }

    pub fn join(self: &Arc<Self>, deadline: Instant) -> Claim {
        let mut needs = lock(&self.needs);
        let number = needs.last_key_value().map_or(0, |(last, _)| last + 1);
        needs.insert(number, Duration::ZERO);
        Claim {
            backlog: Arc::clone(self),
            number,
            deadline,
        }
    }
}

impl Claim {
    /// Says that the job still needs a thread for this long, and fails if it cannot have one by its
    /// deadline.
    ///
    /// Only earlier jobs are counted. So if several jobs do not fit together, the latest ones fail.
    pub fn renew(&self, need: Duration) -> Result<(), HttpError> {
        let mut needs = lock(&self.backlog.needs);
        needs.insert(self.number, need);
        let so_far: Duration = needs.range(..=self.number).map(|(_, need)| need).sum();
        let end = Instant::now() + need.max(so_far / self.backlog.threads);
        if end <= self.deadline {
            Ok(())
        } else {
            Err(HttpError::busy())
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&self.backlog.needs).remove(&self.number);
    }
}
