//! Values and best moves along one game, from one judge who remembers his searches.

use super::{Appraisal, Review, ReviewedPly};
use merels_probe::{Judge, Metric, TableError, Tablebase};
use merels_rules::Game;

pub struct Appraiser<'a> {
    judge: Judge<'a>,
    /// Why the first value that is unknown is so.
    pub missing: Option<TableError>,
}

impl<'a> Appraiser<'a> {
    pub fn new(tables: &'a Tablebase, metric: Metric) -> Self {
        Self {
            judge: tables.judge(metric),
            missing: None,
        }
    }

    /// Takes a missing table for an unknown answer.
    fn known<T>(&mut self, answer: Result<T, TableError>) -> Result<Option<T>, TableError> {
        match answer {
            Err(error) if error.is_missing() => {
                self.missing.get_or_insert(error);
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    /// What the game as it stands is worth to the side to move.
    pub fn appraise(&mut self, game: &Game) -> Result<Option<Appraisal>, TableError> {
        let verdict = self.judge.certain_verdict(game);
        Ok(self.known(verdict)?.map(|verdict| Appraisal {
            side: game.position().turn(),
            verdict,
        }))
    }

    /// Finds the best move in place of `ply`, which was played at the end of `game`, and its line after a mistake.
    pub fn advise(&mut self, mut game: Game, ply: &mut ReviewedPly) -> Result<(), TableError> {
        let Some(before) = ply.before else {
            return Ok(());
        };
        let played = ply.after.map(|after| {
            after
                .for_side(!ply.side)
                .verdict
                .before_move(ply.play.restarts_clock())
        });
        let worth = played
            .and_then(|played| played.value_in(before.verdict.metric().unwrap_or(Metric::ToEnd)));
        if worth.is_some_and(|worth| worth >= before.value()) {
            ply.best = Some(ply.play);
            return Ok(());
        }
        let mut line = Vec::new();
        let is_mistake = ply.mistake().is_some();
        while line.len() < if is_mistake { Review::LINE_PLIES } else { 1 } {
            let best = self.judge.best_move(&game);
            let Some(best) = self
                .known(best)?
                .flatten()
                .filter(|&best| game.play(best).is_ok())
            else {
                break;
            };
            line.push(best);
        }
        ply.best = line.first().copied();
        ply.line = if is_mistake { line } else { Vec::new() };
        Ok(())
    }
}
