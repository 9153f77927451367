//! The ideas that show along a winning line.

use super::idea::{Idea, Sighting};
use crate::facts::{after_all, defences, free_men, passed, swings, threats};
use crate::words::all_of;
use crate::{Coach, Goal};
use merels_language::{Message, message};
use merels_probe::TableError;
use merels_rules::{Move, Points, Position};

/// An idea that shows later than this many plies into a line says little about its first move.
const HORIZON: usize = 21;
/// One that shows within so many plies of the winner's first move can be taken in at a glance.
pub(super) const SOON: usize = 9;
/// Most men are won by a single threat in the end, so one counts as an idea only within this many
/// plies.
const NEAR: usize = 7;
/// The most turns of a combination, and the most defences that each of its moves may leave.
const COMBINATION_TURNS: usize = 4;
const COMBINATION_DEFENCES: usize = 2;

/// A [`Sighting`] in one position, without the moves that lead there.
pub(super) struct Sight {
    pub idea: Idea,
    pub points: Points,
    pub fact: Message,
}

/// The idea behind the waiter's `last` move, if it leaves the mover no way to keep all his men.
pub(super) fn forced_mill(position: &Position, last: Move) -> Option<Sight> {
    if position.ending().is_some() || !defences(position).is_empty() {
        return None;
    }
    let winner = !position.turn();
    let threats = threats(position);
    let at = all_of(position.board(), threats);
    if threats.is_empty() {
        return Some(Sight {
            idea: Idea::Zugzwang,
            points: free_men(position, position.mover().men),
            fact: message!("idea-every-move-opens", side = winner),
        });
    }
    if threats.len() > 1 {
        return Some(Sight {
            idea: Idea::TwoThreats,
            points: threats,
            fact: message!(
                "idea-two-threats",
                side = winner,
                points = at,
                count = threats.len()
            ),
        });
    }
    let can_block = position
        .moves()
        .iter()
        .any(|legal| threats.contains(legal.to));
    // A mill stood there if the man who left made a line with two others.
    let others = position.waiter().men - last.to;
    let stood_in_mill = |from| position.board().mill_gaps(others).contains(from);
    let was_opened = last
        .from
        .is_some_and(|from| threats.contains(from) && stood_in_mill(from));
    let fact = if can_block {
        message!("idea-block-opens")
    } else if was_opened {
        message!("idea-opened-mill")
    } else {
        message!("idea-out-of-reach")
    };
    Some(Sight {
        idea: Idea::UnstoppableMill,
        points: threats,
        fact: fact.with("side", winner).with("points", at),
    })
}

/// A mover who has to slide, with at most a third of his men free to, and fewer than the other
/// side.
pub(super) fn penned_in(position: &Position) -> Option<Sight> {
    let men = position.mover().men;
    let free = free_men(position, men);
    let others = free_men(position, position.waiter().men).len();
    let is_cramped = 3 * free.len() <= men.len() && (free.is_empty() || free.len() < others);
    if position.is_placing() || position.is_flying() || men.len() < 3 || !is_cramped {
        return None;
    }
    let fact = message!(
        "idea-penned-in",
        side = !position.turn(),
        count = free.len(),
        all = men.len(),
        points = all_of(position.board(), free),
        others = others,
    );
    Some(Sight {
        idea: Idea::PennedIn,
        points: men - free,
        fact,
    })
}

/// A man who swings from mill to mill, at the winner's first capture or one of his next two turns.
pub(super) fn running_mill(
    start: &Position,
    line: &[Move],
    first_capture: usize,
) -> Option<Sighting> {
    let is_swing = |&ply: &usize| swings(&after_all(start, &line[..ply]), line[ply]);
    let ply = (first_capture..line.len().min(HORIZON))
        .step_by(2)
        .take(3)
        .find(is_swing)?;
    let points = Points::from(line[ply].from?) | line[ply].to;
    let between = all_of(start.board(), points);
    let fact = message!("idea-running-mill", side = start.turn(), points = between);
    Some(Sighting::new(Idea::RunningMill, &line[..ply], points, fact))
}

