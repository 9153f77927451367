//! `/api/record`, `/api/review` and `/api/pgn`

use super::error::{ApiError, Body, RawBody, Reply};
use super::question::{Options, Question};
use super::view::texts;
use super::{Shared, limits};
use crate::report::RulesReport;
use crate::review_report::ReviewReport;
use axum::Json;
use axum::extract::{Query, rejection::QueryRejection};
use merels_play::Review;
use merels_rules::record::{self, Record};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, iter, sync::Arc};

#[derive(Serialize)]
struct RecordView {
    rules: RulesReport,
    start: String,
    moves: Vec<String>,
    tags: BTreeMap<String, String>,
    /// One before the first move, and one after each.
    comments: Vec<String>,
    warnings: Vec<String>,
    error: Option<String>,
}

impl From<Record> for RecordView {
    fn from(Record { game, tags, preface, notes, warnings, error, .. }: Record) -> Self {
        Self {
            rules: game.rules().into(),
            start: game.start().to_string(),
            moves: texts(game.rules().board(), game.moves()),
            tags: tags.into_iter().collect(),
            comments: iter::once(preface).chain(notes.into_iter().map(|note| note.comment)).collect(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
            error: error.map(|error| error.to_string()),
        }
    }
}

#[derive(Serialize)]
pub struct Records {
    games: Vec<RecordView>,
}

/// The body is the record's own bytes, so that the reader can find their encoding.
pub async fn read(
    app: Shared,
    query: Result<Query<Options>, QueryRejection>,
    RawBody(bytes): RawBody,
) -> Reply<Records> {
    let choice = query?.choice(&app);
    let job = app.searches.run(move |_| {
        let records = record::read(&*bytes, choice).take(limits::RECORDS + 1).map(|read| read.map(RecordView::from));
        let games: Vec<_> = records
            .collect::<Result<_, _>>()
            .map_err(|error| ApiError::bad_input(format_args!("bad record: {error}")))?;
        if games.len() > limits::RECORDS {
            return Err(ApiError::too_large(format_args!("a record may hold {} games", limits::RECORDS)));
        }
        Ok(Json(Records { games }))
    });
    job.await
}

pub async fn review(app: Shared, Body(question): Body<Question>) -> Reply<ReviewReport> {
    let (game, metric, shared) = (question.game(&app)?, question.options.metric(&app), Arc::clone(&app));
    let job = app.searches.run(move |_| {
        let review = Review::new(&shared.tables, &game, metric)?;
        Ok(Json(ReviewReport::new(&game.into(), &review)))
    });
    job.await
}

#[derive(Deserialize)]
pub struct Draft {
    #[serde(flatten)]
    question: Question,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    /// As in [`RecordView`].
    #[serde(default)]
    comments: Vec<String>,
}

#[derive(Serialize)]
pub struct Written {
    pgn: String,
}

pub async fn pgn(app: Shared, Body(Draft { question, tags, comments }): Body<Draft>) -> Reply<Written> {
    let mut record = Record::from(question.game(&app)?);
    record.tags.extend(tags);
    let places = iter::once(&mut record.preface).chain(record.notes.iter_mut().map(|note| &mut note.comment));
    places.zip(comments).for_each(|(place, comment)| *place = comment);
    app.lookups.run(move |_| Ok(Json(Written { pgn: record.to_pgn() }))).await
}
