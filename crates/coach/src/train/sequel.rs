//! How a solved puzzle goes on, until its point shows.

use super::exercise::{Challenge, Exercise};
use crate::coach::extended;
use crate::words::line_text;
use crate::{Coach, Goal};
use merels_language::{Message, message};
use merels_play::drawn_line;
use merels_probe::{TableError, if_covered};
use merels_rules::{Game, Move};

/// A win whose first man falls later than this is not played on.
const MOST_PLIES: usize = 30;
/// The plies that show that a defence holds.
const HOLDING_PLIES: usize = 4;

#[derive(Clone, Debug)]
pub struct Sequel {
    pub moves: Vec<Move>,
    pub text: Message,
}

impl Coach<'_> {
    /// The play after the solution that ends `game`. There is none if the point has shown already,
    /// or the tables for it are missing.
    pub fn sequel(
        &mut self,
        exercise: &Exercise,
        game: &Game,
    ) -> Result<Option<Sequel>, TableError> {
        let is_puzzle = matches!(exercise.challenge, Challenge::Puzzle { .. });
        if !is_puzzle || game.ending().is_some() {
            return Ok(None);
        }
        let sequel = match exercise.goal {
            Goal::Win => self.up_to_capture(game),
            Goal::Draw => self.while_holding(game),
        };
        Ok(if_covered(sequel)?.flatten())
    }

    fn up_to_capture(&mut self, game: &Game) -> Result<Option<Sequel>, TableError> {
        let winner = !game.position().turn();
        let mut game = game.clone();
        let first = game.moves().len();
        let has_shown = |game: &Game| {
            let has_captured = game
                .moves()
                .last()
                .is_some_and(|last| last.capture.is_some());
            game.ending().is_some() || (has_captured && game.position().turn() != winner)
        };
        while !has_shown(&game) {
            let next = match self.winning_capture(&game.position())? {
                Some(capture) => Some(capture),
                None => self.judge.best_move(&game)?,
            };
            match next {
                Some(next) if game.moves().len() < first + MOST_PLIES => {
                    game = extended(&game, next)
                }
                _ => return Ok(None),
            }
        }
        let moves = game.moves()[first..].to_vec();
        let line = line_text(game.rules().board(), &moves);
        let text = message!(
            "sequel-won",
            line = line,
            side = winner,
            over = game.ending().is_some()
        );
        Ok((!moves.is_empty()).then_some(Sequel { moves, text }))
    }

    fn while_holding(&mut self, game: &Game) -> Result<Option<Sequel>, TableError> {
        let mut before = game.clone();
        let Some(defence) = before.undo() else {
            return Ok(None);
        };
        let line = drawn_line(&mut self.judge, &before, defence)?;
        let moves: Vec<_> = line.into_iter().skip(1).take(HOLDING_PLIES).collect();
        let text = message!(
            "sequel-held",
            line = line_text(game.rules().board(), &moves)
        );
        Ok((!moves.is_empty()).then_some(Sequel { moves, text }))
    }
}
