//! An explanation in sentences.

use super::explanation::{Better, Explanation, Finish};
use super::idea::{Idea, Sighting};
use super::phrases::{effect, line_text};
use crate::coach::outcome_of;
use merels_probe::Outcome;
use merels_rules::Move;

/// A longer way to an idea is not spelled out.
const MOST_SPELLED: usize = 5;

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
            (Outcome::Win, Outcome::Draw) => match (self.line.get(1), self.answers) {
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
                line_text(board, &self.line[1..MOST_SPELLED - 1])
            ),
            None => format!("{winner} can force a win, but these tables do not show the way."),
        }
    }

    fn course_sentence(&self) -> Option<String> {
        let loser = self.position.turn();
        let winner = !self.position.turn();
        let Some(finish) = self.finish else {
            if self.idea.is_some() || outcome_of(self.after) != Outcome::Loss {
                return None;
            }
            return Some(self.way_to_capture_sentence());
        };
        let end = if finish == Finish::Blockade {
            "has no move left"
        } else {
            "is down to two men"
        };
        // The idea may come from a plainer way to win than the best line. The first capture of the
        // best line would then only confuse, so it is left out.
        let is_aside = self
            .idea
            .as_ref()
            .is_some_and(|seen| !self.is_missed() && !self.line.starts_with(&seen.moves));
        Some(match self.first_capture {
            Some(ply) if ply == self.line.len() => {
                format!("The man taken at ply {ply} ends the game: {loser} {end}.")
            }
            _ if is_aside || self.has(Idea::OpenMill) => {
                format!("By the end of the best line, {loser} {end}.")
            }
            Some(ply) => {
                format!("{winner} first takes a man at ply {ply}, and in the end {loser} {end}.")
            }
            None => format!("{winner} takes no man, but in the end {loser} {end}."),
        })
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
        let how = match (better.remedy, better.answer, self.line.get(1)) {
            (Some(remedy), ..) => format!(": it {}", remedy.text(&self.position)),
            (None, Some(answer), Some(&reply)) => {
                format!(
                    ": then {} is met by {}",
                    self.name(reply),
                    self.name(answer)
                )
            }
            _ => String::new(),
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
