//! The questions about a whole position: its verdict, its value, and its moves.

use super::case::{Case, Detail};
use super::judged::JudgedMove;
use super::ranking::{conclude, sort};
use super::result::Verdict;
use crate::if_covered;
use crate::prober::RankedMove;
use merels_rules::Move;
use merels_tables::{Metric, Outcome, TableError, Value};

/// The best move that could be found.
pub struct BestMove {
    pub play: Move,
    /// Whether it is certain to keep the result.
    pub is_certain: bool,
}

impl Case<'_, '_> {
    /// The verdict for the side to move.
    pub fn verdict(&mut self) -> Result<Verdict, TableError> {
        if let Some(ending) = self.game.ending() {
            let metric = self.probers.preferred;
            return Ok(Verdict::of_ending(ending, self.game.rules(), metric));
        }
        let (verdict, metric) = self.in_tables()?;
        let Some(value) = verdict.unproved() else {
            return Ok(verdict);
        };
        // The clock tables settle the outcome, but only the moves can show that a depth to the end
        // stands.
        let needs_moves = self.detail == Detail::Depth && !value.lacks_depth();
        if metric == Metric::ToEnd
            && !needs_moves
            && let Some(settled) = self.under_clock(&self.game.position(), value)?
        {
            return Ok(settled);
        }
        let moves = self.contenders(metric);
        match self.note_if_missing(moves)? {
            Some(moves) => Ok(conclude(&moves)),
            None => Ok(verdict),
        }
    }

    /// The position's result, if `verdict` is certain, with the depth that the tables of the
    /// preferred metric give it.
    pub fn value(&mut self, verdict: Verdict) -> Result<Option<Value>, TableError> {
        let Some(outcome) = verdict.outcome() else {
            return Ok(None);
        };
        if outcome == Outcome::Draw || self.game.ending().is_some() {
            return Ok(verdict.value());
        }
        match if_covered(self.value_without_repeating())? {
            Some(value) => Ok(Some(value)),
            None => Ok(verdict.value_in(self.probers.preferred)),
        }
    }

    /// The value in the preferred metric, leaving out the moves into a third repetition.
    fn value_without_repeating(&mut self) -> Result<Value, TableError> {
        let position = self.game.position();
        let prober = self.probers.of(self.probers.preferred);
        let repeats = |play: Move| self.barred.contains(&position.after(play));
        if self.barred.is_empty() || !position.moves().iter().any(|&play| repeats(play)) {
            return prober.value(&position);
        }
        let mut moves = prober.moves(&position)?;
        moves.retain(|ranked| !repeats(ranked.play));
        let best = moves.iter().map(|ranked| ranked.value).reduce(Value::or);
        Ok(best.unwrap_or(Value::Draw))
    }

    /// A move that keeps the verdict, in a game that is not over.
    pub fn best_move(&mut self) -> Result<Option<BestMove>, TableError> {
        let (verdict, metric) = self.in_tables()?;
        if verdict.unproved().is_none() {
            let best = self.probers.of(metric).best_move(&self.game.position())?;
            return Ok(best.map(|play| BestMove {
                play,
                is_certain: true,
            }));
        }
        let mut moves = if_covered(self.ways_to_capture())?.unwrap_or_default();
        if moves.is_empty() {
            moves = self.contenders(metric)?;
        }
        let is_certain = conclude(&moves).outcome().is_some();
        Ok(moves.first().map(|best| BestMove {
            play: best.play,
            is_certain,
        }))
    }

    /// As [`Case::moves`], but it stops at the first move that cannot change the position's
    /// verdict.
    fn contenders(&mut self, metric: Metric) -> Result<Vec<JudgedMove>, TableError> {
        let ranked = self.probers.of(metric).moves(&self.game.position())?;
        let mut moves = Vec::new();
        for RankedMove { play, value } in ranked {
            let tie_matters = self.detail == Detail::Depth || value.lacks_depth();
            let is_as_good =
                |judged: &JudgedMove| judged.is_no_worse_than(value, metric, tie_matters);
            if moves.iter().any(is_as_good) {
                break;
            }
            moves.push(self.judge(play, value, metric)?);
        }
        sort(&mut moves);
        Ok(moves)
    }

