//! The full-screen board: the terminal, and the loop that feeds its events to the [`App`].

mod app;
mod board;
mod input;
mod menu;
mod pick;
#[cfg(test)]
mod tests;
mod thought;
mod view;

pub use app::App;

use super::wording;
use crate::exit::Status;
use anyhow::Context;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, style::Color};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long to wait for a key before looking at the computer's thoughts, and at signals.
const TICK: Duration = Duration::from_millis(40);
/// How long the loop has to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(1);

static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// The terminal in full-screen mode. Dropping it gives the terminal back, after an error or a panic too.
struct Screen(DefaultTerminal);

impl Screen {
    fn open() -> io::Result<Self> {
        let screen = Self(ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?);
        execute!(io::stdout(), EnableMouseCapture)?;
        // The old Windows console lacks this; pasted text then comes as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }
}

fn restore_terminal() {
    // If these fail, the terminal is gone.
    let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste);
    let _ = ratatui::try_restore();
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Asks the loop to end. Once a terminal is closed, crossterm reads from it for ever, so asking may not do.
fn on_signal() {
    SIGNALLED.store(true, Ordering::Relaxed);
    std::thread::sleep(GRACE);
    restore_terminal();
    std::process::exit(Status::Interrupted as i32);
}

pub fn run(mut app: App) -> anyhow::Result<()> {
    ctrlc::set_handler(on_signal)?;
    let played = play(&mut app, &mut Screen::open().context("cannot take over the terminal")?);
    leave_record(&app)?;
    played
}

fn play(app: &mut App, Screen(terminal): &mut Screen) -> anyhow::Result<()> {
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut changed = true;
    while !app.quits && !SIGNALLED.load(Ordering::Relaxed) {
        if app.take_thoughts()? || changed {
            terminal.draw(|frame| {
                view::draw(app, frame);
                for cell in frame.buffer_mut().content.iter_mut().filter(|_| plain) {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
                }
            })?;
        }
        changed = event::poll(TICK)?;
        if changed {
            app.handle(event::read()?, terminal.get_frame().area());
        }
    }
    Ok(())
}

/// Prints the game where it stays visible, so that one that was not saved is not lost.
fn leave_record(app: &App) -> io::Result<()> {
    if app.contest.game.moves().is_empty() {
        return Ok(());
    }
    let end = app.contest.conclusion().map(|end| wording::sentence(end.reason) + "\n");
    write!(io::stdout(), "{}{}", super::file::record(&app.contest), end.unwrap_or_default())
}
