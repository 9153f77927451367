//! `statejson`: all that a strict client checks of a position, in version 1 of Sanmill's fields.

use crate::board::Board;
use crate::fault::Fault;
use crate::identity;
use crate::output::json_line;
use merels_rules::{Colour, Ending};
use serde_json::{Value, json};

const PREFIX: &str = "sanmill_state";

pub fn side_name(colour: Colour) -> String {
    colour.to_string().to_lowercase()
}

/// Sanmill's two names for how the game stands.
fn reason(board: &Board) -> [&'static str; 2] {
    let position = board.game.position();
    let is_full = position.empty().is_empty();
    let is_endgame = position.clock_limit() != position.rules().clock_limit();
    match board.ending() {
        None => ["ongoing", "ongoing"],
        Some(Ending::TwoMen { .. }) => ["loseFewerThanThree", "lose_fewer_than_three"],
        Some(Ending::Blockade { .. }) if is_full => ["loseFullBoard", "lose_full_board"],
        Some(Ending::Blockade { .. }) => ["loseNoLegalMoves", "lose_no_legal_moves"],
        Some(Ending::Repetition) => ["drawThreefoldRepetition", "draw_threefold_repetition"],
        Some(Ending::Clock) if is_endgame => ["drawEndgameFiftyMove", "draw_endgame_fifty_move"],
        Some(Ending::Clock) => ["drawFiftyMove", "draw_fifty_move"],
        Some(Ending::FullBoard) => ["drawFullBoard", "draw_full_board"],
        Some(_) => ["draw", "draw"],
    }
}

/// Whether the game is over, and how.
pub fn outcome(board: &Board) -> Value {
    let winner = board.ending().and_then(Ending::winner);
    let [reason, code] = reason(board);
    json!({
        "terminal": board.ending().is_some(),
        "winner": winner.map(side_name),
        "winner_code": winner.map(|colour| colour as u8),
        "outcome_reason": reason,
        "outcome_reason_code": code,
    })
}

/// What the side to move has to do.
fn turn(board: &Board) -> Value {
    let position = board.game.position();
    let owes = board.owes_capture();
    let (status, phase, action) = match board.ending() {
        Some(_) => ("terminal", "game_over", "game_over"),
        None if position.is_placing() => ("ok", "placing", "place"),
        None => ("ok", "moving", "select"),
    };
    let captures_owed_by = |colour| board.captures_owed() * usize::from(colour == position.turn());
    json!({
        "status": status,
        "fen": board.fen(),
        "side_to_move": side_name(position.turn()),
        "phase": phase,
        "action": if owes { "remove" } else { action },
        "pending_removal": owes,
        "pending_removal_count": board.captures_owed(),
        "pending_removals": [captures_owed_by(Colour::White), captures_owed_by(Colour::Black)],
        "legal_actions": board.actions(),
        // These two are our own.
        "removal_pending": owes,
        "ending": board.ending().map(|ending| ending.reason(position.rules())),
    })
}

fn history(board: &Board) -> Value {
    let game = &board.game;
    let actions = board.history().len();
    let movers = &game.positions()[..game.moves().len()];
    let plies_of = |colour| {
        movers
            .iter()
            .filter(|position| position.turn() == colour)
            .count()
    };
    let observed = if board.owes_capture() {
        &[]
    } else {
        board.referee.observed(game)
    };
    let now = game.position().without_clock();
    let repetitions = observed
        .iter()
        .filter(|past| past.without_clock() == now)
        .count();
    json!({
        "history_origin": if board.is_set_up { "fresh_setup" } else { "game_start" },
        "action_token_count": actions,
        "snapshot_history_length": actions,
        "logical_ply_count": game.moves().len(),
        "logical_plies_by_side": [plies_of(Colour::White), plies_of(Colour::Black)],
        "no_capture_count": board.clock(),
        "repetition_current_count": repetitions,
        "repetition_history_length": observed.len(),
        "history_sha256": identity::history(board),
    })
}

/// The answer for the position that was last set, or for the fault that it had.
pub fn line(board: Result<Board, Fault>) -> String {
    match board {
        Ok(board) => json_line(
            PREFIX,
            [
                identity::rules(&board),
                turn(&board),
                history(&board),
                outcome(&board),
            ],
        ),
        Err(Fault { code, message, .. }) => {
            let status = "position_unavailable";
            let fields = json!({
                "status": status,
                "code": status,
                "message": message,
                "position_error_code": code,
            });
            json_line(PREFIX, [fields])
        }
    }
}
