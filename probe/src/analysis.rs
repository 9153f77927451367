//! What a game's history adds to the tables: repetitions, and whether a result stands under the clock.

use crate::{Prober, RankedMove, Tablebase};
use merels_rules::{CLOCK_LIMIT, Game, Move, Position};
use merels_tables::{Depth, Metric, Outcome, TableError, Value};
use std::cmp::Reverse;

/// All that the tables say of a game as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The value for the side to move: that of its best move, or the result of a finished game.
    pub value: Value,
    /// As [`Prober::game_moves`].
    pub moves: Vec<RankedMove>,
    /// The best move, and then [`Prober::line`].
    pub line: Vec<Move>,
}

fn result(game: &Game) -> Option<Value> {
    game.ending().map(|ending| if ending.winner().is_some() { Value::Loss(Depth::new(0)) } else { Value::Draw })
}

fn repeats_thrice(game: &Game, legal: Move) -> bool {
    game.occurrences(&game.position().after(legal)) >= 2
}

impl Prober<'_> {
    /// As [`Prober::moves`], but a move into a third repetition is a draw, and a finished game has no moves.
    pub fn game_moves(&mut self, game: &Game) -> Result<Vec<RankedMove>, TableError> {
        let mut moves = if game.ending().is_some() { Vec::new() } else { self.moves(&game.position())? };
        moves
            .iter_mut()
            .filter(|ranked| repeats_thrice(game, ranked.play))
            .for_each(|ranked| ranked.value = Value::Draw);
        moves.sort_by_key(|ranked| Reverse(ranked.value));
        Ok(moves)
    }

    /// As [`Prober::value`], but the best of [`Prober::game_moves`], or the result of a finished game.
    pub fn game_value(&mut self, game: &Game) -> Result<Value, TableError> {
        let position = game.position();
        match result(game) {
            Some(value) => Ok(value),
            None if position.moves().iter().any(|&legal| repeats_thrice(game, legal)) => {
                Ok(self.game_moves(game)?.first().map_or(Value::Draw, |best| best.value))
            }
            None => self.value(&position),
        }
    }

    /// The value, ranked moves and best line of `game`.
    pub fn analyse(&mut self, game: &Game) -> Result<Analysis, TableError> {
        let (moves, value) = (self.game_moves(game)?, self.game_value(game)?);
        let mut line: Vec<Move> = moves.first().map(|best| best.play).into_iter().collect();
        if let Some(&first) = line.first().filter(|&&first| !repeats_thrice(game, first)) {
            line.extend(self.line(&game.position().after(first))?);
        }
        Ok(Analysis { value, moves, line })
    }

    /// Whether the winner's fastest way could lead through a position that has already occurred twice.
    ///
    /// Its depth falls with every ply, so it repeats nothing by itself, and passes no position that is as deep.
    fn may_repeat(&mut self, game: &Game, value: Value) -> Result<bool, TableError> {
        let now = game.position();
        let twice = game.positions().iter().rev().take(now.clock() + 1).filter(|past| game.occurrences(past) >= 2);
        for past in twice.map(|past| Position::without_clock(*past)) {
            let (then, expected) = (self.value(&past)?, value.outcome());
            let same_winner = then.outcome() == if past.turn() == now.turn() { expected } else { !expected };
            if same_winner && then.depth() < value.depth() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The outcome under every rule, if this metric can tell it.
    pub fn outcome_under_rules(&mut self, game: &Game) -> Result<Option<Outcome>, TableError> {
        let value = self.game_value(game)?;
        let in_time = value.depth().is_none_or(|depth| game.position().clock() + depth.plies() <= CLOCK_LIMIT);
        let certain = value == Value::Draw || (in_time && !self.may_repeat(game, value)?);
        Ok(certain.then_some(value.outcome()))
    }
}

impl Tablebase {
    /// The outcome for the side to move under every rule, the clock and repetition included, from the tables of
    /// either metric. It is `None` where those at hand cannot tell.
    ///
    /// # Errors
    /// If a table is damaged, or neither metric covers the position.
    pub fn outcome_under_rules(&self, game: &Game) -> Result<Option<Outcome>, TableError> {
        match self.prober(Metric::ToEnd).outcome_under_rules(game) {
            Ok(Some(outcome)) => Ok(Some(outcome)),
            Err(error) if !error.is_missing() => Err(error),
            to_end => match self.prober(Metric::ToCapture).outcome_under_rules(game) {
                Err(error) if error.is_missing() => to_end,
                to_capture => to_capture,
            },
        }
    }
}
