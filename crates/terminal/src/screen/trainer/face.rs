//! What the trainer shows, and its keys.

use super::Trainer;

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
    fn labels(&self) -> &'static [&'static str] {
        match self.status {
            _ if self.exercise.is_none() => &["n next", "m more to train", "q quit"],
            Status::Right => &["h hint", "r restart", "n next", "m more to train", "q quit"],
            Status::Slip => &["r retry", "w why", "n next", "m more to train", "q quit"],
            Status::Astray => &["r retry", "n next", "m more to train", "q quit"],
            Status::Solved => &["n next", "r again", "m more to train", "q quit"],
        }
    }

    fn standing(&self) -> String {
        let standing = self.progress.standing(today());
        let score = |tally: Tally| format!("{} of {}", tally.solved, tally.tried);
        let facts = [
            format!("Rating {}", standing.rating),
            format!("Puzzles {}", score(standing.puzzles)),
            format!("Daily streak {}", standing.daily_streak),
            format!("Endings {}", score(standing.endings)),
            format!("Openings {}", score(standing.openings)),
            format!("Mistakes due {}", standing.mistakes_due),
            format!("Lines due {}", standing.lines_due),
        ];
        facts.join("\n")
    }

    fn status_line(&self) -> String {
        match self.status {
            Status::Solved => "Solved.".to_owned(),
            _ if self.work.is_some() => "Thinking...".to_owned(),
            _ if self.exercise.is_none() => String::new(),
            Status::Right => board_face::status(&self.board),
            Status::Slip | Status::Astray => "Not that one.".to_owned(),
        }
    }

    /// The courses, with the one in use marked, unless the board has something to say.
    fn notice(&self) -> String {
        let name = |course: &Course| {
            if *course == self.wish.course {
                format!("[{}]", course.name())
            } else {
                course.name().into()
            }
        };
        let courses = Course::ALL.iter().map(name).collect::<Vec<_>>().join("  ");
        if self.board.notice.is_empty() {
            format!("Training: {courses}")
        } else {
            self.board.notice.clone()
        }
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
                let areas = Areas::new(screen, self.board.contest.game.rules());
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
            brief.unwrap_or_default(),
            self.remark.clone(),
            method.map_or_else(|| self.standing(), str::to_owned),
        ];
        let mut scene = self.board.scene();
        if let Some((hint, step)) = &self.hint {
            scene.noted = hint.steps[*step].points;
            scene.hint = (step + 1 == hint.steps.len()).then_some(hint.play);
        }
        let page = Page {
            scene,
            title: self
                .exercise
                .as_ref()
                .map_or("Train".to_owned(), |exercise| exercise.title()),
            paragraphs: paragraphs
                .into_iter()
                .filter(|paragraph| !paragraph.is_empty())
                .collect(),
            notice: self.notice(),
            labels: self.labels(),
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
        } else if let Some(key) = keys::pressed(&event, self.labels(), screen) {
            self.command(key);
        }
    }

    fn quits(&self) -> bool {
        self.quits
    }
}
