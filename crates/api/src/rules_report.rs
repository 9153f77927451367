//! A rule set as JSON: one field for each rule option.

use merels_rules::{Colour, RuleOption, Rules};
use serde::{Serialize, Serializer};
use serde_json::Value;

/// Its TypeScript type is written from the rule options, in `typescript.rs`.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Rules", type = "never"))]
pub struct RulesReport(Rules);

impl From<Rules> for RulesReport {
    fn from(rules: Rules) -> Self {
        Self(rules)
    }
}

/// The value of an option as JSON has it: a number, a switch, or else a word.
pub fn typed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

impl Serialize for RulesReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rules) = *self;
        // JSON has a number for each side's men, where the option has one text for both.
        let mut fields = vec![
            ("men", rules.men(Colour::White).into()),
            ("black_men", rules.men(Colour::Black).into()),
        ];
        for option in RuleOption::ALL.iter().filter(|option| option.name != "men") {
            fields.push((option.name, typed(&option.value_in(rules))));
        }
        serializer.collect_map(fields)
    }
}
