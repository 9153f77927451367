//! A running job's hold on a thread.

use super::backlog::Claim;
use super::forecast::Forecast;
use crate::error::HttpError;
use merels_api::ApiError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// How long a job keeps its thread while others wait.
const SLICE: Duration = Duration::from_millis(50);

pub struct Turn {
    threads: Arc<Semaphore>,
    thread: Option<OwnedSemaphorePermit>,
    slice_began: Instant,
    step_began: Option<Instant>,
    forecast: Forecast,
    claim: Claim,
    stop: Arc<AtomicBool>,
}

impl Turn {
    pub(super) async fn wait(threads: Arc<Semaphore>, claim: Claim, stop: Arc<AtomicBool>) -> Self {
        let thread = Arc::clone(&threads).acquire_owned().await.ok();
        let forecast = Forecast::default();
        Self {
            threads,
            thread,
            slice_began: Instant::now(),
            step_began: None,
            forecast,
            claim,
            stop,
        }
    }

    /// The flag that is set once nobody waits for the job.
    pub fn stop(&self) -> &AtomicBool {
        &self.stop
    }

    /// Fails once nobody waits for the job.
    pub fn check(&self) -> Result<(), ApiError> {
        if self.stop.load(Ordering::Relaxed) {
            Err(ApiError::Stopped)
        } else {
            Ok(())
        }
    }

    /// As [`Turn::check`]. But if the job has used up its slice, it first gives up its thread, and
    /// waits behind the other jobs for a new one.
    pub fn share(&mut self) -> Result<(), ApiError> {
        if self.slice_began.elapsed() >= SLICE {
            // The semaphore is first come, first served.
            drop(self.thread.take());
            self.thread = Handle::current()
                .block_on(Arc::clone(&self.threads).acquire_owned())
                .ok();
            self.slice_began = Instant::now();
        }
        self.check()
    }

    /// As [`Turn::share`], before each of a batch's positions. It also fails if those that are
    /// `left` cannot be done in time.
    pub fn step(&mut self, left: usize) -> Result<(), HttpError> {
        if let Some(began) = self.step_began {
            self.forecast.note(began.elapsed());
        }
        self.claim.renew(self.forecast.need(left)?)?;
        self.share()?;
        self.step_began = Some(Instant::now());
        Ok(())
    }
}
