//! The full-screen board. [`run`] gives the terminal to a [`View`]: a game ([`App`]), its review
//! ([`Tour`]) or the [`Trainer`].

mod app;
mod board;
mod face;
mod files;
mod input;
mod keys;
mod layout;
mod menu;
mod page;
mod pick;
mod terminal;
#[cfg(test)]
mod tests;
mod thought;
mod tour;
mod trainer;
mod view;
mod why;

pub use app::App;
pub use terminal::{ScreenError, restore_terminal, run};
pub use tour::Tour;
pub use trainer::Trainer;
pub use view::View;
