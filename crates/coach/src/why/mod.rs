//! Why a move is wrong.
//!
//! An idea is looked for in three places, the nearest first: in the choice between the mistake and the sound moves
//! (`choice`), along the line that punishes it, and along the win that it lets slip (both `tactics`). `remedy` then
//! picks the sound move that does most about it, and `words` says all that.

mod choice;
mod explanation;
mod idea;
mod remedy;
mod review;
mod tactics;
#[cfg(test)]
mod tests;
mod words;

pub use explanation::{Better, Explanation, Finish};
pub use idea::{Idea, Sighting};
pub use words::{count, effect, line_text, points_text};

use crate::coach::{extended, outcome_of};
use crate::facts::after_all;
use crate::{Coach, CoachError, Goal};
use choice::{Choice, Contrast};
use merels_probe::{Depth, Metric, Outcome, TableError, Value, Verdict};
use merels_rules::{Ending, Game, Move, Position};
use remedy::Remedy;

impl Coach<'_> {
    /// Explains any move, right or wrong.
    pub fn why(&mut self, game: &Game, play: Move) -> Result<Explanation, CoachError> {
        let mut next = game.clone();
        next.play(play)?;
        let before = self.judge.certain_verdict(game)?;
        let after = self.verdict_on(game, play)?;
        let had = outcome_of(before);
        let has = outcome_of(after);
        let answers = match Goal::of(!has).filter(|_| has < had || has == Outcome::Loss) {
            Some(goal) if next.ending().is_none() => self.sound_moves(&next, goal)?,
            _ => Vec::new(),
        };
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
            why.first_capture = why.finish.and(
                (2..=why.line.len())
                    .step_by(2)
                    .find(|ply| why.line[ply - 1].capture.is_some()),
            );
        }
        if why.line.len() == 1 {
            why.line.extend(
                self.by_appeal(&next.position())
                    .into_iter()
                    .find(|reply| answers.contains(reply)),
            );
        }
        match Goal::of(had).filter(|_| has < had) {
            Some(goal) => self.find_fault(game, goal, &answers, &mut why)?,
            None => why.idea = self.punishment(&why)?,
        }
        if let Some(seen) = why
            .idea
            .as_ref()
            .filter(|seen| why.finish.is_none() && seen.moves.len() > 1 && !why.is_missed())
        {
            why.line = seen.moves.clone();
        }
        Ok(why)
    }

    /// As [`Coach::why`] for a legal move of a game that goes on, but a missing table only leaves it unexplained.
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

    /// A move that wins or loses with this `verdict`, and best play to the end if the tables know the way.
    pub(crate) fn played_out(
        &mut self,
        game: &Game,
        play: Move,
        verdict: Verdict,
    ) -> Result<Vec<Move>, TableError> {
        if verdict.value().and_then(Value::depth).is_none() {
            return Ok(vec![play]);
        }
        let next = extended(game, play);
        let mut rest = Vec::new();
        if matches!(verdict, Verdict::Exact(_, Metric::ToEnd)) {
            rest = self.judge.prober(Metric::ToEnd).line(&next.position())?;
        }
        let mut tried = next.clone();
        let is_playable = rest.iter().all(|&best| tried.play(best).is_ok())
            && tried.position().ending().is_some();
        // The judge finds the way round the draw rules, but at the price of valuing every move.
        if !is_playable {
            rest = self.judge.judgement(&next)?.line;
        }
        let line = [vec![play], rest].concat();
        Ok(
            if self.has_depths_along(&game.position(), &line, verdict)? {
                line
            } else {
                vec![play]
            },
        )
    }

    /// Whether `line` is best play to the end. Pocket tables may know a depth, but not those on the way.
    fn has_depths_along(
        &mut self,
        start: &Position,
        line: &[Move],
        verdict: Verdict,
    ) -> Result<bool, TableError> {
        let winner = if outcome_of(verdict) == Outcome::Win {
            start.turn()
        } else {
            !start.turn()
        };
        let is_won = after_all(start, line).ending().and_then(Ending::winner) == Some(winner);
        let Verdict::Exact(value, Metric::ToEnd) = verdict else {
            return Ok(is_won);
        };
        // Depths are dear in placement, so the first position without it stands for the rest.
        let sliding = (1..line.len())
            .map(|plies| after_all(start, &line[..plies]))
            .find(Position::can_slide);
        let value_there = sliding
            .map(|at| self.judge.prober(Metric::ToEnd).value(&at))
            .transpose()?;
        Ok(is_won
            && value.depth().map(Depth::plies) == Some(line.len())
            && !value_there.is_some_and(Value::lacks_depth))
    }

    /// The idea with which the other side wins after a losing move.
    fn punishment(&mut self, why: &Explanation) -> Result<Option<Sighting>, TableError> {
        if outcome_of(why.after) != Outcome::Loss {
            return Ok(None);
        }
        let best = if why.finish.is_some() {
            &why.line[1..]
        } else {
            &[]
        };
        let seen = self.winning_idea(&why.position.after(why.play), best)?;
        Ok(seen.map(|seen| Sighting {
            moves: [&[why.play], &seen.moves[..]].concat(),
            ..seen
        }))
    }

    /// Gives a mistake its idea and its better move. `answers` are the replies that keep what it has given away.
    fn find_fault(
        &mut self,
        game: &Game,
        goal: Goal,
        answers: &[Move],
        why: &mut Explanation,
    ) -> Result<(), TableError> {
        let sound = self.sound_moves(game, goal)?;
        let Some(&fastest) = sound.first() else {
            return Ok(());
        };
        let choice = Choice {
            position: why.position,
            play: why.play,
            sound: &sound,
        };
        let punishments = [&why.line[1..why.line.len().min(2)], answers].concat();
        let mut found: Option<Contrast> = (choice.wrong_man().or_else(|| choice.flying_too_soon()))
            .or_else(|| choice.open_mill(&punishments))
            .or_else(|| choice.missed_mill());
        if found.is_none() {
            found = self.punishment(why)?.map(|seen| (seen, sound.clone()));
        }
        if found.is_none() && goal == Goal::Win {
            let verdict = self.verdict_on(game, fastest)?;
            let best = self.played_out(game, fastest, verdict)?;
            let is_sound = |seen: &Sighting| {
                seen.moves
                    .first()
                    .is_some_and(|first| sound.contains(first))
            };
            found = self
                .winning_idea(&why.position, &best)?
                .filter(is_sound)
                .map(|seen| {
                    let first = vec![seen.moves[0]];
                    (seen, first)
                });
        }
        let (idea, candidates) = found.unzip();
        why.idea = idea;
        let better = self.better(game, goal, candidates.as_deref().unwrap_or(&sound), why)?;
        why.better = Some(Better {
            is_only: sound.len() == 1,
            ..better
        });
        Ok(())
    }

    /// The fastest of the winning `candidates`, or the drawing one that does most about the danger.
    fn better(
        &mut self,
        game: &Game,
        goal: Goal,
        candidates: &[Move],
        why: &Explanation,
    ) -> Result<Better, TableError> {
        let position = why.position;
        let danger = why.danger();
        let remedy_of = |play| Remedy::of(&position, why.play, play, &danger);
        let appealing = self
            .by_appeal(&position)
            .into_iter()
            .filter(|play| goal == Goal::Draw && candidates.contains(play));
        let play = appealing
            .min_by_key(|&play| (remedy_of(play).is_none(), remedy_of(play)))
            .unwrap_or(candidates[0]);
        let verdict = self.verdict_on(game, play)?;
        let remedy = remedy_of(play).filter(|_| !why.is_missed() && !why.has(Idea::MissedMill));
        let mut tried = extended(game, play);
        let mut answer = None;
        if remedy.is_none()
            && goal == Goal::Draw
            && why
                .line
                .get(1)
                .is_some_and(|&reply| tried.play(reply).is_ok())
        {
            let sound = self.sound_moves(&tried, goal)?;
            answer = self
                .by_appeal(&tried.position())
                .into_iter()
                .find(|answer| sound.contains(answer));
        }
        Ok(Better {
            play,
            verdict,
            line: self.played_out(game, play, verdict)?,
            is_only: false,
            remedy,
            answer,
        })
    }
}
