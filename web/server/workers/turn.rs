//! A running job's hold on a thread.

use super::backlog::Claim;
use super::forecast::Forecast;
use crate::error::HttpError;
use merels_api::ApiError;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// How long a job keeps its thread while others wait.
const SLICE: Duration = Duration::from_millis(50);
/// A job is long once it has had its thread for this time. Until then it has little in memory, so
/// any number of jobs may take turns, and a short one never waits for a long one to end.
const LONG: Duration = Duration::from_millis(200);

pub struct Turn {
    threads: Arc<Semaphore>,
    thread: Option<OwnedSemaphorePermit>,
    long_jobs: Arc<Semaphore>,
    long_job: Option<OwnedSemaphorePermit>,
    /// The time of its earlier slices.
    spent: Duration,
    slice_began: Instant,
    step_began: Option<Instant>,
    forecast: Forecast,
    claim: Claim,
    stop: Arc<AtomicBool>,
}

impl Turn {
    pub(super) async fn wait(
        threads: Arc<Semaphore>,
        long_jobs: Arc<Semaphore>,
        claim: Claim,
        stop: Arc<AtomicBool>,
    ) -> Self {
        let thread = Arc::clone(&threads).acquire_owned().await.ok();
        let forecast = Forecast::default();
        Self {
            threads,
            thread,
            long_jobs,
            long_job: None,
            spent: Duration::ZERO,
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
            self.spent += self.slice_began.elapsed();
            drop(self.thread.take());
            if self.spent >= LONG && self.long_job.is_none() {
                self.long_job = Some(self.wait_for(&self.long_jobs)?);
            }
            self.thread = Some(self.wait_for(&self.threads)?);
            self.slice_began = Instant::now();
        }
        self.check()
    }

    /// One of `permits`, which are first come, first served. It gives up once nobody waits for the
    /// job.
    fn wait_for(&self, permits: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit, ApiError> {
        Handle::current().block_on(async {
            let mut in_line = pin!(Arc::clone(permits).acquire_owned());
            loop {
                self.check()?;
                if let Ok(permit) = tokio::time::timeout(SLICE, &mut in_line).await {
                    return permit.map_err(|_| ApiError::Stopped);
                }
            }
        })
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
