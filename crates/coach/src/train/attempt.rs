//! The judgement of a move in an exercise, and the reply to it.

use super::{Exercise, HOLDING_MOVES, OPENING_MOVES, Task};
use crate::coach::{extended, outcome_of};
use crate::named::named;
use crate::puzzle::pick;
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

impl Exercise {
    /// The move of a puzzle's solution after so many `plies`.
    fn step(&self, plies: usize) -> Option<Move> {
        let Task::Puzzle { solution, .. } = &self.task else {
            return None;
        };
        Move::parse(solution.get(plies)?, self.start().board()).ok()
    }

    fn praise(&self) -> String {
        let result = if self.goal == Goal::Win {
            "That wins."
        } else {
            "That holds the draw."
        };
        match &self.task {
            Task::Puzzle { themes, .. } => {
                let names: Vec<_> = themes
                    .iter()
                    .map(|theme| theme.name().replace('-', " "))
                    .collect();
                format!("{result} Themes: {}.", names.join(", "))
            }
            Task::Opening => "That is the end of the line.".to_owned(),
            _ => result.to_owned(),
        }
    }
}

impl Coach<'_> {
    /// A move that `exercise` accepts where `game` stands.
    pub fn hint(&mut self, exercise: &Exercise, game: &Game) -> Result<Option<Move>, TableError> {
        match exercise.task {
            Task::Puzzle { .. } => Ok(exercise.step(game.moves().len())),
            Task::Opening => self.book_move(&game.position()),
            _ => {
                // Master knows how to make headway where the tables have no depths.
                self.judge.certain_verdict(game)?;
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
        let moves: Vec<_> = self
            .listing(game)?
            .iter()
            .map(|listed| listed.play)
            .collect();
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
        let verdict = self.verdict_on(game, play)?;
        let is_asked_for = match exercise.task {
            Task::Puzzle { .. } => exercise.step(plies - 1) == Some(play),
            Task::Opening => self.is_book_move(&game.position(), play)?,
            _ => outcome_of(verdict) >= exercise.goal.outcome(),
        };
        if !is_asked_for {
            let is_sound = outcome_of(verdict) >= outcome_of(self.judge.certain_verdict(game)?);
            return Ok(
                match self
                    .hint(exercise, game)?
                    .filter(|_| is_sound && exercise.task == Task::Opening)
                {
                    Some(book) => {
                        let text = format!(
                            "That is sound, but the book plays {}.",
                            book.text(game.rules().board())
                        );
                        Feedback::of(Status::Astray, text)
                    }
                    None => slip(verdict),
                },
            );
        }
        let moves = plies.div_ceil(2);
        let seed = u64::from(exercise.seed);
        let reply = match exercise.task {
            Task::Puzzle { .. } => exercise.step(plies),
            Task::Ending if exercise.goal == Goal::Win || moves < HOLDING_MOVES => {
                self.move_of(Player::new(Level::Master).with_seed(seed), &next)
            }
            Task::Opening if moves < OPENING_MOVES => {
                self.opening_reply(&next, &mut Rng::with_seed(seed << 8 | plies as u64).fork())?
            }
            _ => None,
        };
        let Some(reply) = reply else {
            return Ok(Feedback::of(Status::Solved, exercise.praise()));
        };
        next.position().play(reply)?;
        let answered = format!(
            "{} plays {}",
            next.position().turn(),
            reply.text(game.rules().board())
        );
        let feedback = match extended(&next, reply).ending() {
            Some(ending) => Feedback::of(
                Status::Solved,
                format!("{answered}, and {}.", ending.reason(game.rules())),
            ),
            None if exercise.task == Task::Ending && exercise.goal == Goal::Draw => Feedback::of(
                Status::Right,
                format!(
                    "{answered}. {} to go.",
                    count(HOLDING_MOVES - moves, "move")
                ),
            ),
            None => Feedback::of(Status::Right, format!("{answered}. Go on.")),
        };
        Ok(Feedback {
            reply: Some(reply),
            ..feedback
        })
    }
}
