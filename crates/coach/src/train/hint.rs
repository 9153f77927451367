//! A hint, which gives away a little more with each step.

use super::exercise::{Challenge, Exercise};
use super::opening::Stage;
use crate::Coach;
use crate::facts::{open_mills, threats};
use crate::words::all_of;
use merels_language::{Message, message};
use merels_probe::TableError;
use merels_rules::{Game, Move, Points, Position};

#[derive(Clone, Debug)]
pub struct Hint {
    pub play: Move,
    /// What to look for, where, and last the move itself.
    pub steps: [HintStep; 3],
}

#[derive(Clone, Debug)]
pub struct HintStep {
    pub text: Message,
    /// The points to mark.
    pub points: Points,
}

/// What kind of move `play` is.
fn nudge(position: &Position, play: Move) -> Message {
    let made = threats(&position.after(play)) - open_mills(position);
    if play.capture.is_some() {
        message!("hint-capture")
    } else if threats(position).contains(play.to) {
        message!("hint-defend", side = !position.turn())
    } else if !open_mills(position).is_empty() {
        message!("hint-wait")
    } else if made.len() > 1 {
        message!("hint-two-threats")
    } else if !made.is_empty() {
        message!("hint-threat")
    } else {
        message!("hint-quiet")
    }
}

/// The man to move, or a line with the point to place on.
fn whereabouts(position: &Position, play: Move) -> HintStep {
    let board = position.board();
    if let Some(from) = play.from {
        return HintStep {
            text: message!("hint-man", point = board.name(from)),
            points: from.into(),
        };
    }
    // The emptiest line gives away the least.
    let lines = board.mill_lines().filter(|line| line.contains(play.to));
    let points = lines.max_by_key(|&line| (line & position.empty()).len());
    let points = points.unwrap_or(play.to.into());
    HintStep {
        text: message!("hint-line", points = all_of(board, points)),
        points,
    }
}

impl Hint {
    fn new(position: &Position, play: Move) -> Self {
        let unmarked = |text| HintStep {
            text,
            points: Points::EMPTY,
        };
        Self {
            play,
            steps: [
                unmarked(nudge(position, play)),
                whereabouts(position, play),
                unmarked(message!("hint-move", move = play)),
            ],
        }
    }
}

impl Coach<'_> {
    /// A hint at a move that `exercise` accepts where `game` stands.
    pub fn hint(&mut self, exercise: &Exercise, game: &Game) -> Result<Option<Hint>, TableError> {
        let position = game.position();
        let play = match exercise.challenge {
            Challenge::Puzzle { .. } => exercise.step(game.moves().len()),
            Challenge::Mill => position
                .moves()
                .iter()
                .copied()
                .find(|play| play.capture.is_some()),
            Challenge::Opening { .. } => match self.stage(exercise, game)? {
                Stage::Line(play) => Some(play),
                _ => self.book_move(&position)?,
            },
            Challenge::Ending | Challenge::PlayOut | Challenge::Mistake { .. } => {
                // Without this check, a missing table would make Hard give the hint.
                self.judge.certain_verdict(game)?;
                merels_play::hint(self.tables, game, &false.into()).map(|choice| choice.play)
            }
        };
        let legal = play.and_then(|play| position.legal(play).ok());
        Ok(legal.map(|play| Hint::new(&position, play)))
    }
}
