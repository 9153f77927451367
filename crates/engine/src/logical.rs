//! `go logical`: a whole ply, capture included, within a budget of nodes and as JSON.

use crate::board::Board;
use crate::fault::{Fault, quote};
use crate::options::Options;
use crate::output::json_line;
use crate::request::Request;
use crate::score::WhiteScore;
use crate::search::Thought;
use crate::state;
use merels_play::Limits;
use merels_probe::Tablebase;
use merels_rules::Move;
use serde_json::{Value, json};
use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;

const PREFIX: &str = "sanmill_logical_turn";

/// Reads `nodes N [depth D]`, and gives the budget beside the limits.
fn parse(text: &str) -> Result<(u64, Limits), Fault> {
    let refuse = || {
        let usage = "must be `nodes N` and perhaps `depth D`, each once and above 0";
        Fault::logical(
            "logical_go_protocol_error",
            format_args!("{} {usage}", quote(text)),
        )
    };
    let positive = |text: &str| text.parse().map(NonZeroU64::get).map_err(|_| refuse());
    let (nodes, depth) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["nodes", nodes] => (positive(nodes)?, None),
        ["nodes", nodes, "depth", depth] | ["depth", depth, "nodes", nodes] => {
            (positive(nodes)?, Some(positive(depth)?))
        }
        _ => return Err(refuse()),
    };
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits.depth = depth.map(|depth| usize::try_from(depth).unwrap_or(usize::MAX));
    Ok((nodes, limits))
}

/// The nodes that a search took. A capture is searched with its move, so it has none of its own.
fn effort(budget: u64, nodes: u64) -> Value {
    json!({
        "node_budget": budget,
        "primary_nodes": nodes,
        "removal_nodes": 0,
        "total_nodes": nodes,
        "search_calls": u8::from(nodes > 0),
    })
}

/// The ply `play`, and the board `after` it.
fn turn(play: Move, after: &Board) -> Value {
    let board = after.game.rules().board();
    let name = |point| board.name(point);
    let mut actions = vec![play.without_captures().text(board)];
    actions.extend(play.captures().map(|victim| format!("x{}", name(victim))));
    json!({
        "status": "ok",
        "full_turn_actions": actions,
        "logical_move_id": play.text(board),
        "model_action": {
            "from": play.from.map(name),
            "to": name(play.to),
            "capture": play.capture.map(name),
        },
        "logical_ply_delta": 1,
        "resulting_fen": after.fen(),
        "resulting_side_to_move": state::side_name(after.game.position().turn()),
    })
}

/// Refuses a search that cannot give a whole ply within the `budget`.
fn check_can_search(board: &Board, budget: u64) -> Result<(), Fault> {
    if board.owes_capture() {
        let cause = "a capture is owed; search it with `go`";
        return Err(Fault::logical("logical_turn_unstable_position", cause));
    }
    let least = board.game.position().moves().len() as u64;
    if board.ending().is_none() && budget < least {
        let cause = format_args!("one ply takes {least} nodes here");
        return Err(Fault::logical("logical_turn_budget_exhausted", cause));
    }
    Ok(())
}

/// Searches to the end of the budget, and gives the answer to what follows `go logical`.
pub fn go(
    text: &str,
    tables: &Tablebase,
    board: &Board,
    options: &Options,
) -> Result<String, Fault> {
    if !options.strict {
        return Err(Fault::logical(
            "strict_policy_required",
            "set StrictFailurePolicy to true first",
        ));
    }
    let (budget, limits) = parse(text)?;
    check_can_search(board, budget)?;
    let request = Request {
        limits,
        ..Request::default()
    };
    let player = options.player(board);
    let never_stop = AtomicBool::new(false);
    let Some(thought) = Thought::new(tables, board, player, request, &never_stop) else {
        let nothing =
            json!({"status": "terminal", "full_turn_actions": [], "logical_ply_delta": 0});
        return Ok(json_line(
            PREFIX,
            [nothing, state::outcome(board), effort(budget, 0)],
        ));
    };
    let position = board.game.position();
    let best = thought.best();
    let mut after = board.clone();
    after
        .play(&best.play.text(position.board()))
        .map_err(|cause| Fault::logical("logical_turn_illegal_action", cause))?;
    let WhiteScore { kind, amount } = WhiteScore::new(best.score, position.turn());
    let search = json!({
        "effective_depth": limits.depth.unwrap_or(thought.choice.depth),
        "completed_depth": thought.choice.depth,
        "score_kind": kind,
        "score": amount,
        "score_perspective": "white",
        "remarks": thought.remarks(board),
    });
    let parts = [
        turn(best.play, &after),
        state::outcome(&after),
        search,
        effort(budget, thought.choice.nodes),
    ];
    Ok(json_line(PREFIX, parts))
}
