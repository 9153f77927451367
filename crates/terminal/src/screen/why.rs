//! An explanation on the board, where its line can be stepped through.

use super::board::Scene;
use super::keys;
use super::page::Page;
use merels_coach::why::Explanation;
use merels_coach::words::line_text;
use merels_language::{Language, Message, message, say};
use merels_rules::{Game, Move, Points, Position};
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::prelude::{Frame, Rect};

const KEYS: &[(&str, &str)] = &[
    ("←", "back"),
    ("→", "on"),
    ("t", "turning"),
    ("o", "other"),
    ("Esc", "close"),
];

/// The game of the first `plies` of legal `moves`.
pub fn game_at(start: Position, moves: &[Move], plies: usize) -> Game {
    let mut game = Game::new(start);
    for &legal in &moves[..plies] {
        game.play_on(legal).expect("the line is legal");
    }
    game
}

/// Where `key` leads from `ply` in a line of so many `plies`, if it is one that steps.
pub fn stepped(key: KeyCode, ply: usize, plies: usize) -> Option<usize> {
    match key {
        KeyCode::Left => Some(ply.saturating_sub(1)),
        KeyCode::Right | KeyCode::Char(' ') => Some(plies.min(ply + 1)),
        KeyCode::Home => Some(0),
        KeyCode::End => Some(plies),
        _ => None,
    }
}

pub struct Why {
    explanation: Explanation,
    /// Whether the board has the line of the better move, and not that of the mistake.
    shows_better: bool,
    ply: usize,
    language: Language,
}

impl Why {
    pub fn new(explanation: Explanation, language: Language) -> Self {
        Self {
            shows_better: explanation.turns_on_better(),
            ply: explanation.turning_point().0.len(),
            explanation,
            language,
        }
    }

    fn line(&self) -> &[Move] {
        match &self.explanation.better {
            Some(better) if self.shows_better => &better.line,
            _ => &self.explanation.shown,
        }
    }

    /// Acts on `event`, and says whether it closes the explanation.
    pub fn is_closed_by(&mut self, event: &Event, screen: Rect) -> bool {
        match keys::pressed(event, &keys::labels(KEYS, self.language), screen) {
            Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | 'w')) => return true,
            Some(KeyCode::Char('t')) => *self = Self::new(self.explanation.clone(), self.language),
            Some(KeyCode::Char('o')) if self.explanation.better.is_some() => {
                self.shows_better = !self.shows_better;
                self.ply = 1;
            }
            Some(key) => self.ply = stepped(key, self.ply, self.line().len()).unwrap_or(self.ply),
            None => {}
        }
        false
    }

    pub fn draw(&self, frame: &mut Frame) {
        let why = &self.explanation;
        let board = self.explanation.position.board();
        let line = self.line();
        let (way, points) = why.turning_point();
        let game = game_at(why.position, line, self.ply);
        let is_turning = self.ply == way.len() && self.shows_better == why.turns_on_better();
        let side = game.position().turn();
        let mut status = vec![message!(
            "why-place",
            ply = self.ply,
            plies = line.len(),
            side = side
        )];
        if is_turning && !points.is_empty() {
            status.push(message!("terminal-turning-point"));
        }
        // The moves around the one on the board.
        let past = &line[self.ply.saturating_sub(6)..self.ply];
        let ahead = &line[self.ply..line.len().min(self.ply + 8)];
        let page = Page {
            scene: Scene {
                noted: if is_turning { points } else { Points::EMPTY },
                ..Scene::of(&game)
            },
            title: if self.shows_better {
                say!(self.language, "why-better", move = line[0])
            } else {
                say!(self.language, "why-not", move = why.play)
            },
            paragraphs: vec![self.language.say(&why.text())],
            notice: format!("{} | {}", line_text(board, past), line_text(board, ahead)),
            labels: keys::labels(KEYS, self.language),
            language: self.language,
        };
        page.draw_with_status(self.language.say(&Message::Paragraph(status)), frame);
    }
}
