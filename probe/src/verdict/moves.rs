//! The verdict on one move, by the cheapest means that settles it.

use super::barred::{Barred, horizon, plies, winner};
use super::bounds::Bounds;
use super::case::{Case, Detail};
use super::judged::JudgedMove;
use super::proof::{Method, Proof};
use super::result::{DrawRule, Verdict};
use merels_rules::{Colour, Ending, Move, Position};
use merels_tables::{Depth, Metric, TableError, Value};

/// A move that wins or loses in the tables. The draw rules may yet undo that.
#[derive(Clone, Copy)]
struct Claim {
    play: Move,
    after: Position,
    /// For its maker, with the move itself counted.
    value: Value,
    /// The metric of `value`.
    metric: Metric,
    winner: Colour,
}

/// What has become of a claim.
struct Finding {
    verdict: Verdict,
    /// The search that has shown it, if one has.
    method: Option<Method>,
}

impl Finding {
    fn by_tables(verdict: Verdict) -> Self {
        Self {
            verdict,
            method: None,
        }
    }

    fn by_search(verdict: Verdict, method: Method) -> Self {
        Self {
            verdict,
            method: Some(method),
        }
    }
}

impl Case<'_, '_> {
    /// The verdict on the move into `after`, if that ends the game.
    fn verdict_if_over(&self, after: &Position) -> Option<Verdict> {
        let ending = if let Some(ending) = after.ending() {
            ending
        } else if self.barred.contains(after) {
            Ending::Repetition
        } else if !after.has_time_for(1) {
            Ending::Clock
        } else {
            return None;
        };
        Some(Verdict::of_ending(ending, after.rules(), Metric::ToEnd).before_move(false))
    }

    /// Judges a move that has `value` in the tables of `metric`.
    pub fn judge(
        &mut self,
        play: Move,
        value: Value,
        metric: Metric,
    ) -> Result<JudgedMove, TableError> {
        let position = self.game.position();
        let after = position.after(play);
        let winner = winner(position.turn(), value);
        let mut judged = JudgedMove::new(play, Some((value, metric)));
        if winner.is_none() {
            let (verdict, reply) = self.explain_draw(&after, metric)?;
            judged.verdict = verdict;
            judged.without_draw_rules = Some(!reply);
        }
        if let Some(verdict) = self.verdict_if_over(&after) {
            judged.verdict = verdict;
            judged.ends_game = true;
        } else if let Some(winner) = winner {
            let claim = Claim {
                play,
                after,
                value,
                metric,
                winner,
            };
            let finding = self.confirm(claim)?;
            judged.verdict = finding.verdict;
            judged.method = finding.method;
        }
        Ok(judged)
    }

    /// What the draw rules make of a claim.
    fn confirm(&mut self, claim: Claim) -> Result<Finding, TableError> {
        let Claim { value, metric, .. } = claim;
        let exact = Verdict::Exact(value, metric);
        let barred = self.barred_in(metric)?;
        if barred.lets_stand(&claim.after, claim.winner, plies(value) - 1, metric) {
            return Ok(Finding::by_tables(exact));
        }
        if metric == Metric::ToCapture {
            return self.search(Method::ByCapture, claim);
        }
        // With no position barred, the clock tables are the cheapest way to the outcome. With some
        // barred, a search of the fastest moves is. Only that search can confirm the depth.
        let tries_fastest_first = self.detail == Detail::Depth || !self.barred.is_empty();
        if tries_fastest_first && self.is_fastest_in_time(claim)? {
            return Ok(Finding::by_search(exact, Method::Fastest));
        }
        if let Some(verdict) = self.confirm_by_clock(claim)? {
            return Ok(Finding::by_tables(verdict));
        }
        if !tries_fastest_first && self.is_fastest_in_time(claim)? {
            return Ok(Finding::by_search(exact, Method::Fastest));
        }
        if value.lacks_depth() {
            // Without depths, nothing would steer a search.
            return Ok(Finding::by_tables(Verdict::Unproved(value, metric)));
        }
        self.search(Method::Detours, claim)
    }

    /// Whether a search of the winner's fastest moves shows that a claim by depth to end stands,
    /// depth and all.
    fn is_fastest_in_time(&mut self, claim: Claim) -> Result<bool, TableError> {
        if claim.value.lacks_depth() {
            return Ok(false);
        }
        let bounds = self.prove(Method::Fastest, claim.winner, &claim.after, claim.metric)?;
        Ok(bounds.prove(horizon(&claim.after)))
    }

    /// What depth to capture makes of a claim by depth to end, if the tables at hand can tell.
    fn confirm_by_clock(&mut self, claim: Claim) -> Result<Option<Verdict>, TableError> {
        if !self.may_ask_to_capture() {
            return Ok(None);
        }
        let found = if self.barred.is_empty() {
            let reply = self.under_clock(&claim.after, -claim.value)?;
            reply.map(|reply| reply.before_move(claim.play.restarts_clock()))
        } else {
            let verdict = self.confirm_to_capture(claim);
            self.note_if_missing(verdict)?
        };
        let Some(verdict) = found else {
            return Ok(None);
        };
        // The depth to the end tells people more, so it is given wherever the tables have it.
        Ok(Some(match verdict {
            Verdict::Exact(_, Metric::ToCapture) if claim.value.lacks_depth() => verdict,
            Verdict::Exact(..) | Verdict::Proved(..) => Verdict::Proved(claim.value, Metric::ToEnd),
            Verdict::Unproved(..) => Verdict::Unproved(claim.value, Metric::ToEnd),
            Verdict::Drawn(_) | Verdict::Unknown => verdict,
        }))
    }

