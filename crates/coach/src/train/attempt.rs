//! The judgement of a move in an exercise, and the reply to it.

use super::exercise::{Challenge, Exercise, HOLDING_MOVES};
use super::opening::Stage;
use crate::coach::{extended, outcome_of};

use crate::named::named;
use crate::symmetry::images;
use crate::{Coach, CoachError, Goal, Named, words};

use merels_language::{Message, message};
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
    pub text: Message,
    /// The computer's answer to a right move.
    pub reply: Option<Move>,
}

impl Feedback {
    fn of(status: Status, text: Message) -> Self {
        Self {
            status,
            text,
            reply: None,
        }
    }
}

fn slip(verdict: Verdict) -> Feedback {
    let text = if outcome_of(verdict) == Outcome::Draw {
        words::with_verdict(message!("slip-draws"), verdict)
    } else {
        message!("slip-loses")
    };
    Feedback::of(Status::Slip, text)
}

/// As [`slip`], for a move that is known only to miss the `goal`.
fn unvalued_slip(goal: Goal) -> Feedback {
    let text = if goal == Goal::Win {
        message!("slip-win")
    } else {
        message!("slip-loses")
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
        let (status, entry) = if let Some(ending) = extended(game, reply).ending() {
            let ending = words::ending(ending, game.rules());
            (Status::Solved, message!("reply-ends", ending = ending))
        } else if self.challenge.is_played_out() && self.goal == Goal::Draw {
            let left = HOLDING_MOVES - game.moves().len().div_ceil(2);
            (Status::Right, message!("reply-hold", moves = left))
        } else {
            (Status::Right, message!("reply-go-on"))
        };
        Feedback {
            status,
            text: entry
                .with("side", game.position().turn())
                .with("move", reply),
            reply: Some(reply),
        }
    }

    fn praise(&self) -> Message {
        let result = message!("praise-result", goal = self.goal.name());
        match &self.challenge {
            Challenge::Puzzle { themes, .. } => {
                let themes = words::list(themes.iter().map(|theme| theme.title()));
                Message::Paragraph(vec![result, message!("praise-themes", themes = themes)])
            }
            Challenge::Opening { .. } => message!("praise-line"),
            Challenge::Mill => message!("praise-mill"),
            _ => result,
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
                message!("praise-punished")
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
            feedback.text = message!("reply-mistake", side = side, move = reply);
        }
        if (exercise.challenge.is_played_out() || was_punishing)
            && let Some(remark) = self.lost_ground(game, play)?
        {
            feedback.text = Message::Paragraph(vec![remark, feedback.text]);
        }
        Ok(feedback)
    }

    /// A sentence, if `play` wins more slowly than another move.
    fn lost_ground(&mut self, game: &Game, play: Move) -> Result<Option<Message>, TableError> {
        let best = self.judge.certain_verdict(game)?.value_in(Metric::ToEnd);
        let played = self.verdict_on(game, play)?.value_in(Metric::ToEnd);
        let plies = |value: Option<Value>| match value? {
            win @ Value::Win(_) => Some(win.depth()?.plies()),
            _ => None,
        };
        Ok(match (plies(best), plies(played)) {
            (Some(best), Some(played)) if played > best => {
                Some(message!("slip-slower", best = best, played = played))
            }
            _ => None,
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
            Challenge::Mill => Ok(Some(Feedback::of(Status::Astray, message!("slip-no-mill")))),
            Challenge::Puzzle { .. } if exercise.step(game.moves().len()) == Some(play) => Ok(None),
            Challenge::Puzzle { .. } => match self.verdict_on(game, play) {
                // Only one move solves a puzzle, so any other fails, whatever it comes to.
                Err(error) if error.is_missing() => Ok(Some(unvalued_slip(exercise.goal))),
                verdict => Ok(Some(slip(verdict?))),
            },
            Challenge::Opening { .. } => self.opening_refusal(exercise, game, play),
            Challenge::Ending | Challenge::PlayOut | Challenge::Mistake { .. } => {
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
            Stage::Line(own) => Some(message!("slip-line", move = own)),
            Stage::Book => {
                let position = game.position();
                let book = self.book_move(&position)?;
                let differs = |&book: &Move| images(&position, book).all(|image| image != play);
                book.filter(differs)
                    .map(|book| message!("slip-book", move = book))
            }
            Stage::Free | Stage::Punish => None,
        };
        Ok(instead.map(|instead| Feedback::of(Status::Astray, instead)))
    }

    /// The computer's answer to the right move that ends `game`, unless that move ends the
    /// exercise.
    fn reply(&mut self, exercise: &Exercise, game: &Game) -> Result<Option<Move>, TableError> {
        let plies = game.moves().len();
        match exercise.challenge {
            Challenge::Puzzle { .. } => Ok(exercise.step(plies)),
            Challenge::Ending | Challenge::PlayOut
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
