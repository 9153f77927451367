//! The idea behind a mistake, and the move that was better.

use super::comparison::{Comparison, Contrast};
use super::explanation::{Better, Explanation};
use super::idea::{Idea, Sighting};
use super::remedy::Remedy;
use super::strategy::{crossings_taken, early_mill, is_onto_crossing, lack_of_room};
use super::tactics::SOON;
use crate::coach::{extended, outcome_of};
use crate::{Coach, Goal};
use merels_play::grade_draws;
use merels_probe::{Outcome, TableError, if_covered};
use merels_rules::{Game, Move, Position};

impl Coach<'_> {
    /// The idea with which the mover of `won` wins, by this `line` or by a combination. The
    /// crossings count only if they `were_to_be_had` for the other side.
    fn plan(
        &mut self,
        won: &Position,
        line: &[Move],
        were_to_be_had: bool,
    ) -> Result<Option<Sighting>, TableError> {
        let mut tactic = self.winning_idea(won, line)?;
        if let Some(seen) = &mut tactic {
            self.add_capture(won, line, seen)?;
        }
        if tactic.as_ref().is_some_and(|seen| seen.moves.len() <= SOON) {
            return Ok(tactic);
        }
        let taken = if were_to_be_had {
            crossings_taken(won, line)
        } else {
            None
        };
        Ok(taken.or_else(|| lack_of_room(won, line)).or(tactic))
    }

    /// The idea with which the other side wins after a losing move, where these were `sound`.
    pub(super) fn punishment(
        &mut self,
        why: &Explanation,
        sound: &[Move],
    ) -> Result<Option<Sighting>, TableError> {
        if outcome_of(why.after) != Outcome::Loss {
            return Ok(None);
        }
        let best = if why.finish.is_some() {
            &why.line[1..]
        } else {
            &[]
        };
        if !sound.is_empty()
            && let Some(seen) = early_mill(&why.position, &why.line)
        {
            return Ok(Some(seen));
        }
        let missed_crossing =
            !is_onto_crossing(why.play) && sound.iter().copied().any(is_onto_crossing);
        let seen = self.plan(&why.position.after(why.play), best, missed_crossing)?;
        Ok(seen.map(|seen| seen.after(why.play)))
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
            && let Some(seen) = self.punishment(why, &sound)?
        {
            let mut better = sound.clone();
            if seen.idea == Idea::Crossings {
                better.retain(|&play| is_onto_crossing(play));
            }
            found = Some(Contrast { seen, better });
        }
        if found.is_none() && goal == Goal::Win {
            found = self.missed_win(game, why.play, &sound)?;
        }
        let mut candidates = sound.clone();
        if let Some(contrast) = found {
            why.idea = Some(contrast.seen);
            candidates = contrast.better;
        }
        why.better = Some(self.better(game, goal, [&sound, &candidates], why)?);
        Ok(())
    }

    /// The idea of the win that the mover had, if it begins with one of the `winning` moves. They
    /// come fastest first.
    fn missed_win(
        &mut self,
        game: &Game,
        played: Move,
        winning: &[Move],
    ) -> Result<Option<Contrast>, TableError> {
        let fastest = winning[0];
        let verdict = self.verdict_on(game, fastest)?;
        let best = self.played_out(game, fastest, verdict)?;
        if let Some(seen) = self.plan(&game.position(), &best, !is_onto_crossing(played))?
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

    /// The fastest of the winning `candidates`, or the drawing one with the best grade. Those are
    /// some of the `sound` moves.
    fn better(
        &mut self,
        game: &Game,
        goal: Goal,
        [sound, candidates]: [&[Move]; 2],
        why: &Explanation,
    ) -> Result<Better, TableError> {
        let mut play = candidates[0];
        if goal == Goal::Draw && candidates.len() > 1 {
            let graded = if_covered(grade_draws(&mut self.judge, game, sound))?;
            let mut best_first = graded.into_iter().flatten().map(|(each, _)| each);
            play = best_first
                .find(|each| candidates.contains(each))
                .unwrap_or(play);
        }
        // Where the fault is a missed chance, there is no danger to remedy.
        let remedy = if why.turns_on_better() {
            None
        } else {
            Remedy::of(&why.position, why.play, play, &why.danger())
        };
        let verdict = self.verdict_on(game, play)?;
        let line = match &why.idea {
            Some(seen) if why.is_missed() => self.played_on(game, &seen.line())?,
            _ if goal == Goal::Win => self.played_out(game, play, verdict)?,
            _ => self.defence(game, play, why)?,
        };
        Ok(Better {
            play,
            verdict,
            line,
            is_only: sound.len() == 1,
            remedy,
        })
    }

    /// The drawing move `play`, and if the other side can then try what punishes the mistake, that
    /// try and its answer.
    fn defence(
        &mut self,
        game: &Game,
        play: Move,
        why: &Explanation,
    ) -> Result<Vec<Move>, TableError> {
        let mut tried = extended(game, play);
        let reply = if why.has(Idea::WhichMill) {
            let mut captures = tried.position().moves().to_vec();
            captures.retain(|reply| reply.capture.is_some());
            self.most_appealing(&tried.position(), &captures)
        } else {
            why.way().get(1).copied()
        };
        let mut line = vec![play];
        if let Some(reply) = reply
            && tried.play(reply).is_ok()
            && tried.ending().is_none()
        {
            let position = tried.position();
            for answer in self.by_appeal(&position) {
                if self.keeps(&position, answer, Goal::Draw)? {
                    line.extend([reply, answer]);
                    break;
                }
            }
        }
        Ok(line)
    }
}
