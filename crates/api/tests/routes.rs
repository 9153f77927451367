//! What the routes answer and refuse. The only table is nine men's three against three.

use merels_api::computer::{Advice, Thought};
use merels_api::ignored::{Ignored, Note};
use merels_api::routes::{self, Call, Form, Host, Output, Plan, Planner, Queue, Request, Router};
use merels_api::{ApiError, Settings, limits};
use merels_probe::{Metric, Rules, Tablebase};
use merels_rules::{ErrorKind, HasKind, RuleOptions};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Black, to move, wins in 25 plies.
const ENDING: &str = ".B./.../.../W....W/.../.../WBB b 0 0";
/// Four men against three, which the table does not cover.
const UNCOVERED: &str = ".B./.W./.../W....W/.../.../WBB b 0 0";
const OVER: &str = ".B./.../.../W....W/.../.../.BB w 0 0";
const TABLE: &[u8] = include_bytes!("../../../probe/data/nine/3v3.merels");

type Handler = Box<dyn Fn(Value, &mut TestHost) -> Result<Value, ApiError>>;

struct TestHost {
    tables: Arc<Tablebase>,
    record: &'static str,
    is_stopped: bool,
    /// The queue that the last request went to.
    queue: Option<Queue>,
}

impl Host for TestHost {
    fn tables(&mut self, _: &[Rules]) -> Arc<Tablebase> {
        Arc::clone(&self.tables)
    }

    fn check(&mut self) -> Result<(), ApiError> {
        if self.is_stopped {
            Err(ApiError::Stopped)
        } else {
            Ok(())
        }
    }

    fn think(&mut self, tables: &Tablebase, thought: Thought) -> Result<Advice, ApiError> {
        thought.think(tables, &AtomicBool::new(self.is_stopped))
    }
}

struct Api {
    handlers: HashMap<&'static str, Handler>,
    host: TestHost,
}

impl Router for Api {
    fn add<R: Request, A: Output>(&mut self, name: &'static str, _: Form, plan: Planner<R, A>) {
        let handler = move |fields: Value, host: &mut TestHost| {
            let settings = Settings {
                language: merels_language::Language::english(),
                rules: RuleOptions::default(),
                metric: Metric::ToEnd,
            };
            let call = Call {
                settings,
                record: host.record.as_bytes(),
                shared_url: &|| None,
            };
            let request: R = serde_json::from_value(fields).unwrap();
            let note = Note::new(&request, &Ignored::default(), settings)?;
            let answer = match plan(&call, request)? {
                Plan::Done(answer) => answer,
                Plan::Queued(queue, work) => {
                    host.queue = Some(queue);
                    work(host)?
                }
            };
            Ok(json!(answer.with_note(note)))
        };
        let earlier = self.handlers.insert(name, Box::new(handler));
        assert!(earlier.is_none(), "{name} is listed twice");
    }
}

impl Api {
    fn with_tables(tables: Tablebase) -> Self {
        let mut api = Self {
            handlers: HashMap::new(),
            host: TestHost {
                tables: Arc::new(tables),
                record: "",
                is_stopped: false,
                queue: None,
            },
        };
        routes::add_all(&mut api);
        api
    }

    fn new() -> Self {
        Self::with_tables(Tablebase::from_bytes([TABLE]).unwrap())
    }

    fn ask(&mut self, route: &str, fields: Value) -> Result<Value, ApiError> {
        self.host.queue = None;
        self.handlers[route](fields, &mut self.host)
    }

    #[track_caller]
    fn answer(&mut self, route: &str, fields: Value) -> Value {
        self.ask(route, fields).unwrap()
    }

    #[track_caller]
    fn refusal(&mut self, route: &str, fields: Value) -> ErrorKind {
        self.ask(route, fields).unwrap_err().kind()
    }
}

#[test]
fn an_analysis_has_the_value_the_best_move_and_a_line_to_the_end() {
    let mut api = Api::new();
    let analysis = api.answer("analyze", json!({ "position": ENDING }));
    assert_eq!(api.host.queue, Some(Queue::Lookups));
    assert_eq!(analysis["value"], "win");
    assert_eq!(analysis["plies"], 25);
    assert_eq!(analysis["moves"][0]["plies"], 25);
    assert_eq!(analysis["line"].as_array().unwrap().len(), 25);

    let end = api.answer(
        "replay",
        json!({ "position": ENDING, "moves": analysis["line"] }),
    );
    assert_eq!(end["result"]["score"], "0-1");
    assert_eq!(end["legal"], json!([]));
}

