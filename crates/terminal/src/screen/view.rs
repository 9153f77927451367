//! What the loop asks of whatever fills the screen.

use merels_rules::MoveError;
use ratatui::crossterm::event::Event;
use ratatui::{Frame, layout::Rect};

/// What fills the screen: a game, a review or the trainer.
pub trait View {
    /// Takes in what other threads have worked out, and says whether there was anything.
    fn tick(&mut self) -> Result<bool, MoveError>;

    fn draw(&self, frame: &mut Frame);

    /// Acts on an event of a terminal that fills `screen`.
    fn take(&mut self, event: Event, screen: Rect);

    fn quits(&self) -> bool;
}
