//! Best play that keeps a verdict at every ply.

use super::barred::{Barred, plies, winner};
use super::case::{Case, if_covered};
use super::proof::Method;
use super::ranking::{JudgedMove, conclude};
use crate::Prober;
use merels_rules::{Game, Move};
use merels_tables::{Metric, Outcome, TableError, Value};

/// The plies of a line that holds a draw.
const DRAWN_LINE: usize = 8;

impl Case<'_, '_> {
    /// The line that begins with `best`, the first move of a position whose outcome is certain.
    ///
    /// `known` is the line of the preferred metric. It is taken over where the tables' value stands as it is.
    pub(super) fn line(&mut self, best: &JudgedMove, known: &[Move]) -> Result<Vec<Move>, TableError> {
        let mut game = self.game.clone();
        let is_draw = best.verdict.outcome() == Some(Outcome::Draw);
        let is_in_tables = match best.in_tables {
            Some((Value::Draw, _)) => true,
            Some((_, metric)) => {
                metric == Metric::ToEnd && best.verdict.metric() == Some(metric) && best.method.is_none()
            }
            None => false,
        };
        if is_in_tables && known.first() == Some(&best.play) {
            // A drawn line stops where a draw rule ends the game.
            let playable = known.iter().take_while(|&&next| game.play(next).is_ok());
            return Ok(playable.copied().collect());
        }
        if game.play(best.play).is_ok() {
            if_covered(if is_draw { self.hold(&mut game) } else { self.win(best, &mut game) })?;
        }
        Ok(game.moves()[self.game.moves().len()..].to_vec())
    }

    /// Plays on for as long as the draw is certain, up to [`DRAWN_LINE`].
    fn hold(&mut self, game: &mut Game) -> Result<(), TableError> {
        while game.ending().is_none() && game.moves().len() < self.game.moves().len() + DRAWN_LINE {
            let moves = Case::new(self.probers, game).judge_each()?;
            if conclude(&moves).outcome().is_none() || game.play(moves[0].play).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Plays to the end: along the proof, if there is one, and then by the tables.
    fn win(&mut self, best: &JudgedMove, game: &mut Game) -> Result<(), TableError> {
        let side = best.verdict.value().and_then(|value| winner(self.game.position().turn(), value));
        let mut by = best.verdict.metric().and_then(|metric| self.index_of(metric)).unwrap_or(0);
        let is_used = |method: Method, winner| (Some(method), Some(winner)) == (best.method, side);
        if let Some(proof) = self.proofs.iter_mut().find(|proof| is_used(proof.method, proof.winner)) {
            while let Some(next) = proof.next_move(&mut self.probers[by], &game.position())?
                && game.play(next).is_ok()
            {}
        }
        while game.ending().is_none() {
            // Depth to capture takes its time over a win, so depth to end takes over as soon as it may.
            if by > 0 && game.position().clock() == 0 && if_covered(stands(&mut self.probers[0], game))? == Some(true) {
                by = 0;
            }
            let next = self.probers[by].best_move(&game.position())?;
            if next.is_none_or(|next| game.play(next).is_err()) {
                break;
            }
        }
        Ok(())
    }
}

/// Whether the tables' win or loss is certain as it is, in a game whose clock has just restarted.
fn stands(prober: &mut Prober, game: &Game) -> Result<bool, TableError> {
    let position = game.position();
    let value = prober.value(&position)?;
    let is_certain = |side| Barred::default().lets_stand(&position, side, plies(value), prober.metric());
    Ok(winner(position.turn(), value).is_some_and(is_certain))
}
