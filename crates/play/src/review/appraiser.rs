//! Values and best moves along one game, from one judge who remembers his searches.

use super::appraisal::Appraisal;
use super::ply::{LINE_PLIES, ReviewedPly};
use merels_probe::{Judge, Metric, TableError, Tablebase};
use merels_rules::Game;

pub struct Appraiser<'a> {
    judge: Judge<'a>,
    /// The first table that was missing.
    pub missing: Option<TableError>,
}

impl<'a> Appraiser<'a> {
    pub fn new(tables: &'a Tablebase, metric: Metric) -> Self {
        Self {
            judge: tables.judge(metric),
            missing: None,
        }
    }

    /// Turns the error of a missing table into `None`, and remembers the first such error.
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

    /// Fills in the best move of `ply`, and for a mistake the better line. `game` ends just before
    /// that ply.
    pub fn advise(&mut self, mut game: Game, ply: &mut ReviewedPly) -> Result<(), TableError> {
        let Some(before) = ply.before else {
            return Ok(());
        };
        if let Some(after) = ply.after {
            let for_opponent = after.for_side(!ply.side).verdict;
            let played = for_opponent.before_move(ply.play.restarts_clock());
            let metric = before.verdict.metric().unwrap_or(Metric::ToEnd);
            if played.value_in(metric) >= Some(before.value()) {
                ply.best = Some(ply.play);
                return Ok(());
            }
        }
        let is_mistake = ply.mistake().is_some();
        let plies = if is_mistake { LINE_PLIES } else { 1 };
        let mut line = Vec::new();
        while line.len() < plies {
            let best = self.judge.best_move(&game);
            let Some(best) = self.known(best)?.flatten() else {
                break;
            };
            if game.play(best).is_err() {
                break;
            }
            line.push(best);
        }
        ply.best = line.first().copied();
        ply.line = if is_mistake { line } else { Vec::new() };
        Ok(())
    }
}
