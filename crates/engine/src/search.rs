//! `go`: a search on a thread of its own, and its answer.

use crate::board::Board;
use crate::output::{Output, info};
use crate::request::Request;
use crate::score::WhiteScore;
use merels_local::Tables;
use merels_play::{Choice, Level, Player, ScoredMove};
use merels_probe::Tablebase;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// How far `eval` looks where the tables do not.
const EVAL_PLIES: usize = 2;

/// What a player makes of a board.
pub struct Thought {
    pub choice: Choice,
    /// The best moves that begin with different actions, each with that action. There is at least
    /// one.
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
        // The player ranks whole plies, but the client wants actions. Several plies may begin with
        // the same action, and some with none that is open now. In those cases all are ranked, so
        // that enough are left.
        let moves = board.game.position().moves();
        let may_drop_out =
            |&legal| board.action(legal).is_none() || request.top > 1 && legal.capture.is_some();
        let top = if moves.iter().any(may_drop_out) {
            moves.len()
        } else {
            request.top.min(moves.len())
        };
        let player = player.with_limits(request.limits).with_top(top);
        let mut choice = player.choose(tables, &board.counted(), stop)?;

        // A search may run a little past its limits. Clients take that for a fault, so the counts
        // are cut down to the limits.
        let most_nodes = request.limits.nodes.unwrap_or(u64::MAX);
        let most_depth = request.limits.depth.unwrap_or(usize::MAX);
        choice.nodes = choice.nodes.min(most_nodes);
        choice.depth = choice.depth.min(most_depth).max(1);

        let mut ranked: Vec<(String, ScoredMove)> = Vec::new();
        for &scored in &choice.top {
            if let Some(action) = board.action(scored.play)
                && ranked.iter().all(|(known, _)| *known != action)
            {
                ranked.push((action, scored));
            }
        }
        if ranked.is_empty() {
            return None;
        }
        Some(Self { choice, ranked })
    }

    /// The move to play.
    pub fn best(&self) -> ScoredMove {
        self.ranked[0].1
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
        if let Some(error) = &self.choice.fallback {
            remarks.push(format!("Hard plays for Master, since {error}"));
        }
        if self.choice.level == Level::Master {
            remarks.push("aimovetype=perfect".into());
            let score = self.best().score;
            remarks.push(format!("value for {}: {score}", position.turn()));
        }
        remarks
    }
}

/// The score of a game that is over, and the word that stands for its best move.
fn finished(board: &Board) -> (WhiteScore, &'static str) {
    match board.ending() {
        Some(ending) if ending.winner().is_none() => (WhiteScore::DRAW, "draw"),
        _ => (WhiteScore::OVER, "none"),
    }
}

/// The lines that answer `go`.
fn answer(thought: Option<Thought>, board: &Board, top: usize) -> String {
    let Some(thought) = thought else {
        let (score, best) = finished(board);
        return format!("info depth 0 score {score} nodes 0 bestmove {best}");
    };
    let score = |scored: &ScoredMove| WhiteScore::new(scored.score, board.game.position().turn());
    let mut lines = Vec::new();
    for (rank, (action, scored)) in (1..).zip(&thought.ranked).take(top) {
        let score = score(scored);
        lines.push(format!("info topn rank {rank} move {action} score {score}"));
    }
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
    let score = match thought {
        Some(thought) => WhiteScore::new(thought.best().score, board.game.position().turn()),
        None => finished(board).0,
    };
    format!("info eval score {score}")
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
        tables: Tables,
        board: Board,
        player: Player,
        request: Request,
    ) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let tables = tables.of(board.game.rules());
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

    /// Makes the search answer now. Gives whether it was still thinking.
    pub fn stop(self) -> io::Result<bool> {
        let had_answered = self.stop.swap(true, Ordering::Relaxed);
        self.thread.thread().unpark();
        self.wait()?;
        Ok(!had_answered)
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
