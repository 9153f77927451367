//! What the [model](super::model) will do in a drawn position, and what the tables say to that.

use super::model::{self, Chance, View};
use crate::effort::{Halt, pay_for};
use crate::evaluation::{Evaluation, TUNED};
use crate::limits::Budget;
use crate::search::AlphaBeta;
use merels_probe::Judge;
use merels_rules::{Game, Move, Position};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Forecast {
    pub view: View,
    /// The chance that his move loses.
    pub blunder: Chance,
    /// The moves that he may play and that hold the draw, with their chances.
    pub sound: Vec<(Move, Chance)>,
}

/// The forecasts of one search. Its effort is counted and not timed.
pub struct Forecaster<'a, 't> {
    judge: &'a mut Judge<'t>,
    search: AlphaBeta<'a>,
    takes_care: bool,
    known: FxHashMap<Position, Rc<Forecast>>,
}

impl<'a, 't> Forecaster<'a, 't> {
    /// For the positions that follow `game`, and about so many `nodes`.
    pub fn new(judge: &'a mut Judge<'t>, game: &Game, budget: Budget<'a>, nodes: u64) -> Self {
        Self {
            judge,
            search: AlphaBeta::new(game, Evaluation::Sum(&TUNED), budget, nodes),
            takes_care: true,
            known: FxHashMap::default(),
        }
    }

    /// Has the model always play in haste, which is far cheaper to foresee.
    pub fn hurry(&mut self) {
        self.takes_care = false;
    }

    /// The effort so far.
    pub fn nodes(&self) -> u64 {
        self.search.budget.nodes
    }

    /// Whether the move that has led to `position` loses.
    pub fn is_after_blunder(&mut self, position: &Position) -> Result<bool, Halt> {
        if self.known.contains_key(&position.without_clock()) {
            return Ok(false);
        }
        // Where men slide, the tables hold only losses, and a win is found among the moves.
        let look_ups = if position.can_slide() { 6 } else { 1 };
        let prober = self.judge.prober(self.judge.metric());
        pay_for(&mut self.search.budget, prober, position, look_ups)?;
        Ok(self.judge.is_won(position)?)
    }

    pub fn forecast(&mut self, position: &Position) -> Result<Rc<Forecast>, Halt> {
        if let Some(known) = self.known.get(&position.without_clock()) {
            return Ok(Rc::clone(known));
        }
        let view = model::view(&mut self.search, position, self.takes_care)?;
        let mut blunder = 0;
        let mut sound = Vec::new();
        for &(play, chance) in view.moves.iter().take_while(|&&(_, chance)| chance > 0) {
            if self.is_after_blunder(&position.after(play))? {
                blunder += chance;
            } else {
                sound.push((play, chance));
            }
        }
        let forecast = Rc::new(Forecast {
            view,
            blunder,
            sound,
        });
        self.known
            .insert(position.without_clock(), Rc::clone(&forecast));
        Ok(forecast)
    }

    /// The first of some `moves` of `position` that does not lose.
    pub fn first_sound(
        &mut self,
        position: &Position,
        moves: &[(Move, Chance)],
    ) -> Result<Option<Move>, Halt> {
        for &(play, _) in moves {
            if !self.is_after_blunder(&position.after(play))? {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    /// The move that he is likeliest to play in `position`, of those that do not lose.
    pub fn likeliest_sound(&mut self, position: &Position) -> Result<Option<Move>, Halt> {
        let view = model::view(&mut self.search, position, self.takes_care)?;
        self.first_sound(position, &view.moves)
    }
}