#[test]
fn a_missing_table_makes_a_value_unknown_but_stops_the_coach() {
    let mut api = Api::new();
    let analysis = api.answer("analyze", json!({ "position": UNCOVERED }));
    assert_eq!(analysis["value"], "unknown");
    assert!(analysis["missing"].is_string());
    assert_eq!(api.refusal("book", json!({})), ErrorKind::MissingTable);
}

#[test]
fn a_damaged_table_is_an_error() {
    let mut api = Api::with_tables(Tablebase::supplied(|_| Some(Box::new(vec![0; 999]))));
    assert_eq!(
        api.refusal("analyze", json!({ "position": ENDING })),
        ErrorKind::DamagedTable
    );
    let batch = api.answer("probe", json!({ "positions": [ENDING] }));
    assert_eq!(batch["results"][0]["value"], "error");
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_a_bad_position() {
    let positions = [ENDING, "nonsense", UNCOVERED].repeat(20);
    let batch = Api::new().answer("probe", json!({ "positions": positions }));
    let results = batch["results"].as_array().unwrap();
    let values: Vec<_> = results
        .iter()
        .map(|result| result["value"].as_str().unwrap())
        .collect();
    assert_eq!(values, ["win", "error", "unknown"].repeat(20));
}

#[test]
fn a_hint_keeps_the_win_and_a_review_marks_a_move_that_does_not() {
    let mut api = Api::new();
    let hint = api.answer("hint", json!({ "position": ENDING }));
    assert_eq!(hint["exact"], true);
    let analysis = api.answer("analyze", json!({ "position": ENDING }));
    let worst = analysis["moves"].as_array().unwrap().last().unwrap();
    for (played, is_mistake) in [(&hint["move"], false), (&worst["move"], true)] {
        let review = api.answer("review", json!({ "position": ENDING, "moves": played }));
        assert_eq!(review["plies"][0]["mistake"], is_mistake, "{played}");
    }
}

#[test]
fn a_record_is_written_and_read_with_its_notes() {
    let mut api = Api::new();
    api.host.record = "1. d2 {the usual} (1. a1) d6 *";
    let mut game = api.answer("record", json!({}))["games"][0].take();
    assert_eq!(game["moves"], json!(["d2", "d6"]));
    assert_eq!(game["variations"][0]["ply"], 1);

    game["position"] = game["start"].take();
    let written = api.answer("pgn", game);
    let pgn = written["pgn"].as_str().unwrap();
    assert!(pgn.contains("the usual") && pgn.contains("a1"), "{pgn}");
}

#[test]
fn other_fields_are_named_unless_they_hold_the_game() {
    let mut api = Api::new();
    let game = api.answer("replay", json!({ "moves": "d2", "label": "a1" }));
    assert_eq!(game["ignored"], json!(["label"]));
    for fields in [
        json!({ "fen": ENDING }),
        json!({ "game": { "played": "d2 d6" } }),
    ] {
        assert!(matches!(
            api.ask("replay", fields),
            Err(ApiError::Ignored { .. })
        ));
    }
}

#[test]
fn a_bad_request_is_refused_with_its_kind_before_it_is_queued() {
    let mut api = Api::new();
    let too_many = vec![""; limits::PROBED_POSITIONS + 1];
    for (route, fields, kind) in [
        (
            "analyze",
            json!({ "position": "nonsense" }),
            ErrorKind::BadInput,
        ),
        ("review", json!({ "moves": "d2 d2" }), ErrorKind::BadInput),
        ("pgn", json!({ "moves": "z9" }), ErrorKind::BadInput),
        ("record", json!({ "black_men": 8 }), ErrorKind::BadInput),
        (
            "move",
            json!({ "level": "grandmaster" }),
            ErrorKind::BadInput,
        ),
        ("hint", json!({ "position": OVER }), ErrorKind::GameOver),
        (
            "probe",
            json!({ "positions": too_many }),
            ErrorKind::TooLarge,
        ),
    ] {
        assert_eq!(api.refusal(route, fields), kind, "{route}");
        assert_eq!(api.host.queue, None, "{route}");
    }
}

#[test]
fn the_host_can_stop_long_work() {
    let mut api = Api::new();
    api.host.is_stopped = true;
    api.host.record = "1. d2 d6";
    for (route, fields) in [
        ("analyze", json!({})),
        ("review", json!({ "moves": "d2" })),
        ("record", json!({})),
        ("probe", json!({ "positions": [ENDING] })),
    ] {
        assert_eq!(api.refusal(route, fields), ErrorKind::Stopped, "{route}");
    }
}
