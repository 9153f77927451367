//! Spreads threads over the cores at once.

/// Gives a function for a new thread to call first. It moves that thread off the core on which
/// `leave_mine` was called.
///
/// Linux may start a new thread on its parent's core, and move it only milliseconds later. That
/// wait is a tenth of the time of an `analyze` that is run from a script.
#[cfg(target_os = "linux")]
pub fn leave_mine() -> impl Fn() + Sync {
    use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};
    let mine = sched_getcpu();
    move || {
        let Ok(allowed) = sched_getaffinity(None) else {
            return;
        };
        let mut others = allowed;
        others.unset(mine);
        // Forbidding the core moves the thread at once, and then the core is allowed again. If the
        // system refuses, only time is lost.
        let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

#[cfg(not(target_os = "linux"))]
pub fn leave_mine() -> impl Fn() + Sync {
    || ()
}
