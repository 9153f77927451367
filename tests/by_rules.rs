//! Every command gives the result under the clock and repetition.

use crate::support::{run, without_tables};
use serde_json::{Value, json};

/// Six men: the fastest win takes 101 plies, but a slower one captures in time.
const SLOW_WIN: &str = "WBW/.WW/.BBW/W.B/.B. w 0 0";
/// Six men: only a capture wins, and the fastest win by depth to end is none.
const LAST_CHANCE: &str = "BB./.BW/.W.W/WBW/WBB w 0 0 99";
/// Nine men: no move captures.
const TOO_LATE: &str = ".WW/BBW/.WB/...W.B/B.W/..B/BWW w 0 0 99";

fn analyze(args: &[&str], status: i32) -> String {
    run(without_tables().arg("analyze").args(args), status).0
}

fn analysis(position: &str, status: i32) -> Value {
    serde_json::from_str(&analyze(&[position, "--json"], status)).unwrap()
}

fn review(position: &str, moves: &Value) -> Value {
    let moves: Vec<_> = moves.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect();
    let record = format!("{position}\n{}", moves.join(" "));
    let (json, _) = run(without_tables().args(["review", "-", "--json"]).write_stdin(record), 0);
    serde_json::from_str::<Value>(&json).unwrap()[0].take()
}

#[test]
fn the_line_of_a_win_that_is_too_slow_captures_in_time() {
    let slow = analysis(SLOW_WIN, 0);
    assert_eq!((&slow["plies"], &slow["by_rules"]["value"]), (&json!(101), &json!("win")));
    let won = review(SLOW_WIN, &slow["by_rules"]["line"]);
    assert_eq!((&won["result"], &won["white"]["mistakes"]), (&json!("1-0"), &json!([])));
    let text = analyze(&[SLOW_WIN], 0);
    assert!(text.contains("White to move: win, 95 plies to the next capture or placement.\n"), "{text}");
}

#[test]
fn the_capture_that_beats_the_clock_comes_first() {
    let late = analysis(LAST_CHANCE, 0);
    assert_eq!((&late["moves"][0]["move"], &late["moves"][0]["by_rules"]), (&json!("b3-b4"), &json!("draw")));
    let best = &late["by_rules"]["moves"][0];
    assert!(best["value"] == "win" && best["move"].as_str().unwrap().contains('x'), "{best}");
    let text = analyze(&[LAST_CHANCE], 0);
    let rows: Vec<_> = text.lines().filter(|row| row.contains("  win") || row.contains("  draw")).collect();
    assert!(rows[0].contains('x') && rows.contains(&"  b3-b4     draw by the 100-ply rule"), "{text}");
    // The one draw that lets the game go on comes before those that end it.
    assert!(rows[4].starts_with("  e3-d3xc1  draw "), "{text}");
}

#[test]
fn without_tables_the_last_ply_of_the_clock_is_still_a_draw() {
    let late = analysis(TOO_LATE, 3);
    assert_eq!((&late["value"], &late["by_rules"]["value"]), (&json!("unknown"), &json!("draw")));
    assert_eq!(late["by_rules"]["drawn_by"], "clock");
    assert!(late["moves"].as_array().unwrap().iter().all(|each| each["by_rules"] == "draw"));
    assert_eq!(review(TOO_LATE, &json!(["d1-d2"]))["plies"][0]["mistake"], false);
}

#[test]
fn a_depth_to_capture_says_so() {
    let text = analyze(&[LAST_CHANCE, "--clock"], 0);
    assert!(text.contains("win, 1 ply to the next capture or placement") && !text.contains("win in 1 ply"), "{text}");
    let commands = format!("position fen {SLOW_WIN}\neval\n");
    assert!(run(without_tables().arg("engine").write_stdin(commands), 0).0.contains("info eval score cp 70"));
}

#[test]
fn a_win_that_only_a_repetition_could_bring_is_a_draw() {
    let moves = "c4-b4 a1-c1 b4-c4 c1-a1 c4-b4 a1-c1 b4-c4";
    let text = analyze(&["W.W/.W./B..B/.../B.. w 0 0", "--moves", moves], 0);
    assert!(text.contains("Black to move: draw by repetition.") && text.contains("Best line: c1-a1\n"), "{text}");
}
