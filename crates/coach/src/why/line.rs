//! Best play after a move, to the end of the game.

use crate::Coach;
use crate::coach::{extended, outcome_of};
use crate::facts::after_all;
use merels_probe::{Depth, Metric, Outcome, TableError, Value, Verdict};
use merels_rules::{Ending, Game, Move, Position};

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