impl Coach<'_> {
    /// A mover who is lost only because it is his turn.
    pub(super) fn zugzwang(&mut self, position: &Position) -> Result<Option<Sight>, TableError> {
        let slides =
            position.mover().hand + position.waiter().hand == 0 && position.ending().is_none();
        if !slides {
            return Ok(None);
        }
        let Some(passed) = passed(position) else {
            return Ok(None);
        };
        if self.judge.is_won(&passed)? {
            return Ok(None);
        }
        let men = position.mover().men;
        let points = if position.is_flying() {
            men
        } else {
            free_men(position, men)
        };
        let fact = message!(
            "idea-zugzwang",
            side = !position.turn(),
            count = points.len(),
            points = all_of(position.board(), points),
        );
        Ok(Some(Sight {
            idea: Idea::Zugzwang,
            points,
            fact,
        }))
    }

    /// The idea of a `line` in which the mover of `start` wins: the first that shows before he
    /// takes a man.
    pub(crate) fn tactic(
        &mut self,
        start: &Position,
        line: &[Move],
    ) -> Result<Option<Sighting>, TableError> {
        let turns = || (0..line.len()).step_by(2);
        let first_capture = turns().find(|&ply| line[ply].capture.is_some());
        let running = first_capture.and_then(|ply| running_mill(start, line, ply));
        // The quiet moves before a running mill are part of it.
        if running
            .as_ref()
            .is_some_and(|seen| seen.moves.len() <= SOON)
        {
            return Ok(running);
        }
        // A line that ends without a capture is about the blockade, however long it is.
        let horizon = first_capture.map_or(line.len(), |ply| ply.min(HORIZON));
        for ply in turns().take_while(|&ply| ply < horizon) {
            let position = after_all(start, &line[..=ply]);
            let forced = forced_mill(&position, line[ply])
                .filter(|sight| sight.idea != Idea::UnstoppableMill || ply < NEAR);
            let sight = match forced.or_else(|| penned_in(&position)) {
                None => self.zugzwang(&position)?,
                seen => seen,
            };
            if let Some(Sight { idea, points, fact }) = sight {
                return Ok(Some(Sighting::new(idea, &line[..=ply], points, fact)));
            }
        }
        Ok(running)
    }

    /// The shortest run of forcing moves that keeps the mover's win and gains a man or the game. It
    /// needs no depths.
    pub(crate) fn combination(
        &mut self,
        position: &Position,
    ) -> Result<Option<Vec<Move>>, TableError> {
        for turns in 1..=COMBINATION_TURNS {
            if let Some(line) = self.combination_within(position, turns)? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn combination_within(
        &mut self,
        position: &Position,
        turns: usize,
    ) -> Result<Option<Vec<Move>>, TableError> {
        let mut moves = position.moves();
        moves.sort_by_key(|legal| legal.capture.is_none());
        'moves: for &play in moves.iter() {
            let after = position.after(play);
            let replies = if play.capture.is_some() {
                Vec::new()
            } else {
                defences(&after)
            };
            let most = if turns > 1 { COMBINATION_DEFENCES } else { 0 };
            if replies.len() > most || !self.keeps(position, play, Goal::Win)? {
                continue;
            }
            let mut longest = vec![play];
            for reply in replies {
                let Some(rest) = self.combination_within(&after.after(reply), turns - 1)? else {
                    continue 'moves;
                };
                if rest.len() + 2 > longest.len() {
                    longest = [&[play, reply], &rest[..]].concat();
                }
            }
            return Ok(Some(longest));
        }
        Ok(None)
    }

    /// A capture that keeps the mover's win, if he has one.
    pub(crate) fn winning_capture(
        &mut self,
        position: &Position,
    ) -> Result<Option<Move>, TableError> {
        for &play in position.moves().iter() {
            if play.capture.is_some() && self.keeps(position, play, Goal::Win)? {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    /// The `best` line may put off taking a man that cannot be saved. The board should then show
    /// it taken, since the text speaks of that.
    pub(super) fn add_capture(
        &mut self,
        won: &Position,
        best: &[Move],
        seen: &mut Sighting,
    ) -> Result<(), TableError> {
        let position = after_all(won, &seen.moves);
        let is_forced = matches!(seen.idea, Idea::TwoThreats | Idea::UnstoppableMill);
        let next = best.strip_prefix(&seen.moves[..]).unwrap_or_default();
        if !is_forced || next.get(1).is_some_and(|play| play.capture.is_some()) {
            return Ok(());
        }
        let reply = next
            .first()
            .copied()
            .or_else(|| self.by_appeal(&position).first().copied());
        if let Some(reply) = reply
            && position.has_time_for(2)
            && let Some(capture) = self.winning_capture(&position.after(reply))?
        {
            seen.sequel = vec![reply, capture];
        }
        Ok(())
    }

    /// The tactical idea of a won position: that of its `best` line, which may be empty, unless
    /// only a combination shows one soon.
    pub(crate) fn winning_idea(
        &mut self,
        won: &Position,
        best: &[Move],
    ) -> Result<Option<Sighting>, TableError> {
        // The search knows nothing of the clock, which must leave time for a reply and the capture.
        let has_time = |line: &[Move]| after_all(won, line).has_time_for(2);
        let fits_clock = |line: &Vec<Move>| (1..=line.len()).all(|plies| has_time(&line[..plies]));
        let combination = self
            .combination(won)?
            .filter(fits_clock)
            .unwrap_or_default();
        let along_best = self.tactic(won, best)?;
        let aside = self.tactic(won, &combination)?;
        Ok(match (along_best, aside) {
            (Some(best), Some(aside)) if best.moves.len() > SOON.max(aside.moves.len()) => {
                Some(aside)
            }
            (along_best, aside) => along_best.or(aside),
        })
    }
}
