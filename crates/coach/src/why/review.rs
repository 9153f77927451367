//! The mistakes of a review, explained.

use super::explanation::Explanation;
use crate::coach::{game_before, outcome_of};
use crate::error::go_on;
use crate::listing::is_plain_draw;
use crate::{Coach, CoachError};
use merels_play::{Review, ReviewedPly, drawn_line};
use merels_probe::{Outcome, TableError};
use merels_rules::Game;

impl Coach<'_> {
    /// The explanation of each ply of `game` that its `review` calls a mistake. Before each,
    /// `proceed` may give up.
    ///
    /// Where several moves draw, the review may name another than the explanation does. The review
    /// is then changed to agree.
    pub fn explain_mistakes(
        &mut self,
        game: &Game,
        review: &mut Review,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Vec<Option<Explanation>>, CoachError> {
        let mut explanations = Vec::new();
        for (number, ply) in review.plies.iter_mut().enumerate() {
            if ply.mistake().is_some() {
                go_on(&mut proceed)?;
                explanations.push(self.explain_ply(&game_before(game, number), ply)?);
            } else {
                explanations.push(None);
            }
        }
        Ok(explanations)
    }

    fn explain_ply(
        &mut self,
        game: &Game,
        ply: &mut ReviewedPly,
    ) -> Result<Option<Explanation>, TableError> {
        let why = self.why_if_covered(game, ply.play)?;
        if let Some(better) = why.as_ref().and_then(|why| why.better.as_ref())
            && outcome_of(better.verdict) == Outcome::Draw
        {
            if is_plain_draw(better.verdict) {
                ply.line = drawn_line(&mut self.judge, game, better.play)?;
            } else if ply.best != Some(better.play) {
                // The model's line knows nothing of the rule that makes this a draw.
                ply.line.clone_from(&better.line);
            }
            ply.best = Some(better.play);
        }
        Ok(why)
    }
}
