//! The coach's screens: a board with prose beside it.

use super::board::Scene;
use super::keys;
use super::view::{Areas, areas_or_plea};
use crate::wording::printable;
use merels_rules::Colour;
use ratatui::prelude::{Frame, Line, Stylize};
use ratatui::widgets::{Paragraph, Wrap};

pub struct Page<'a> {
    pub scene: Scene<'a>,
    pub title: String,
    pub paragraphs: Vec<String>,
    /// Two rows below the status.
    pub notice: String,
    pub labels: &'a [&'a str],
}

impl Page<'_> {
    /// Draws all but the status, and gives the layout, unless the screen is too small.
    pub fn draw(self, frame: &mut Frame) -> Option<Areas> {
        let position = self.scene.game.position();
        let areas = areas_or_plea(frame, position.rules())?;
        areas.grid.draw(&self.scene, frame.buffer_mut());
        let [white, black] =
            [Colour::White, Colour::Black].map(|colour| position.side(colour).hand);
        let mut lines = vec![Line::from(self.title).bold()];
        lines.extend(
            (white + black > 0).then(|| format!("In hand: White {white}, Black {black}").into()),
        );
        let rows = self
            .paragraphs
            .iter()
            .flat_map(|paragraph| [""].into_iter().chain(paragraph.lines()));
        lines.extend(rows.map(|row| printable(row).into()));
        frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), areas.side);
        frame.render_widget(
            Paragraph::new(printable(self.notice)).wrap(Wrap { trim: true }),
            areas.notice,
        );
        keys::draw(self.labels, frame, areas.keys);
        Some(areas)
    }

    pub fn draw_with_status(self, status: String, frame: &mut Frame) {
        if let Some(areas) = self.draw(frame) {
            frame.render_widget(status.bold(), areas.status);
        }
    }
}
