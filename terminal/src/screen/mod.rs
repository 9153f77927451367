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

use merels_rules::MoveError;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, style::Color};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long to wait for a key before looking at the computer's thoughts, and at signals.
const TICK: Duration = Duration::from_millis(40);

#[derive(Debug, thiserror::Error)]
pub enum ScreenError {
    #[error("cannot take over the terminal")]
    Open(#[source] io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the computer chose an illegal move")]
    Reply(#[from] MoveError),
}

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

/// Gives the terminal back, for a program that has to end while [`run`] has not.
pub fn restore_terminal() {
    // If these fail, the terminal is gone.
    let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste);
    let _ = ratatui::try_restore();
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Takes over the terminal until the player quits or `stop` is set.
pub fn run(app: &mut App, stop: &AtomicBool) -> Result<(), ScreenError> {
    let Screen(terminal) = &mut Screen::open().map_err(ScreenError::Open)?;
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut changed = true;
    while !app.quits && !stop.load(Ordering::Relaxed) {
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
