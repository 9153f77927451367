//! Gives the terminal to a full-screen view. Signals are caught here, because a library must not
//! catch them or end the program.

use crate::exit::{BadInput, Result, Status};
use crate::signals;
use merels_terminal::screen::{self, View};
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{thread, time::Duration};

/// How long the board has to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(1);

/// How often to look whether the terminal is still there.
const WATCH: Duration = Duration::from_millis(500);

static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Whether there is a terminal that can show a full-screen view.
pub fn is_at_hand() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Asks the board to end, and ends the program if the board does not. That happens when the
/// terminal has been closed, since crossterm then reads from it for ever.
fn on_signal() {
    SIGNALLED.store(true, Ordering::Relaxed);
    thread::sleep(GRACE);
    screen::restore_terminal();
    std::process::exit(Status::Interrupted as i32);
}

/// Ends the board once its terminal has been closed. No signal says so if SIGHUP is ignored.
fn watch_terminal() {
    while io::stdin().is_terminal() {
        thread::sleep(WATCH);
    }
    on_signal();
}

/// Runs `view` on the terminal. If there is no terminal, the error names what works `instead`.
pub fn show(view: &mut dyn View, instead: &str) -> Result<()> {
    if !is_at_hand() {
        return Err(BadInput(format!("the full-screen board needs a terminal; {instead}")).into());
    }
    signals::on_interrupt(on_signal)?;
    thread::Builder::new().spawn(watch_terminal)?;
    Ok(screen::run(view, &SIGNALLED)?)
}
