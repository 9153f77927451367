//! `go`: a search on a thread of its own, and its answer.

use crate::board::Board;
use crate::output::{Output, info};
use crate::request::Request;
use crate::score::WhiteScore;
use merels_play::{Choice, Level, Player, ScoredMove};
use merels_probe::Tablebase;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// How far `eval` looks where the tables do not.
const EVAL_PLIES: usize = 2;

const MALOMS_LASKER: &str =
    "the value is for Malom's Lasker morris, where three men fly even if one is in hand";

/// What a player makes of a board.
pub struct Thought {
    pub choice: Choice,
    /// The best moves that begin with different actions, each with that action. There is at least one.
    pub ranked: Vec<(String, ScoredMove)>,
}

impl Thought {
    /// There is none if the game is over.
    pub fn new(
        tables: &Tablebase,
        board: &Board,
        player: Player,
        request: Request,
        stop: &AtomicBool,
    ) -> Option<Self> {
        // The player ranks whole plies, of which several may be one action, and some no action that is open now.
        let moves = board.game.position().moves();
        let is_odd =
            |&legal| board.action(legal).is_none() || request.top > 1 && legal.capture.is_some();
        let top = if moves.iter().any(is_odd) {
            moves.len()
        } else {
            request.top.min(moves.len())
        };
        let mut choice = player.with_limits(request.limits).with_top(top).choose(
            tables,
            &board.counted(),
            stop,
        )?;
        // A search ends only between two positions' moves, but clients take a count above their limit for a fault.
        choice.nodes = choice.nodes.min(request.limits.nodes.unwrap_or(u64::MAX));
        choice.depth = choice
            .depth
            .min(request.limits.depth.unwrap_or(usize::MAX))
            .max(1);
        let mut ranked: Vec<(String, ScoredMove)> = Vec::new();
        for &scored in &choice.top {
            let action = board
                .action(scored.play)
                .filter(|action| ranked.iter().all(|(known, _)| known != action));
            ranked.extend(action.map(|action| (action, scored)));
        }
        (!ranked.is_empty()).then_some(Self { choice, ranked })
    }

    /// Sentences that say who chose, and what the score is a score of.
    pub fn remarks(&self, board: &Board) -> Vec<String> {
        let position = board.game.position();
        let mut remarks = Vec::new();
        if !board.unplayed.is_empty() {
            let unplayed = board.unplayed.join(", ");
            let rules = position.rules();
            remarks.push(format!(
                "no table is used, since there is none for {unplayed}; the move is for {rules}"
            ));
        }
        remarks.extend(
            self.choice
                .fallback
                .as_ref()
                .map(|error| format!("Hard plays for Master, since {error}")),
        );
        if self.choice.level == Level::Master {
            remarks.push("aimovetype=perfect".into());
            remarks.push(format!(
                "value for {}: {}",
                position.turn(),
                self.ranked[0].1.score
            ));
            let has_hands = position.mover().hand + position.waiter().hand > 0;
            let differs =
                board.referee.flies_with_empty_hand && position.rules().flying() && has_hands;
            remarks.extend(differs.then(|| MALOMS_LASKER.into()));
        }
        remarks
    }
}

/// The score of a game that is over, and the word that stands for its best move.
fn finished(board: &Board) -> (WhiteScore, &'static str) {
    if board
        .ending()
        .is_some_and(|ending| ending.winner().is_none())
    {
        (WhiteScore::DRAW, "draw")
    } else {
        (WhiteScore::OVER, "none")
    }
}

/// The lines that answer `go`.
fn answer(thought: Option<Thought>, board: &Board, top: usize) -> String {
    let Some(thought) = thought else {
        let (score, best) = finished(board);
        return format!("info depth 0 score {score} nodes 0 bestmove {best}");
    };
    let score = |scored: &ScoredMove| WhiteScore::new(scored.score, board.game.position().turn());
    let ranks = (1..).zip(&thought.ranked).take(top);
    let mut lines: Vec<_> = ranks
        .map(|(rank, (action, scored))| {
            format!(
                "info topn rank {rank} move {action} score {}",
                score(scored)
            )
        })
        .collect();
    lines.extend(thought.remarks(board).into_iter().map(info));
    let Choice { depth, nodes, .. } = &thought.choice;
    let (best, scored) = &thought.ranked[0];
    lines.push(format!(
        "info depth {depth} score {} nodes {nodes} bestmove {best}",
        score(scored)
    ));
    lines.join("\n")
}

/// The answer to `eval`: the value in the tables, or else that of a shallow search.
pub fn evaluate(tables: &Tablebase, board: &Board) -> String {
    let mut request = Request {
        top: usize::MAX,
        ..Request::default()
    };
    request.limits.depth = Some(EVAL_PLIES);
    let player = Player::new(board.best_level()).with_seed(0);
    let thought = Thought::new(tables, board, player, request, &AtomicBool::new(false));
    let score = thought
        .map(|thought| WhiteScore::new(thought.ranked[0].1.score, board.game.position().turn()));
    format!("info eval score {}", score.unwrap_or(finished(board).0))
}

/// A search that has begun, and may have answered.
pub struct Search {
    thread: JoinHandle<io::Result<()>>,
    /// Set by whichever comes first: the client's `stop`, or the answer.
    stop: Arc<AtomicBool>,
    pub is_infinite: bool,
}

impl Search {
    pub fn start(
        output: Output,
        tables: Arc<Tablebase>,
        board: Board,
        player: Player,
        request: Request,
    ) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let thought = Thought::new(&tables, &board, player, request, &stopped);
            // After `go infinite` a client expects no move until it asks for one.
            while request.infinite && !stopped.load(Ordering::Relaxed) {
                thread::park();
            }
            stopped.store(true, Ordering::Relaxed);
            output.say(answer(thought, &board, request.top))
        });
        Self {
            thread,
            stop,
            is_infinite: request.infinite,
        }
    }

    /// Has it answer now. Says whether it was still thinking.
    pub fn stop(self) -> io::Result<bool> {
        let had_answered = self.stop.swap(true, Ordering::Relaxed);
        self.thread.thread().unpark();
        self.wait().map(|()| !had_answered)
    }

    /// Lets it run to its limits, if it has any.
    pub fn finish(self) -> io::Result<()> {
        if self.is_infinite {
            self.stop().map(drop)
        } else {
            self.wait()
        }
    }

    fn wait(self) -> io::Result<()> {
        self.thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