    /// Every move with its verdict, best first. One of the metrics must cover them all.
    pub fn moves(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        let position = self.game.position();
        let (ranked, metric) = self.ask(|prober| prober.moves(&position))?;
        let mut moves = Vec::with_capacity(ranked.len());
        for RankedMove { play, value } in ranked {
            moves.push(self.judge(play, value, metric)?);
        }
        sort(&mut moves);
        Ok(moves)
    }

    /// The first of [`Case::moves`], and all that are as good.
    pub fn best_moves(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        let mut moves = if_covered(self.keepers())?.unwrap_or_default();
        if !moves.first().is_some_and(JudgedMove::is_untouched) {
            moves = if_covered(self.ways_to_capture())?.unwrap_or_default();
        }
        // A player would go on to look for traps after the wrong moves, and want all their blocks.
        if self.probers.of(Metric::ToEnd).tables().guesses.count() > 0 {
            return Ok(Vec::new());
        }
        if moves.is_empty() {
            moves = self.moves()?;
        }
        let best = moves.first().map(JudgedMove::merit);
        moves.retain(|judged| Some(judged.merit()) == best);
        Ok(moves)
    }

    /// The moves that keep a draw, or a win of known depth, in the tables by depth to end; best
    /// first. Showing that a move does not is far cheaper than finding its depth.
    fn keepers(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        let metric = Metric::ToEnd;
        let position = self.game.position();
        let mut moves = Vec::new();
        if self.probers.preferred != metric {
            return Ok(moves);
        }
        let value = self.probers.of(metric).value(&position)?;
        if value.outcome() == Outcome::Loss || value.lacks_depth() {
            return Ok(moves);
        }
        for &play in position.moves().iter() {
            if self.probers.of(metric).reaches(&position, play, value)? {
                moves.push(self.judge(play, value, metric)?);
            }
        }
        sort(&mut moves);
        Ok(moves)
    }

    /// The moves that bring the next capture soonest, where both sides slide and a pocket has a win
    /// without its depth; best first. The plies of the other moves could each take a long search.
    fn ways_to_capture(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        let position = self.game.position();
        let mut moves = Vec::new();
        let may_hurry = self.probers.preferred == Metric::ToEnd
            && self.may_ask_to_capture()
            && self.barred.is_empty()
            && self.probers.of(Metric::ToEnd).has_cycles(&position);
        let bare_win = Value::without_depth(Outcome::Win);
        if !may_hurry || self.probers.of(Metric::ToEnd).value(&position)? != bare_win {
            return Ok(moves);
        }
        let soonest @ Value::Win(_) = self.probers.of(Metric::ToCapture).value(&position)? else {
            return Ok(moves);
        };
        for &play in position.moves().iter() {
            if self
                .probers
                .of(Metric::ToCapture)
                .reaches(&position, play, soonest)?
            {
                let value = self
                    .probers
                    .of(Metric::ToEnd)
                    .value_of_move(&position, play)?;
                moves.push(self.judge(play, value, Metric::ToEnd)?);
            }
        }
        sort(&mut moves);
        Ok(moves)
    }

    /// As [`Case::moves`], but each move is judged by whichever metric covers it, or by a search
    /// alone.
    pub fn moves_by_any_means(&mut self) -> Result<Vec<JudgedMove>, TableError> {
        if let Some(moves) = if_covered(self.moves())? {
            return Ok(moves);
        }
        let position = self.game.position();
        let mut moves = Vec::new();
        for &play in position.moves().iter() {
            let answer = self.ask(|prober| prober.value_of_move(&position, play));
            let judged = match self.note_if_missing(answer)? {
                Some((value, metric)) => self.judge(play, value, metric)?,
                None => self.judge_blind(play)?,
            };
            moves.push(judged);
        }
        sort(&mut moves);
        Ok(moves)
    }
}
