//! The line of a puzzle. It needs no depths, so pocket tables give the same.

use super::filter::Filter;
use super::themes::Theme;
use crate::facts::{LEAST_MOVES, defences, open_mills, threats};
use crate::why::Idea;
use crate::{Coach, Goal};
use merels_probe::{Metric, TableError};
use merels_rules::{Game, Move, Position};

/// The most moves that the solver has to find.
const MOST_WINNING_STEPS: usize = 5;
const MOST_HOLDING_STEPS: usize = 3;

impl Coach<'_> {
    /// The move that reaches `goal`, if there is exactly one.
    pub(crate) fn only_move(
        &mut self,
        position: &Position,
        goal: Goal,
    ) -> Result<Option<Move>, TableError> {
        match self.keepers(position, goal, 2)?[..] {
            [only] => Ok(Some(only)),
            _ => Ok(None),
        }
    }

    /// The goal and the line, if `position` makes a puzzle with the goal of `filter`.
    pub(super) fn solution(
        &mut self,
        position: &Position,
        filter: Filter,
    ) -> Result<Option<(Goal, Vec<Move>)>, TableError> {
        if position.moves().len() < LEAST_MOVES {
            return Ok(None);
        }
        let Some(goal) = Goal::of(self.outcome(position)?) else {
            return Ok(None);
        };
        if filter.goal.is_some_and(|wanted| wanted != goal) {
            return Ok(None);
        }
        let Some(first) = self.only_move(position, goal)? else {
            return Ok(None);
        };
        let line = match goal {
            // Leaving the man alone is the whole point, however far off the win is.
            Goal::Win if filter.theme == Some(Theme::Idea(Idea::FlyingTooSoon)) => {
                Some(vec![first])
            }
            Goal::Win => self.winning_line(position, first)?,
            Goal::Draw => Some(self.holding_line(position, first)?),
        };
        Ok(match line {
            Some(line) if self.stands_under_rules(position, goal, &line)? => Some((goal, line)),
            _ => None,
        })
    }

    /// Whether `only` would be the one move to reach `goal` without a clock too. Nobody could
    /// reckon out a puzzle that hangs on the clock.
    fn stands_without_clock(
        &mut self,
        position: &Position,
        goal: Goal,
        only: Move,
    ) -> Result<bool, TableError> {
        let prober = self.judge.prober(Metric::ToEnd);
        for &legal in position.moves().iter() {
            let after = position.after(legal);
            let reaches = match goal {
                Goal::Win => prober.is_lost(&after),
                Goal::Draw => prober.is_won(&after).map(|is_won| !is_won),
            };
            match reaches {
                Ok(reaches) if reaches != (legal == only) => return Ok(false),
                // Tables by depth to capture alone cannot tell.
                Err(error) if !error.is_missing() => return Err(error),
                _ => {}
            }
        }
        Ok(true)
    }

    /// Whether the draw rules change nothing: they spoil no step of the solution, and decide no
    /// other move.
    pub(super) fn stands_under_rules(
        &mut self,
        position: &Position,
        goal: Goal,
        line: &[Move],
    ) -> Result<bool, TableError> {
        let mut game = Game::new(*position);
        for (ply, &play) in line.iter().enumerate() {
            if ply % 2 == 0 {
                let is_only = self.sound_moves(&game, goal)? == [play];
                if !is_only || !self.stands_without_clock(&game.position(), goal, play)? {
                    return Ok(false);
                }
            }
            if game.play(play).is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A line of only moves that ends with the point made: the game is won, or a man is taken or
    /// cannot be saved.
    fn winning_line(
        &mut self,
        start: &Position,
        first: Move,
    ) -> Result<Option<Vec<Move>>, TableError> {
        let mut line = vec![first];
        let mut position = start.after(first);
        // How long the line was when a man first could not be saved.
        let mut decisive_plies = None;
        for steps in 1..=MOST_WINNING_STEPS {
            if line[line.len() - 1].capture.is_some() || position.ending().is_some() {
                return Ok(Some(line));
            }
            let defences = defences(&position);
            let replies = self.by_appeal(&position);
            if defences.is_empty() && decisive_plies.is_none() {
                decisive_plies = Some(line.len());
            }
            if steps == MOST_WINNING_STEPS {
                break;
            }
            let reply = replies
                .iter()
                .find(|reply| defences.contains(reply))
                .or(replies.first());
            let Some(&reply) = reply else {
                break;
            };
            let Some(next) = self.only_move(&position.after(reply), Goal::Win)? else {
                break;
            };
            line.extend([reply, next]);
            position = position.after(reply).after(next);
        }
        Ok(decisive_plies.map(|plies| line[..plies].to_vec()))
    }

    /// A line of only moves that ends when the attack does: no sound move threatens a mill and
    /// leaves one defence.
    fn holding_line(&mut self, start: &Position, first: Move) -> Result<Vec<Move>, TableError> {
        let mut line = vec![first];
        let mut position = start.after(first);
        for _ in 1..MOST_HOLDING_STEPS {
            let Some([attack, defence]) = self.attack_with_one_defence(&position)? else {
                break;
            };
            line.extend([attack, defence]);
            position = position.after(attack).after(defence);
        }
        Ok(line)
    }

    /// The most appealing sound move that threatens a mill and leaves one defence, and that
    /// defence.
    fn attack_with_one_defence(
        &mut self,
        position: &Position,
    ) -> Result<Option<[Move; 2]>, TableError> {
        for attack in self.by_appeal(position) {
            let after = position.after(attack);
            let threats = threats(&after);
            if threats.is_empty()
                || after.moves().len() < LEAST_MOVES
                || !self.keeps(position, attack, Goal::Draw)?
            {
                continue;
            }
            let Some(defence) = self.only_move(&after, Goal::Draw)? else {
                continue;
            };
            // Blocking a lone mill is too plain a step to ask for.
            let is_plain = threats == defence.to.into() && open_mills(&after).is_empty();
            if !is_plain {
                return Ok(Some([attack, defence]));
            }
        }
        Ok(None)
    }
}
