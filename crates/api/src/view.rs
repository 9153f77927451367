//! What the page needs to draw boards and games, so that it need not know the rules.

use crate::names::{colour_name, move_texts, point_names};
use crate::question::Question;
use crate::report::RulesReport;
use crate::{ApiError, Settings};
use merels_play::Level;
use merels_probe::Metric;
use merels_rules::{Board, Colour, Game, NamedRules, Point, Position, Rules};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Geometry"))]
pub(crate) struct BoardView {
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    usual: RulesReport,
    ranks: Vec<Vec<String>>,
    lines: Vec<[String; 2]>,
    mills: Vec<Vec<String>>,
}

impl From<Board> for BoardView {
    fn from(board: Board) -> Self {
        let names_in = |rank: &[Point]| rank.iter().map(|&point| board.name(point)).collect();
        let mut lines = Vec::new();
        for from in board.points() {
            for to in board.neighbours(from).filter(|&to| from < to) {
                lines.push([board.name(from), board.name(to)]);
            }
        }
        Self {
            usual: Rules::usual(board).into(),
            ranks: board.ranks().iter().map(|rank| names_in(rank)).collect(),
            lines,
            mills: board
                .mill_lines()
                .map(|mill| point_names(board, mill))
                .collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NamedGame"))]
pub(crate) struct NamedView {
    name: &'static str,
    title: &'static str,
    difference: &'static str,
    rules: RulesReport,
}

impl From<&NamedRules> for NamedView {
    fn from(named: &NamedRules) -> Self {
        Self {
            name: named.name,
            title: named.title,
            difference: named.difference,
            rules: named.rules.into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Level"))]
pub(crate) struct LevelView {
    name: &'static str,
    title: String,
    summary: &'static str,
}

impl From<&Level> for LevelView {
    fn from(level: &Level) -> Self {
        Self {
            name: level.name(),
            title: level.to_string(),
            summary: level.summary(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Info {
    version: &'static str,
    rules: RulesReport,
    clock: bool,
    shared_url: Option<String>,
    #[cfg_attr(test, ts(type = "Geometry[]"))]
    boards: [BoardView; 3],
    games: Vec<NamedView>,
    levels: Vec<LevelView>,
}

/// `shared_url` is where other computers reach the page, if they do.
pub fn info(settings: Settings, shared_url: Option<String>) -> Result<Info, ApiError> {
    Ok(Info {
        version: env!("CARGO_PKG_VERSION"),
        rules: settings.rules.resolve(None)?.into(),
        clock: settings.metric == Metric::ToCapture,
        shared_url,
        boards: Board::ALL.map(BoardView::from),
        games: NamedRules::ALL.iter().map(NamedView::from).collect(),
        levels: Level::ALL.iter().map(LevelView::from).collect(),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Side"))]
pub(crate) struct SideView {
    men: Vec<String>,
    hand: u8,
    lost: usize,
    /// The slide that it may not make on its next turn.
    ban: Option<String>,
}

impl SideView {
    fn new(position: &Position, colour: Colour) -> Self {
        let side = position.side(colour);
        Self {
            men: point_names(position.board(), side.men),
            hand: side.hand,
            lost: position.lost(colour),
            ban: position
                .ban(colour)
                .map(|ban| ban.on(position.board()).to_string()),
        }
    }
}

/// How a game ended, by the rules or by the players' will.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Result"))]
pub struct GameResult {
    #[cfg_attr(test, ts(type = "Score"))]
    score: &'static str,
    /// Always in English, since records keep it.
    reason: String,
    /// What `Ending::name` calls it, or `resignation`, `agreement` or `time`.
    ending: &'static str,
}

impl GameResult {
    pub fn new(winner: Option<Colour>, ending: &'static str, reason: String) -> Self {
        let score = match winner {
            Some(Colour::White) => "1-0",
            Some(Colour::Black) => "0-1",
            None => "1/2-1/2",
        };
        Self {
            score,
            reason,
            ending,
        }
    }

    pub fn by_rules(game: &Game) -> Option<Self> {
        game.ending()
            .map(|ending| Self::new(ending.winner(), ending.name(), ending.reason(game.rules())))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game"))]
pub struct GameView {
    rules: RulesReport,
    start: String,
    moves: Vec<String>,
    position: String,
    #[cfg_attr(test, ts(type = "Colour"))]
    turn: &'static str,
    #[cfg_attr(test, ts(type = "\"place\" | \"slide\" | \"fly\""))]
    phase: &'static str,
    clock: usize,
    /// The plies that draw from here, unless the game has no clock.
    clock_limit: Option<usize>,
    white: SideView,
    black: SideView,
    legal: Vec<String>,
    result: Option<GameResult>,
}

impl GameView {
    /// `agreed` is a result that the players have come to before the rules did.
    pub fn new(game: &Game, agreed: Option<GameResult>) -> Self {
        let position = game.position();
        let board = game.rules().board();
        let result = agreed.or_else(|| GameResult::by_rules(game));
        Self {
            rules: game.rules().into(),
            start: game.start().to_string(),
            moves: move_texts(board, game.moves()),
            position: position.to_string(),
            turn: colour_name(position.turn()),
            phase: match (position.is_placing(), position.is_flying()) {
                (true, _) => "place",
                (false, false) => "slide",
                (false, true) => "fly",
            },
            clock: position.clock(),
            clock_limit: position.clock_limit().plies(),
            white: SideView::new(&position, Colour::White),
            black: SideView::new(&position, Colour::Black),
            legal: if result.is_some() {
                Vec::new()
            } else {
                move_texts(board, &position.moves())
            },
            result,
        }
    }
}

pub fn replay(settings: Settings, question: &Question) -> Result<GameView, ApiError> {
    Ok(GameView::new(&question.game(settings)?, None))
}
