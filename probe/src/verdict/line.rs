//! Best play that keeps a verdict at every ply, and stops where the game does.

use super::barred::winner;
use super::case::{Case, Detail};
use super::judged::JudgedMove;
use super::ranking::conclude;
use super::result::Verdict;
use crate::if_covered;
use crate::prober::SHORT_LINE;
use merels_rules::{Game, Move};
use merels_tables::{Metric, Outcome, TableError, Value};

/// Plays `moves` for as long as the game goes on.
fn play_all(game: &mut Game, moves: &[Move]) {
    for &next in moves {
        if game.play(next).is_err() {
            break;
        }
    }
}

impl Case<'_, '_> {
    /// The line that begins with `best`, a move whose outcome is certain.
    pub fn line(&mut self, best: &JudgedMove) -> Result<Vec<Move>, TableError> {
        let mut game = self.game.clone();
        if game.play(best.play).is_ok() {
            let played = if best.verdict.outcome() == Some(Outcome::Draw) {
                self.hold_draw(best, &mut game)
            } else {
                self.play_out(best, &mut game)
            };
            // A missing table only cuts the line short.
            if_covered(played)?;
        }
        Ok(self.moves_added(&game).to_vec())
    }

    /// The moves that `game` has beyond the game that is being judged.
    fn moves_added<'g>(&self, game: &'g Game) -> &'g [Move] {
        &game.moves()[self.game.moves().len()..]
    }

    /// Plays on for as long as the draw is certain, up to [`SHORT_LINE`] plies.
    fn hold_draw(&mut self, best: &JudgedMove, game: &mut Game) -> Result<(), TableError> {
        if let Some((Value::Draw, metric)) = best.in_tables {
            let rest = self.probers.of(metric).line(&game.position())?;
            play_all(game, &rest);
            return Ok(());
        }
        while game.ending().is_none() && self.moves_added(game).len() < SHORT_LINE {
            let moves = Case::new(self.probers, game, Detail::Outcome).moves_by_any_means()?;
            let is_certain = conclude(&moves).outcome().is_some();
            if !is_certain || game.play(moves[0].play).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Plays a win or loss to the end: along its proof, if it has one, and then by the tables.
    fn play_out(&mut self, best: &JudgedMove, game: &mut Game) -> Result<(), TableError> {
        self.follow_proof(best, game)?;
        while game.ending().is_none() {
            let is_long_enough = self.moves_added(game).len() >= SHORT_LINE;
            let mut case = Case::new(self.probers, game, Detail::Order);
            let (verdict, _) = case.in_tables()?;
            match verdict {
                Verdict::Exact(value, Metric::ToEnd) if !value.lacks_depth() => {
                    let rest = self.probers.of(Metric::ToEnd).line(&game.position())?;
                    play_all(game, &rest);
                    break;
                }
                // Pocket tables have no depths. Playing on would read every one of them, and the
                // line would not even be the shortest.
                Verdict::Exact(value, _) | Verdict::Unproved(value, _)
                    if value.lacks_depth() && is_long_enough =>
                {
                    break;
                }
                _ => {}
            }
            match case.best_move()? {
                Some(next) if next.is_certain => play_all(game, &[next.play]),
                _ => break,
            }
        }
        Ok(())
    }

    /// If a search has proved `best`, plays its moves until the tables can lead on.
    fn follow_proof(&mut self, best: &JudgedMove, game: &mut Game) -> Result<(), TableError> {
        if let Some(method) = best.method
            && let Some(value) = best.verdict.value()
            && let Some(metric) = best.verdict.metric()
            && let Some(winner) = winner(self.game.position().turn(), value)
            && let Some(index) = self.find_proof(method, winner)
        {
            let proof = &mut self.proofs[index];
            let prober = self.probers.of(metric);
            while let Some(next) = proof.next_move(prober, &game.position())? {
                if game.play(next).is_err() {
                    break;
                }
            }
        }
        Ok(())
    }
}
