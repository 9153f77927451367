//! The routes, listed once for the server and the WebAssembly module.
//!
//! A request is answered in two steps. First its route makes a [`Plan`], which is quick, and
//! refuses what is plainly wrong. Then a [`Host`] runs the plan's work. The server waits for a
//! thread in between, so a bad request never takes a place in a queue.
//!
//! Games between friends need a server, which has their routes.

use crate::batch::{self, Batch};
use crate::coaching::{About, Proceed, book, pack, puzzles, summary, training, why};
use crate::computer::{self, Advice, Thought};
use crate::ignored::{Fields, Ignored, Note, Noted};
use crate::question::Question;
use crate::report::Report;
use crate::review_report::ReviewReport;
use crate::{ApiError, Settings, analysis, rating, records, view};
use merels_probe::{Rules, TableError, Tablebase};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;
use std::time::Duration;

/// Gives `router` every route, by its name after `/api/`.
pub fn add_all(router: &mut impl Router) {
    router.add("info", Form::Bare, info);
    router.add("analyze", Form::QueryOrBody, analyze);
    router.add("probe", Form::Body, probe);
    router.add("replay", Form::Body, replay);
    router.add("move", Form::Body, choose);
    router.add("hint", Form::Body, hint);
    router.add("review", Form::Body, review);
    router.add("record", Form::Record, read_record);
    router.add("pgn", Form::Body, pgn);
    router.add("summary", Form::Body, summarise);
    router.add("why", Form::Body, |call, request| {
        coach(call, Queue::Searches, why::why, request)
    });
    router.add("book", Form::Body, |call, request| {
        coach(call, Queue::Searches, book::page, request)
    });
    router.add("attempt", Form::Body, |call, request| {
        coach(call, Queue::Searches, training::attempt, request)
    });
    router.add("exercise", Form::Body, |call, request| {
        coach(call, Queue::Exercises, training::exercise, request)
    });
    router.add("prove", Form::Body, |call, request| {
        coach(call, Queue::Exercises, training::prove, request)
    });
    router.add("sheet", Form::Body, |call, request| {
        coach(call, Queue::Exercises, puzzles::sheet, request)
    });
    router.add("pack", Form::Record, read_pack);
    router.add("progress", Form::Body, progress);
    router.add("rating", Form::Body, |_, request| {
        rating::rate(&request).map(Plan::Done)
    });
}

/// What collects the routes.
pub trait Router {
    fn add<R: Request, A: Output>(&mut self, name: &'static str, form: Form, plan: Planner<R, A>);
}

/// How a route is called over HTTP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A `GET` without fields.
    Bare,
    /// A `POST` with the fields in a JSON body.
    Body,
    /// A `GET` with the fields in the query, or a `POST` as for [`Form::Body`].
    QueryOrBody,
    /// A `POST` with the fields in the query, and a file as the body.
    Record,
}

/// The fields that a route takes.
pub trait Request: Fields + DeserializeOwned + Send + 'static {}

impl<R: Fields + DeserializeOwned + Send + 'static> Request for R {}

/// What a route gives.
pub trait Output: Serialize + Send + Sized + 'static {
    /// The error that the field `missing` tells of.
    fn missing(&self) -> Option<&TableError> {
        None
    }

    fn with_note(self, note: Note) -> Noted<Self> {
        note.on(self)
    }
}

impl Output for Report {
    fn missing(&self) -> Option<&TableError> {
        self.missing.as_ref()
    }
}

impl Output for Advice {
    fn missing(&self) -> Option<&TableError> {
        self.missing.as_ref()
    }
}

impl Output for ReviewReport {
    fn missing(&self) -> Option<&TableError> {
        self.missing.as_ref()
    }

    /// A review has `warnings` of its own, so those of the note join them.
    fn with_note(mut self, mut note: Note) -> Noted<Self> {
        self.warnings.append(&mut note.warnings);
        note.on(self)
    }
}

impl Output for batch::Results {}
impl Output for book::Page {}
impl Output for pack::PackReport {}
impl Output for puzzles::SheetReport {}
impl Output for rating::RatingReport {}
impl Output for records::Records {}
impl Output for records::Written {}
impl Output for summary::SummaryReport {}
impl Output for training::Assignment {}
impl Output for training::ProgressReport {}
impl Output for training::Response {}
impl Output for view::GameView {}
impl Output for view::Info {}
impl Output for why::WhyReport {}

/// What a route is given beside the request's fields.
pub struct Call<'a> {
    pub settings: Settings,
    /// The bytes of the file, for [`Form::Record`].
    pub record: &'a [u8],
    /// Finds the address at which other computers reach the page, if they do.
    pub shared_url: &'a dyn Fn() -> Option<String>,
}

pub type Planner<R, A> = fn(&Call, R) -> Result<Plan<A>, ApiError>;

/// How a request is to be answered.
pub enum Plan<A> {
    /// The answer took no work to speak of.
    Done(A),
    Queued(Queue, Work<A>),
}

pub type Work<A> = Box<dyn FnOnce(&mut dyn Host) -> Result<A, ApiError> + Send>;

/// The server's queue for a piece of work. `docs/api.md` says what each holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    Lookups,
    Searches,
    /// The queue of the computer's thought, which is known to take this long.
    SearchesFor(Duration),
    Records,
    Exercises,
    Batches,
}

/// What runs the work. Long work calls it between its steps, and ends if it gives an error.
pub trait Host {
    /// The tables for these `games`. A server solves the quick ones that it lacks.
    fn tables(&mut self, games: &[Rules]) -> Arc<Tablebase>;

