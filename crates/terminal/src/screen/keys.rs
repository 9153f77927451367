//! The keys along the bottom of the screen, which can be clicked too. A label is a key's name, a
//! blank, and its use.

use merels_language::{Language, say};
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position as Cell;
use ratatui::prelude::{Frame, Line as TextLine, Rect, Stylize};

/// The labels of some keys, each given with its use as the entry `terminal-key` calls that.
pub fn labels(keys: &[(&str, &str)], language: Language) -> Vec<String> {
    let label = |&(key, action): &(&str, &str)| {
        format!("{key} {}", say!(language, "terminal-key", use = action))
    };
    keys.iter().map(label).collect()
}

/// A label where it stands on the screen.
struct Button<'a> {
    area: Rect,
    key: &'a str,
    action: &'a str,
}

fn buttons(labels: &[String], row: Rect) -> Vec<Button<'_>> {
    let widths: usize = labels.iter().map(|label| label.chars().count() + 2).sum();
    let gap = if widths <= usize::from(row.width) + 2 {
        2
    } else {
        1
    };
    let mut buttons = Vec::new();
    let mut x = row.x;
    for label in labels {
        let width = label.chars().count() as u16;
        let area = Rect { x, width, ..row };
        x = area.right() + gap;
        let (key, action) = label.split_once(' ').unwrap_or_default();
        buttons.push(Button {
            area: area.intersection(row),
            key,
            action,
        });
    }
    buttons
}

pub fn draw(labels: &[String], frame: &mut Frame, row: Rect) {
    for Button { area, key, action } in buttons(labels, row) {
        frame.render_widget(
            TextLine::from_iter([key.bold().reversed(), " ".into(), action.into()]),
            area,
        );
    }
}

/// The key whose label is at `cell`.
pub fn clicked(labels: &[String], row: Rect, cell: Cell) -> Option<KeyCode> {
    let buttons = buttons(labels, row);
    let button = buttons.iter().find(|button| button.area.contains(cell))?;
    Some(match button.key {
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "←" => KeyCode::Left,
        "→" => KeyCode::Right,
        key => KeyCode::Char(key.chars().next()?),
    })
}

/// The key that `event` presses or clicks, in lower case. The labels are in the last row of
/// `screen`.
pub fn pressed(event: &Event, labels: &[String], screen: Rect) -> Option<KeyCode> {
    match event {
        Event::Key(key) if !key.is_release() && key.modifiers != KeyModifiers::CONTROL => {
            match key.code {
                KeyCode::Char(c) => Some(KeyCode::Char(c.to_ascii_lowercase())),
                code => Some(code),
            }
        }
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
    let Event::Key(key) = event else {
        return false;
    };
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'))
}
