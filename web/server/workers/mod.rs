//! Work that would hold up the async threads, behind bounded queues.
//!
//! Each kind of work has a queue with threads of its own, so no kind waits for another: the system
//! shares the cores among them. Within a queue, long jobs take turns, and a new job joins in at
//! once. A job that cannot be done in time is refused as soon as that is known, and does not use up
//! its time first.

mod backlog;
mod forecast;
mod turn;

use crate::error::HttpError;
use crate::limits;
use backlog::{Backlog, Claim};
use merels_api::routes;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
pub use turn::Turn;

/// So many long jobs may take turns on a thread. Each keeps the memory of its searches meanwhile.
const LONG_JOBS_PER_THREAD: usize = 4;

pub struct Queues {
    /// Whatever takes milliseconds.
    lookups: Queue,
    /// Searches in the tables, as for an analysis of the placement phase.
    searches: Queue,
    /// The computer's thought, which keeps its thread for a second.
    thoughts: Queue,
    /// Reading and reviewing records.
    records: Queue,
    /// Finding exercises, of which a rare one takes many seconds.
    exercises: Queue,
    batches: Queue,
}

impl Queues {
    pub fn new(threads: usize) -> Self {
        Self {
            lookups: Queue::new(threads, limits::WAITING_LOOKUPS),
            searches: Queue::new(threads, limits::WAITING_SEARCHES),
            thoughts: Queue::new(threads, limits::WAITING_SEARCHES),
            records: Queue::new(threads, limits::WAITING_SEARCHES),
            exercises: Queue::new(threads, limits::WAITING_SEARCHES),
            batches: Queue::new(threads, limits::WAITING_SEARCHES),
        }
    }

    /// A place in the queue that a route has asked for.
    pub fn enter(&self, queue: routes::Queue) -> Result<Place, HttpError> {
        match queue {
            routes::Queue::Lookups => self.lookups.enter(),
            routes::Queue::Searches => self.searches.enter(),
            routes::Queue::SearchesFor(time) => self.thoughts.enter_for(time),
            routes::Queue::Records => self.records.enter(),
            routes::Queue::Exercises => self.exercises.enter(),
            routes::Queue::Batches => self.batches.enter(),
        }
    }
}

struct Queue {
    /// A permit for each job that runs or waits.
    places: Arc<Semaphore>,
    /// A permit for each job that has turned out to be long, and takes turns with other such jobs.
    long_jobs: Arc<Semaphore>,
    /// A permit for each job that is running now.
    threads: Arc<Semaphore>,
    backlog: Arc<Backlog>,
}

/// A job's place in a queue.
pub struct Place {
    held: OwnedSemaphorePermit,
    long_jobs: Arc<Semaphore>,
    threads: Arc<Semaphore>,
    claim: Claim,
}

/// Lives as long as a request waits, and then sets the flag that stops its job.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Queue {
    fn new(threads: usize, waiting: usize) -> Self {
        let permits = |count| Arc::new(Semaphore::new(count));
        Self {
            places: permits(threads + waiting),
            long_jobs: permits(threads * LONG_JOBS_PER_THREAD),
            threads: permits(threads),
            backlog: Arc::new(Backlog::new(threads)),
        }
    }

    /// A place for a job that is short, or whose length is not known yet.
    fn enter(&self) -> Result<Place, HttpError> {
        self.enter_for(Duration::ZERO)
    }

    /// A place for a job of this length, unless the queue is full or the job would end too late.
    fn enter_for(&self, work: Duration) -> Result<Place, HttpError> {
        let held = Arc::clone(&self.places)
            .try_acquire_owned()
            .map_err(|_| HttpError::busy())?;
        let claim = self.backlog.join(Instant::now() + limits::THINKING);
        claim.renew(work)?;
        Ok(Place {
            held,
            long_jobs: Arc::clone(&self.long_jobs),
            threads: Arc::clone(&self.threads),
            claim,
        })
    }
}

