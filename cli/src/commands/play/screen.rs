//! The game on the full-screen board, with what only a program may do: catch signals, print and exit.

use crate::commands::train;
use crate::exit::{BadInput, Failure, Result, Status, warn};
use merels_terminal::contest::Contest;
use merels_terminal::screen::{self, App, View};
use merels_terminal::{file, wording};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long the board has to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(1);

static SIGNALLED: AtomicBool = AtomicBool::new(false);

pub fn is_at_hand() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Asks the board to end. Once a terminal is closed, crossterm reads from it for ever, so asking may not do.
fn on_signal() {
    SIGNALLED.store(true, Ordering::Relaxed);
    std::thread::sleep(GRACE);
    screen::restore_terminal();
    std::process::exit(Status::Interrupted as i32);
}

/// Gives the terminal to `view`. Without one, the error names what works `instead`.
pub fn show(view: &mut dyn View, instead: &str) -> Result<()> {
    if !is_at_hand() {
        return Err(BadInput(format!("the full-screen board needs a terminal; {instead}")).into());
    }
    ctrlc::set_handler(on_signal).map_err(Failure::other)?;
    Ok(screen::run(view, &SIGNALLED)?)
}

pub fn run(mut app: App) -> Result<()> {
    let played = show(&mut app, "`merels play` works in a pipe too");
    if let Err(error) = train::keep_played(&app.played()) {
        warn(format_args!(
            "warning: the games are not kept for training: {error}"
        ));
    }
    leave_record(&app.contest)?;
    played
}

/// Prints the game where it stays visible, so that one that was not saved is not lost.
fn leave_record(contest: &Contest) -> io::Result<()> {
    if contest.game.moves().is_empty() {
        return Ok(());
    }
    let end = contest
        .conclusion()
        .map(|end| wording::sentence(end.reason) + "\n");
    write!(
        io::stdout(),
        "{}{}",
        file::record(contest),
        end.unwrap_or_default()
    )
}
