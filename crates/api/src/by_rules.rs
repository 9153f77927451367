//! `by_rules`: the result of a game under the clock and repetition.

use crate::names::{metric_name, outcome_name};
use merels_coach::words;
use merels_language::Language;
use merels_probe::{DrawRule, Judgement, Verdict};
use merels_rules::Move;
use serde::Serialize;

/// A result under the clock and repetition. All is certain, except what `unproved` and `text` say.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ruling {
    #[cfg_attr(test, ts(type = "Outcome"))]
    pub value: &'static str,
    /// The depth of a win or loss, if the draw rules are known not to change it.
    pub plies: Option<usize>,
    /// What `plies` counts.
    #[cfg_attr(test, ts(type = "Metric | null"))]
    pub metric: Option<&'static str>,
    #[cfg_attr(test, ts(type = "\"clock\" | \"repetition\" | null"))]
    pub drawn_by: Option<&'static str>,
    /// The tables' win or loss, where a draw rule may undo it.
    #[cfg_attr(test, ts(type = "\"win\" | \"loss\" | null"))]
    pub unproved: Option<&'static str>,
    /// Always false. It stays because programs may read it.
    pub presumed: bool,
    pub text: String,
    #[serde(skip)]
    pub verdict: Verdict,
}

impl Ruling {
    pub fn new(verdict: Verdict, language: Language) -> Self {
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
                Verdict::Drawn(DrawRule::Clock(_) | DrawRule::Clocks(..)) => Some("clock"),
                _ => None,
            },
            unproved: verdict
                .unproved()
                .map(|value| outcome_name(Some(value.outcome()))),
            presumed: false,
            text: language.say(&words::verdict(verdict)),
            verdict,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuledMove {
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub ruling: Ruling,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ByRules {
    #[serde(flatten)]
    pub ruling: Ruling,
    pub line: Vec<String>,
    /// Best first, by the rules.
    pub moves: Vec<RuledMove>,
}

impl ByRules {
    pub fn new(judgement: &Judgement, language: Language) -> Self {
        let moves = judgement.moves.iter();
        Self {
            ruling: Ruling::new(judgement.verdict, language),
            line: judgement.line.iter().map(Move::to_string).collect(),
            moves: moves
                .map(|judged| RuledMove {
                    name: judged.play.to_string(),
                    ruling: Ruling::new(judged.verdict, language),
                })
                .collect(),
        }
    }
}
