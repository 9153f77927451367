//! The repertoire: one position of it for the page, and its entries for `book --json`.

use super::request::Proceed;
use crate::by_rules::Ruling;
use crate::names::move_texts;
use crate::question::Question;
use crate::report::{ListedMove, Traps};
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::book::{Entry, Reply};
use merels_language::Language;
use merels_probe::Tablebase;
use merels_rules::Board;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookMove"))]
pub(crate) struct ReplyReport {
    #[serde(flatten)]
    listed: ListedMove,
    by_rules: Ruling,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    traps: Option<Traps>,
    refutation: Vec<String>,
}

impl ReplyReport {
    fn new(Reply { listed, refutation }: &Reply, board: Board, language: Language) -> Self {
        let by_rules = Ruling::new(listed.verdict, language);
        let traps = listed.traps;
        Self {
            listed: ListedMove::new(listed.clone(), board),
            by_rules,
            traps,
            refutation: move_texts(board, refutation),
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

impl EntryReport {
    pub fn new(entry: &Entry, language: Language) -> Self {
        let board = entry.position.board();
        let replies = entry
            .branches
            .iter()
            .map(|branch| ReplyReport::new(&branch.reply, board, language))
            .collect();
        Self {
            position: entry.position.to_string(),
            text: entry.play.text(board),
            replies,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BookPage"))]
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
    let replies = coach.replies(&game)?;
    let best = replies.first().map(|reply| &reply.listed);
    // An unknown value is an error here, and the book's move gives that.
    let book = match best {
        Some(best) if best.verdict.outcome().is_none() => coach.book_move(&game.position())?,
        best => best.map(|best| best.play),
    };
    let text = book.map(|play| play.text(board));
    let moves = replies
        .iter()
        .map(|reply| ReplyReport::new(reply, board, settings.language))
        .collect();
    Ok(Page { text, moves })
}
