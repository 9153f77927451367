//! Game records: reading, reviewing and writing them.

use crate::question::Question;
use crate::report::RulesReport;
use crate::review_report::ReviewReport;
use crate::view::texts;
use crate::{ApiError, Options, Settings, limits};
use merels_play::Review;
use merels_probe::Tablebase;
use merels_rules::record::{self, Record};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, iter};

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

/// The games of a record. It comes as its own bytes, so that the reader can find their encoding.
pub fn read(settings: Settings, options: Options, bytes: &[u8]) -> Result<Records, ApiError> {
    let records = record::read(bytes, options.choice(settings)?).take(limits::RECORDS + 1);
    let games: Vec<_> =
        records.map(|read| read.map(RecordView::from)).collect::<Result<_, _>>().map_err(ApiError::Record)?;
    if games.len() > limits::RECORDS {
        return Err(ApiError::TooManyGames);
    }
    Ok(Records { games })
}

pub fn review(tables: &Tablebase, settings: Settings, question: &Question) -> Result<ReviewReport, ApiError> {
    let game = question.game(settings)?;
    let review = Review::new(tables, &game, question.options.metric(settings))?;
    Ok(ReviewReport::new(&game.into(), &review))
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

pub fn pgn(settings: Settings, Draft { question, tags, comments }: Draft) -> Result<Written, ApiError> {
    let mut record = Record::from(question.game(settings)?);
    record.tags.extend(tags);
    let places = iter::once(&mut record.preface).chain(record.notes.iter_mut().map(|note| &mut note.comment));
    places.zip(comments).for_each(|(place, comment)| *place = comment);
    Ok(Written { pgn: record.to_pgn() })
}
