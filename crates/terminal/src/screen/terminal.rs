//! The terminal, and the loop that feeds its events to a [`View`].

use super::view::View;
use merels_rules::{ErrorKind, HasKind, MoveError};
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

impl HasKind for ScreenError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Open(_) | Self::Io(_) => ErrorKind::Failed,
            Self::Reply(error) => error.kind(),
        }
    }
}

/// The terminal in full-screen mode. Dropping it gives the terminal back, after an error or a panic
/// too.
struct Screen(DefaultTerminal);

impl Screen {
    fn open() -> io::Result<Self> {
        let screen = match ratatui::try_init() {
            Ok(terminal) => Self(terminal),
            Err(error) => {
                // Raw mode may be on already.
                let _ = ratatui::try_restore();
                return Err(error);
            }
        };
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
pub fn run(view: &mut dyn View, stop: &AtomicBool) -> Result<(), ScreenError> {
    let Screen(terminal) = &mut Screen::open().map_err(ScreenError::Open)?;
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut changed = true;
    while !view.quits() && !stop.load(Ordering::Relaxed) {
        if view.tick()? || changed {
            terminal.draw(|frame| {
                view.draw(frame);
                if plain {
                    for cell in &mut frame.buffer_mut().content {
                        cell.set_fg(Color::Reset).set_bg(Color::Reset);
                    }
                }
            })?;
        }
        changed = event::poll(TICK)?;
        if changed {
            view.take(event::read()?, terminal.get_frame().area());
        }
    }
    Ok(())
}
