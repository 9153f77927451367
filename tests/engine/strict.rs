//! What strict clients use: errors, states and whole turns in JSON.

use super::{MILL, answers, best_move, set};
use serde_json::{Value, json};

const SHUFFLE: [&str; 4] = ["a7-d7", "a1-d1", "d7-a7", "d1-a1"];

/// The answers to a strict client, all of which must be JSON.
fn objects(lines: &[&str]) -> Vec<Value> {
    let options = set("StrictFailurePolicy=true, Shuffling=false");
    let mut objects = Vec::new();
    for line in answers(&[&options, &lines.join("\n")]) {
        let start = line.find('{').expect(&line);
        objects.push(serde_json::from_str(&line[start..]).unwrap());
    }
    objects
}

fn assert_has(object: &Value, fields: Value) {
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(&object[name], value, "{name} in {object}");
    }
}

/// A position in which both sides have gone to and fro for so many plies.
fn shuffled(plies: usize) -> String {
    let moves: Vec<_> = SHUFFLE.into_iter().cycle().take(plies).collect();
    format!(
        "position fen W../W.W/W../....../B../B.B/B.. w 0 0 moves {}",
        moves.join(" ")
    )
}

#[test]
fn a_bad_position_has_its_code_and_leaves_none() {
    for (position, code) in [
        (
            "position startpos moves d2 d2",
            "position_history_illegal_action",
        ),
        (
            "position startpos moves d2 d6-",
            "position_history_truncated",
        ),
        ("position startpos moves", "position_history_truncated"),
        ("position fen nonsense", "invalid_fen"),
        ("position here", "invalid_position_command"),
        (&shuffled(10), "position_history_illegal_action"),
    ] {
        let [fault, go, logical, state] =
            &objects(&[position, "go", "go logical nodes 99", "statejson"])[..]
        else {
            panic!("{position}");
        };
        assert_has(
            fault,
            json!({"protocol_version": 1, "status": "error", "command": "position", "code": code}),
        );
        assert_has(go, json!({"command": "go", "code": "position_unavailable"}));
        assert_has(
            logical,
            json!({"command": "go logical", "code": "position_unavailable"}),
        );
        assert_has(
            state,
            json!({"status": "position_unavailable", "position_error_code": code, "fen": null}),
        );
    }
    assert_has(
        &objects(&["position startpos moves d2 d2"])[0],
        json!({"action_index": 1, "token": "d2"}),
    );
}

#[test]
fn the_start_has_the_digests_that_sanmill_publishes() {
    let rules = "3e62cb93a1e0afe4534ce4824d233344816050b547bb8761dd7fe985d8ad399f";
    let history = "3399f97a1de994f4513ae6a7dabb0377392ddea95def7bceb242456d81444e09";
    let identity = json!({"format_version": 1, "sha256": rules});
    let expected =
        json!({"ruleset_id": "nmm", "rules_identity": identity, "history_sha256": history});
    assert_has(&objects(&["statejson"])[0], expected.clone());
    assert_has(
        &objects(&[&set("BoardFullAction=0, PiecesCount=9"), "statejson"])[0],
        expected,
    );
    assert_ne!(
        objects(&[&set("MayFly=false"), "statejson"])[0]["rules_identity"],
        identity
    );
}

#[test]
fn the_state_counts_actions_and_plies_apart() {
    let states = objects(&[
        MILL,
        "statejson",
        &format!("{MILL} xb4"),
        "statejson",
        &format!("{MILL}xb4"),
        "statejson",
    ]);
    let owed = json!({
        "action": "remove",
        "pending_removals": [1, 0],
        "action_token_count": 7,
        "logical_ply_count": 6,
    });
    assert_has(&states[0], owed);
    let taken = json!({
        "action": "place",
        "side_to_move": "black",
        "action_token_count": 8,
        "logical_plies_by_side": [4, 3],
    });
    assert_has(&states[1], taken);
    assert_eq!(states[1], states[2]);
}

#[test]
fn repetitions_count_as_the_client_counts_them() {
    let state =
        |options: &str, plies| objects(&[&set(options), &shuffled(plies), "statejson"]).remove(0);
    let live = "StrictRefereeProfile=sanmill-live-v1";
    let stable = "StrictRefereeProfile=mif-stable-moving-v1";
    let drawn = json!({
        "status": "terminal",
        "outcome_reason": "drawThreefoldRepetition",
        "repetition_current_count": 3,
    });
    assert_has(
        &state(live, 8),
        json!({"status": "ok", "repetition_current_count": 2, "repetition_history_length": 8}),
    );
    assert_has(&state(live, 9), drawn.clone());
    assert_has(&state(stable, 8), drawn);
    let by_clock = json!({
        "outcome_reason_code": "draw_fifty_move",
        "no_capture_count": 100,
        "legal_actions": [],
    });
    assert_has(&state("ThreefoldRepetitionRule=false", 100), by_clock);
    assert!(best_move(&[&shuffled(8), "go depth 2"]).contains('-'));
    assert_eq!(
        best_move(&[&set(stable), &shuffled(8), "go depth 2"]),
        "draw"
    );
}

#[test]
fn a_logical_turn_is_a_whole_ply_within_its_budget() {
    let win = "position fen .BB/.W./.WW/....../.../.../B.. w 0 0";
    let turns = objects(&[
        win,
        "go logical nodes 5000 depth 3",
        "position startpos",
        "go logical nodes 300",
    ]);
    assert_has(
        &turns[0],
        json!({"status": "ok", "terminal": true, "winner": "white", "score_kind": "mate"}),
    );
    let actions = &turns[0]["full_turn_actions"];
    let slide = actions[0].as_str().unwrap();
    let capture = actions[1].as_str().unwrap();
    let model = json!({"from": slide[..2], "to": slide[3..], "capture": capture[1..]});
    assert_has(
        &turns[0],
        json!({"logical_move_id": format!("{slide}{capture}"), "model_action": model}),
    );
    assert_has(
        &turns[1],
        json!({"total_nodes": 300, "resulting_side_to_move": "black", "outcome_reason": "ongoing"}),
    );

    let after = objects(&[
        &format!("{win} moves {slide} {capture}"),
        "statejson",
        "go logical nodes 1",
    ]);
    assert_eq!(after[0]["fen"], turns[0]["resulting_fen"]);
    assert_has(
        &after[1],
        json!({"status": "terminal", "full_turn_actions": [], "total_nodes": 0, "search_calls": 0}),
    );
}

#[test]
fn a_logical_turn_that_cannot_be_given_says_why() {
    for (before, go, code) in [
        (
            &*set("StrictFailurePolicy=false"),
            "nodes 99",
            "strict_policy_required",
        ),
        (MILL, "nodes 99", "logical_turn_unstable_position"),
        ("", "nodes 1", "logical_turn_budget_exhausted"),
        ("", "nodes 0", "logical_go_protocol_error"),
        ("", "movetime 10", "logical_go_protocol_error"),
    ] {
        assert_eq!(
            objects(&[before, &format!("go logical {go}")])[0]["code"],
            code
        );
    }
}
