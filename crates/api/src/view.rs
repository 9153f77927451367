//! What the page needs to draw boards and games, so that it need not know the rules.

use crate::question::Question;
use crate::report::RulesReport;
use crate::{ApiError, Settings};
use merels_probe::Metric;
use merels_rules::{Board, Colour, Game, Move, NamedRules, Points, Position, Rules};
use serde::Serialize;

pub fn colour_name(colour: Colour) -> &'static str {
    if colour == Colour::White {
        "white"
    } else {
        "black"
    }
}

pub fn names(board: Board, points: Points) -> Vec<String> {
    points.map(|point| board.name(point)).collect()
}

pub fn texts(board: Board, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|played| played.text(board)).collect()
}

#[derive(Serialize)]
struct BoardView {
    #[serde(flatten)]
    usual: RulesReport,
    ranks: Vec<Vec<String>>,
    lines: Vec<[String; 2]>,
    mills: Vec<Vec<String>>,
}

impl From<Board> for BoardView {
    fn from(board: Board) -> Self {
        let lines = board
            .points()
            .flat_map(|from| board.neighbours(from).map(move |to| [from, to]));
        Self {
            usual: Rules::usual(board).into(),
            ranks: board
                .ranks()
                .iter()
                .map(|rank| rank.iter().map(|&point| board.name(point)).collect())
                .collect(),
            lines: lines
                .filter(|[from, to]| from < to)
                .map(|line| line.map(|point| board.name(point)))
                .collect(),
            mills: board.mill_lines().map(|mill| names(board, mill)).collect(),
        }
    }
}

#[derive(Serialize)]
struct NamedView {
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
pub struct Info {
    version: &'static str,
    rules: RulesReport,
    clock: bool,
    shared_url: Option<String>,
    boards: [BoardView; 3],
    games: Vec<NamedView>,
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
    })
}

#[derive(Serialize)]
struct SideView {
    men: Vec<String>,
    hand: u8,
    lost: usize,
}

impl SideView {
    fn new(position: &Position, colour: Colour) -> Self {
        let side = position.side(colour);
        Self {
            men: names(position.board(), side.men),
            hand: side.hand,
            lost: position.lost(colour),
        }
    }
}

/// How a game ended, by the rules or by the players' will.
#[derive(Serialize)]
pub struct GameResult {
    score: &'static str,
    reason: String,
}

impl GameResult {
    pub fn new(winner: Option<Colour>, reason: String) -> Self {
        Self {
            score: winner.map_or("1/2-1/2", |winner| {
                if winner == Colour::White {
                    "1-0"
                } else {
                    "0-1"
                }
            }),
            reason,
        }
    }

    pub fn by_rules(game: &Game) -> Option<Self> {
        game.ending()
            .map(|ending| Self::new(ending.winner(), ending.reason(game.rules())))
    }
}

#[derive(Serialize)]
pub struct GameView {
    rules: RulesReport,
    start: String,
    moves: Vec<String>,
    position: String,
    turn: &'static str,
    phase: &'static str,
    clock: usize,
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
            moves: texts(board, game.moves()),
            position: position.to_string(),
            turn: colour_name(position.turn()),
            phase: match (position.is_placing(), position.is_flying()) {
                (true, _) => "place",
                (false, false) => "slide",
                (false, true) => "fly",
            },
            clock: position.clock(),
            white: SideView::new(&position, Colour::White),
            black: SideView::new(&position, Colour::Black),
            legal: if result.is_some() {
                Vec::new()
            } else {
                texts(board, &position.moves())
            },
            result,
        }
    }
}

pub fn replay(settings: Settings, question: &Question) -> Result<GameView, ApiError> {
    Ok(GameView::new(&question.game(settings)?, None))
}
