//! Best play that keeps a verdict at every ply, and stops where the game does.

use super::Verdict;
use super::barred::winner;
use super::case::{Case, Detail, if_covered};
use super::ranking::{JudgedMove, conclude};
use merels_rules::{Game, Move};
use merels_tables::{Metric, Outcome, TableError, Value};

/// The plies of a line that holds a draw, and the fewest of one whose end the tables do not know.
const SHORT_LINE: usize = 8;

/// Plays `moves` for as long as the game goes on.
fn play_all(game: &mut Game, moves: Vec<Move>) {
    for next in moves {
        if game.play(next).is_err() {
            break;
        }
    }
}

impl Case<'_, '_> {
    /// The line that begins with `best`, a move whose outcome is certain.
    pub(super) fn line(&mut self, best: &JudgedMove) -> Result<Vec<Move>, TableError> {
        let mut game = self.game.clone();
        if game.play(best.play).is_ok() {
            let is_draw = best.verdict.outcome() == Some(Outcome::Draw);
            if_covered(if is_draw {
                self.hold(best, &mut game)
            } else {
                self.win(best, &mut game)
            })?;
        }
        Ok(game.moves()[self.game.moves().len()..].to_vec())
    }

    /// The plies that `game` has beyond the one that is being judged.
    fn plies_added(&self, game: &Game) -> usize {
        game.moves().len() - self.game.moves().len()
    }

    /// Plays on for as long as the draw is certain, up to [`SHORT_LINE`].
    fn hold(&mut self, best: &JudgedMove, game: &mut Game) -> Result<(), TableError> {
        if let Some((Value::Draw, metric)) = best.in_tables {
            let by = self.index_of(metric).unwrap_or(0);
            play_all(game, self.probers[by].line(&game.position())?);
            return Ok(());
        }
        while game.ending().is_none() && self.plies_added(game) < SHORT_LINE {
            let moves = Case::new(self.probers, game, Detail::Outcome).judge_each()?;
            if conclude(&moves).outcome().is_none() || game.play(moves[0].play).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Plays to the end: along the proof, if there is one, and then by the tables.
    fn win(&mut self, best: &JudgedMove, game: &mut Game) -> Result<(), TableError> {
        let side = best
            .verdict
            .value()
            .and_then(|value| winner(self.game.position().turn(), value));
        let by = best
            .verdict
            .metric()
            .and_then(|metric| self.index_of(metric))
            .unwrap_or(0);
        let is_used = |method, winner| (Some(method), Some(winner)) == (best.method, side);
        if let Some(proof) = self
            .proofs
            .iter_mut()
            .find(|proof| is_used(proof.method, proof.winner))
        {
            while let Some(next) = proof.next_move(&mut self.probers[by], &game.position())?
                && game.play(next).is_ok()
            {}
        }
        while game.ending().is_none() {
            let is_long_enough = self.plies_added(game) >= SHORT_LINE;
            let mut case = Case::new(self.probers, game, Detail::Order);
            match case.in_tables()? {
                (Verdict::Exact(value, Metric::ToEnd), by) if !value.lacks_depth() => {
                    let rest = self.probers[by].line(&game.position())?;
                    play_all(game, rest);
                    break;
                }
                // Pocket tables would have to be read down to the last, for a line that is not even the shortest.
                (Verdict::Exact(value, _) | Verdict::Unproved(value, _), _)
                    if value.lacks_depth() && is_long_enough =>
                {
                    break;
                }
                _ => {}
            }
            let Some((next, true)) = case.best_move()? else {
                break;
            };
            play_all(game, vec![next]);
        }
        Ok(())
    }
}
