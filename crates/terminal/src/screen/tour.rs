//! Steps through a game with its review.

use super::board::Scene;
use super::page::Page;
use super::thought::Thought;
use super::why::{Why, game_at, stepped};
use super::{View, keys};
use crate::wording::{lack, sentence};
use merels_coach::why::{Explanation, count};
use merels_coach::{Coach, CoachError};
use merels_play::Review;
use merels_probe::{Metric, Tablebase};
use merels_rules::{Colour, Game, MoveError};
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::prelude::{Frame, Rect};
use std::sync::Arc;
use std::sync::atomic::Ordering;

const LABELS: &[&str] = &["← back", "→ on", "m next mistake", "w show why", "q close"];

type Reviewed = (Review, Vec<Option<Explanation>>);

pub struct Tour {
    game: Game,
    /// How many of its plies the board shows.
    ply: usize,
    review: Thought<Result<Reviewed, CoachError>>,
    why: Option<Why>,
    quits: bool,
}

impl Tour {
    pub fn new(tables: Arc<Tablebase>, game: Game) -> Self {
        let reviewed = game.clone();
        let review = Thought::start(move |stop| {
            let mut review = Review::new(&tables, &reviewed, Metric::ToEnd)?;
            let whys = Coach::new(&tables)
                .explain_mistakes(&reviewed, &mut review, || !stop.load(Ordering::Relaxed))?;
            Ok((review, whys))
        });
        Self {
            game,
            ply: 0,
            review,
            why: None,
            quits: false,
        }
    }

    fn reviewed(&self) -> Option<&Reviewed> {
        self.review.answer()?.as_ref().ok()
    }

    /// Why the last move on the board is a mistake, if it is.
    fn explanation(&self) -> Option<&Explanation> {
        self.reviewed()?.1[self.ply.checked_sub(1)?].as_ref()
    }

    /// The next ply that is a mistake, or after the last one, the first.
    fn next_mistake(&self) -> Option<usize> {
        let plies = (1..).zip(&self.reviewed()?.0.plies);
        let mistakes = plies
            .filter(|(_, ply)| ply.mistake().is_some())
            .map(|(number, _)| number);
        mistakes.min_by_key(|&number| (number <= self.ply, number))
    }

    fn paragraphs(&self) -> Vec<String> {
        let review = match self.review.answer() {
            None => return vec!["Reviewing the game...".into()],
            Some(Err(error)) => return vec![sentence(error)],
            Some(Ok((review, _))) => review,
        };
        if let Some(why) = self.explanation() {
            return vec![why.text()];
        }
        let value = self
            .ply
            .checked_sub(1)
            .map_or(review.start, |last| review.plies[last].after);
        let unknown = || review.missing.as_ref().map(lack).unwrap_or_default();
        vec![value.map_or_else(unknown, |value| format!("With best play: {value}."))]
    }

    fn tally(&self) -> String {
        let Some((review, _)) = self.reviewed() else {
            return String::new();
        };
        let of = |colour| {
            format!(
                "{colour}: {}.",
                count(review.summary(colour).mistakes.len(), "mistake")
            )
        };
        let gaps = if review.missing.is_some() {
            " Some plies are not valued."
        } else {
            ""
        };
        format!("{} {}{gaps}", of(Colour::White), of(Colour::Black))
    }
}

impl View for Tour {
    fn tick(&mut self) -> Result<bool, MoveError> {
        Ok(self.review.arrives())
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(why) = &self.why {
            return why.draw(frame);
        }
        let shown = game_at(self.game.start(), self.game.moves(), self.ply);
        let last = shown.moves().last().map(|last| {
            let mark = self
                .reviewed()
                .and_then(|(review, _)| review.plies[self.ply - 1].mark())
                .unwrap_or_default();
            format!(
                ": {} played {}{mark}",
                !shown.position().turn(),
                last.text(shown.rules().board())
            )
        });
        let status = format!(
            "Ply {} of {}{}",
            self.ply,
            self.game.moves().len(),
            last.unwrap_or_default()
        );
        let scene = Scene::of(&shown);
        let paragraphs = self.paragraphs();
        Page {
            scene,
            title: "Review".into(),
            paragraphs,
            notice: self.tally(),
            labels: LABELS,
        }
        .draw_with_status(status, frame);
    }

    fn take(&mut self, event: Event, screen: Rect) {
        self.quits = keys::is_interrupt(&event);
        if self.why.is_some() {
            self.why.take_if(|why| why.is_closed_by(&event, screen));
            return;
        }
        match keys::pressed(&event, LABELS, screen) {
            Some(KeyCode::Char('q') | KeyCode::Esc) => self.quits = true,
            Some(KeyCode::Char('m')) => self.ply = self.next_mistake().unwrap_or(self.ply),
            Some(KeyCode::Char('w')) => self.why = self.explanation().cloned().map(Why::new),
            Some(key) => {
                self.ply = stepped(key, self.ply, self.game.moves().len()).unwrap_or(self.ply)
            }
            None => {}
        }
    }

    fn quits(&self) -> bool {
        self.quits
    }
}
