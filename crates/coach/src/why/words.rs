//! An explanation in sentences.

use super::explanation::{Better, Explanation, Finish};
use super::idea::{Idea, Sighting};
use super::phrases::{effect, line_text};
use crate::coach::outcome_of;
use crate::facts::{after_all, is_before_first_capture};
use merels_probe::Outcome;
use merels_rules::Move;

/// A longer way to an idea is not spelled out.
const MOST_SPELLED: usize = 7;

impl Explanation {
    fn name(&self, play: Move) -> String {
        play.text(self.position.board())
    }

    fn verdict_sentence(&self) -> String {
        let play = self.name(self.play);
        let effect = effect(self.after);
        let other = !self.position.turn();
        match (outcome_of(self.before), outcome_of(self.after)) {
            (Outcome::Loss, _) => format!("{play} {effect}, but no move holds here."),
            (Outcome::Win, Outcome::Loss) => format!("{play} throws away a win, and {effect}."),
            (Outcome::Win, Outcome::Draw) => match (self.shown.get(1), self.answers) {
                (Some(&reply), 1) => format!(
                    "{play} only {effect}: {other} has one defence, {}.",
                    self.name(reply)
                ),
                (Some(&reply), _) => format!(
                    "{play} only {effect}: {other} can hold with {}.",
                    self.name(reply)
                ),
                (None, _) => format!("{play} only {effect}."),
            },
            (_, Outcome::Loss) => format!("{play} {effect}."),
            _ => format!("Nothing is wrong with {play}: it {effect}."),
        }
    }

    fn idea_sentence(&self, seen: &Sighting) -> String {
        let shown = if self.is_missed() {
            &seen.moves[..]
        } else {
            seen.moves.get(1..).unwrap_or_default()
        };
        let place = match shown.len() {
            0 => String::new(),
            1..=MOST_SPELLED => format!("after {}, ", line_text(self.position.board(), shown)),
            _ => format!(
                "{} plies into {} line, ",
                seen.moves.len(),
                if self.is_missed() { "that" } else { "the" }
            ),
        };
        format!("{}: {place}{}.", seen.idea.title(), seen.fact)
    }

    /// How a loss goes on that has neither an idea nor a line to the end.
    fn way_to_capture_sentence(&self) -> String {
        let winner = !self.position.turn();
        let board = self.position.board();
        match self.first_capture {
            Some(ply) if ply - 1 <= MOST_SPELLED => {
                format!(
                    "{winner} wins a man, as in {}.",
                    line_text(board, &self.line[1..])
                )
            }
            Some(ply) => format!(
                "{winner} wins slowly: in the line that goes on with {}, \
                 the first man falls at ply {ply}.",
                line_text(board, &self.line[1..4])
            ),
            None => format!("{winner} can force a win, but these tables do not show the way."),
        }
    }

    /// How the loss that the board shows goes on to its end.
    fn course_sentence(&self) -> Option<String> {
        if outcome_of(self.after) != Outcome::Loss {
            return None;
        }
        let loser = self.position.turn();
        let winner = !self.position.turn();
        let ending = after_all(&self.position, &self.shown).ending();
        let end = match ending.and_then(Finish::of) {
            Some(Finish::Blockade) => "has no move left",
            Some(Finish::TwoMen) => "is down to two men",
            None if self.idea.is_some() => return None,
            None => return Some(self.way_to_capture_sentence()),
        };
        let captures = (1..=self.shown.len()).filter(|ply| self.shown[ply - 1].capture.is_some());
        let first_of_all = captures.clone().next();
        let first = captures.clone().find(|ply| ply.is_multiple_of(2));
        let closes_first_mill = first_of_all != first && is_before_first_capture(&self.position);
        let lead = if closes_first_mill && !self.has(Idea::EarlyMill) {
            format!("{loser} closes the first mill, and still loses. ")
        } else {
            String::new()
        };
        let is_told = self.has(Idea::OpenMill) || self.has(Idea::WhichMill);
        let course = match first {
            Some(ply) if ply == self.shown.len() => {
                format!("The man taken at ply {ply} ends the game: {loser} {end}.")
            }
            _ if is_told => format!("In the end {loser} {end}."),
            Some(ply) => {
                format!("{winner} first takes a man at ply {ply}, and in the end {loser} {end}.")
            }
            None => format!("{winner} takes no man, but in the end {loser} {end}."),
        };
        Some(lead + &course)
    }

    fn better_sentence(&self, better: &Better) -> String {
        let play = self.name(better.play);
        let is_draw = outcome_of(better.verdict) == Outcome::Draw;
        let effect = if is_draw {
            format!("holds the draw{}", better.verdict.qualifier())
        } else {
            effect(better.verdict)
        };
        let only = if better.is_only { "Only " } else { "Instead, " };
        let answered = match better.line[..] {
            [_, reply, answer] if is_draw => Some(format!("then {reply} is met by {answer}")),
            _ => None,
        };
        let how = match (
            better.remedy.map(|remedy| remedy.text(&self.position)),
            answered,
        ) {
            (Some(remedy), Some(answered)) if self.has(Idea::WhichMill) => {
                format!(": it {remedy}, and {answered}")
            }
            (Some(remedy), _) => format!(": it {remedy}"),
            (None, Some(answered)) => format!(": {answered}"),
            (None, None) => String::new(),
        };
        format!("{only}{play} {effect}{how}.")
    }

    /// The whole explanation.
    pub fn text(&self) -> String {
        let idea = self.idea.as_ref().map(|seen| self.idea_sentence(seen));
        let course = self.course_sentence();
        let better = self
            .better
            .as_ref()
            .map(|better| self.better_sentence(better));
        let body = if self.is_missed() {
            [course, better, idea]
        } else {
            [idea, course, better]
        };

        let mut sentences = vec![self.verdict_sentence()];
        sentences.extend(body.into_iter().flatten());
        sentences.join(" ")
    }
}
