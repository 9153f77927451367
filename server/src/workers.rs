//! Work that would hold up the async threads, behind a bounded queue.

use crate::error::HttpError;
use crate::limits;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::sync::Semaphore;

pub struct Workers {
    /// One for each job that runs or waits.
    places: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

/// Lives as long as a request waits, and then sets the flag that stops its job.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new(threads: usize, waiting: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(threads + waiting)), threads: Arc::new(Semaphore::new(threads)) }
    }

    /// Runs `job` in its turn, or refuses at once if the queue is full.
    ///
    /// The job's flag is set once the client has gone or its time is up.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&AtomicBool) -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        let place = Arc::clone(&self.places).try_acquire_owned();
        let place = place.map_err(|_| HttpError::unavailable("the server is busy; try again shortly"))?;
        let stop = Arc::new(AtomicBool::new(false));
        let _waiting = Waiting(Arc::clone(&stop));
        let work = async {
            let thread = Arc::clone(&self.threads).acquire_owned().await.map_err(HttpError::internal)?;
            let held = move || {
                // The job keeps these until it ends, even if its request does not wait that long.
                let _held = (place, thread);
                job(&stop)
            };
            tokio::task::spawn_blocking(held).await.map_err(HttpError::internal)?
        };
        tokio::time::timeout(limits::THINKING, work).await.map_err(|_| HttpError::out_of_time())?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::http::StatusCode;
    use futures_util::FutureExt;
    use std::sync::mpsc;

    #[test]
    fn a_full_queue_refuses_and_an_abandoned_job_is_told() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let _entered = runtime.enter();
        let (workers, (release, released), (tell, told)) = (Workers::new(1, 1), mpsc::channel(), mpsc::channel());
        let mut running = Box::pin(workers.run(move |stop| {
            released.recv().unwrap();
            tell.send(stop.load(Ordering::Relaxed)).map_err(HttpError::internal)
        }));
        let mut waiting = Box::pin(workers.run(|_| Ok(2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());

        let refused = runtime.block_on(workers.run(|_| Ok(3)));
        assert_eq!(refused.unwrap_err().status, StatusCode::SERVICE_UNAVAILABLE);

        drop(running);
        release.send(()).unwrap();
        assert!(told.recv().unwrap());
        assert_eq!(runtime.block_on(waiting).unwrap(), 2);
    }
}
