//! From the code in a link or a file to an exercise, with all that it claims checked against the
//! tables.

use super::code::{Code, Kind};
use super::exercise::{Challenge, Exercise};
use crate::facts::open_mills;
use crate::puzzle::Puzzle;
use crate::{Coach, CoachError, Goal, Named};
use merels_language::message;
use merels_rules::{Game, Move, Position};

fn damaged() -> CoachError {
    CoachError::NotFound(message!("unproved-link"))
}

impl Coach<'_> {
    /// # Errors
    /// [`CoachError::NotFound`] says why the code is no sound exercise.
    pub fn prove(&mut self, code: &Code) -> Result<Exercise, CoachError> {
        let position = code.position;
        if position.ending().is_some() {
            return Err(CoachError::NotFound(message!("unproved-over")));
        }
        let exercise = match code.kind {
            Kind::Puzzle => Exercise::of_puzzle(self.puzzle_with(position, &code.moves)?, None),
            Kind::Win => self.claim(code, Some(Goal::Win))?,
            Kind::Draw => self.claim(code, Some(Goal::Draw))?,
            Kind::Best => self.claim(code, None)?,
            Kind::Ending => self.keeping(position, Challenge::Ending)?,
            Kind::PlayOut => self.keeping(position, Challenge::PlayOut)?,
            Kind::Mistake => {
                let played = code.moves.first().ok_or_else(damaged)?.to_string();
                self.keeping(position, Challenge::Mistake { played })?
            }
            Kind::Opening => self.drill_of(code)?,
            Kind::Mill if open_mills(&position).is_empty() => return Err(damaged()),
            Kind::Mill => Exercise::new(position, Goal::Win, Challenge::Mill, 0),
        };
        Ok(Exercise {
            seed: code.seed,
            lesson: code.lesson,
            ..exercise
        })
    }

    fn goal_in(&mut self, position: &Position) -> Result<Goal, CoachError> {
        let lost = || CoachError::NotFound(message!("unproved-lost", side = position.turn()));
        Goal::of(self.outcome(position)?).ok_or_else(lost)
    }

    /// An exercise whose goal is whatever the position has to keep.
    fn keeping(
        &mut self,
        position: Position,
        challenge: Challenge,
    ) -> Result<Exercise, CoachError> {
        Ok(Exercise::new(
            position,
            self.goal_in(&position)?,
            challenge,
            0,
        ))
    }

    /// The drill of a line. Its moves begin at the start of the game, and must all be legal and
    /// sound, since the drill accepts them unasked.
    fn drill_of(&mut self, code: &Code) -> Result<Exercise, CoachError> {
        let owner = code.position.turn();
        let mut game = Game::new(Position::start(code.position.rules()));
        for &play in &code.moves {
            game.play(play)?;
        }
        if !code.moves.is_empty() {
            if game.positions().get(owner as usize) != Some(&code.position) {
                return Err(damaged());
            }
            if let Some(fault) = self.fault_of_line(&game, owner)? {
                return Err(CoachError::NotFound(fault));
            }
        }
        let line = code.moves.iter().map(Move::to_string).collect();
        let goal = Goal::of(self.outcome(&code.position)?).unwrap_or(Goal::Draw);
        Ok(Exercise::new(
            code.position,
            goal,
            Challenge::Opening { line },
            0,
        ))
    }

    /// The puzzle in which the other side makes these `replies`. One of the stock needs no tables.
    fn puzzle_with(&mut self, start: Position, replies: &[Move]) -> Result<Puzzle, CoachError> {
        if let Some(puzzle) = Puzzle::in_stock(start, replies) {
            return Ok(puzzle);
        }
        let goal = self.goal_in(&start)?;
        let mut game = Game::new(start);
        let mut replies = replies.iter();
        loop {
            let only = self.only_move(&game.position(), goal)?;
            game.play(only.ok_or_else(damaged)?)?;
            match replies.next() {
                Some(&reply) => game.play(reply).map_err(|_| damaged())?,
                None => break,
            }
        }
        self.puzzle_of(start, goal, game.moves().to_vec())?
            .ok_or_else(damaged)
    }

    /// A file's puzzle, if its position has the `claimed` result and its solution keeps that. One
    /// with several solutions is played out, so that any of them will do.
    fn claim(&mut self, code: &Code, claimed: Option<Goal>) -> Result<Exercise, CoachError> {
        let position = code.position;
        let outcome = self.outcome(&position)?;
        if let Some(claimed) = claimed
            && claimed.outcome() != outcome
        {
            return Err(CoachError::NotFound(message!(
                "unproved-goal",
                goal = claimed.name(),
                side = position.turn(),
                outcome = outcome.to_string(),
            )));
        }
        let goal = self.goal_in(&position)?;
        let mut game = Game::new(position);
        for (ply, &play) in (1_usize..).zip(&code.moves) {
            let before = game.position();
            game.play(play)?;
            if ply % 2 == 1 && !self.keeps(&before, play, goal)? {
                let fault = message!("unproved-move", move = play, ply = ply, goal = goal.name());
                return Err(CoachError::NotFound(fault));
            }
        }
        Ok(match self.puzzle_of(position, goal, code.moves.clone())? {
            Some(puzzle) => Exercise::of_puzzle(puzzle, None),
            None => Exercise::new(position, goal, Challenge::PlayOut, 0),
        })
    }
}
