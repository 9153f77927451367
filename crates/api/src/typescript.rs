//! Generates what the page knows of the Rust side, and tests that it is fresh: the TypeScript types
//! of the JSON in `answers.d.ts`, and the rule options in `rule-options.js`.

use crate::coaching::{book, pack, puzzles, training, why};
use crate::names::{colour_name, metric_name, outcome_name};
use crate::rules_report::typed;
use crate::{annotated, batch, by_rules, computer, friends, ignored, records};
use crate::{report, review_report, view};
use merels_coach::Named;
use merels_probe::{Metric, Outcome};
use merels_rules::{Choice, Colour, Input, RuleOption};
use serde_json::json;
use std::{env, fs};
use ts_rs::{Config, TS};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/page");
const HEAD: &str =
    "// The JSON of docs/api.md. Do not edit: `npm run types` generates it from the Rust types.\n";

/// The shapes of the coach's own types, whose crate knows nothing of TypeScript. A test below reads
/// real values into them, so they cannot drift.
#[allow(dead_code, reason = "only the names and types of the fields matter")]
mod coach {
    use serde::Deserialize;
    use std::collections::BTreeMap;
    use ts_rs::TS;

    /// How many replies a drawing move leaves, and how many of them lose.
    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct Traps {
        replies: Option<usize>,
        losing_replies: Option<usize>,
    }

    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    pub struct Tally {
        tried: u32,
        solved: u32,
    }

    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    pub struct Standing {
        rating: u16,
        puzzles: Tally,
        endings: Tally,
        openings: Tally,
        daily_done: bool,
        daily_streak: u32,
        mistakes_due: usize,
        mistakes_kept: usize,
        mistakes_learned: usize,
        lines_due: usize,
        lines_kept: usize,
        lessons: Vec<LessonStanding>,
    }

    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    pub struct LessonStanding {
        name: String,
        title: String,
        solved: u32,
        passed: bool,
    }

    /// The caller keeps it whole and hands it back. Its other fields are the coach's own.
    #[derive(Deserialize, TS)]
    pub struct Progress {
        version: u32,
    }

    #[derive(Deserialize, TS)]
    pub struct Mistake {
        position: String,
        played: String,
        better: String,
    }

    #[derive(Deserialize, TS)]
    pub struct RepeatedMistake {
        #[serde(flatten)]
        first: Mistake,
        count: usize,
        #[ts(type = "Rules")]
        rules: serde_json::Value,
    }

    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    pub struct MistakeKind {
        #[ts(type = "Idea | null")]
        idea: Option<String>,
        title: String,
        count: usize,
    }

    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    pub struct Accuracy {
        moves: u32,
        kept: u32,
    }

    #[derive(Deserialize, TS)]
    #[serde(deny_unknown_fields)]
    pub struct Summary {
        games: u32,
        won: u32,
        drawn: u32,
        lost: u32,
        #[ts(type = "Partial<Record<Finish, number>>")]
        lost_by: BTreeMap<String, u32>,
        #[ts(type = "Partial<Record<string, number>>")]
        lost_in: BTreeMap<String, u32>,
        #[ts(type = "Record<string, Accuracy>")]
        accuracy: BTreeMap<String, Accuracy>,
        unvalued: u32,
        mistakes: Vec<Mistake>,
        kinds: Vec<MistakeKind>,
        repeats: Vec<RepeatedMistake>,
    }
}

/// Declares a type that is one of `words`.
fn words<'a>(name: &str, words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<_> = words.into_iter().map(|word| format!("{word:?}")).collect();
    format!("export type {name} = {};\n", quoted.join(" | "))
}

fn names_of<T: Named + Copy>(name: &str) -> String {
    words(name, T::ALL.iter().map(|value| value.name()))
}

fn declare<T: TS>() -> String {
    let config = Config::new().with_large_int("number");
    format!(
        "{}export {}\n",
        T::docs().unwrap_or_default(),
        T::decl(&config)
    )
}

/// Declares `T` with the fields of `more`, which are flattened into it in a way that ts-rs cannot
/// see.
fn declare_with<T: TS>(more: &str) -> String {
    let own = declare::<T>();
    format!("{} & {more};\n", own.trim_end().trim_end_matches(';'))
}

/// Declares the JSON of a rule set.
fn declare_rules() -> String {
    let mut fields = String::from("men: number, black_men: number,");
    for option in RuleOption::ALL.iter().filter(|option| option.name != "men") {
        let mut types = Vec::new();
        if option.is_switch() {
            types.push("boolean".to_owned());
        } else if matches!(option.about.input, Input::OneOf(_)) {
            types.push("string".to_owned());
        } else {
            types.push("number".to_owned());
            let choices = option.about.choices.iter().map(|choice| choice.value);
            let words = choices.filter(|value| value.starts_with(char::is_alphabetic));
            types.extend(words.map(|word| format!("{word:?}")));
        }
        fields += &format!(" {}: {},", option.name, types.join(" | "));
    }
    format!("export type Rules = {{ {fields} }};\n")
}

/// The module from which the page knows the rule options.
fn rule_options_module() -> String {
    let choice =
        |choice: &Choice| json!({"value": typed(choice.value), "departs": choice.words.is_some()});
    let option = |option: &RuleOption| {
        let input = match option.about.input {
            Input::Switch | Input::SwitchWithOpposite(_) => "switch",
            Input::OneOf(_) => "choice",
            Input::Text(_) => "text",
        };
        let choices: Vec<_> = option.about.choices.iter().map(choice).collect();
        json!({"name": option.name, "input": input, "choices": choices})
    };
    let options: Vec<_> = RuleOption::ALL.iter().map(option).collect();
    format!(
        "// The rule options. Do not edit: `npm run types` generates this from the Rust list.\n\n\
         export const RULE_OPTIONS = {};\n",
        json!(options)
    )
}

