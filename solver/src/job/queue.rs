//! Work that only waits for the disk. It runs in order, while the solve goes on.

use crate::error::SolveError;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

type Done = Result<(), SolveError>;
type Write = Box<dyn FnOnce() -> Done + Send>;

/// A thread that runs one write after another, until one fails. The thread starts when the first
/// write is added.
#[derive(Default)]
pub struct DiskQueue(Option<(Sender<Write>, JoinHandle<Done>)>);

impl DiskQueue {
    /// Queues `write` to run after all earlier writes.
    ///
    /// # Errors
    /// If an earlier write has failed.
    pub fn add(&mut self, write: impl FnOnce() -> Done + Send + 'static) -> Done {
        let (sender, _) = match &mut self.0 {
            Some(running) => running,
            idle => {
                let (sender, writes) = mpsc::channel::<Write>();
                let thread = thread::Builder::new()
                    .spawn(move || writes.into_iter().try_for_each(|write| write()));
                idle.insert((sender, thread.map_err(SolveError::Memory)?))
            }
        };
        match sender.send(Box::new(write)) {
            Ok(()) => Ok(()),
            // The thread has ended because a write failed, and `finish` gives that error.
            Err(_) => self.finish(),
        }
    }

    /// Waits for all writes, and gives the error of the one that failed, if any did.
    pub fn finish(&mut self) -> Done {
        let Some((sender, thread)) = self.0.take() else {
            return Ok(());
        };
        drop(sender);
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
