//! Steps through a game with its review.

use super::board::Scene;
use super::keys;
use super::page::Page;
use super::thought::Thought;
use super::view::View;
use super::why::{Why, game_at, stepped};
use crate::wording::{lack, sentence};
use merels_coach::commentary::Commentary;
use merels_coach::why::{Explanation, count};
use merels_coach::{Coach, CoachError};
use merels_local::Tables;
use merels_play::Review;
use merels_probe::Metric;
use merels_rules::{Colour, Game, MoveError};
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::prelude::{Frame, Rect};
use std::sync::atomic::Ordering;

const LABELS: &[&str] = &["← back", "→ on", "m next mistake", "w show why", "q close"];

struct Reviewed {
    review: Review,
    commentary: Commentary,
}

pub struct Tour {
    game: Game,
    /// How many of its plies the board shows.
    ply: usize,
    review: Thought<Result<Reviewed, CoachError>>,
    why: Option<Why>,
    quits: bool,
}

impl Tour {
    pub fn new(tables: Tables, game: Game) -> Self {
        let reviewed = game.clone();
        let review = Thought::start(move |stop| {
            let tables = tables.of(reviewed.rules());
            let mut review = Review::new(&tables, &reviewed, Metric::ToEnd)?;
            let commentary = Coach::new(&tables)
                .comment(&reviewed, &mut review, || !stop.load(Ordering::Relaxed))?;
            Ok(Reviewed { review, commentary })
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
        let last = self.ply.checked_sub(1)?;
        self.reviewed()?.commentary.whys[last].as_ref()
    }

    /// The next ply that is a mistake, or after the last one, the first.
    fn next_mistake(&self) -> Option<usize> {
        let plies = &self.reviewed()?.review.plies;
        let mut mistakes = (1..=plies.len()).filter(|number| plies[number - 1].mistake().is_some());
        let first = mistakes.clone().next();
        mistakes.find(|&number| number > self.ply).or(first)
    }

    fn paragraphs(&self) -> Vec<String> {
        let Reviewed { review, commentary } = match self.review.answer() {
            None => return vec!["Reviewing the game...".into()],
            Some(Err(error)) => return vec![sentence(error)],
            Some(Ok(reviewed)) => reviewed,
        };
        if let Some(why) = self.explanation() {
            return vec![why.text()];
        }
        let value = match self.ply {
            0 => review.start,
            ply => review.plies[ply - 1].after,
        };
        let text = match (value, &review.missing) {
            (Some(value), _) => format!("With best play: {value}."),
            (None, Some(error)) => lack(error),
            (None, None) => String::new(),
        };
        let mut paragraphs = vec![text];
        let remark = self
            .ply
            .checked_sub(1)
            .and_then(|last| commentary.remarks[last]);
        paragraphs.extend(remark.map(|remark| remark.to_string()));
        if self.ply == review.plies.len() {
            for side in [Colour::White, Colour::Black] {
                paragraphs.extend(
                    commentary
                        .conclusion(side)
                        .map(|words| format!("{side}: {words}.")),
                );
            }
        }
        paragraphs
    }

    fn tally(&self) -> String {
        let Some(Reviewed { review, .. }) = self.reviewed() else {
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
        let mut status = format!("Ply {} of {}", self.ply, self.game.moves().len());
        if let Some(last) = shown.moves().last() {
            let side = !shown.position().turn();
            let text = last.text(shown.rules().board());
            let mark = self
                .reviewed()
                .and_then(|reviewed| reviewed.review.plies[self.ply - 1].mark());
            status += &format!(": {side} played {text}{}", mark.unwrap_or_default());
        }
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
