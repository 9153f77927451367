//! `go`: a search on a thread of its own, and its answer.

use super::board::Board;
use super::fault::{Fault, quote};
use super::options::Options;
use super::{info, say};
use merels_play::{Choice, Level, Limits, Player, Score, ScoredMove};
use merels_probe::{Metric, Outcome, Tablebase, Verdict};
use merels_rules::Colour;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::{io, time::Duration};

/// A man is 100 in our estimates and 5 in Sanmill's.
const ESTIMATE_PER_CENTIPAWN: i32 = 20;
/// The score of a win that the clock or a repetition may yet draw: more than any lead in men.
const UNPROVED_WIN: i32 = 60;
/// The score of a certain win whose distance to the end is not known, so that it cannot be given as `mate`.
const CERTAIN_WIN: i32 = 70;
/// The share of a game's remaining time that one move gets.
const MOVES_TO_GO: u64 = 30;
/// How far `eval` looks where the tables do not.
const EVAL_PLIES: usize = 2;

/// What follows `go`.
pub struct Request {
    player: Player,
    limits: Limits,
    /// White's and Black's remaining time and increment, in milliseconds.
    clocks: [(Option<u64>, u64); 2],
    infinite: bool,
    top: usize,
}

impl Request {
    pub fn parse(text: &str, options: &Options) -> Result<Self, Fault> {
        let (limits, clocks) = Default::default();
        let mut request = Self { player: options.player(), limits, clocks, infinite: false, top: 0 };
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            let mut number = || {
                let text = words.next().unwrap_or_default();
                text.parse::<u64>()
                    .map_err(|_| Fault::limit(format_args!("{word} is {}, but must be a number", quote(text))))
            };
            let count = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
            match word {
                "infinite" => request.infinite = true,
                "movetime" => request.limits.time = Some(Duration::from_millis(number()?)),
                "depth" => request.limits.depth = Some(count(number()?)),
                "nodes" => request.limits.nodes = Some(number()?),
                "topn" => request.top = count(number()?),
                "wtime" | "btime" => request.clocks[usize::from(word == "btime")].0 = Some(number()?),
                "winc" | "binc" => request.clocks[usize::from(word == "binc")].1 = number()?,
                "movestogo" => drop(number()?),
                _ => return Err(Fault::limit(format_args!("there is no limit {}", quote(word)))),
            }
        }
        let is_bounded = request.limits.nodes.is_some() || request.clocks.iter().any(|clock| clock.0.is_some());
        request.limits.time = request.limits.time.or(options.move_time.filter(|_| !is_bounded));
        if request.infinite || request.limits == Limits::default() && !is_bounded {
            request.limits = Limits::INFINITE;
        }
        Ok(request)
    }

    fn player(&self, board: &Board) -> Player {
        let (mut limits, position) = (self.limits, board.game.position());
        if let (Some(left), increment) = self.clocks[position.turn() as usize]
            && !self.infinite
        {
            let share = (left / MOVES_TO_GO).saturating_add(increment / 2).min(left / 2);
            limits.time = limits.time.or(Some(Duration::from_millis(share)));
        }
        // The player ranks whole plies, of which several may be one action, and most are not this mill's captures.
        let moves = position.moves();
        let ranks_all = board.owes_capture() || self.top > 1 && moves.iter().any(|legal| legal.capture.is_some());
        self.player.with_limits(limits).with_top(if ranks_all { moves.len() } else { self.top.min(moves.len()) })
    }
}

/// `cp N` or `mate N`, from White's side. A win at once is `mate 0`.
fn score_text(score: Score, mover: Colour) -> String {
    let sign = if mover == Colour::White { 1 } else { -1 };
    let judged = |verdict: Verdict| {
        let Some(value) = verdict.value() else { return "cp 0".to_owned() };
        let sign = if value.outcome() == Outcome::Win { sign } else { -sign };
        match (value.depth(), verdict) {
            (None, _) => "cp 0".to_owned(),
            (Some(depth), Verdict::Exact(_, Metric::ToEnd)) => format!("mate {}", sign * (depth.plies() / 2) as i32),
            _ => format!("cp {}", sign * if verdict.outcome().is_some() { CERTAIN_WIN } else { UNPROVED_WIN }),
        }
    };
    match score {
        Score::Exact { verdict, .. } => judged(verdict),
        Score::Seen(value) => judged(Verdict::Exact(value, Metric::ToEnd)),
        Score::Estimate(worth) => format!("cp {}", sign * worth / ESTIMATE_PER_CENTIPAWN),
        _ => "cp 0".to_owned(),
    }
}

