//! The analysis of a game as it stands, and the review of all its moves.

use crate::ApiError;
use crate::ignored::{Fields, Reading};
use crate::options::switch;
use crate::question::Question;
use crate::rehearsal::rehearse;
use crate::report::Report;
use crate::review_report::ReviewReport;
use merels_coach::Coach;
use merels_language::Language;
use merels_play::Review;
use merels_probe::{Metric, Tablebase};
use merels_rules::Game;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Request {
    /// False leaves the draws without grades, which is quicker.
    #[serde(default, deserialize_with = "switch")]
    pub(crate) grades: Option<bool>,
    #[serde(flatten)]
    pub(crate) question: Question,
}

impl Fields for Request {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

/// Whether an analysis takes a search, which it does while either side has men in hand.
pub fn needs_search(game: &Game) -> bool {
    game.position().mover().hand + game.position().waiter().hand > 0
}

/// Values the position and each move. `proceed` is called before each move that takes a search, and
/// its error ends the work.
pub fn analyze(
    tables: &Tablebase,
    game: &Game,
    metric: Metric,
    language: Language,
    grades: bool,
    mut proceed: impl FnMut() -> Result<(), ApiError>,
) -> Result<Report, ApiError> {
    let position = game.position();
    let mut judge = tables.judge(metric);
    if needs_search(game) {
        for &play in position.moves().iter() {
            proceed()?;
            rehearse(judge.prober(metric), &position, play);
        }
    }
    Ok(Report::by(judge, game, metric, language, grades)?)
}

/// Values each ply and explains the mistakes. `proceed` is called before each ply, and its error
/// ends the work.
pub fn review(
    tables: &Tablebase,
    game: Game,
    metric: Metric,
    language: Language,
    mut proceed: impl FnMut() -> Result<(), ApiError>,
) -> Result<ReviewReport, ApiError> {
    let mut review = Review::paced(tables, &game, metric, &mut proceed)?;
    let commentary = Coach::new(tables).comment(&game, &mut review, || proceed().is_ok())?;
    Ok(ReviewReport::new(
        &game.into(),
        &review,
        &commentary,
        language,
    ))
}
