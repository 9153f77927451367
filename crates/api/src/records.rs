//! Game records: reading and writing them.

use crate::annotated::AnnotatedLine;
use crate::ignored::{Fields, Ignored, Reading};
use crate::question::Question;
use crate::report::RulesReport;
use crate::{ApiError, Options, Settings, limits};
use merels_coach::words;
use merels_language::Language;
use merels_rules::record::{self, Record};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The tags that PGN puts first, in its order. They must be sorted, as a JSON object has no order.
const FIRST_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameRecord"))]
pub(crate) struct RecordView {
    rules: RulesReport,
    start: String,
    #[serde(flatten)]
    line: AnnotatedLine,
    #[cfg_attr(test, ts(type = "Tags"))]
    tags: BTreeMap<String, String>,
    warnings: Vec<String>,
    error: Option<String>,
}

impl RecordView {
    fn new(mut record: Record, language: Language) -> Self {
        // A record that was cut short says so in a tag. Callers keep and export the tags, so the
        // part that was read is never taken for the whole game.
        if let Some(why) = record.unread() {
            record.set_tag("Unread", why);
        }
        let Record {
            game,
            tags,
            preface,
            notes,
            warnings,
            error,
            ..
        } = record;
        let text_of = |problem| language.say(&words::problem(problem));
        Self {
            rules: game.rules().into(),
            start: game.start().to_string(),
            line: AnnotatedLine::new(
                game.rules().board(),
                preface,
                game.moves().iter().copied().zip(notes),
            ),
            tags: tags.into_iter().collect(),
            warnings: warnings.iter().map(text_of).collect(),
            error: error.as_ref().map(text_of),
        }
    }
}

#[derive(Serialize)]
pub struct Records {
    games: Vec<RecordView>,
}

/// The query beside a record, which has its own position and moves.
#[derive(Deserialize)]
pub struct Query {
    #[serde(flatten)]
    pub options: Options,
    #[serde(flatten)]
    ignored: Ignored,
}

impl Fields for Query {
    fn reading(&self) -> Reading<'_> {
        self.ignored.reading()
    }
}

/// The games of a record. It comes as its own bytes, so that the reader can find their encoding.
/// An error from `proceed`, which is asked after each game, ends the reading.
pub fn read(
    settings: Settings,
    options: Options,
    bytes: &[u8],
    mut proceed: impl FnMut() -> Result<(), ApiError>,
) -> Result<Records, ApiError> {
    let records = record::read(bytes, options.choice(settings)?).take(limits::RECORDS + 1);
    let mut games = Vec::new();
    for record in records {
        proceed()?;
        let record = record.map_err(ApiError::Record)?;
        games.push(RecordView::new(record, settings.language));
    }
    if games.len() > limits::RECORDS {
        return Err(ApiError::TooManyGames);
    }
    Ok(Records { games })
}

#[derive(Deserialize)]
pub struct Draft {
    #[serde(flatten)]
    pub question: Question,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    /// These three are as in [`AnnotatedLine`].
    #[serde(default)]
    comments: Vec<String>,
    #[serde(default)]
    glyphs: Vec<Vec<u8>>,
    #[serde(default)]
    variations: Vec<AnnotatedLine>,
}

impl Fields for Draft {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
pub struct Written {
    pgn: String,
}

pub fn pgn(settings: Settings, draft: Draft) -> Result<Written, ApiError> {
    let Draft {
        question,
        tags,
        comments,
        glyphs,
        variations,
    } = draft;
    let mut record = Record::from(question.game(settings)?);
    record.tags.extend(tags);
    record.tags.sort_by_key(|(name, _)| {
        let place = FIRST_TAGS.iter().position(|first| first == name);
        place.unwrap_or(usize::MAX)
    });

    let line = AnnotatedLine {
        comments,
        glyphs,
        variations,
        ..AnnotatedLine::default()
    };
    let played_from = &record.game.positions()[..record.game.moves().len()];
    (record.preface, record.notes) = line.into_notes(played_from)?;
    Ok(Written {
        pgn: record.to_pgn(),
    })
}
