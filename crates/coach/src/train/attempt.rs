//! The judgement of a move in an exercise, and the reply to it.

use super::exercise::{Challenge, Exercise, HOLDING_MOVES, OPENING_MOVES};
use crate::coach::{extended, outcome_of};
use crate::dice::pick;
use crate::named::named;
use crate::why::count;
use crate::{Coach, CoachError, Goal, Named};
use fastrand::Rng;
use merels_play::{Level, Player};
use merels_probe::{Outcome, TableError, Verdict};
use merels_rules::{Game, Move};

named! {
    Status {
        /// The exercise goes on.
        Right = "right",
        Solved = "solved",
        /// The move gives away the result.
        Slip = "slip",
        /// The move is sound, but not the one that was asked for.
        Astray = "astray",
    }
}

#[derive(Clone, Debug)]
pub struct Feedback {
    pub status: Status,
    pub text: String,
    /// The computer's answer to a right move.
    pub reply: Option<Move>,
}

impl Feedback {
    fn of(status: Status, text: impl Into<String>) -> Self {
        Self {
            status,
            text: text.into(),
            reply: None,
        }
    }
}

fn slip(verdict: Verdict) -> Feedback {
    let text = match verdict {
        Verdict::Drawn(rule) => format!("That only draws, by {rule}."),
        _ if outcome_of(verdict) == Outcome::Draw => "That only draws.".to_owned(),
        _ => "That loses.".to_owned(),
    };
    Feedback::of(Status::Slip, text)
}

/// As [`slip`], for a move that is known only to miss the `goal`.
fn unvalued_slip(goal: Goal) -> Feedback {
    let text = if goal == Goal::Win {
        "That lets the win go."
    } else {
        "That loses."
    };
    Feedback::of(Status::Slip, text)
}

impl Exercise {
    /// The move of a puzzle's solution after so many `plies`.
    fn step(&self, plies: usize) -> Option<Move> {
        let Challenge::Puzzle { solution, .. } = &self.challenge else {
            return None;
        };
        Move::parse(solution.get(plies)?, self.start().board()).ok()
    }

    /// What to say when the computer answers the right move that ends `game` with a legal `reply`.
    fn answered(&self, game: &Game, reply: Move) -> Feedback {
        let rules = game.rules();
        let side = game.position().turn();
        let answer = format!("{side} plays {}", reply.text(rules.board()));
        let mut feedback = if let Some(ending) = extended(game, reply).ending() {
            let reason = ending.reason(rules);
            Feedback::of(Status::Solved, format!("{answer}, and {reason}."))
        } else if self.challenge == Challenge::Ending && self.goal == Goal::Draw {
            let left = count(HOLDING_MOVES - game.moves().len().div_ceil(2), "move");
            Feedback::of(Status::Right, format!("{answer}. {left} to go."))
        } else {
            Feedback::of(Status::Right, format!("{answer}. Go on."))
        };
        feedback.reply = Some(reply);
        feedback
    }

    fn praise(&self) -> String {
        let result = if self.goal == Goal::Win {
            "That wins."
        } else {
            "That holds the draw."
        };
        match &self.challenge {
            Challenge::Puzzle { themes, .. } => {
                let names: Vec<_> = themes
                    .iter()
                    .map(|theme| theme.name().replace('-', " "))
                    .collect();
                format!("{result} Themes: {}.", names.join(", "))
            }
            Challenge::Opening => "That is the end of the line.".to_owned(),
            _ => result.to_owned(),
        }
    }
}

impl Coach<'_> {
    /// A move that `exercise` accepts where `game` stands.
    pub fn hint(&mut self, exercise: &Exercise, game: &Game) -> Result<Option<Move>, TableError> {
        match exercise.challenge {
            Challenge::Puzzle { .. } => Ok(exercise.step(game.moves().len())),
            Challenge::Opening => self.book_move(&game.position()),
            _ => {
                // Without this check, a missing table would make Hard give the hint.
                self.judge.certain_verdict(game)?;
                // Master also chooses well where the tables have no depths.
                Ok(self.move_of(Player::new(Level::Master).with_seed(0), game))
            }
        }
    }

    /// Any distinct move of the opponent's, losing ones too.
    pub(super) fn opening_reply(
        &mut self,
        game: &Game,
        dice: &mut Rng,
    ) -> Result<Option<Move>, TableError> {
        let listing = self.listing(game)?;
        let moves: Vec<_> = listing.iter().map(|listed| listed.play).collect();
        Ok((!moves.is_empty()).then(|| pick(dice, &moves)))
    }

    /// Judges the player's move `play`. `game` has the exercise's moves before it.
    pub fn attempt(
        &mut self,
        exercise: &Exercise,
        game: &Game,
        play: Move,
    ) -> Result<Feedback, CoachError> {
        let mut next = game.clone();
        next.play(play)?;
        let plies = next.moves().len();
        let is_asked_for = match exercise.challenge {
            Challenge::Puzzle { .. } => exercise.step(plies - 1) == Some(play),
            Challenge::Opening => self.is_book_move(&game.position(), play)?,
            _ => outcome_of(self.verdict_on(game, play)?) >= exercise.goal.outcome(),
        };
        if !is_asked_for {
            return Ok(self.refusal(exercise, game, play)?);
        }
        let Some(reply) = self.reply(exercise, &next)? else {
            return Ok(Feedback::of(Status::Solved, exercise.praise()));
        };
        // A puzzle's solution comes back from the caller as text, so its reply may be illegal.
        next.position().play(reply)?;
        Ok(exercise.answered(&next, reply))
    }

    /// What to say of a legal move that `exercise` does not accept.
    fn refusal(
        &mut self,
        exercise: &Exercise,
        game: &Game,
        play: Move,
    ) -> Result<Feedback, TableError> {
        let is_puzzle = matches!(exercise.challenge, Challenge::Puzzle { .. });
        let verdict = match self.verdict_on(game, play) {
            // Only one move solves a puzzle, so any other fails, whatever it comes to.
            Err(error) if is_puzzle && error.is_missing() => {
                return Ok(unvalued_slip(exercise.goal));
            }
            verdict => verdict?,
        };
        if exercise.challenge != Challenge::Opening {
            return Ok(slip(verdict));
        }
        let is_sound = outcome_of(verdict) >= outcome_of(self.judge.certain_verdict(game)?);
        if is_sound && let Some(book) = self.hint(exercise, game)? {
            let book = book.text(game.rules().board());
            let text = format!("That is sound, but the book plays {book}.");
            return Ok(Feedback::of(Status::Astray, text));
        }
        Ok(slip(verdict))
    }

    /// The computer's answer to the right move that ends `game`, unless that move ends the
    /// exercise.
    fn reply(&mut self, exercise: &Exercise, game: &Game) -> Result<Option<Move>, TableError> {
        let plies = game.moves().len();
        let moves = plies.div_ceil(2);
        let seed = u64::from(exercise.seed);
        match exercise.challenge {
            Challenge::Puzzle { .. } => Ok(exercise.step(plies)),
            Challenge::Ending if exercise.goal == Goal::Win || moves < HOLDING_MOVES => {
                Ok(self.move_of(Player::new(Level::Master).with_seed(seed), game))
            }
            Challenge::Opening if moves < OPENING_MOVES => {
                let mut dice = Rng::with_seed(seed << 8 | plies as u64).fork();
                self.opening_reply(game, &mut dice)
            }
            _ => Ok(None),
        }
    }
}
