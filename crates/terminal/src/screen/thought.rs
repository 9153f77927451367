//! Thinking on another thread, so that the keys stay alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// An answer that is being worked out, or has been. Dropping it stops the work.
pub struct Thought<T> {
    worker: Option<JoinHandle<T>>,
    answer: Option<T>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Thought<T> {
    pub fn start(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let worker = thread::spawn({
            let stop = Arc::clone(&stop);
            move || work(&stop)
        });
        Self {
            worker: Some(worker),
            answer: None,
            stop,
        }
    }

    /// Takes in the answer if it has just come, and says so. If the worker has panicked, so does
    /// this.
    pub fn arrives(&mut self) -> bool {
        let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) else {
            return false;
        };
        self.answer = Some(
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        );
        true
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }
}

impl<T> Drop for Thought<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
