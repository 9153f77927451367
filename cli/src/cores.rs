//! Spreads threads over the cores at once.

/// What a new thread should call first, so that it leaves the core of the thread that calls this.
///
/// Linux may start it on that core, and move it only milliseconds later. From a script, that is a tenth of an `analyze`.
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
        // A refusal only costs time.
        let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

#[cfg(not(target_os = "linux"))]
pub fn leave_mine() -> impl Fn() + Sync {
    || ()
}