fn generate() -> String {
    let outcomes = [
        Some(Outcome::Win),
        Some(Outcome::Draw),
        Some(Outcome::Loss),
        None,
    ];
    let declarations = [
        HEAD.to_owned(),
        words("Colour", [Colour::White, Colour::Black].map(colour_name)),
        words("Outcome", outcomes.map(outcome_name)),
        words(
            "Metric",
            [Metric::ToEnd, Metric::ToCapture].map(metric_name),
        ),
        words("Score", ["1-0", "0-1", "1/2-1/2"]),
        names_of::<merels_coach::why::Finish>("Finish"),
        names_of::<merels_coach::why::Idea>("Idea"),
        names_of::<merels_coach::train::Status>("AttemptStatus"),
        "export type Tags = Record<string, string>;\n".to_owned(),
        declare::<ignored::Note>(),
        declare_rules(),
        declare_with::<view::BoardView>("Rules"),
        declare::<view::NamedView>(),
        declare::<view::LevelView>(),
        declare::<view::Info>(),
        declare::<view::SideView>(),
        declare::<view::GameResult>(),
        declare_with::<view::GameView>("RequestNote"),
        declare::<report::ValueReport>(),
        declare::<by_rules::Ruling>(),
        declare::<by_rules::RuledMove>(),
        declare::<by_rules::ByRules>(),
        declare::<coach::Traps>(),
        declare_with::<report::MoveReport>("Traps"),
        declare::<report::GradeReport>(),
        declare::<report::ListedMove>(),
        declare::<report::Report>(),
        declare::<batch::ValuedMove>(),
        declare_with::<batch::Probed>(r#"{ value: Outcome | "error", plies: number | null }"#),
        declare::<computer::Advice>(),
        declare::<crate::rating::RatingReport>(),
        declare::<annotated::AnnotatedLine>(),
        declare::<records::RecordView>(),
        declare::<review_report::RemarkReport>(),
        declare::<review_report::PlyReport>(),
        declare::<review_report::SideReport>(),
        declare::<review_report::ErrorReport>(),
        declare::<review_report::ReviewReport>(),
        declare::<why::TurningPoint>(),
        declare::<why::BetterReport>(),
        declare::<why::WhyReport>(),
        declare_with::<book::ReplyReport>("Traps"),
        declare::<book::Page>(),
        declare::<training::Assignment>(),
        declare::<training::Feedback>(),
        declare::<training::StepReport>(),
        declare::<training::HintReport>(),
        declare::<training::SequelReport>(),
        declare::<coach::Progress>(),
        declare::<coach::Tally>(),
        declare::<coach::LessonStanding>(),
        declare::<coach::Standing>(),
        declare::<coach::Mistake>(),
        declare::<coach::RepeatedMistake>(),
        declare::<coach::MistakeKind>(),
        declare::<coach::Accuracy>(),
        declare::<coach::Summary>(),
        declare::<puzzles::SheetReport>(),
        declare::<pack::PackReport>(),
        declare::<friends::TimeView>(),
        declare::<friends::Ticket>(),
        declare::<friends::FriendView>(),
        declare::<friends::HeldSeat>(),
    ];
    declarations.join("\n")
}

/// `text` without the layout and punctuation that Prettier changes.
fn unformatted(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || ",;|\"".contains(c), "")
}

fn assert_fresh(name: &str, generated: &str) {
    let path = format!("{PAGE}/{name}");
    if env::var_os("MERELS_RENEW_TYPES").is_some() {
        fs::write(&path, generated).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    assert!(
        unformatted(&committed) == unformatted(generated),
        "web/page/{name} is stale; renew it with `npm run types`"
    );
}

#[test]
fn the_typescript_types_are_fresh() {
    assert_fresh("answers.d.ts", &generate());
}

#[test]
fn the_pages_rule_options_are_fresh() {
    assert_fresh("rule-options.js", &rule_options_module());
}

#[test]
fn the_shapes_fit_the_coachs_types() {
    use crate::coaching::summary::SummaryReport;
    use merels_coach::summary::Summary;
    use merels_coach::train::{Day, Progress};
    use serde_json::from_value;

    let progress = Progress::default();
    from_value::<coach::Progress>(json!(progress)).unwrap();
    let english = merels_language::Language::english();
    let standing = training::StandingReport::new(progress.standing(Day(0)), english);
    from_value::<coach::Standing>(json!(standing)).unwrap();
    let traps = report::Traps {
        replies: 2,
        losing_replies: 1,
    };
    from_value::<coach::Traps>(json!(traps)).unwrap();

    let mistake = json!({
        "game": merels_rules::Rules::SIX.to_string(), "position": ".../.../..../.../... w 6 6",
        "played": "a5", "better": "c4", "goal": "draw", "idea": null,
    });
    let summary = json!({
        "mistakes": [mistake, mistake],
        "accuracy": { merels_coach::Phase::ALL[0].name(): { "moves": 2, "kept": 0 } },
    });
    let report = json!(SummaryReport::new(
        from_value::<Summary>(summary).unwrap(),
        english
    ));
    assert_eq!(report["repeats"][0]["count"], 2);
    from_value::<coach::Summary>(report).unwrap();
}
