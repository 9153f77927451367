//! The keys along the bottom of the screen, which can be clicked too. A label is a key's name, a blank, and its use.

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position as Cell;
use ratatui::prelude::{Frame, Line, Rect, Stylize};

fn places<'a>(labels: &[&'a str], row: Rect) -> impl Iterator<Item = (Rect, (&'a str, &'a str))> {
    let gap = if row.width >= 80 { 2 } else { 1 };
    labels.iter().scan(row, move |rest, label| {
        let area = Rect {
            width: label.chars().count() as u16,
            ..*rest
        };
        rest.x = area.right() + gap;
        Some((
            area.intersection(row),
            label.split_once(' ').unwrap_or_default(),
        ))
    })
}

pub fn draw(labels: &[&str], frame: &mut Frame, row: Rect) {
    for (area, (key, action)) in places(labels, row) {
        frame.render_widget(
            Line::from_iter([key.bold().reversed(), " ".into(), action.into()]),
            area,
        );
    }
}

/// The key whose label is at `cell`.
pub fn clicked(labels: &[&str], row: Rect, cell: Cell) -> Option<KeyCode> {
    Some(
        match places(labels, row)
            .find(|(area, _)| area.contains(cell))?
            .1
            .0
        {
            "Enter" => KeyCode::Enter,
            "Esc" => KeyCode::Esc,
            "←" => KeyCode::Left,
            "→" => KeyCode::Right,
            key => KeyCode::Char(key.chars().next()?),
        },
    )
}

/// The key that `event` presses or clicks, in lower case. The labels are in the last row of `screen`.
pub fn pressed(event: &Event, labels: &[&str], screen: Rect) -> Option<KeyCode> {
    match event {
        Event::Key(key) if !key.is_release() && key.modifiers != KeyModifiers::CONTROL => Some(
            key.code
                .as_char()
                .map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase())),
        ),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => clicked(
            labels,
            screen.rows().next_back()?,
            Cell::new(mouse.column, mouse.row),
        ),
        _ => None,
    }
}

/// Ctrl-C or Ctrl-D.
pub fn is_interrupt(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd')))
}
