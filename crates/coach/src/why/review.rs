//! The mistakes of a review, explained.

use super::Explanation;
use crate::coach::{extended, game_before, outcome_of};
use crate::{Coach, CoachError};
use merels_play::{Review, ReviewedPly};
use merels_probe::{Outcome, TableError};
use merels_rules::Game;

impl Coach<'_> {
    /// The explanation of each ply of `game` that its `review` calls a mistake. Before each, `proceed` may give up.
    ///
    /// One draw is as good as another to a review, so it takes over the one that the explanation speaks of.
    pub fn explain_mistakes(
        &mut self,
        game: &Game,
        review: &mut Review,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Vec<Option<Explanation>>, CoachError> {
        let explain = |(number, ply): (usize, &mut ReviewedPly)| match ply.mistake() {
            Some(_) if proceed() => Ok(self.explain_ply(&game_before(game, number), ply)?),
            Some(_) => Err(CoachError::Stopped),
            None => Ok(None),
        };
        review.plies.iter_mut().enumerate().map(explain).collect()
    }

    fn explain_ply(
        &mut self,
        game: &Game,
        ply: &mut ReviewedPly,
    ) -> Result<Option<Explanation>, TableError> {
        let why = self.why_if_covered(game, ply.play)?;
        if let Some(better) = why.as_ref().and_then(|why| why.better.as_ref())
            && outcome_of(better.verdict) == Outcome::Draw
            && ply.best != Some(better.play)
        {
            let mut game = extended(game, better.play);
            ply.best = Some(better.play);
            ply.line = vec![better.play];
            while ply.line.len() < Review::LINE_PLIES
                && let Ok(Some(next)) = self.judge.best_move(&game)
                && game.play(next).is_ok()
            {
                ply.line.push(next);
            }
        }
        Ok(why)
    }
}
