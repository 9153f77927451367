//! Keys and the mouse.

use super::app::{App, Dialog};
use super::layout::Areas;
use merels_language::say;

use super::pick::Pick;
use super::{face, keys};
use merels_rules::{Board, Point, Points};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position as Cell, Rect};

/// The most bytes that can be typed as a move, and as a file name.
const LONGEST_MOVE: usize = 16;
const LONGEST_PATH: usize = 4096;
const PAGE: isize = 5;

/// The nearest point in a direction, which is given in files and ranks. A point straight ahead
/// counts as nearer than one to the side.
fn step(board: Board, from: Point, (right, up): (isize, isize)) -> Point {
    let (from_file, from_rank) = board.coordinates(from);
    let distance = |point| {
        let (file, rank) = board.coordinates(point);
        let files = file.cast_signed() - from_file.cast_signed();
        let ranks = rank.cast_signed() - from_rank.cast_signed();
        let ahead = files * right + ranks * up;
        let aside = (files * up + ranks * right).abs();
        (ahead > 0).then_some((ahead + 3 * aside, point))
    };
    let nearest = board.points().filter_map(distance).min();
    nearest.map_or(from, |(_, point)| point)
}

impl App {
    /// Acts on an event of a terminal that fills `screen`.
    pub fn handle(&mut self, event: Event, screen: Rect) {
        let areas = Areas::new(screen, self.contest.game.rules(), self.language);
        match (event, &areas) {
            (Event::Key(key), _) if !key.is_release() => self.press(key),
            (Event::Mouse(mouse), Some(areas)) => self.mouse(mouse, areas),
            (Event::Paste(text), _) => {
                for c in text.trim().chars() {
                    self.type_char(c);
                }
            }
            _ => {}
        }
        let most = areas.map_or(0, |areas| face::most_scroll(self, &areas));
        self.scroll = self.scroll.min(most);
    }

    fn press(&mut self, key: KeyEvent) {
        let code = key.code;
        match (code, &mut self.dialog) {
            // Only Ctrl alone makes a command. Windows sends AltGr as Ctrl and Alt together, and
            // some keyboards need it for a backslash.
            (KeyCode::Char(c), _) if key.modifiers == KeyModifiers::CONTROL => match c {
                'c' | 'd' => self.quits = true,
                'u' => self.edit(String::clear),
                'h' => self.press(KeyCode::Backspace.into()),
                'j' => self.press(KeyCode::Enter.into()),
                _ => {}
            },
            (KeyCode::Char('q'), Some(Dialog::Menu(_) | Dialog::Help)) => self.quits = true,
            (KeyCode::Char('o'), Some(Dialog::Menu(_))) => self.ask_file(Dialog::Open),
            (KeyCode::Esc, _) | (_, Some(Dialog::Help)) => self.cancel(),
            (KeyCode::Enter | KeyCode::Char(' '), Some(Dialog::Menu(menu))) => {
                let contest = menu.contest();
                self.begin(contest);
            }
            (_, Some(Dialog::Menu(menu))) => menu.press(code),
            (KeyCode::Enter, &mut Some(Dialog::Save { replaces })) => self.save(replaces),
            (KeyCode::Enter, Some(Dialog::Open)) => self.open(),
            (KeyCode::Backspace, _) => self.edit(|typed| _ = typed.pop()),
            (KeyCode::Char(c), Some(_)) => self.type_char(c),
            (_, Some(_)) => {}
            (_, None) => self.press_on_board(code),
        }
    }

    fn press_on_board(&mut self, code: KeyCode) {
        match code {
            KeyCode::Enter if !self.typed.is_empty() => self.enter_typed(),
            KeyCode::Char(c) if !self.typed.is_empty() => self.type_char(c),
            KeyCode::Enter | KeyCode::Char(' ') => {
                if let Some(point) = self.cursor {
                    self.touch(point);
                }
            }
            KeyCode::Char(c) => self.command(c.to_ascii_lowercase()),
            KeyCode::Left => self.move_cursor((-1, 0)),
            KeyCode::Right => self.move_cursor((1, 0)),
            KeyCode::Up => self.move_cursor((0, 1)),
            KeyCode::Down => self.move_cursor((0, -1)),
            KeyCode::Tab => self.cycle_cursor(),
            KeyCode::PageUp => self.scroll_down(-PAGE),
            KeyCode::PageDown => self.scroll_down(PAGE),
            KeyCode::F(1) => self.command('?'),
            _ => {}
        }
    }

