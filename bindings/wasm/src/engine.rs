//! Answers the routes of `merels-api`, by the same names and with the same JSON as the server.

use crate::ahead;
use merels_api::computer::{Advice, Thought};
use merels_api::ignored::{Ignored, Note};
use merels_api::question::Question;
use merels_api::routes::{self, Call, Form, Host, Output, Plan, Planner, Request, Router};
use merels_api::{ApiError, Settings};
use merels_language::Language;
use merels_play::Timer;
use merels_probe::remote::RemoteTables;
use merels_probe::{Metric, RuleOptions, Rules, TableError, Tablebase};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// After so many guesses the coach stops. He passes over positions that seem drawn, and would ask
/// for ever more.
const MOST_COACH_GUESSES: usize = 200;

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("there is no such route")]
    Route,
    #[error("bad JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Api(#[from] ApiError),
}

/// What is wrong with a table's file, so that the host need not read the message.
#[derive(Default, Serialize)]
struct Trouble {
    /// None if no file is at fault, as when a search has given up.
    table: Option<&'static str>,
    /// The path of a damaged file.
    file: Option<PathBuf>,
}

impl Trouble {
    fn of(error: &TableError) -> Self {
        match error {
            TableError::Missing { .. } => Self {
                table: Some("missing"),
                file: None,
            },
            TableError::Unusable { table, form, .. } => Self {
                table: Some("damaged"),
                file: Some(table.path_of(*form)),
            },
            _ => Self::default(),
        }
    }
}

/// An answer as JSON, and the trouble behind its field `missing`.
struct Answer {
    json: Value,
    trouble: Trouble,
}

/// What answers the questions.
pub struct Engine {
    /// The tables, whose files come from the host.
    pub tables: RemoteTables,
    /// The host's timer, which times the computer's thought.
    pub timer: Timer,
    /// That of the host's catalogue.
    pub language: Language,
    /// The source of `tables` sets this when it is asked for a file that is still to come.
    pub awaits_file: &'static AtomicBool,
}

impl Engine {
    /// The `Reply` that `js/instance.js` describes, as JSON.
    pub fn reply(&self, route: &str, fields: &[u8], record: &[u8]) -> String {
        self.awaits_file.store(false, Relaxed);
        let result = self.tables.pass(|tables| {
            let mut dispatch = Dispatch {
                engine: self,
                tables,
                route,
                fields,
                record,
                result: Err(Refusal::Route),
            };
            routes::add_all(&mut dispatch);
            // Only the site fetches tables, so the server lacks this route.
            dispatch.add("ahead", Form::Body, tables_ahead);
            dispatch.result
        });
        let Some(result) = result else {
            return json!({ "table": null, "final": false }).to_string();
        };

        let (mut reply, trouble) = match result {
            Ok(answer) => (json!({ "answer": answer.json }), answer.trouble),
            Err(Refusal::Api(error)) => {
                let mut reply = json!({ "error": self.language.say(&error.message()) });
                if let ApiError::Unavailable(_) = error {
                    reply["found"] = false.into();
                }
                match &error {
                    ApiError::Table(error) => (reply, Trouble::of(error)),
                    _ => (reply, Trouble::default()),
                }
            }
            Err(error) => (json!({ "error": error.to_string() }), Trouble::default()),
        };
        reply["table"] = json!(trouble.table);
        reply["file"] = json!(trouble.file);
        reply["final"] = (!self.awaits_file.load(Relaxed)).into();
        reply.to_string()
    }
}

/// One question. It is shown every route, and runs the one that it names.
struct Dispatch<'a> {
    engine: &'a Engine,
    tables: &'a Arc<Tablebase>,
    route: &'a str,
    fields: &'a [u8],
    record: &'a [u8],
    result: Result<Answer, Refusal>,
}

impl Router for Dispatch<'_> {
    fn add<R: Request, A: Output>(&mut self, name: &'static str, _: Form, plan: Planner<R, A>) {
        if name == self.route {
            self.result = self.answer(plan);
        }
    }
}

