//! The drill of an opening. It follows the player's own line, or else the book. After that the
//! other side plays as people do, and a mistake of his is to be punished.

use super::exercise::{Challenge, Exercise, OPENING_MOVES};
use crate::dice::pick;
use crate::facts::defences;
use crate::{Coach, CoachError, Goal};
use fastrand::Rng;
use merels_play::likely_moves;
use merels_probe::{Outcome, TableError};
use merels_rules::{Colour, Game, Move, Position, Rules};

/// The moves that the player makes after the end of his own line.
const MOVES_AFTER_LINE: usize = 2;
/// A mistake counts as punished after so many moves more, even if no man has fallen.
const PUNISHING_MOVES: usize = 8;
/// One reply in so many is any that leaves no mill open, since people differ more than a model.
const WHIMS: u32 = 6;

/// What the drill asks for in one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Line(Move),
    Book,
    /// Any move that keeps the result.
    Free,
    Punish,
}

/// A move that a person may play in `game`.
fn human_reply(game: &Game, dice: &mut Rng) -> Option<Move> {
    let plausible = defences(&game.position());
    if dice.u32(..WHIMS) == 0 && !plausible.is_empty() {
        return Some(pick(dice, &plausible));
    }
    let likely = likely_moves(game);
    let mut left = dice.f64();
    let drawn = likely.iter().find(|&&(_, chance)| {
        left -= chance;
        left < 0.0
    });
    drawn.or(likely.first()).map(|&(play, _)| play)
}

impl Exercise {
    /// What is left of the player's own line where the exercise begins. Black's begins after
    /// White's first move.
    fn own_line(&self) -> &[String] {
        let Challenge::Opening { line } = &self.challenge else {
            return &[];
        };
        let made = usize::from(self.start().turn() == Colour::Black);
        line.get(made..).unwrap_or_default()
    }

    fn line_move(&self, game: &Game) -> Option<Move> {
        let text = self.own_line().get(game.moves().len())?;
        Move::parse(text, game.rules().board()).ok()
    }
}

impl Coach<'_> {
    /// The drill of a `line` for `owner`, or of the book if that is empty.
    pub(super) fn opening(
        &mut self,
        rules: Rules,
        owner: Colour,
        line: &[String],
        dice: &mut Rng,
    ) -> Result<Exercise, CoachError> {
        let mut game = Game::new(Position::start(rules));
        if owner == Colour::Black {
            let first = match line.first() {
                Some(text) => Some(game.position().parse_move(text)?),
                None => human_reply(&game, dice),
            };
            first.map_or(Ok(()), |first| game.play(first))?;
        }
        let goal = Goal::of(self.outcome(&game.position())?).unwrap_or(Goal::Draw);
        let challenge = Challenge::Opening {
            line: line.to_vec(),
        };
        Ok(Exercise::new(
            game.position(),
            goal,
            challenge,
            dice.u32(..),
        ))
    }

    /// What the player has to do where `game` stands.
    pub(super) fn stage(&mut self, exercise: &Exercise, game: &Game) -> Result<Stage, TableError> {
        if let Some(play) = exercise.line_move(game) {
            return Ok(Stage::Line(play));
        }
        Ok(match self.outcome(&game.position())? {
            Outcome::Win if exercise.goal == Goal::Draw => Stage::Punish,
            Outcome::Draw if exercise.own_line().is_empty() => Stage::Book,
            _ => Stage::Free,
        })
    }

    /// The answer to the right move that ends `game`, unless that ends the drill.
    pub(super) fn opening_reply(
        &mut self,
        exercise: &Exercise,
        game: &Game,
    ) -> Result<Option<Move>, TableError> {
        if game.ending().is_some() {
            return Ok(None);
        }
        if let Some(reply) = exercise.line_move(game) {
            return Ok(Some(reply));
        }
        let plies = game.moves().len();
        let made = plies.div_ceil(2);
        let asked = match exercise.own_line().len() {
            0 => OPENING_MOVES,
            own => own.div_ceil(2) + MOVES_AFTER_LINE,
        };
        let is_punishing = exercise.goal == Goal::Draw && self.judge.is_lost(&game.position())?;
        if is_punishing {
            let has_captured = game
                .moves()
                .last()
                .is_some_and(|last| last.capture.is_some());
            let is_done = has_captured || made >= asked + PUNISHING_MOVES;
            return if is_done {
                Ok(None)
            } else {
                self.judge.best_move(game)
            };
        }
        if made >= asked {
            return Ok(None);
        }
        let mut dice = Rng::with_seed(u64::from(exercise.seed) << 8 | plies as u64).fork();
        Ok(human_reply(game, &mut dice))
    }
}