    /// Acts on a letter. No command uses one that a move can begin with, so those start a typed
    /// move.
    fn command(&mut self, key: char) {
        match key {
            'h' => self.ask_hint(),
            'p' => self.play_hint(),
            'u' => self.undo(),
            'v' => {
                self.shows_values = !self.shows_values;
                self.scroll = 0;
            }
            'r' => self.resign(),
            'w' => self.review(),
            'n' => self.open_menu(),
            's' => self.ask_file(Dialog::Save { replaces: false }),
            'o' => self.ask_file(Dialog::Open),
            '?' => self.dialog = Some(Dialog::Help),
            'q' => self.quits = true,
            'a'..='g' | 'x' => self.type_char(key),
            _ => self.notice = say!(self.language, "terminal-ask-help"),
        }
    }

    fn cancel(&mut self) {
        if self.dialog.is_none() {
            self.pick = Pick::Nothing;
        }
        self.close_dialog();
        self.notice.clear();
    }

    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        change(&mut self.typed);
        if let Some(Dialog::Save { replaces }) = &mut self.dialog {
            *replaces = false;
        }
    }

    fn type_char(&mut self, c: char) {
        let longest = match self.dialog {
            None => LONGEST_MOVE,
            Some(Dialog::Save { .. } | Dialog::Open) => LONGEST_PATH,
            Some(Dialog::Menu(_) | Dialog::Help) => 0,
        };
        if self.typed.len() < longest && !c.is_control() {
            self.edit(|typed| typed.push(c));
        }
    }

    fn move_cursor(&mut self, direction: (isize, isize)) {
        let board = self.contest.game.rules().board();
        self.cursor = match self.cursor {
            Some(from) => Some(step(board, from, direction)),
            None => board.points().next(),
        };
    }

    /// Takes the cursor to the next point that can be picked, in reading order.
    fn cycle_cursor(&mut self) {
        let position = self.contest.game.position();
        let options = self.pick.options(&position);
        let mut points = position.board().ranks().concat();
        if let Some(place) = points.iter().position(|&point| Some(point) == self.cursor) {
            points.rotate_left(place + 1);
        }
        if let Some(next) = points.into_iter().find(|&point| options.contains(point)) {
            self.cursor = Some(next);
        }
    }

    /// The values are read from the top, and the moves from the bottom.
    fn scroll_down(&mut self, rows: isize) {
        let change = if self.shows_values { rows } else { -rows };
        self.scroll = self.scroll.saturating_add_signed(change);
    }

    fn mouse(&mut self, mouse: MouseEvent, areas: &Areas) {
        let cell = Cell::new(mouse.column, mouse.row);
        let point = match self.dialog {
            None => areas.grid.point_near(cell),
            Some(_) => None,
        };
        let is_holding = matches!(self.pick, Pick::Man(_));
        let destinations = if is_holding {
            self.pick.options(&self.contest.game.position())
        } else {
            Points::EMPTY
        };
        match (mouse.kind, point) {
            (MouseEventKind::Down(MouseButton::Left), Some(point)) => {
                if self.cursor.is_some() {
                    self.cursor = Some(point);
                }
                self.typed.clear();
                self.touch(point);
            }
            (MouseEventKind::Down(MouseButton::Left), None) => self.click_off_board(cell, areas),
            // The end of a drag.
            (MouseEventKind::Up(MouseButton::Left), Some(point))
                if destinations.contains(point) =>
            {
                self.touch(point)
            }
            (MouseEventKind::Down(MouseButton::Right), _) => self.cancel(),
            (MouseEventKind::ScrollUp, _) => self.scroll_down(-1),
            (MouseEventKind::ScrollDown, _) => self.scroll_down(1),
            _ => {}
        }
    }

    fn click_off_board(&mut self, cell: Cell, areas: &Areas) {
        let key = keys::clicked(&face::labels(self), areas.keys, cell);
        match (key, &mut self.dialog) {
            (Some(key), None) => {
                self.typed.clear();
                self.press(key.into());
            }
            (Some(key), _) => self.press(key.into()),
            (None, Some(Dialog::Menu(menu))) => {
                if menu.click(cell, areas.dialog) {
                    self.press(KeyCode::Enter.into());
                }
            }
            (None, Some(Dialog::Help)) => self.cancel(),
            (None, _) => {}
        }
    }
}
