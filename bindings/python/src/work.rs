//! Long work, without the GIL, and such that Ctrl-C stops it.

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How often Python gets to handle its signals.
const TICK: Duration = Duration::from_millis(100);

/// As [`watch`], with nothing to do meanwhile.
pub fn run<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    watch(py, threads, work, || Ok(()))
}

/// Does `work` on a rayon pool of so many `threads`, and calls `tick` on this thread now and then.
///
/// If `tick` or a signal raises an exception, the flag that `work` is given is set. The exception
/// is passed on once `work` has returned.
///
/// Each call has a pool of its own. A lasting pool would have no threads in a forked child, such as
/// a data loader.
pub fn watch<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&AtomicBool) -> T + Send,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool
        .map_err(|error| PyOSError::new_err(format!("cannot start {threads} threads: {error}")))?;
    let stop = &AtomicBool::new(false);
    let (sender, mut receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(stop))));
        let mut raised = Ok(());
        loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(TICK)) {
                Ok(result) => return raised.map(|()| result),
                Err(RecvTimeoutError::Timeout) => {
                    if raised.is_ok() {
                        raised = py.check_signals().and_then(|()| tick());
                    }
                    stop.store(raised.is_err(), Relaxed);
                }
                // The scope passes the panic on, and Python gets that as an exception instead.
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the work has panicked"));
                }
            }
        }
    })
}
