//! The ideas that show at once, between a mistake and the moves that keep the result.

use super::idea::{Idea, Sighting};
use super::phrases::points_text;
use crate::facts::{open_mills, threats};
use merels_rules::{Move, Points, Position};

/// A mistake, and the moves that were right.
pub struct Comparison<'a> {
    pub position: Position,
    pub play: Move,
    pub sound: &'a [Move],
}

/// An idea, with the sound moves that show it.
pub struct Contrast {
    pub seen: Sighting,
    pub better: Vec<Move>,
}

impl Comparison<'_> {
    /// The sound moves of which something `holds`, if there are any.
    fn sound_where(&self, holds: impl Fn(Move) -> bool) -> Option<Vec<Move>> {
        let mut moves = self.sound.to_vec();
        moves.retain(|&sound| holds(sound));
        if moves.is_empty() { None } else { Some(moves) }
    }

    fn names(&self, points: impl Into<Points>) -> String {
        points_text(self.position.board(), points.into())
    }

    /// The move closes the right mill, but takes the wrong man.
    pub fn wrong_man(&self) -> Option<Contrast> {
        self.play.capture?;
        let better =
            self.sound_where(|sound| (sound.from, sound.to) == (self.play.from, self.play.to))?;
        let points: Points = better.iter().flat_map(|sound| sound.captures()).collect();
        let taken = self.names(self.play.taken());
        let fact = if self.play.captures().count() > 1 {
            let right = self.names(better[0].taken());
            format!("the mills are right, but the men to take are on {right}, not {taken}")
        } else {
            let right = self.names(points).replace(" and ", " or ");
            format!("the mill is right, but the man to take is on {right}, not {taken}")
        };
        let seen = Sighting::new(Idea::WrongMan, &[self.play], points, fact);
        Some(Contrast { seen, better })
    }

    /// The move leaves the other side three men who fly, and no move that takes a man keeps the
    /// result.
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
        let seen = Sighting::new(Idea::FlyingTooSoon, &[self.play], points, fact);
        Some(Contrast {
            seen,
            better: self.sound.to_vec(),
        })
    }

    /// One of the `punishments` closes a mill that a sound move would have prevented.
    pub fn open_mill(&self, punishments: &[Move]) -> Option<Contrast> {
        let mut captures = punishments.iter().filter(|reply| reply.capture.is_some());
        captures.find_map(|&reply| self.mill_closed_by(reply))
    }

    fn mill_closed_by(&self, reply: Move) -> Option<Contrast> {
        let prevents = |sound| !open_mills(&self.position.after(sound)).contains(reply.to);
        let better = self.sound_where(prevents)?;
        let stops_all = |&sound: &Move| open_mills(&self.position.after(sound)).is_empty();
        let threatened = threats(&self.position);
        let is_choice = threatened.len() > 1
            && threatened.contains(reply.to)
            && !self.sound.iter().any(stops_all);
        let mut seen = if is_choice {
            self.which_mill(reply)
        } else {
            self.mill_left_open(reply)
        };
        seen.sequel = vec![reply];
        Some(Contrast { seen, better })
    }

    /// Of several threats, the one that `reply` carries out was the one to stop.
    fn which_mill(&self, reply: Move) -> Sighting {
        let own = self.position.turn();
        let other = !own;
        let threatened = threats(&self.position);
        let next_threats = threats(&self.position.after(self.play).after(reply));
        let new = next_threats - threatened;
        let old = next_threats & threatened;
        let more = if !new.is_empty() {
            format!(" and threatens again, at {}", self.names(new))
        } else if !old.is_empty() {
            format!(", with the mill at {} still to come", self.names(old))
        } else {
            String::new()
        };
        let fact = format!(
            "{other} threatened mills at {}, and {own} has to allow one. \
             The one to stop is at {}, where {reply} now takes a man{more}",
            self.names(threatened),
            self.names(reply.to),
        );
        Sighting::new(Idea::WhichMill, &[self.play], threatened, fact)
    }

    fn mill_left_open(&self, reply: Move) -> Sighting {
        let other = !self.position.turn();
        let open = open_mills(&self.position.after(self.play));
        let fact = match self.play.from {
            _ if open.len() > 1 => {
                let at = self.names(open).replace(" and ", " or ");
                format!("{other} can close one at {at}, and plays {reply}")
            }
            Some(from) if from == reply.to => {
                let blocker = self.names(from);
                format!("the man on {blocker} was blocking it, and now {other} plays {reply}")
            }
            _ => format!("{other} closes it with {reply}"),
        };
        Sighting::new(Idea::OpenMill, &[self.play], open, fact)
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
        let seen = Sighting::new(Idea::MissedMill, &[], points, fact);
        Some(Contrast {
            seen,
            better: self.sound.to_vec(),
        })
    }
}
