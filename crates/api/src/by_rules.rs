//! `by_rules`: the result of a game under the clock and repetition.

use crate::report::metric_name;
use merels_probe::{DrawRule, Judgement, Outcome, Verdict};
use merels_rules::Move;
use serde::Serialize;

pub fn outcome_name(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("unknown", |outcome| {
        ["loss", "draw", "win"][outcome as usize]
    })
}

/// A verdict as JSON fields. Only `unproved` and `text` say anything that is not certain.
#[derive(Serialize)]
pub struct Ruling {
    pub value: &'static str,
    /// The depth of a win or loss, where the draw rules are known to leave it at that, and what it counts.
    pub plies: Option<usize>,
    pub metric: Option<&'static str>,
    pub drawn_by: Option<&'static str>,
    /// The tables' win or loss, where a draw rule may undo it.
    pub unproved: Option<&'static str>,
    /// Whether anything is taken for granted. Nothing is, but programs may read the field.
    pub presumed: bool,
    pub text: String,
    #[serde(skip)]
    pub verdict: Verdict,
}

impl From<Verdict> for Ruling {
    fn from(verdict: Verdict) -> Self {
        let exact = match verdict {
            Verdict::Exact(value, metric) => value.depth().map(|depth| (depth, metric)),
            _ => None,
        };

        Self {
            value: outcome_name(verdict.outcome()),
            plies: exact.map(|(depth, _)| depth.plies()),
            metric: exact.map(|(_, metric)| metric_name(metric)),
            drawn_by: match verdict {
                Verdict::Drawn(DrawRule::Repetition) => Some("repetition"),
                Verdict::Drawn(DrawRule::Clock(_)) => Some("clock"),
                _ => None,
            },
            unproved: verdict
                .unproved()
                .map(|value| outcome_name(Some(value.outcome()))),
            presumed: false,
            text: verdict.to_string(),
            verdict,
        }
    }
}

#[derive(Serialize)]
pub struct RuledMove {
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub ruling: Ruling,
}

#[derive(Serialize)]
pub struct ByRules {
    #[serde(flatten)]
    pub ruling: Ruling,
    pub line: Vec<String>,
    /// Best first, by the rules.
    pub moves: Vec<RuledMove>,
}

impl ByRules {
    pub fn new(judgement: &Judgement) -> Self {
        let moves = judgement.moves.iter();
        Self {
            ruling: judgement.verdict.into(),
            line: judgement.line.iter().map(Move::to_string).collect(),
            moves: moves
                .map(|judged| RuledMove {
                    name: judged.play.to_string(),
                    ruling: judged.verdict.into(),
                })
                .collect(),
        }
    }
}
