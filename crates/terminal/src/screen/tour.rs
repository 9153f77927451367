//! Steps through a game with its review.

use super::board::Scene;
use super::keys;
use super::page::Page;
use super::thought::Thought;
use super::view::View;
use super::why::{Why, game_at, stepped};
use crate::wording::{lack, sentence};
use merels_coach::commentary::{Commentary, Remark};
use merels_coach::why::Explanation;
use merels_coach::{Coach, CoachError, words};
use merels_language::{Language, Message, message, say};
use merels_local::Tables;
use merels_play::Review;
use merels_probe::Metric;
use merels_rules::{Colour, Game, MoveError};
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::prelude::{Frame, Rect};
use std::sync::atomic::Ordering;

const KEYS: &[(&str, &str)] = &[
    ("←", "back"),
    ("→", "on"),
    ("m", "mistake"),
    ("w", "show-why"),
    ("q", "close"),
];

const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];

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
    language: Language,
}

impl Tour {
    pub fn new(tables: Tables, game: Game, language: Language) -> Self {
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
            language,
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
        let language = self.language;
        let Reviewed { review, commentary } = match self.review.answer() {
            None => return vec![say!(language, "terminal-reviewing")],
            Some(Err(error)) => return vec![sentence(language.say(&error.message()))],
            Some(Ok(reviewed)) => reviewed,
        };
        if let Some(why) = self.explanation() {
            return vec![language.say(&why.text())];
        }
        let value = match self.ply {
            0 => review.start,
            ply => review.plies[ply - 1].after,
        };
        let text = match (value, &review.missing) {
            (Some(value), _) => say!(
                language,
                "terminal-best-play",
                value = words::appraisal(value)
            ),
            (None, Some(error)) => lack(error, language),
            (None, None) => String::new(),
        };
        let last = self.ply.checked_sub(1);
        let remark = last.and_then(|last| commentary.remarks[last]);
        let mut more = Vec::from_iter(remark.map(Remark::text));
        if self.ply == review.plies.len() {
            more.extend(
                COLOURS
                    .into_iter()
                    .filter_map(|side| commentary.conclusion_sentence(side)),
            );
        }
        let mut paragraphs = vec![text];
        paragraphs.extend(more.iter().map(|each| language.say(each)));
        paragraphs
    }

    fn tally(&self) -> Message {
        let mut sentences = Vec::new();
        if let Some(Reviewed { review, .. }) = self.reviewed() {
            for side in COLOURS {
                let count = review.summary(side).mistakes.len();
                sentences.push(message!("terminal-mistakes", side = side, count = count));
            }
            if review.missing.is_some() {
                sentences.push(message!("terminal-unvalued"));
            }
        }
        Message::Paragraph(sentences)
    }

    /// The ply on the board, which has led to the game that is `shown`.
    fn status(&self, shown: &Game) -> Message {
        let status = message!(
            "terminal-ply",
            ply = self.ply,
            plies = self.game.moves().len()
        );
        let Some(last) = shown.moves().last() else {
            return status;
        };
        let mark = self
            .reviewed()
            .and_then(|reviewed| reviewed.review.plies[self.ply - 1].mark());
        status
            .with("side", !shown.position().turn())
            .with("move", format!("{last}{}", mark.unwrap_or_default()))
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
        let status = self.language.say(&self.status(&shown));
        let scene = Scene::of(&shown);
        let paragraphs = self.paragraphs();
        Page {
            scene,
            title: say!(self.language, "review"),
            paragraphs,
            notice: self.language.say(&self.tally()),
            labels: keys::labels(KEYS, self.language),
            language: self.language,
        }
        .draw_with_status(status, frame);
    }

    fn take(&mut self, event: Event, screen: Rect) {
        self.quits = keys::is_interrupt(&event);
        if self.why.is_some() {
            self.why.take_if(|why| why.is_closed_by(&event, screen));
            return;
        }
        match keys::pressed(&event, &keys::labels(KEYS, self.language), screen) {
            Some(KeyCode::Char('q') | KeyCode::Esc) => self.quits = true,
            Some(KeyCode::Char('m')) => self.ply = self.next_mistake().unwrap_or(self.ply),
            Some(KeyCode::Char('w')) => {
                self.why = self
                    .explanation()
                    .cloned()
                    .map(|why| Why::new(why, self.language))
            }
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