    /// Between the steps of work that takes a second at most, and so keeps its thread.
    fn check(&mut self) -> Result<(), ApiError> {
        Ok(())
    }

    /// Between the steps of longer work, which may have to let other work run first.
    fn share(&mut self) -> Result<(), ApiError> {
        self.check()
    }

    /// Between the positions that the coach tries.
    fn before_coach_step(&mut self) -> Result<(), ApiError> {
        self.share()
    }

    /// Before each position of a batch, with the number that are left.
    fn before_batch_step(&mut self, _left: usize) -> Result<(), ApiError> {
        self.share()
    }

    /// Runs the search for a move, which is stopped by a flag instead of these calls.
    fn think(&mut self, tables: &Tablebase, thought: Thought) -> Result<Advice, ApiError>;
}

fn queued<A>(
    queue: Queue,
    work: impl FnOnce(&mut dyn Host) -> Result<A, ApiError> + Send + 'static,
) -> Plan<A> {
    Plan::Queued(queue, Box::new(work))
}

fn info(call: &Call, _: Ignored) -> Result<Plan<view::Info>, ApiError> {
    view::info(call.settings, (call.shared_url)()).map(Plan::Done)
}

fn replay(call: &Call, question: Question) -> Result<Plan<view::GameView>, ApiError> {
    view::replay(call.settings, &question).map(Plan::Done)
}

fn analyze(call: &Call, request: analysis::Request) -> Result<Plan<Report>, ApiError> {
    let question = request.question;
    let grades = request.grades != Some(false);
    let game = question.game(call.settings)?;
    let metric = question.options.metric(call.settings);
    let language = call.settings.language;
    let queue = if analysis::needs_search(&game) {
        Queue::Searches
    } else {
        Queue::Lookups
    };
    Ok(queued(queue, move |host| {
        let tables = host.tables(&[game.rules()]);
        analysis::analyze(&tables, &game, metric, language, grades, || host.check())
    }))
}

fn probe(call: &Call, request: batch::Request) -> Result<Plan<batch::Results>, ApiError> {
    let batch = Batch::new(call.settings, request)?;
    Ok(queued(Queue::Batches, move |host| {
        let tables = host.tables(&batch.games());
        batch.probe(&tables, |left| host.before_batch_step(left))
    }))
}

fn think(thought: Thought) -> Plan<Advice> {
    let queue = thought.time().map_or(Queue::Lookups, Queue::SearchesFor);
    queued(queue, move |host| {
        let tables = host.tables(&[thought.game().rules()]);
        host.think(&tables, thought)
    })
}

fn choose(call: &Call, request: computer::Request) -> Result<Plan<Advice>, ApiError> {
    Thought::choice(call.settings, &request).map(think)
}

fn hint(call: &Call, question: Question) -> Result<Plan<Advice>, ApiError> {
    Thought::hint(call.settings, &question).map(think)
}

fn review(call: &Call, question: Question) -> Result<Plan<ReviewReport>, ApiError> {
    let game = question.game(call.settings)?;
    let metric = question.options.metric(call.settings);
    let language = call.settings.language;
    Ok(queued(Queue::Records, move |host| {
        let tables = host.tables(&[game.rules()]);
        analysis::review(&tables, game, metric, language, || host.share())
    }))
}

fn read_record(call: &Call, query: records::Query) -> Result<Plan<records::Records>, ApiError> {
    let settings = call.settings;
    // Refuse bad rules now, before the queue.
    query.options.choice(settings)?;
    let record = call.record.to_vec();
    Ok(queued(Queue::Records, move |host| {
        records::read(settings, query.options, &record, || host.share())
    }))
}

fn read_pack(call: &Call, _: Ignored) -> Result<Plan<pack::PackReport>, ApiError> {
    let settings = call.settings;
    let file = call.record.to_vec();
    Ok(queued(Queue::Records, move |_| {
        pack::report(settings, &file)
    }))
}

fn pgn(call: &Call, draft: records::Draft) -> Result<Plan<records::Written>, ApiError> {
    let settings = call.settings;
    // Refuse a bad game now, before the queue.
    draft.question.game(settings)?;
    Ok(queued(Queue::Lookups, move |_| {
        records::pgn(settings, draft)
    }))
}

/// A summary goes through one given game, so it is paced as a review is.
fn summarise(
    call: &Call,
    request: summary::Request,
) -> Result<Plan<summary::SummaryReport>, ApiError> {
    let settings = call.settings;
    Ok(queued(Queue::Records, move |host| {
        let tables = host.tables(&request.games(settings));
        summary::add_game(&tables, settings, request, &mut || host.share())
    }))
}

/// New mistakes and lines are checked against the tables, as in a review. All else is only bookkeeping.
fn progress(
    call: &Call,
    request: training::ProgressRequest,
) -> Result<Plan<training::ProgressReport>, ApiError> {
    let queue = if request.mistakes.is_empty() && request.repertoire.is_none() {
        Queue::Lookups
    } else {
        Queue::Records
    };
    coach(call, queue, training::progress, request)
}

fn coach<R: Request + About, A: Output>(
    call: &Call,
    queue: Queue,
    answer: fn(&Tablebase, Settings, R, Proceed) -> Result<A, ApiError>,
    request: R,
) -> Result<Plan<A>, ApiError> {
    let settings = call.settings;
    Ok(queued(queue, move |host| {
        let tables = host.tables(&request.games(settings));
        answer(&tables, settings, request, &mut || host.before_coach_step())
    }))
}
