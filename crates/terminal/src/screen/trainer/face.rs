//! What the trainer shows, and its keys.

use super::Trainer;
use merels_language::{Message, message, say};

use crate::screen::layout::Areas;
use crate::screen::page::Page;
use crate::screen::view::View;
use crate::screen::{face as board_face, keys};
use merels_coach::Named;
use merels_coach::train::{Course, Status, Tally};
use merels_local::progress::today;
use merels_rules::MoveError;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::Position as Cell;
use ratatui::prelude::{Frame, Rect};

impl Trainer {
    fn labels(&self) -> Vec<String> {
        let next = ("n", "next");
        let more = ("m", "more");
        let quit = ("q", "quit");
        let keys: &[_] = match self.status {
            _ if self.exercise.is_none() => &[next, more, quit],
            Status::Right => &[("h", "hint"), ("r", "restart"), next, more, quit],
            Status::Slip => &[("r", "retry"), ("w", "why"), next, more, quit],
            Status::Astray => &[("r", "retry"), next, more, quit],
            Status::Solved => &[next, ("r", "again"), more, quit],
        };
        keys::labels(keys, self.language)
    }

    fn standing(&self) -> Message {
        let standing = self.progress.standing(today());
        let score = |tally: Tally| message!("share", part = tally.solved, whole = tally.tried);
        message!(
            "terminal-standing",
            rating = usize::from(standing.rating),
            puzzles = score(standing.puzzles),
            streak = standing.daily_streak,
            endings = score(standing.endings),
            openings = score(standing.openings),
            mistakes = standing.mistakes_due,
            lines = standing.lines_due,
        )
    }

    fn status_line(&self) -> String {
        match self.status {
            Status::Solved => say!(self.language, "terminal-solved"),
            _ if self.work.is_some() => say!(self.language, "terminal-thinking"),
            _ if self.exercise.is_none() => String::new(),
            Status::Right => board_face::status(&self.board),
            Status::Slip | Status::Astray => say!(self.language, "terminal-wrong"),
        }
    }

    /// The place in a set, or else the courses with the one in use marked. What the board has to
    /// say comes first.
    fn notice(&self) -> String {
        if !self.board.notice.is_empty() {
            return self.board.notice.clone();
        }
        if let Some(set) = &self.set {
            return say!(
                self.language,
                "set-place",
                number = set.place + 1,
                count = set.exercises.len()
            );
        }
        let name = |course: &Course| {
            let name = self.language.say(&Message::of_family("tab", course.name()));
            if *course == self.wish.course {
                format!("[{name}]")
            } else {
                name
            }
        };
        let courses = Course::ALL.iter().map(name).collect::<Vec<_>>().join("  ");
        say!(self.language, "terminal-courses", courses = courses)
    }

    /// Whether `event` is part of making a move. The board gets no other events, so that its own
    /// commands, such as undo, do not work here.
    fn is_for_board(&self, event: &Event, screen: Rect) -> bool {
        match event {
            Event::Key(key) => match key.code {
                KeyCode::Char(c) => {
                    !self.board.typed.is_empty()
                        || matches!(c.to_ascii_lowercase(), 'a'..='g' | 'x' | ' ')
                }
                code => !matches!(code, KeyCode::F(_)),
            },
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let areas = Areas::new(screen, self.board.contest.game.rules(), self.language);
                areas.is_some_and(|areas| {
                    areas.grid.area.contains(Cell::new(mouse.column, mouse.row))
                })
            }
            _ => true,
        }
    }

    fn command(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char('h') => self.ask_hint(),
            KeyCode::Char('r' | 'u') => self.retry(),
            KeyCode::Char('w') => self.ask_why(),
            KeyCode::Char('n') => self.next(),
            KeyCode::Enter if self.status == Status::Solved && self.work.is_none() => self.next(),
            KeyCode::Char('m') => {
                self.set = None;
                self.begin(Course::ALL[(self.wish.course as usize + 1) % Course::ALL.len()])
            }
            KeyCode::Char('q') => self.quits = true,
            _ => {}
        }
    }
}

impl View for Trainer {
    fn tick(&mut self) -> Result<bool, MoveError> {
        let done = self.work.take_if(|work| work.arrives());
        let Some(news) = done.and_then(|work| work.answer().cloned()) else {
            return Ok(false);
        };
        self.take_news(news)?;
        Ok(true)
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(why) = &self.why {
            return why.draw(frame);
        }
        let brief = self.exercise.as_ref().map(|exercise| exercise.brief());
        let method = self
            .exercise
            .as_ref()
            .and_then(|exercise| exercise.method());
        let paragraphs = [
            brief
                .map(|brief| self.language.say(&brief))
                .unwrap_or_default(),
            self.remark.clone(),
            self.language
                .say(&method.unwrap_or_else(|| self.standing())),
        ];
        let title = self
            .exercise
            .as_ref()
            .map_or(message!("nav-train"), |exercise| exercise.title());
        let mut scene = self.board.scene();
        if let Some((hint, step)) = &self.hint {
            scene.noted = hint.steps[*step].points;
            scene.hint = (step + 1 == hint.steps.len()).then_some(hint.play);
        }
        let page = Page {
            scene,
            title: self.language.say(&title),
            paragraphs: paragraphs
                .into_iter()
                .filter(|paragraph| !paragraph.is_empty())
                .collect(),
            notice: self.notice(),
            labels: self.labels(),
            language: self.language,
        };
        if let Some(areas) = page.draw(frame) {
            board_face::draw_status(&self.board, self.status_line(), frame, areas.status);
        }
    }

    fn take(&mut self, event: Event, screen: Rect) {
        if keys::is_interrupt(&event) {
            self.quits = true;
        } else if self.why.is_some() {
            self.why.take_if(|why| why.is_closed_by(&event, screen));
        } else if self.awaits_move() && self.is_for_board(&event, screen) {
            let plies = self.board.contest.game.moves().len();
            self.board.handle(event, screen);
            if self.board.contest.game.moves().len() > plies {
                self.submit();
            }
        } else if let Some(key) = keys::pressed(&event, &self.labels(), screen) {
            self.command(key);
        }
    }

    fn quits(&self) -> bool {
        self.quits
    }
}
