//! Values and best moves along one game, from probers that remember their searches.

use super::{Appraisal, Review, ReviewedPly};
use merels_probe::{Metric, Prober, TableError, Tablebase, Value};
use merels_rules::{Game, Move};

pub struct Appraiser<'a> {
    metric: Metric,
    to_end: Prober<'a>,
    to_capture: Prober<'a>,
    /// The first table of `metric` that was missing.
    pub missing: Option<TableError>,
}

impl<'a> Appraiser<'a> {
    pub fn new(tables: &'a Tablebase, metric: Metric) -> Self {
        Self {
            metric,
            to_end: tables.prober(Metric::ToEnd),
            to_capture: tables.prober(Metric::ToCapture),
            missing: None,
        }
    }

    fn prober(&mut self, metric: Metric) -> &mut Prober<'a> {
        if metric == Metric::ToEnd { &mut self.to_end } else { &mut self.to_capture }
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

    fn appraise_by(&mut self, metric: Metric, game: &Game) -> Result<Appraisal, TableError> {
        let prober = self.prober(metric);
        let value = prober.game_value(game)?;
        let certain = value == Value::Draw || prober.outcome_under_rules(game)?.is_some();
        Ok(Appraisal { side: game.position().turn(), value, metric, certain })
    }

    /// What the game as it stands is worth to the side to move.
    pub fn appraise(&mut self, game: &Game) -> Result<Option<Appraisal>, TableError> {
        let first = self.appraise_by(self.metric, game);
        let Some(first) = self.known(first)? else { return Ok(None) };
        if first.certain || self.metric == Metric::ToCapture {
            return Ok(Some(first));
        }
        match self.appraise_by(Metric::ToCapture, game) {
            Ok(second) if second.certain => Ok(Some(second)),
            Err(error) if !error.is_missing() => Err(error),
            _ => Ok(Some(first)),
        }
    }

    fn best_move(&mut self, metric: Metric, game: &Game) -> Result<Option<Move>, TableError> {
        let (prober, position) = (self.prober(metric), game.position());
        // Ranking every move costs several times as much, and only a repetition needs it.
        if position.moves().iter().any(|&legal| game.occurrences(&position.after(legal)) >= 2) {
            Ok(prober.game_moves(game)?.first().map(|best| best.play))
        } else {
            prober.best_move(&position)
        }
    }

    /// Finds the best move in place of `ply`, which was played at the end of `game`, and its line after a mistake.
    pub fn advise(&mut self, mut game: Game, ply: &mut ReviewedPly) -> Result<(), TableError> {
        let Some(before) = ply.before else { return Ok(()) };
        let resets = game.position().after(ply.play).clock() == 0;
        let worth = |after: Appraisal| after.for_side(!ply.side).value.before_move(after.metric, resets);
        let is_comparable = |after: &Appraisal| after.metric == before.metric || after.value == Value::Draw;
        if ply.after.filter(is_comparable).is_some_and(|after| worth(after) >= before.value) {
            ply.best = Some(ply.play);
            return Ok(());
        }
        let (mut line, is_mistake) = (Vec::new(), ply.mistake().is_some());
        while line.len() < if is_mistake { Review::LINE_PLIES } else { 1 } && game.ending().is_none() {
            let best = self.best_move(before.metric, &game);
            let Some(best) = self.known(best)?.flatten().filter(|&best| game.play(best).is_ok()) else { break };
            line.push(best);
        }
        ply.best = line.first().copied();
        ply.line = if is_mistake { line } else { Vec::new() };
        Ok(())
    }
}
