//! Keys and the mouse.

use super::app::{App, Dialog};
use super::keys;
use super::menu::Menu;
use super::pick::Pick;
use super::view::{self, Areas};
use merels_rules::{Board, Point, Points};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position as Cell, Rect};

/// The most bytes that can be typed as a move, and as a file name.
const LONGEST_MOVE: usize = 16;
const LONGEST_PATH: usize = 4096;
const PAGE: isize = 5;

/// The nearest point in a direction, given in files and ranks. Those in line come first.
fn step(board: Board, from: Point, (right, up): (isize, isize)) -> Point {
    let place = |point| <[usize; 2]>::from(board.coordinates(point)).map(usize::cast_signed);
    let distance = |point| {
        let [files, ranks] = [0, 1].map(|axis| place(point)[axis] - place(from)[axis]);
        let ahead = files * right + ranks * up;
        let aside = (files * up + ranks * right).abs();
        (ahead > 0).then_some((ahead + 3 * aside, point))
    };
    board
        .points()
        .filter_map(distance)
        .min()
        .map_or(from, |(_, point)| point)
}

impl App {
    /// Acts on an event of a terminal that fills `screen`.
    pub fn handle(&mut self, event: Event, screen: Rect) {
        let areas = Areas::new(screen, self.contest.game.rules());
        match (event, &areas) {
            (Event::Key(key), _) if !key.is_release() => self.press(key),
            (Event::Mouse(mouse), Some(areas)) => self.mouse(mouse, areas),
            (Event::Paste(text), _) => text.trim().chars().for_each(|c| self.type_char(c)),
            _ => {}
        }
        self.scroll = self
            .scroll
            .min(areas.map_or(0, |areas| view::most_scroll(self, &areas)));
    }

    fn press(
        &mut self,
        KeyEvent {
            code, modifiers, ..
        }: KeyEvent,
    ) {
        match (code, &mut self.dialog) {
            // Windows sends AltGr, which some keyboards need for a backslash, as Ctrl and Alt together.
            (KeyCode::Char(c), _) if modifiers == KeyModifiers::CONTROL => match c {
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
                self.cursor.into_iter().for_each(|point| self.touch(point))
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

    /// No command has a letter that a move can begin with.
    fn command(&mut self, key: char) {
        match key {
            'h' => self.ask_hint(),
            'p' => self.play_hint(),
            'u' => self.undo(),
            'v' => (self.shows_values, self.scroll) = (!self.shows_values, 0),
            'r' => self.resign(),
            'w' => self.review(),
            'n' => self.dialog = Some(Dialog::Menu(Menu::new(&self.contest))),
            's' => self.ask_file(Dialog::Save { replaces: false }),
            'o' => self.ask_file(Dialog::Open),
            '?' => self.dialog = Some(Dialog::Help),
            'q' => self.quits = true,
            'a'..='g' | 'x' => self.type_char(key),
            _ => self.notice = "Press ? for the keys and the rules.".into(),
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
        self.cursor = self
            .cursor
            .map(|from| step(board, from, direction))
            .or(board.points().next());
    }

    /// Takes the cursor to the next point that can be picked, in reading order.
    fn cycle_cursor(&mut self) {
        let position = self.contest.game.position();
        let options = self.pick.options(&position);
        let points = position.board().ranks().concat();
        let later = points
            .iter()
            .skip_while(|&&point| Some(point) != self.cursor)
            .skip(1);
        self.cursor = later
            .chain(&points)
            .copied()
            .find(|&point| options.contains(point))
            .or(self.cursor);
    }

    /// The values are read from the top, and the moves from the bottom.
    fn scroll_down(&mut self, rows: isize) {
        self.scroll =
            self.scroll
                .saturating_add_signed(if self.shows_values { rows } else { -rows });
    }

    fn mouse(
        &mut self,
        MouseEvent {
            kind, column, row, ..
        }: MouseEvent,
        areas: &Areas,
    ) {
        let cell = Cell::new(column, row);
        let point = areas
            .grid
            .point_near(cell)
            .filter(|_| self.dialog.is_none());
        let is_holding = matches!(self.pick, Pick::Man(_));
        let destinations = if is_holding {
            self.pick.options(&self.contest.game.position())
        } else {
            Points::EMPTY
        };
        match (kind, point) {
            (MouseEventKind::Down(MouseButton::Left), Some(point)) => {
                self.cursor = self.cursor.and(Some(point));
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
        match (
            keys::clicked(&view::labels(self), areas.keys, cell),
            &mut self.dialog,
        ) {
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