impl Dispatch<'_> {
    fn answer<R: Request, A: Output>(&mut self, plan: Planner<R, A>) -> Result<Answer, Refusal> {
        // The module has no command line that could give other settings.
        let settings = Settings {
            rules: RuleOptions::default(),
            metric: Metric::ToEnd,
            language: self.engine.language,
        };
        let call = Call {
            settings,
            record: self.record,
            shared_url: &|| None,
        };
        let request: R = serde_json::from_slice(self.fields)?;
        let note = Note::new(&request, &Ignored::default(), settings)?;
        let answer = match plan(&call, request)? {
            Plan::Done(answer) => answer,
            Plan::Queued(_, work) => work(self)?,
        };
        Ok(Answer {
            trouble: answer.missing().map(Trouble::of).unwrap_or_default(),
            json: serde_json::to_value(answer.with_note(note))?,
        })
    }
}

/// Most work goes on past a file that is still to come. It then asks for all the files that it
/// needs, and the host fetches them together. The coach and the players stop at the first.
impl Host for Dispatch<'_> {
    fn tables(&mut self, _: &[Rules]) -> Arc<Tablebase> {
        Arc::clone(self.tables)
    }

    /// Without the file, the coach would pass on to other positions and ask for their tables too.
    fn before_coach_step(&mut self) -> Result<(), ApiError> {
        if self.engine.awaits_file.load(Relaxed)
            || self.engine.tables.guesses() > MOST_COACH_GUESSES
        {
            return Err(ApiError::Stopped);
        }
        Ok(())
    }

    /// Without the file, Hard would search in Master's place, for a move that is thrown away.
    fn think(&mut self, tables: &Tablebase, thought: Thought) -> Result<Advice, ApiError> {
        let awaits_file = self.engine.awaits_file;
        let thought = thought.with_timer(self.engine.timer);
        let advice = thought.think(tables, awaits_file)?;
        // The file may have been wanted only to choose among equally good moves, and then the move
        // is final. To find out, clear the flag and value the moves again.
        if advice.exact && awaits_file.swap(false, Relaxed) {
            tables.judge(Metric::ToEnd).best_moves(thought.game())?;
        }
        Ok(advice)
    }
}

#[derive(Serialize)]
struct TablesAhead {
    tables: Vec<PathBuf>,
}

impl Output for TablesAhead {}

fn tables_ahead(call: &Call, question: Question) -> Result<Plan<TablesAhead>, ApiError> {
    let position = question.game(call.settings)?.position();
    let tables = ahead::tables(&position, question.options.metric(call.settings));
    Ok(Plan::Done(TablesAhead { tables }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_probe::remote::Supply;
    use std::time::Duration;

    const ENDING: &str = r#"{"position": ".B./.../.../W....W/.../.../WBB b 0 0"}"#;

    fn reply(tables: RemoteTables, route: &str, fields: &str) -> Value {
        static AWAITS_FILE: AtomicBool = AtomicBool::new(false);
        let engine = Engine {
            language: Language::english(),
            tables,
            timer: || Duration::ZERO,
            awaits_file: &AWAITS_FILE,
        };
        serde_json::from_str(&engine.reply(route, fields.as_bytes(), &[])).unwrap()
    }

    #[test]
    fn a_reply_says_whether_a_table_is_missing_or_damaged() {
        let none = || RemoteTables::new(|_| None, 0);
        let damaged = || RemoteTables::new(|_| Some(Supply::Whole(Box::new(vec![0; 999]))), 0);
        assert_eq!(reply(none(), "analyze", ENDING)["table"], "missing");
        assert_eq!(reply(none(), "book", ENDING)["table"], "missing");
        let refused = reply(damaged(), "analyze", ENDING);
        assert_eq!(refused["table"], "damaged");
        assert!(refused["file"].as_str().unwrap().ends_with("3v3.merels"));
        assert_eq!(reply(none(), "replay", ENDING)["table"], Value::Null);
        assert_eq!(
            reply(none(), "chess", "{}")["error"],
            "there is no such route"
        );
    }
}