impl Place {
    /// Waits for a thread, and runs `job` on it. The [`Turn`] tells the job when its client has
    /// gone or its time is up.
    pub async fn run<T: Send + 'static, E>(
        self,
        job: impl FnOnce(&mut Turn) -> Result<T, E> + Send + 'static,
    ) -> Result<T, HttpError>
    where
        HttpError: From<E>,
    {
        let Self {
            held,
            long_jobs,
            threads,
            claim,
        } = self;
        let stop = Arc::new(AtomicBool::new(false));
        let _waiting = Waiting(Arc::clone(&stop));
        let work = async {
            let mut turn = Turn::wait(threads, long_jobs, claim, stop).await;
            let in_turn = move || {
                // The job keeps this until it ends, even if its request does not wait that long.
                let _held = held;
                Ok(job(&mut turn)?)
            };
            tokio::task::spawn_blocking(in_turn)
                .await
                .map_err(HttpError::internal)?
        };
        tokio::time::timeout(limits::THINKING, work)
            .await
            .map_err(|_| HttpError::out_of_time())?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::http::StatusCode;
    use futures_util::FutureExt;
    use merels_api::ApiError;
    use std::sync::mpsc;
    use tokio::runtime::{Builder, Runtime};

    fn runtime() -> Runtime {
        Builder::new_multi_thread()
            .worker_threads(1)
            .enable_time()
            .build()
            .unwrap()
    }

    fn status(entered: Result<Place, HttpError>) -> Option<StatusCode> {
        entered.err().map(|refusal| refusal.status)
    }

    #[test]
    fn a_full_queue_refuses_and_an_abandoned_job_is_told() {
        let runtime = runtime();
        let _entered = runtime.enter();
        let queue = Queue::new(1, 1);
        let (release, released) = mpsc::channel();
        let (tell, told) = mpsc::channel();
        let mut running = Box::pin(queue.enter().unwrap().run(move |turn| {
            released.recv().unwrap();
            tell.send(turn.check().is_err())
                .map_err(HttpError::internal)
        }));
        let mut waiting = Box::pin(queue.enter().unwrap().run(|_| Ok::<_, ApiError>(2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());
        assert_eq!(status(queue.enter()), Some(StatusCode::SERVICE_UNAVAILABLE));

        drop(running);
        release.send(()).unwrap();
        assert!(told.recv().unwrap());
        assert_eq!(runtime.block_on(waiting).unwrap(), 2);
    }

    #[test]
    fn a_job_without_end_lets_another_by_and_stops_when_its_client_leaves() {
        let runtime = runtime();
        let _entered = runtime.enter();
        let queue = Queue::new(1, 1);
        let (tell, told) = mpsc::channel();
        let mut endless = Box::pin(queue.enter().unwrap().run(move |turn| {
            while turn.share().is_ok() {}
            tell.send(()).map_err(HttpError::internal)
        }));
        assert!((&mut endless).now_or_never().is_none());
        assert_eq!(
            runtime
                .block_on(queue.enter().unwrap().run(|_| Ok::<_, ApiError>(2)))
                .unwrap(),
            2
        );
        assert!(told.try_recv().is_err());
        drop(endless);
        told.recv().unwrap();
    }

    #[test]
    fn a_short_job_passes_more_long_ones_than_may_take_turns() {
        let runtime = runtime();
        let queue = Queue::new(1, 64);
        let (tell, told) = mpsc::channel();
        let endless = |_| {
            let tell = tell.clone();
            runtime.spawn(queue.enter().unwrap().run(move |turn| {
                tell.send("began").unwrap();
                while turn.share().is_ok() {
                    std::thread::sleep(Duration::from_millis(10));
                }
                tell.send("ended").map_err(HttpError::internal)
            }))
        };
        let long_jobs: Vec<_> = (0..LONG_JOBS_PER_THREAD + 2).map(endless).collect();
        for _ in &long_jobs {
            assert_eq!(told.recv(), Ok("began"));
        }
        while queue.long_jobs.available_permits() > 0 {
            std::thread::sleep(Duration::from_millis(10));
        }

        let short = queue.enter().unwrap().run(|turn| turn.share());
        runtime.block_on(short).unwrap();
        assert!(told.try_recv().is_err());
        // Each stops when its client leaves, whether it has its turns or still waits for them.
        for job in long_jobs.iter().rev() {
            job.abort();
            assert_eq!(told.recv(), Ok("ended"));
        }
    }

    #[test]
    fn a_job_that_would_end_too_late_is_refused_until_there_is_room() {
        let queue = Queue::new(2, 64);
        let enter = || queue.enter_for(limits::THINKING * 2 / 5);
        let mut places: Vec<_> = (0..4).map(|_| enter().unwrap()).collect();
        assert_eq!(
            status(queue.enter_for(limits::THINKING / 2)),
            Some(StatusCode::SERVICE_UNAVAILABLE)
        );
        places.pop();
        assert_eq!(status(queue.enter_for(limits::THINKING / 2)), None);
    }
}
