//! The repertoire: one position of it for the page, and its entries for `book --json`.

use super::{Proceed, lack};
use crate::by_rules::Ruling;
use crate::question::Question;
use crate::report::{Row, Traps};
use crate::view::texts;
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::book::{Entry, Reply};
use merels_probe::Tablebase;
use merels_rules::Board;
use serde::Serialize;

#[derive(Serialize)]
struct ReplyReport {
    #[serde(flatten)]
    row: Row,
    by_rules: Ruling,
    #[serde(flatten)]
    traps: Option<Traps>,
    refutation: Vec<String>,
}

impl ReplyReport {
    fn new(Reply { listed, refutation }: &Reply, board: Board) -> Self {
        let by_rules = listed.verdict.into();
        let traps = listed.traps;
        Self {
            row: Row::new(listed.clone(), board),
            by_rules,
            traps,
            refutation: texts(board, refutation),
        }
    }
}

#[derive(Serialize)]
pub struct EntryReport {
    position: String,
    #[serde(rename = "move")]
    text: String,
    replies: Vec<ReplyReport>,
}

impl From<&Entry> for EntryReport {
    fn from(entry: &Entry) -> Self {
        let board = entry.position.board();
        let replies = entry
            .branches
            .iter()
            .map(|branch| ReplyReport::new(&branch.reply, board))
            .collect();
        Self {
            position: entry.position.to_string(),
            text: entry.play.text(board),
            replies,
        }
    }
}

#[derive(Serialize)]
pub struct Page {
    #[serde(rename = "move")]
    text: Option<String>,
    moves: Vec<ReplyReport>,
}

/// The book's move for the side to move, and all its distinct moves.
pub fn page(
    tables: &Tablebase,
    settings: Settings,
    question: Question,
    _: Proceed,
) -> Result<Page, ApiError> {
    let game = question.game(settings)?;
    let mut coach = Coach::new(tables);
    let board = game.rules().board();
    let replies = coach.replies(&game).map_err(lack)?;
    let book = coach
        .book_move(&game.position())
        .map_err(lack)?
        .filter(|_| game.ending().is_none());
    let moves = replies
        .iter()
        .map(|reply| ReplyReport::new(reply, board))
        .collect();
    Ok(Page {
        text: book.map(|play| play.text(board)),
        moves,
    })
}
