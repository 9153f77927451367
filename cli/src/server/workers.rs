//! Work that would hold up the async threads, behind a bounded queue.

use super::error::ApiError;
use super::limits;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::sync::Semaphore;

pub struct Workers {
    /// One for each job that runs or waits.
    places: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

/// Tells a long job whether its request is still waiting.
#[derive(Clone, Default)]
pub struct Asker(Arc<AtomicBool>);

/// Lives as long as a request waits.
struct Waiting(Asker);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.has_left().store(true, Ordering::Relaxed);
    }
}

impl Asker {
    /// Is set once the client has gone or its time is up.
    pub fn has_left(&self) -> &AtomicBool {
        &self.0
    }

    pub fn still_waits(&self) -> Result<(), ApiError> {
        if self.0.load(Ordering::Relaxed) { Err(out_of_time()) } else { Ok(()) }
    }
}

fn out_of_time() -> ApiError {
    ApiError::unavailable(format_args!("there was no answer within {} s; ask for less", limits::THINKING.as_secs()))
}

impl Workers {
    pub fn new(threads: usize, waiting: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(threads + waiting)), threads: Arc::new(Semaphore::new(threads)) }
    }

    /// Runs `job` in its turn, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Asker) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let place = Arc::clone(&self.places).try_acquire_owned();
        let place = place.map_err(|_| ApiError::unavailable("the server is busy; try again shortly"))?;
        let asker = Asker::default();
        let _waiting = Waiting(asker.clone());
        let work = async {
            let thread = Arc::clone(&self.threads).acquire_owned().await.map_err(ApiError::internal)?;
            let held = move || {
                // The job keeps these until it ends, even if its request does not wait that long.
                let _held = (place, thread);
                job(&asker)
            };
            tokio::task::spawn_blocking(held).await.map_err(ApiError::internal)?
        };
        tokio::time::timeout(limits::THINKING, work).await.map_err(|_| out_of_time())?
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
        let mut running = Box::pin(workers.run(move |asker| {
            released.recv().unwrap();
            tell.send(asker.still_waits().is_ok()).map_err(ApiError::internal)
        }));
        let mut waiting = Box::pin(workers.run(|_| Ok(2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());

        let refused = runtime.block_on(workers.run(|_| Ok(3)));
        assert_eq!(refused.unwrap_err().status, StatusCode::SERVICE_UNAVAILABLE);

        drop(running);
        release.send(()).unwrap();
        assert!(!told.recv().unwrap());
        assert_eq!(runtime.block_on(waiting).unwrap(), 2);
    }
}
