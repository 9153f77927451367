//! The verdict on one move, by the cheapest means that settles it.

use super::barred::{Barred, horizon, plies, winner};
use super::case::{Case, Detail};
use super::proof::{Bounds, Method, Proof};
use super::{DrawRule, JudgedMove, Verdict};
use merels_rules::{Colour, Ending, Move, Position};
use merels_tables::{Depth, Metric, TableError, Value};

/// A move that wins or loses in the tables.
#[derive(Clone, Copy)]
struct Claim {
    play: Move,
    after: Position,
    /// For its maker, with the move itself counted.
    value: Value,
    winner: Colour,
    /// The number of the prober that has given the value.
    by: usize,
}

/// A verdict, and the search that has shown it, if one has.
type Finding = (Verdict, Option<Method>);

impl Case<'_, '_> {
    /// The verdict on the move into `after`, if that ends the game.
    fn ending(&self, after: &Position) -> Option<Verdict> {
        let ending = (after.ending())
            .or(self.barred.contains(after).then_some(Ending::Repetition))
            .or((!after.has_time_for(1)).then_some(Ending::Clock))?;
        Some(Verdict::of_ending(ending, after.rules(), Metric::ToEnd).before_move(false))
    }

    /// Judges a move whose `value` is from prober number `by`.
    pub(super) fn judge(
        &mut self,
        play: Move,
        value: Value,
        by: usize,
    ) -> Result<JudgedMove, TableError> {
        let position = self.game.position();
        let after = position.after(play);
        let winner = winner(position.turn(), value);
        let mut judged = JudgedMove::new(play, Some((value, self.probers[by].metric())));
        if winner.is_none() {
            let (verdict, reply) = self.draw(&after, by)?;
            judged.verdict = verdict;
            judged.unruled = Some(!reply);
        }
        if let Some(verdict) = self.ending(&after) {
            judged.verdict = verdict;
            judged.ends_game = true;
        } else if let Some(winner) = winner {
            (judged.verdict, judged.method) = self.confirm(Claim {
                play,
                after,
                value,
                winner,
                by,
            })?;
        }
        Ok(judged)
    }

    /// What the draw rules make of a claim.
    fn confirm(&mut self, claim: Claim) -> Result<Finding, TableError> {
        let Claim {
            after,
            value,
            winner,
            by,
            ..
        } = claim;
        let metric = self.probers[by].metric();
        if self
            .barred(by)?
            .lets_stand(&after, winner, plies(value) - 1, metric)
        {
            return Ok((Verdict::Exact(value, metric), None));
        } else if metric == Metric::ToCapture {
            return self.search(Method::ByCapture, claim);
        }
        let fastest = (Verdict::Exact(value, metric), Some(Method::Fastest));
        // With no position barred, the clock tables are the cheapest way to the outcome. With some, this search is.
        let tries_fastest_first = self.detail == Detail::Depth || !self.barred.is_empty();
        if tries_fastest_first && self.is_fastest_in_time(claim)? {
            Ok(fastest)
        } else if let Some(verdict) = self.confirm_by_clock(claim)? {
            Ok((verdict, None))
        } else if !tries_fastest_first && self.is_fastest_in_time(claim)? {
            Ok(fastest)
        } else if value.lacks_depth() {
            // Without depths, nothing would steer a search.
            Ok((Verdict::Unproved(value, metric), None))
        } else {
            self.search(Method::Detours, claim)
        }
    }

    /// Whether a claim by depth to end is found to stand with its very depth.
    fn is_fastest_in_time(
        &mut self,
        Claim {
            after,
            value,
            winner,
            by,
            ..
        }: Claim,
    ) -> Result<bool, TableError> {
        Ok(!value.lacks_depth()
            && self
                .prove(Method::Fastest, winner, &after, by)?
                .prove(horizon(&after)))
    }

    /// What depth to capture makes of a claim by depth to end, if the tables at hand can tell.
    fn confirm_by_clock(&mut self, claim: Claim) -> Result<Option<Verdict>, TableError> {
        let Some(by) = self.index_of(Metric::ToCapture) else {
            return Ok(None);
        };
        let verdict = if self.barred.is_empty() {
            let reply = self.by_clock(&claim.after, -claim.value)?;
            reply.map(|reply| reply.before_move(claim.play.restarts_clock()))
        } else {
            let confirmed = match self.probers[by].value_of_move(&self.game.position(), claim.play)
            {
                Ok(Value::Draw) => Ok((Verdict::Drawn(DrawRule::clock(self.game.rules())), None)),
                value => value.and_then(|value| self.confirm(Claim { value, by, ..claim })),
            };
            self.covered(confirmed)?.map(|(verdict, _)| verdict)
        };
        // The depth to the end tells people more, wherever the tables have it.
        Ok(verdict.map(|verdict| match verdict {
            Verdict::Exact(_, Metric::ToCapture) if claim.value.lacks_depth() => verdict,
            Verdict::Exact(..) | Verdict::Proved(..) => Verdict::Proved(claim.value, Metric::ToEnd),
            Verdict::Unproved(..) => Verdict::Unproved(claim.value, Metric::ToEnd),
            Verdict::Drawn(_) | Verdict::Unknown => verdict,
        }))
    }

