//! Moves in order of their value under every rule, from the tables of both metrics.

use super::proof::Proof;
use crate::{Score, ScoredMove};
use merels_probe::{Metric, Outcome, Prober, RankedMove, TableError, Tablebase, Value};
use merels_rules::{CLOCK_LIMIT, Game, Move};
use std::cmp::Reverse;

/// What a move comes to under the clock and repetition. Better is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Loss,
    /// A loss, unless the clock or a repetition saves it.
    LikelyLoss,
    /// A draw, but only thanks to the clock.
    SavedLoss,
    Draw,
    /// A draw, but only because of the clock: the other side has to find the slowest defence.
    SpoiltWin,
    /// A win, unless the clock or a repetition spoils it.
    LikelyWin,
    /// A win for a player who hurries to the next capture.
    WinByCapture,
    /// A win for a player who hurries to the end.
    Win,
}

#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub play: Move,
    pub standing: Standing,
    value: Value,
    metric: Metric,
    /// The value in the first metric that was asked, which tells equal moves apart.
    first_value: Value,
}

impl Ranked {
    fn new(game: &Game, RankedMove { play, value, .. }: RankedMove, metric: Metric) -> Self {
        let mut ranked = Self { play, standing: Standing::Draw, value, metric, first_value: value };
        let after = game.position().after(play);
        let stops_clock = after.clock() >= CLOCK_LIMIT && after.ending().is_none();
        ranked.revalue(if stops_clock { Value::Draw } else { value }, metric, false);
        ranked
    }

    fn revalue(&mut self, value: Value, metric: Metric, certain: bool) {
        (self.value, self.metric) = (value, metric);
        self.standing = match (value.outcome(), certain) {
            (Outcome::Loss, true) => Standing::Loss,
            (Outcome::Loss, false) => Standing::LikelyLoss,
            (Outcome::Draw, _) => Standing::Draw,
            (Outcome::Win, false) => Standing::LikelyWin,
            (Outcome::Win, true) if metric == Metric::ToCapture => Standing::WinByCapture,
            (Outcome::Win, true) => Standing::Win,
        };
    }

    fn is_in_doubt(&self) -> bool {
        matches!(self.standing, Standing::LikelyLoss | Standing::LikelyWin)
    }

    /// Better is greater. Only a win is steered by its own metric; a loss is drawn out to the end.
    pub fn merit(&self) -> impl Ord + use<> {
        let steers = self.standing >= Standing::LikelyWin;
        (self.standing, steers.then_some(self.value), self.first_value)
    }

    pub fn scored(&self) -> ScoredMove {
        let score = Score::Exact { value: self.value, metric: self.metric, certain: !self.is_in_doubt() };
        ScoredMove { play: self.play, score }
    }
}

/// The legal moves, best first, and the prober that has valued them.
pub fn rank<'a>(tables: &'a Tablebase, game: &Game) -> Result<(Prober<'a>, Vec<Ranked>), TableError> {
    let (mut prober, mut moves) = match rank_by(Metric::ToEnd, tables, game) {
        Err(error) if error.is_missing() => {
            return rank_by(Metric::ToCapture, tables, game)
                .map_err(|other| if other.is_missing() { error } else { other });
        }
        ranked => ranked?,
    };
    match consult_clock(&mut tables.prober(Metric::ToCapture), game, &mut moves) {
        Err(error) if error.is_missing() => Proof::new(&mut prober, Metric::ToEnd, game)?.settle(&mut moves)?,
        consulted => consulted?,
    }
    moves.sort_by_key(|ranked| Reverse(ranked.merit()));
    Ok((prober, moves))
}

/// The moves by one metric. Those that the clock could spoil by depth to end are left in doubt.
fn rank_by<'a>(metric: Metric, tables: &'a Tablebase, game: &Game) -> Result<(Prober<'a>, Vec<Ranked>), TableError> {
    let mut prober = tables.prober(metric);
    let mut moves: Vec<_> = prober.game_moves(game)?.into_iter().map(|m| Ranked::new(game, m, metric)).collect();
    let mut proof = Proof::new(&mut prober, metric, game)?;
    for ranked in moves.iter_mut().filter(|ranked| ranked.is_in_doubt()) {
        if proof.is_in_time(ranked.play, ranked.value) {
            let (value, certain) = proof.confirm(ranked.play, ranked.value)?;
            ranked.revalue(value, metric, certain);
        }
    }
    moves.sort_by_key(|ranked| Reverse(ranked.merit()));
    Ok((prober, moves))
}

/// Settles by depth to capture the moves that are in doubt.
fn consult_clock(prober: &mut Prober, game: &Game, moves: &mut [Ranked]) -> Result<(), TableError> {
    if !moves.iter().any(Ranked::is_in_doubt) {
        return Ok(());
    }
    let values = prober.game_moves(game)?;
    let mut proof = Proof::new(prober, Metric::ToCapture, game)?;
    for RankedMove { play, value, .. } in values {
        let Some(ranked) = moves.iter_mut().find(|ranked| ranked.play == play && ranked.is_in_doubt()) else {
            continue;
        };
        let was_won = ranked.standing == Standing::LikelyWin;
        let (value, certain) = proof.confirm(play, value)?;
        ranked.revalue(value, Metric::ToCapture, certain);
        if value == Value::Draw {
            ranked.standing = if was_won { Standing::SpoiltWin } else { Standing::SavedLoss };
        }
    }
    Ok(())
}

impl Proof<'_, '_> {
    /// With depth to end alone, looks for the captures that restart the clock in time.
    fn settle(&mut self, moves: &mut [Ranked]) -> Result<(), TableError> {
        for ranked in moves.iter_mut().filter(|ranked| ranked.is_in_doubt()) {
            if !self.is_in_time(ranked.play, ranked.value) {
                let (value, certain) = self.confirm(ranked.play, ranked.value)?;
                ranked.revalue(value, Metric::ToEnd, certain);
            }
        }
        Ok(())
    }
}
