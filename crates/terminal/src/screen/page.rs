//! The coach's screens: a board with prose beside it.

use super::board::Scene;
use super::keys;
use super::layout::{Areas, areas_or_plea};
use merels_language::{Language, say};
use merels_rules::Colour;
use merels_rules::printable;
use ratatui::prelude::{Frame, Line as TextLine, Stylize, Text};
use ratatui::widgets::{Paragraph, Wrap};

pub struct Page<'a> {
    pub scene: Scene<'a>,
    pub title: String,
    pub paragraphs: Vec<String>,
    /// Two rows below the status.
    pub notice: String,
    pub labels: Vec<String>,
    pub language: Language,
}

impl Page<'_> {
    /// Draws all but the status, and gives the layout, unless the screen is too small.
    pub fn draw(self, frame: &mut Frame) -> Option<Areas> {
        let position = self.scene.game.position();
        let areas = areas_or_plea(frame, position.rules(), self.language)?;
        areas.grid.draw(&self.scene, frame.buffer_mut());
        let mut text = Text::from(TextLine::from(self.title).bold());
        let white = position.side(Colour::White).hand;
        let black = position.side(Colour::Black).hand;
        if white + black > 0 {
            text.push_line(say!(self.language, "in-hand", white = white, black = black));
        }
        for paragraph in &self.paragraphs {
            text.push_line("");
            for part in paragraph.lines() {
                text.push_line(printable(part));
            }
        }
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), areas.side);
        frame.render_widget(
            Paragraph::new(printable(self.notice)).wrap(Wrap { trim: true }),
            areas.notice,
        );
        keys::draw(&self.labels, frame, areas.keys);
        Some(areas)
    }

    pub fn draw_with_status(self, status: String, frame: &mut Frame) {
        if let Some(areas) = self.draw(frame) {
            frame.render_widget(status.bold(), areas.status);
        }
    }
}
