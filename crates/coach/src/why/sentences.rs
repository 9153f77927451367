//! An explanation in sentences.

use super::explanation::{Better, Explanation, Finish};
use super::idea::{Idea, Sighting};
use crate::Named;
use crate::coach::outcome_of;
use crate::facts::{after_all, is_before_first_capture};
use crate::words::{line_text, with_effect};
use merels_language::{Message, message};
use merels_probe::Outcome;

/// A longer way to an idea is not spelled out.
const MOST_SPELLED: usize = 7;

impl Explanation {
    fn verdict_sentence(&self) -> Message {
        let entry = match (outcome_of(self.before), outcome_of(self.after)) {
            (Outcome::Loss, _) => message!("why-already-lost"),
            (Outcome::Win, Outcome::Loss) => message!("why-win-to-loss"),
            (Outcome::Win, Outcome::Draw) => match (self.shown.get(1), self.answers) {
                (Some(&reply), 1) => message!("why-one-defence", reply = reply),
                (Some(&reply), _) => message!("why-defence", reply = reply),
                (None, _) => message!("why-only-draws"),
            },
            (_, Outcome::Loss) => message!("why-loses"),
            _ => message!("why-sound"),
        };
        with_effect(entry, self.after)
            .with("move", self.play)
            .with("side", self.position.turn())
    }

    fn idea_sentence(&self, seen: &Sighting) -> Message {
        let shown = if self.is_missed() {
            &seen.moves[..]
        } else {
            seen.moves.get(1..).unwrap_or_default()
        };
        let when = match shown.len() {
            0 => "now",
            1..=MOST_SPELLED => "after",
            _ if self.is_missed() => "missed",
            _ => "later",
        };
        seen.fact
            .clone()
            .with("idea", seen.idea.title())
            .with("when", when)
            .with("line", line_text(self.position.board(), shown))
            .with("ply", seen.moves.len())
    }

    /// How a loss goes on that has neither an idea nor a line to the end.
    fn way_to_capture_sentence(&self) -> Message {
        let board = self.position.board();
        match self.first_capture {
            Some(ply) if ply - 1 <= MOST_SPELLED => {
                message!("course-wins-man", line = line_text(board, &self.line[1..]))
            }
            Some(ply) => {
                message!(
                    "course-slow",
                    line = line_text(board, &self.line[1..4]),
                    ply = ply
                )
            }
            None => message!("course-unknown"),
        }
    }

    /// How the loss that the board shows goes on to its end.
    fn course_sentences(&self) -> Option<Message> {
        if outcome_of(self.after) != Outcome::Loss {
            return None;
        }
        let winner = !self.position.turn();
        let ending = after_all(&self.position, &self.shown).ending();
        let finish = match ending.and_then(Finish::of) {
            Some(finish) => finish,
            None if self.idea.is_some() => return None,
            None => return Some(self.way_to_capture_sentence().with("side", winner)),
        };
        let captures = (1..=self.shown.len()).filter(|ply| self.shown[ply - 1].capture.is_some());
        let first_of_all = captures.clone().next();
        let first = captures.clone().find(|ply| ply.is_multiple_of(2));
        let closes_first_mill = first_of_all != first && is_before_first_capture(&self.position);
        let mut sentences = Vec::new();
        if closes_first_mill && !self.has(Idea::EarlyMill) {
            sentences.push(message!("course-first-mill", side = winner));
        }
        let is_told = self.has(Idea::OpenMill) || self.has(Idea::WhichMill);
        let course = match first {
            Some(ply) if ply == self.shown.len() => message!("course-last-capture", ply = ply),
            _ if is_told => message!("course-end"),
            Some(ply) => message!("course-capture", ply = ply),
            None => message!("course-no-capture"),
        };
        sentences.push(course.with("side", winner).with("finish", finish.name()));
        Some(Message::Paragraph(sentences))
    }

    fn better_sentence(&self, better: &Better) -> Message {
        let entry = match better.remedy {
            Some(remedy) => remedy.entry(&self.position),
            None => message!("better-plain"),
        };
        let entry = with_effect(entry, better.verdict)
            .with("move", better.play)
            .with("side", self.position.turn())
            .with("only", better.is_only);
        let is_draw = outcome_of(better.verdict) == Outcome::Draw;
        let needs_answer = better.remedy.is_none() || self.has(Idea::WhichMill);
        match better.line[..] {
            [_, reply, answer] if is_draw && needs_answer => entry
                .with("answered", true)
                .with("reply", reply)
                .with("answer", answer),
            _ => entry.with("answered", false),
        }
    }

    /// The whole explanation.
    pub fn text(&self) -> Message {
        let idea = self.idea.as_ref().map(|seen| self.idea_sentence(seen));
        let course = self.course_sentences();
        let better = self
            .better
            .as_ref()
            .map(|better| self.better_sentence(better));
        let body = if self.is_missed() {
            [course, better, idea]
        } else {
            [idea, course, better]
        };
        let verdict = Some(self.verdict_sentence());
        [verdict].into_iter().chain(body).flatten().collect()
    }
}
