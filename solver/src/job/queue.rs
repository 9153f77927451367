//! Work that only waits for the disk. It runs in order, while the solve goes on.

use crate::SolveError;
use std::thread::{self, JoinHandle};

type Done = Result<(), SolveError>;

/// Each write has a thread that first waits for the one before. After a failure, none runs.
#[derive(Default)]
pub struct DiskQueue(Option<JoinHandle<Done>>);

fn wait(write: Option<JoinHandle<Done>>) -> Done {
    write.map_or(Ok(()), |write| write.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

impl DiskQueue {
    /// Has `write` run after all earlier ones.
    ///
    /// # Errors
    /// If one of those is known to have failed.
    pub fn add(&mut self, write: impl FnOnce() -> Done + Send + 'static) -> Done {
        wait(self.0.take_if(|last| last.is_finished()))?;
        let earlier = self.0.take();
        let thread = thread::Builder::new().spawn(move || wait(earlier).and_then(|()| write()));
        self.0 = Some(thread.map_err(SolveError::Memory)?);
        Ok(())
    }

    /// Waits for all of them.
    pub fn finish(&mut self) -> Done {
        wait(self.0.take())
    }
}
