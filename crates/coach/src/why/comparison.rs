//! The ideas that show at once, between a mistake and the moves that keep the result.

use super::idea::{Idea, Sighting};
use crate::facts::{open_mills, threats};
use crate::words::{all_of, any_of};
use merels_language::{Message, message};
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

    fn names(&self, points: impl Into<Points>) -> Message {
        all_of(self.position.board(), points)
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
            message!("idea-wrong-men", points = right, taken = taken)
        } else {
            let right = any_of(self.position.board(), points);
            message!("idea-wrong-man", points = right, taken = taken)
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
        let fact = message!("idea-flying-too-soon", side = after.turn());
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
        let threatened = threats(&self.position);
        let next_threats = threats(&self.position.after(self.play).after(reply));
        let new = next_threats - threatened;
        let old = next_threats & threatened;
        let (next, more) = match (new.is_empty(), old.is_empty()) {
            (false, _) => ("new", new),
            (true, false) => ("old", old),
            (true, true) => ("none", Points::EMPTY),
        };
        let fact = message!(
            "idea-which-mill",
            side = !self.position.turn(),
            points = self.names(threatened),
            point = self.names(reply.to),
            reply = reply,
            next = next,
            more = self.names(more),
        );
        Sighting::new(Idea::WhichMill, &[self.play], threatened, fact)
    }

    fn mill_left_open(&self, reply: Move) -> Sighting {
        let open = open_mills(&self.position.after(self.play));
        let fact = if open.len() > 1 {
            message!(
                "idea-open-mills",
                points = any_of(self.position.board(), open)
            )
        } else if self.play.from == Some(reply.to) {
            message!("idea-unblocked-mill", point = self.names(reply.to))
        } else {
            message!("idea-open-mill")
        };
        let fact = fact
            .with("side", !self.position.turn())
            .with("reply", reply);
        Sighting::new(Idea::OpenMill, &[self.play], open, fact)
    }

    /// The move takes no man, and every move that keeps the result does.
    pub fn missed_mill(&self) -> Option<Contrast> {
        if self.play.capture.is_some() || self.sound.iter().any(|sound| sound.capture.is_none()) {
            return None;
        }
        let points: Points = self.sound.iter().map(|sound| sound.to).collect();
        let at = any_of(self.position.board(), points);
        let fact = message!("idea-missed-mill", side = self.position.turn(), points = at);
        let seen = Sighting::new(Idea::MissedMill, &[], points, fact);
        Some(Contrast {
            seen,
            better: self.sound.to_vec(),
        })
    }
}
