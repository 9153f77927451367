//! Work that only waits for the disk. It runs in order, while the solve goes on.

use crate::SolveError;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

type Done = Result<(), SolveError>;
type Write = Box<dyn FnOnce() -> Done + Send>;

/// A thread that takes one write after another, for as long as none fails. It starts with the first.
#[derive(Default)]
pub struct DiskQueue(Option<(Sender<Write>, JoinHandle<Done>)>);

impl DiskQueue {
    /// Has `write` run after all earlier ones.
    ///
    /// # Errors
    /// If one of those has failed.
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
        sender.send(Box::new(write)).or_else(|_| self.finish())
    }

    /// Waits for all of them.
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
