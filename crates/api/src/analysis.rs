//! The analysis of a game as it stands, and the review of all its moves.

use crate::ApiError;
use crate::rehearsal::rehearse;
use crate::report::Report;
use crate::review_report::ReviewReport;
use merels_coach::Coach;
use merels_play::Review;
use merels_probe::{Metric, Tablebase};
use merels_rules::Game;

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
    Ok(Report::by(judge, game, metric)?)
}

/// Values each ply and explains the mistakes. `proceed` is called before each ply, and its error
/// ends the work.
pub fn review(
    tables: &Tablebase,
    game: Game,
    metric: Metric,
    mut proceed: impl FnMut() -> Result<(), ApiError>,
) -> Result<ReviewReport, ApiError> {
    let mut review = Review::paced(tables, &game, metric, &mut proceed)?;
    let whys = Coach::new(tables).explain_mistakes(&game, &mut review, || proceed().is_ok())?;
    Ok(ReviewReport::new(&game.into(), &review, &whys))
}