    /// Tries every move that keeps a claim, to find a way round the barred positions in the time that there is.
    fn search(&mut self, method: Method, claim: Claim) -> Result<Finding, TableError> {
        let Claim {
            after,
            value,
            winner,
            by,
            ..
        } = claim;
        let metric = self.probers[by].metric();
        let bounds = self.prove(method, winner, &after, by)?;
        let verdict = if bounds.rule_out(&after) {
            Verdict::Drawn(self.cause(method, &[winner], &after, by)?)
        } else if !bounds.prove(horizon(&after)) {
            Verdict::Unproved(value, metric)
        } else if metric == Metric::ToCapture && bounds.most < plies(value) {
            Verdict::Exact(value, metric)
        } else {
            Verdict::Proved(value, metric)
        };
        Ok((verdict, Some(method)))
    }

    /// Judges a move that no table covers.
    pub(super) fn judge_blind(&mut self, play: Move) -> Result<JudgedMove, TableError> {
        const SIDES: [Colour; 2] = [Colour::White, Colour::Black];
        let after = self.game.position().after(play);
        let unknown = JudgedMove::new(play, None);
        if let Some(verdict) = self.ending(&after) {
            return Ok(JudgedMove {
                verdict,
                ends_game: true,
                ..unknown
            });
        }
        let mut is_draw = true;
        for winner in SIDES {
            let bounds = self.prove(Method::Blind, winner, &after, 0)?;
            if bounds.prove(horizon(&after)) {
                let verdict = self.seen_to_the_end(winner, bounds);
                return Ok(JudgedMove {
                    verdict,
                    method: Some(Method::Blind),
                    ..unknown
                });
            }
            is_draw &= bounds.rule_out(&after);
        }
        if !is_draw {
            return Ok(unknown);
        }
        Ok(JudgedMove {
            verdict: Verdict::Drawn(self.cause(Method::Blind, &SIDES, &after, 0)?),
            ..unknown
        })
    }

    /// The verdict on a move after which `winner` ends the game in the plies of `bounds`.
    fn seen_to_the_end(&self, winner: Colour, bounds: Bounds) -> Verdict {
        let is_exact = bounds.least == bounds.most;
        let depth = if is_exact {
            Depth::new(bounds.most as u16 + 1)
        } else {
            Depth::UNKNOWN
        };
        let value = if winner == self.game.position().turn() {
            Value::Win(depth)
        } else {
            Value::Loss(depth)
        };
        if is_exact {
            Verdict::Exact(value, Metric::ToEnd)
        } else {
            Verdict::Proved(value, Metric::ToEnd)
        }
    }

    /// Which rule keeps `sides` from winning: the clock, if it would do so with no position barred.
    fn cause(
        &mut self,
        method: Method,
        sides: &[Colour],
        after: &Position,
        by: usize,
    ) -> Result<DrawRule, TableError> {
        if !self.barred.is_empty() {
            for &side in sides {
                let bounds = Proof::new(method, side, Barred::default())
                    .run(&mut self.probers[by], after)?;
                if !bounds.rule_out(after) {
                    return Ok(DrawRule::Repetition);
                }
            }
        }
        Ok(DrawRule::clock(after.rules()))
    }

    /// The moves of a position share their searches, which meet many of the same positions.
    fn prove(
        &mut self,
        method: Method,
        winner: Colour,
        after: &Position,
        by: usize,
    ) -> Result<Bounds, TableError> {
        let known = self
            .proofs
            .iter()
            .position(|proof| (proof.method, proof.winner) == (method, winner));
        let index = known.unwrap_or(self.proofs.len());
        if known.is_none() {
            let barred = if method == Method::Blind {
                &self.barred
            } else {
                self.barred(by)?
            }
            .clone();
            self.proofs.push(Proof::new(method, winner, barred));
        }
        let bounds = self.proofs[index].run(&mut self.probers[by], after);
        Ok(self.covered(bounds)?.unwrap_or(Bounds {
            least: 0,
            most: usize::MAX,
        }))
    }
}