/// The actions of a choice, best first.
fn ranked_actions(choice: &Choice, board: &Board) -> Vec<(String, Score)> {
    let mut actions: Vec<(String, Score)> = Vec::new();
    for &ScoredMove { play, score, .. } in &choice.top {
        let action = board.action(play).filter(|action| actions.iter().all(|(known, _)| known != action));
        actions.extend(action.map(|action| (action, score)));
    }
    actions
}

/// The score of a game that is over, and the word that stands for its best move.
fn finished(board: &Board) -> (&'static str, &'static str) {
    if board.game.ending().is_some_and(|ending| ending.winner().is_none()) {
        ("cp 0", "draw")
    } else {
        ("mate 0", "none")
    }
}

/// The lines that answer `go`.
fn think(tables: &Tablebase, board: &Board, request: &Request, stop: &AtomicBool) -> String {
    let (choice, mover) = (request.player(board).choose(tables, &board.game, stop), board.game.position().turn());
    let actions = choice.as_ref().map(|choice| ranked_actions(choice, board)).unwrap_or_default();
    let (Some(choice), Some((best, score))) = (&choice, actions.first()) else {
        let (score, best) = finished(board);
        return format!("info depth 0 score {score} nodes 0 bestmove {best}");
    };
    let ranks = (1..).zip(&actions).take(request.top);
    let mut lines: Vec<_> = ranks
        .map(|(rank, (action, score))| {
            format!("info topn rank {rank} move {action} score {}", score_text(*score, mover))
        })
        .collect();
    lines.extend(choice.fallback.as_ref().map(|error| info(format_args!("Hard plays for Master, since {error}"))));
    if choice.level == Level::Master {
        lines.extend([info("aimovetype=perfect"), info(format_args!("value for {mover}: {score}"))]);
    }
    let (depth, score, nodes) = (choice.depth, score_text(*score, mover), choice.nodes);
    lines.push(format!("info depth {depth} score {score} nodes {nodes} bestmove {best}"));
    lines.join("\n")
}

/// The answer to `eval`: the value in the tables, or else that of a shallow search.
pub fn evaluate(tables: &Tablebase, board: &Board) -> String {
    let mut limits = Limits::default();
    limits.depth = Some(EVAL_PLIES);
    let player =
        Player::new(Level::Master).with_seed(0).with_limits(limits).with_top(board.game.position().moves().len());
    let choice = player.choose(tables, &board.game, &AtomicBool::new(false));
    let best = choice.and_then(|choice| ranked_actions(&choice, board).into_iter().next());
    let score = best.map(|(_, score)| score_text(score, board.game.position().turn()));
    format!("info eval score {}", score.as_deref().unwrap_or(finished(board).0))
}

/// A search that has begun, and may have answered.
pub struct Search {
    thread: JoinHandle<io::Result<()>>,
    stop: Arc<AtomicBool>,
    is_endless: bool,
}

impl Search {
    pub fn start(tables: Arc<Tablebase>, board: Board, request: Request) -> Self {
        let (stop, is_endless) = (Arc::new(AtomicBool::new(false)), request.limits == Limits::INFINITE);
        let stopped = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let answer = think(&tables, &board, &request, &stopped);
            // After `go infinite` a client expects no move until it asks for one.
            while request.infinite && !stopped.load(Ordering::Relaxed) {
                thread::park();
            }
            say(answer)
        });
        Self { thread, stop, is_endless }
    }

    /// Has it answer now.
    pub fn stop(self) -> io::Result<()> {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.thread().unpark();
        self.wait()
    }

    /// Lets it run to its limits, if it has any.
    pub fn finish(self) -> io::Result<()> {
        if self.is_endless { self.stop() } else { self.wait() }
    }

    fn wait(self) -> io::Result<()> {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
