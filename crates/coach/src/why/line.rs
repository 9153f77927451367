//! Best play after a move, to the end of the game.

use super::explanation::{Explanation, Finish};
use crate::coach::{extended, outcome_of};
use crate::facts::after_all;
use crate::{Coach, Goal};
use merels_probe::{Depth, Metric, Outcome, TableError, Value, Verdict, if_covered};
use merels_rules::{Ending, Game, Move, Position};

/// The placements, and as many slides as any clock allows.
const MOST_PLIES_TO_CAPTURE: usize = 124;

impl Coach<'_> {
    /// A move that wins or loses with this `verdict`, and best play to the end if the tables know
    /// the way.
    pub(crate) fn played_out(
        &mut self,
        game: &Game,
        play: Move,
        verdict: Verdict,
    ) -> Result<Vec<Move>, TableError> {
        if verdict.value().and_then(Value::depth).is_none() {
            return Ok(vec![play]);
        }
        let next = extended(game, play);
        let mut rest = Vec::new();
        if matches!(verdict, Verdict::Exact(_, Metric::ToEnd)) {
            rest = self.judge.prober(Metric::ToEnd).line(&next.position())?;
        }
        let mut tried = next.clone();
        let is_playable = rest.iter().all(|&best| tried.play(best).is_ok())
            && tried.position().ending().is_some();
        // The judge finds the way round the draw rules, but at the price of valuing every move.
        if !is_playable {
            rest = self.judge.judgement(&next)?.line;
        }
        let line = [vec![play], rest].concat();
        if self.has_depths_along(&game.position(), &line, verdict)? {
            Ok(line)
        } else {
            Ok(vec![play])
        }
    }

    /// The legal moves of `way`, and then best play to the end if the tables know it.
    pub(super) fn played_on(&mut self, game: &Game, way: &[Move]) -> Result<Vec<Move>, TableError> {
        let Some((&last, earlier)) = way.split_last() else {
            return Ok(Vec::new());
        };
        let game = earlier
            .iter()
            .fold(game.clone(), |game, &play| extended(&game, play));
        if game.ending().is_some() {
            return Ok(way.to_vec());
        }
        let verdict = self.verdict_on(&game, last)?;
        Ok([earlier, &self.played_out(&game, last, verdict)?].concat())
    }

    /// Plays the line of a losing move on, until the winner takes a man or the game ends. Without
    /// depths, that is what shows the loss. If it takes too long, the line stays as it is.
    pub(super) fn play_to_first_capture(
        &mut self,
        game: &Game,
        why: &mut Explanation,
    ) -> Result<(), TableError> {
        let mut line = why.line.clone();
        let mut game = line
            .iter()
            .fold(game.clone(), |game, &play| extended(&game, play));
        while line.len() <= MOST_PLIES_TO_CAPTURE {
            let is_winners_ply = line.len().is_multiple_of(2);
            let has_captured = is_winners_ply && line[line.len() - 1].capture.is_some();
            if has_captured || game.ending().is_some() {
                why.first_capture = has_captured.then_some(line.len());
                why.finish = game.ending().and_then(Finish::of);
                why.line = line;
                break;
            }
            let Some(next) = self.plausible_best_move(&game, !is_winners_ply)? else {
                break;
            };
            game = extended(&game, next);
            line.push(next);
        }
        Ok(())
    }

    /// A best move. Among placements the tables tell only which win, so there it is the most
    /// appealing of the winner's sound moves, or of all the loser's.
    fn plausible_best_move(
        &mut self,
        game: &Game,
        is_winners_turn: bool,
    ) -> Result<Option<Move>, TableError> {
        let position = game.position();
        if !position.is_placing() {
            return Ok(if_covered(self.judge.best_move(game))?.flatten());
        }
        for play in self.by_appeal(&position) {
            if !is_winners_turn || self.keeps(&position, play, Goal::Win)? {
                return Ok(Some(play));
            }
        }
        Ok(None)
    }

    /// Whether `line` is best play to the end. Pocket tables may know a depth, but not those on the
    /// way.
    fn has_depths_along(
        &mut self,
        start: &Position,
        line: &[Move],
        verdict: Verdict,
    ) -> Result<bool, TableError> {
        let winner = if outcome_of(verdict) == Outcome::Win {
            start.turn()
        } else {
            !start.turn()
        };
        let is_won = after_all(start, line).ending().and_then(Ending::winner) == Some(winner);
        let Verdict::Exact(value, Metric::ToEnd) = verdict else {
            return Ok(is_won);
        };
        // A depth in placement costs a long search, so only the first position with slides is
        // checked, and stands for the rest.
        let sliding = (1..line.len())
            .map(|plies| after_all(start, &line[..plies]))
            .find(Position::can_slide);
        let lacks_depth = match sliding {
            Some(at) => self.judge.prober(Metric::ToEnd).value(&at)?.lacks_depth(),
            None => false,
        };
        let is_as_long = value.depth().map(Depth::plies) == Some(line.len());
        Ok(is_won && is_as_long && !lacks_depth)
    }
}
