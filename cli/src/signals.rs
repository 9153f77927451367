//! Catching the requests to stop: Ctrl-C, `kill`, and the end of the terminal.

use std::io;

/// Calls `handler`, on a thread of its own, at each request to stop.
///
/// A signal that the program was started to ignore stays ignored. That is how `nohup` lets it
/// outlive the terminal, and how a script keeps Ctrl-C from its jobs in the background.
#[cfg(unix)]
pub fn on_interrupt(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let heeded = [SIGHUP, SIGINT, SIGTERM]
        .into_iter()
        .filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "no safe call asks about a signal without changing it"
)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With a null pointer for the new action, the call
    // changes nothing, and only writes the present action into `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        let is_known = libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0;
        is_known && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `handler`, on a thread of its own, at each request to stop.
///
/// Windows itself keeps Ctrl-C from a program that was started to ignore it.
#[cfg(windows)]
pub fn on_interrupt(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