    /// Looks the move up by depth to capture, and confirms that value instead.
    fn confirm_to_capture(&mut self, claim: Claim) -> Result<Verdict, TableError> {
        let metric = Metric::ToCapture;
        let prober = self.probers.of(metric);
        let value = prober.value_of_move(&self.game.position(), claim.play)?;
        if value == Value::Draw {
            return Ok(Verdict::Drawn(DrawRule::clock(self.game.rules())));
        }
        let to_capture = Claim {
            value,
            metric,
            ..claim
        };
        Ok(self.confirm(to_capture)?.verdict)
    }

    /// Tries every move that keeps a claim, to find a way round the barred positions before the
    /// clock runs out.
    fn search(&mut self, method: Method, claim: Claim) -> Result<Finding, TableError> {
        let Claim { value, metric, .. } = claim;
        let after = &claim.after;
        let bounds = self.prove(method, claim.winner, after, metric)?;
        let verdict = if bounds.rule_out(after) {
            Verdict::Drawn(self.rule_to_blame(method, &[claim.winner], after, metric)?)
        } else if !bounds.prove(horizon(after)) {
            Verdict::Unproved(value, metric)
        } else if metric == Metric::ToCapture && bounds.most < plies(value) {
            Verdict::Exact(value, metric)
        } else {
            Verdict::Proved(value, metric)
        };
        Ok(Finding::by_search(verdict, method))
    }

    /// Judges a move that no table covers.
    pub fn judge_blind(&mut self, play: Move) -> Result<JudgedMove, TableError> {
        const SIDES: [Colour; 2] = [Colour::White, Colour::Black];
        // A blind search reads no table, so either metric would do.
        let metric = self.probers.preferred;
        let after = self.game.position().after(play);
        let mut judged = JudgedMove::new(play, None);
        if let Some(verdict) = self.verdict_if_over(&after) {
            judged.verdict = verdict;
            judged.ends_game = true;
            return Ok(judged);
        }
        let mut is_draw = true;
        for winner in SIDES {
            let bounds = self.prove(Method::Blind, winner, &after, metric)?;
            if bounds.prove(horizon(&after)) {
                judged.verdict = self.seen_to_the_end(winner, bounds);
                judged.method = Some(Method::Blind);
                return Ok(judged);
            }
            is_draw &= bounds.rule_out(&after);
        }
        if is_draw {
            let rule = self.rule_to_blame(Method::Blind, &SIDES, &after, metric)?;
            judged.verdict = Verdict::Drawn(rule);
        }
        Ok(judged)
    }

    /// The verdict on a move after which `winner` ends the game in the plies of `bounds`.
    fn seen_to_the_end(&self, winner: Colour, bounds: Bounds) -> Verdict {
        let for_winner = if bounds.least == bounds.most {
            let depth = Depth::new(bounds.most as u16 + 1);
            Verdict::Exact(Value::Win(depth), Metric::ToEnd)
        } else {
            Verdict::Proved(Value::Win(Depth::UNKNOWN), Metric::ToEnd)
        };
        if winner == self.game.position().turn() {
            for_winner
        } else {
            !for_winner
        }
    }

    /// Which rule keeps `sides` from winning. It is the clock if they could not win even with no
    /// position barred.
    fn rule_to_blame(
        &mut self,
        method: Method,
        sides: &[Colour],
        after: &Position,
        metric: Metric,
    ) -> Result<DrawRule, TableError> {
        if !self.barred.is_empty() {
            for &side in sides {
                let mut unbarred = Proof::new(method, side, Barred::default());
                let bounds = unbarred.run(self.probers.of(metric), after)?;
                if !bounds.rule_out(after) {
                    return Ok(DrawRule::Repetition);
                }
            }
        }
        Ok(DrawRule::clock(after.rules()))
    }

    /// Searches for the win of `winner` from `after`. If a table is missing, the bounds say
    /// nothing.
    ///
    /// The moves of a position share their searches, because those meet many of the same positions.
    fn prove(
        &mut self,
        method: Method,
        winner: Colour,
        after: &Position,
        metric: Metric,
    ) -> Result<Bounds, TableError> {
        let index = match self.find_proof(method, winner) {
            Some(index) => index,
            None => {
                let barred = if method == Method::Blind {
                    self.barred.clone()
                } else {
                    self.barred_in(metric)?.clone()
                };
                self.proofs.push(Proof::new(method, winner, barred));
                self.proofs.len() - 1
            }
        };
        let bounds = self.proofs[index].run(self.probers.of(metric), after);
        Ok(self.note_if_missing(bounds)?.unwrap_or(Bounds::UNKNOWN))
    }

    /// The index in `proofs` of the search with this method and winner, if there has been one.
    pub fn find_proof(&self, method: Method, winner: Colour) -> Option<usize> {
        self.proofs
            .iter()
            .position(|proof| proof.method == method && proof.winner == winner)
    }
}
