//! The judgement of a move in an exercise, and the reply to it.

use super::exercise::{Challenge, Exercise, HOLDING_MOVES};
use super::opening::Stage;
use crate::coach::{extended, outcome_of};

use crate::named::named;
use crate::symmetry::images;
use crate::why::count;
use crate::{Coach, CoachError, Goal, Named};

use merels_play::{Level, Player};
use merels_probe::{Metric, Outcome, TableError, Value, Verdict};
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
    pub(super) fn step(&self, plies: usize) -> Option<Move> {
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
            Challenge::Opening { .. } => "That is the end of the line.".to_owned(),
            Challenge::Mill => "That is a mill.".to_owned(),
            _ => result.to_owned(),
        }
    }
}

impl Coach<'_> {
    /// Judges the player's move `play`. `game` has the exercise's moves before it.
    pub fn attempt(
        &mut self,
        exercise: &Exercise,
        game: &Game,
        play: Move,
    ) -> Result<Feedback, CoachError> {
        let mut next = game.clone();
        next.play(play)?;
        if let Some(refusal) = self.refusal(exercise, game, play)? {
            return Ok(refusal);
        }
        let is_opening = matches!(exercise.challenge, Challenge::Opening { .. });
        let was_punishing = is_opening && self.stage(exercise, game)? == Stage::Punish;
        let Some(reply) = self.reply(exercise, &next)? else {
            let praise = if was_punishing {
                "That punishes the mistake.".to_owned()
            } else {
                exercise.praise()
            };
            return Ok(Feedback::of(Status::Solved, praise));
        };
        // A solution or line comes back from the caller as text, so its reply may be illegal.
        next.position().play(reply)?;
        let mut feedback = exercise.answered(&next, reply);
        if is_opening
            && !was_punishing
            && self.stage(exercise, &extended(&next, reply))? == Stage::Punish
        {
            let side = next.position().turn();
            feedback.text = format!("{side} plays {reply}, and can now be beaten. Find the win.");
        }
        if exercise.challenge == Challenge::Ending || was_punishing {
            feedback.text.insert_str(0, &self.lost_ground(game, play)?);
        }
        Ok(feedback)
    }

    /// A sentence, if `play` wins more slowly than another move.
    fn lost_ground(&mut self, game: &Game, play: Move) -> Result<String, TableError> {
        let best = self.judge.certain_verdict(game)?.value_in(Metric::ToEnd);
        let played = self.verdict_on(game, play)?.value_in(Metric::ToEnd);
        let plies = |value: Option<Value>| match value? {
            win @ Value::Win(_) => Some(win.depth()?.plies()),
            _ => None,
        };
        Ok(match (plies(best), plies(played)) {
            (Some(best), Some(played)) if played > best => {
                format!("That loses ground: the win in {best} became {played}. ")
            }
            _ => String::new(),
        })
    }

    /// What to say of a legal move, if `exercise` does not accept it.
    fn refusal(
        &mut self,
        exercise: &Exercise,
        game: &Game,
        play: Move,
    ) -> Result<Option<Feedback>, TableError> {
        match exercise.challenge {
            Challenge::Mill if play.capture.is_some() => Ok(None),
            Challenge::Mill => Ok(Some(Feedback::of(Status::Astray, "That closes no mill."))),
            Challenge::Puzzle { .. } if exercise.step(game.moves().len()) == Some(play) => Ok(None),
            Challenge::Puzzle { .. } => match self.verdict_on(game, play) {
                // Only one move solves a puzzle, so any other fails, whatever it comes to.
                Err(error) if error.is_missing() => Ok(Some(unvalued_slip(exercise.goal))),
                verdict => Ok(Some(slip(verdict?))),
            },
            Challenge::Opening { .. } => self.opening_refusal(exercise, game, play),
            Challenge::Ending | Challenge::Mistake { .. } => {
                let verdict = self.verdict_on(game, play)?;
                Ok((outcome_of(verdict) < exercise.goal.outcome()).then(|| slip(verdict)))
            }
        }
    }

    fn opening_refusal(
        &mut self,
        exercise: &Exercise,
        game: &Game,
        play: Move,
    ) -> Result<Option<Feedback>, TableError> {
        let stage = self.stage(exercise, game)?;
        if stage == Stage::Line(play) {
            return Ok(None);
        }
        let verdict = self.verdict_on(game, play)?;
        if outcome_of(verdict) < self.outcome(&game.position())? {
            return Ok(Some(slip(verdict)));
        }
        let instead = match stage {
            Stage::Line(own) => Some(format!("your line goes on with {own}")),
            Stage::Book => {
                let position = game.position();
                let book = self.book_move(&position)?;
                let differs = |&book: &Move| images(&position, book).all(|image| image != play);
                book.filter(differs)
                    .map(|book| format!("the book plays {book}"))
            }
            Stage::Free | Stage::Punish => None,
        };
        Ok(instead
            .map(|instead| Feedback::of(Status::Astray, format!("That is sound, but {instead}."))))
    }

    /// The computer's answer to the right move that ends `game`, unless that move ends the
    /// exercise.
    fn reply(&mut self, exercise: &Exercise, game: &Game) -> Result<Option<Move>, TableError> {
        let plies = game.moves().len();
        match exercise.challenge {
            Challenge::Puzzle { .. } => Ok(exercise.step(plies)),
            Challenge::Ending
                if exercise.goal == Goal::Win || plies.div_ceil(2) < HOLDING_MOVES =>
            {
                let master = Player::new(Level::Master).with_seed(u64::from(exercise.seed));
                Ok(self.move_of(master, game))
            }
            Challenge::Opening { .. } => self.opening_reply(exercise, game),
            _ => Ok(None),
        }
    }
}
