//! The ideas that show at once, between a mistake and the moves that keep the result.

use super::idea::{Idea, Sighting};
use super::words::points_text;
use crate::facts::open_mills;
use merels_rules::{Move, Points, Position};

/// A mistake, and the moves that were right.
pub struct Choice<'a> {
    pub position: Position,
    pub play: Move,
    pub sound: &'a [Move],
}

/// An idea, with the sound moves that show it.
pub type Contrast = (Sighting, Vec<Move>);

impl Choice<'_> {
    fn sound_where(&self, holds: impl Fn(Move) -> bool) -> Option<Vec<Move>> {
        Some(
            self.sound
                .iter()
                .copied()
                .filter(|&sound| holds(sound))
                .collect::<Vec<_>>(),
        )
        .filter(|all| !all.is_empty())
    }

    fn names(&self, points: impl Into<Points>) -> String {
        points_text(self.position.board(), points.into())
    }

    pub fn wrong_man(&self) -> Option<Contrast> {
        let taken = self.play.capture?;
        let better =
            self.sound_where(|sound| (sound.from, sound.to) == (self.play.from, self.play.to))?;
        let points: Points = better.iter().filter_map(|sound| sound.capture).collect();
        let right = self.names(points).replace(" and ", " or ");
        let fact = format!(
            "the mill is right, but the man to take is on {right}, not {}",
            self.names(taken)
        );
        Some((
            Sighting {
                idea: Idea::WrongMan,
                moves: vec![self.play],
                points,
                fact,
            },
            better,
        ))
    }

    /// The move leaves the other side three men who fly, and no move that takes a man keeps the result.
    pub fn flying_too_soon(&self) -> Option<Contrast> {
        let after = self.position.after(self.play);
        if self.play.capture.is_none()
            || !after.is_flying()
            || self.sound.iter().any(|sound| sound.capture.is_some())
        {
            return None;
        }
        let points = after.mover().men;
        let fact = format!(
            "{} is down to three men, who may now go anywhere",
            after.turn()
        );
        Some((
            Sighting {
                idea: Idea::FlyingTooSoon,
                moves: vec![self.play],
                points,
                fact,
            },
            self.sound.to_vec(),
        ))
    }

    /// One of the `punishments` closes a mill that a sound move would have prevented.
    pub fn open_mill(&self, punishments: &[Move]) -> Option<Contrast> {
        punishments
            .iter()
            .filter(|reply| reply.capture.is_some())
            .find_map(|&reply| {
                let better = self.sound_where(|sound| {
                    !open_mills(&self.position.after(sound)).contains(reply.to)
                })?;
                let other = !self.position.turn();
                let text = reply.text(self.position.board());
                let fact = match self.play.from {
                    Some(from) if from == reply.to => {
                        format!(
                            "the man on {} was blocking it, and now {other} plays {text}",
                            self.names(from)
                        )
                    }
                    _ => format!("{other} closes it with {text}"),
                };
                Some((
                    Sighting {
                        idea: Idea::OpenMill,
                        moves: vec![self.play],
                        points: reply.to.into(),
                        fact,
                    },
                    better,
                ))
            })
    }

    /// The move takes no man, and every move that keeps the result does.
    pub fn missed_mill(&self) -> Option<Contrast> {
        if self.play.capture.is_some() || self.sound.iter().any(|sound| sound.capture.is_none()) {
            return None;
        }
        let points: Points = self.sound.iter().map(|sound| sound.to).collect();
        let at = self.names(points).replace(" and ", " or ");
        let fact = format!(
            "{} had to take a man now, with the mill at {at}",
            self.position.turn()
        );
        Some((
            Sighting {
                idea: Idea::MissedMill,
                moves: Vec::new(),
                points,
                fact,
            },
            self.sound.to_vec(),
        ))
    }
}
