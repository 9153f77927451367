//! Why a move is wrong.
//!
//! An idea is looked for in three places, the nearest first: in a comparison of the mistake and the
//! sound moves (`comparison`), along the line that punishes it, and along the win that it lets slip
//! (both `tactics`, and failing that `strategy`). `fault` does that search, and picks the better
//! move. `remedy` finds what that does about the idea, and `sentences` says all that.

mod comparison;
mod explanation;
mod fault;
mod idea;
mod line;
mod remedy;
mod review;
mod sentences;
mod strategy;
mod tactics;
#[cfg(test)]
mod tests;

pub use explanation::{Better, Explanation, Finish};
pub use idea::{Idea, Sighting};

use crate::coach::outcome_of;
use crate::facts::after_all;
use crate::{Coach, CoachError, Goal};
use merels_probe::{Outcome, TableError};
use merels_rules::{Game, Move};

impl Coach<'_> {
    /// Explains any move, right or wrong.
    pub fn why(&mut self, game: &Game, play: Move) -> Result<Explanation, CoachError> {
        let mut next = game.clone();
        next.play(play)?;
        let before = self.judge.certain_verdict(game)?;
        let after = self.verdict_on(game, play)?;
        let had = outcome_of(before);
        let has = outcome_of(after);
        let is_mistake = has < had;
        // The replies that keep what the move has given the other side.
        let mut answers = Vec::new();
        if (is_mistake || has == Outcome::Loss)
            && next.ending().is_none()
            && let Some(goal) = Goal::of(!has)
        {
            answers = self.sound_moves(&next, goal)?;
        }
        let mut why = Explanation {
            position: game.position(),
            play,
            before,
            after,
            line: if has == Outcome::Loss {
                self.played_out(game, play, after)?
            } else {
                vec![play]
            },
            shown: Vec::new(),
            finish: None,
            first_capture: None,
            idea: None,
            better: None,
            answers: answers.len(),
        };
        if has == Outcome::Loss {
            why.finish = after_all(&why.position, &why.line)
                .ending()
                .and_then(Finish::of);
        }
        if why.finish.is_some() {
            let mut winners_plies = (2..=why.line.len()).step_by(2);
            why.first_capture = winners_plies.find(|ply| why.line[ply - 1].capture.is_some());
        }
        if why.line.len() == 1
            && let Some(reply) = self.most_appealing(&next.position(), &answers)
        {
            why.line.push(reply);
        }
        if is_mistake && let Some(goal) = Goal::of(had) {
            self.find_fault(game, goal, &answers, &mut why)?;
        } else {
            why.idea = self.punishment(&why, &[])?;
        }
        let way = why.way();
        // Without a line to the end, the way to the idea is the best that there is to show.
        if why.finish.is_none() {
            why.line.clone_from(&way);
        }
        if has == Outcome::Loss && why.finish.is_none() && why.idea.is_none() {
            self.play_to_first_capture(game, &mut why)?;
        }
        why.shown = if why.line.starts_with(&way) {
            why.line.clone()
        } else {
            self.played_on(game, &way)?
        };
        Ok(why)
    }

    /// As [`Coach::why`] for a legal move of a game that goes on, but a missing table only leaves
    /// it unexplained.
    pub fn why_if_covered(
        &mut self,
        game: &Game,
        legal: Move,
    ) -> Result<Option<Explanation>, TableError> {
        match self.why(game, legal) {
            Err(CoachError::Table(error)) if !error.is_missing() => Err(error),
            why => Ok(why.ok()),
        }
    }
}
