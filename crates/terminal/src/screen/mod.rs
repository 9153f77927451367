//! The full-screen board: the terminal, and the loop that feeds its events to a [`View`].

mod app;
mod board;
mod files;
mod input;
mod keys;
mod menu;
mod page;
mod pick;
#[cfg(test)]
mod tests;
mod thought;
mod tour;
mod trainer;
mod view;
mod why;

pub use app::App;
pub use tour::Tour;
pub use trainer::Trainer;

use merels_rules::MoveError;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, Frame, layout::Rect, style::Color};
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

/// What fills the screen: a game, a review or the trainer.
pub trait View {
    /// Takes in what other threads have worked out, and says whether there was anything.
    fn tick(&mut self) -> Result<bool, MoveError>;

    fn draw(&self, frame: &mut Frame);

    /// Acts on an event of a terminal that fills `screen`.
    fn take(&mut self, event: Event, screen: Rect);

    fn quits(&self) -> bool;
}

impl View for App {
    fn tick(&mut self) -> Result<bool, MoveError> {
        match &mut self.tour {
            Some(tour) => tour.tick(),
            None => self.take_thoughts(),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        match &self.tour {
            Some(tour) => tour.draw(frame),
            None => view::draw(self, frame),
        }
    }

    fn take(&mut self, event: Event, screen: Rect) {
        match &mut self.tour {
            Some(tour) if !keys::is_interrupt(&event) => tour.take(event, screen),
            _ => self.handle(event, screen),
        }
        self.tour.take_if(|tour| tour.quits());
    }

    fn quits(&self) -> bool {
        self.quits
    }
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
pub fn run(view: &mut dyn View, stop: &AtomicBool) -> Result<(), ScreenError> {
    let Screen(terminal) = &mut Screen::open().map_err(ScreenError::Open)?;
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut changed = true;
    while !view.quits() && !stop.load(Ordering::Relaxed) {
        if view.tick()? || changed {
            terminal.draw(|frame| {
                view.draw(frame);
                for cell in frame.buffer_mut().content.iter_mut().filter(|_| plain) {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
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
