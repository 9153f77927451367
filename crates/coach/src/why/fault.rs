//! The idea behind a mistake, and the move that was better.

use super::comparison::{Comparison, Contrast};
use super::explanation::{Better, Explanation};
use super::idea::{Idea, Sighting};
use super::remedy::Remedy;
use crate::coach::{extended, outcome_of};
use crate::{Coach, Goal};
use merels_probe::{Outcome, TableError};
use merels_rules::{Game, Move};

impl Coach<'_> {
    /// The idea with which the other side wins after a losing move.
    pub(super) fn punishment(&mut self, why: &Explanation) -> Result<Option<Sighting>, TableError> {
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

    /// Gives a mistake its idea and its better move. `answers` are the replies that keep what it
    /// has given away.
    pub(super) fn find_fault(
        &mut self,
        game: &Game,
        goal: Goal,
        answers: &[Move],
        why: &mut Explanation,
    ) -> Result<(), TableError> {
        let sound = self.sound_moves(game, goal)?;
        if sound.is_empty() {
            return Ok(());
        }
        let comparison = Comparison {
            position: why.position,
            play: why.play,
            sound: &sound,
        };
        // The reply of the best line is tried first.
        let mut punishments = Vec::from_iter(why.line.get(1).copied());
        punishments.extend(answers);
        let mut found = comparison
            .wrong_man()
            .or_else(|| comparison.flying_too_soon())
            .or_else(|| comparison.open_mill(&punishments))
            .or_else(|| comparison.missed_mill());
        if found.is_none()
            && let Some(seen) = self.punishment(why)?
        {
            found = Some(Contrast {
                seen,
                better: sound.clone(),
            });
        }
        if found.is_none() && goal == Goal::Win {
            found = self.missed_win(game, &sound)?;
        }
        let is_only = sound.len() == 1;
        let mut candidates = sound;
        if let Some(contrast) = found {
            why.idea = Some(contrast.seen);
            candidates = contrast.better;
        }
        let better = self.better(game, goal, &candidates, why)?;
        why.better = Some(Better { is_only, ..better });
        Ok(())
    }

    /// The idea of the win that the mover had, if it begins with one of the `winning` moves. They
    /// come fastest first.
    fn missed_win(
        &mut self,
        game: &Game,
        winning: &[Move],
    ) -> Result<Option<Contrast>, TableError> {
        let fastest = winning[0];
        let verdict = self.verdict_on(game, fastest)?;
        let best = self.played_out(game, fastest, verdict)?;
        if let Some(seen) = self.winning_idea(&game.position(), &best)?
            && let Some(&first) = seen.moves.first()
            && winning.contains(&first)
        {
            return Ok(Some(Contrast {
                seen,
                better: vec![first],
            }));
        }
        Ok(None)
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
        let mut play = candidates[0];
        if goal == Goal::Draw {
            let mut appealing = self.by_appeal(&position);
            appealing.retain(|each| candidates.contains(each));
            // The most telling remedy comes first, and a move without one last.
            let rank = |&each: &Move| (remedy_of(each).is_none(), remedy_of(each));
            play = appealing.into_iter().min_by_key(rank).unwrap_or(play);
        }
        let verdict = self.verdict_on(game, play)?;
        // Where the fault is a missed chance, there is no danger to remedy.
        let missed_a_chance = why.is_missed() || why.has(Idea::MissedMill);
        let remedy = if missed_a_chance {
            None
        } else {
            remedy_of(play)
        };
        let mut tried = extended(game, play);
        let mut answer = None;
        if remedy.is_none()
            && goal == Goal::Draw
            && let Some(&reply) = why.line.get(1)
            && tried.play(reply).is_ok()
        {
            let sound = self.sound_moves(&tried, goal)?;
            answer = self.most_appealing(&tried.position(), &sound);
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
