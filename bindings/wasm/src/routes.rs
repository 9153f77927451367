//! The routes of the HTTP API that need no server, by the same names and with the same JSON.

use crate::ahead;
use merels_api::batch::{self, Batch};
use merels_api::coaching::{Proceed, book, summary, training, why};
use merels_api::computer::{self, Advice, Task};
use merels_api::ignored::{Fields, Ignored};
use merels_api::question::Question;
use merels_api::{ApiError, Settings, analysis, records, view};
use merels_play::Clock;
use merels_probe::{Metric, RuleOptions, Tablebase};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("there is no such route")]
    Route,
    #[error("bad JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Api(#[from] ApiError),
}

/// What answers the questions.
pub struct Engine {
    pub tables: Tablebase,
    pub clock: Clock,
    /// The source of `tables` sets it when it is asked for a file that is still to come.
    pub awaits_file: &'static AtomicBool,
}

/// There is no command line to give others.
fn settings() -> Settings {
    Settings {
        rules: RuleOptions::default(),
        metric: Metric::ToEnd,
    }
}

/// Answers the request in `fields`, and notes in the answer what was ignored or assumed.
fn answer<R, A>(
    fields: &[u8],
    function: impl FnOnce(R) -> Result<A, ApiError>,
) -> Result<Value, Refusal>
where
    R: Fields + DeserializeOwned,
    A: Serialize,
{
    let request: R = serde_json::from_slice(fields)?;
    let reading = request.reading();
    let notes = [
        ("ignored", reading.ignored_with(&Ignored::default())?),
        ("warnings", reading.warnings(settings())),
    ];
    let mut answer = serde_json::to_value(function(request)?)?;
    for (name, note) in notes.into_iter().filter(|(_, note)| !note.is_empty()) {
        match &mut answer[name] {
            Value::Array(own) => own.extend(note.into_iter().map(Value::from)),
            absent => *absent = note.into(),
        }
    }
    Ok(answer)
}

impl Engine {
    /// JSON with the `answer`, or the `error` and whether it is a table's, and whether that is `final`.
    pub fn reply(&self, route: &str, fields: &[u8], record: &[u8]) -> String {
        self.awaits_file.store(false, Relaxed);
        let mut reply = match self.route(route, fields, record) {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => {
                json!({ "error": error.to_string(), "table": matches!(error, Refusal::Api(ApiError::Table(_))) })
            }
        };
        reply["final"] = (!self.awaits_file.load(Relaxed)).into();
        reply.to_string()
    }

    fn route(&self, route: &str, fields: &[u8], record: &[u8]) -> Result<Value, Refusal> {
        let tables = &self.tables;
        let settings = settings();
        let go_on = || Ok(());
        match route {
            "info" => answer(fields, |_: Ignored| view::info(settings, None)),
            "replay" => answer(fields, |asked: Question| view::replay(settings, &asked)),
            "analyze" => answer(fields, |asked: Question| {
                analysis::analyze(
                    tables,
                    &asked.game(settings)?,
                    asked.options.metric(settings),
                    go_on,
                )
            }),
            "probe" => answer(fields, |asked: batch::Request| {
                Batch::new(settings, asked)?.probe(tables, |_| go_on())
            }),
            "move" => answer(fields, |asked: computer::Request| {
                self.think(Task::choice(settings, &asked)?)
            }),
            "hint" => answer(fields, |asked: Question| {
                self.think(Task::hint(settings, &asked)?)
            }),
            "review" => answer(fields, |asked: Question| {
                analysis::review(
                    tables,
                    asked.game(settings)?,
                    asked.options.metric(settings),
                    go_on,
                )
            }),
            "record" => answer(fields, |asked: records::Query| {
                records::read(settings, asked.options, record, go_on)
            }),
            "pgn" => answer(fields, |draft: records::Draft| {
                records::pgn(settings, draft)
            }),
            "why" => self.coach(fields, why::why),
            "book" => self.coach(fields, book::page),
            "exercise" => self.coach(fields, training::exercise),
            "attempt" => self.coach(fields, training::attempt),
            "progress" => self.coach(fields, training::progress),
            // As a review does, it goes on past a file that is coming, so that all of the game's can come together.
            "summary" => answer(fields, |asked| {
                summary::add_game(tables, settings, asked, &mut || Ok(()))
            }),
            // The server has no use for this one.
            "ahead" => answer(fields, |asked: Question| {
                let position = asked.game(settings)?.position();
                Ok(json!({ "tables": ahead::tables(&position, asked.options.metric(settings)) }))
            }),
            _ => Err(Refusal::Route),
        }
    }

    /// The coach would pass on to other positions and their tables, so a file that is still to come stops him.
    fn coach<R: Fields + DeserializeOwned, A: Serialize>(
        &self,
        fields: &[u8],
        function: fn(&Tablebase, Settings, R, Proceed) -> Result<A, ApiError>,
    ) -> Result<Value, Refusal> {
        let mut proceed = || {
            if self.awaits_file.load(Relaxed) {
                Err(ApiError::Stopped)
            } else {
                Ok(())
            }
        };
        answer(fields, |asked| {
            function(&self.tables, settings(), asked, &mut proceed)
        })
    }

    /// A file that is still to come stops the thought, which spares the search of Hard in Master's place.
    fn think(&self, task: Task) -> Result<Advice, ApiError> {
        let task = task.with_clock(self.clock);
        let advice = task.think(&self.tables, self.awaits_file)?;
        // A move is final if only the search for traps or progress has missed a file, and the values of the moves have not.
        if advice.exact && self.awaits_file.swap(false, Relaxed) {
            self.tables.judge(Metric::ToEnd).moves(task.game())?;
        }
        Ok(advice)
    }
}
