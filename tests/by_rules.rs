//! Every command gives the result under the clock and repetition.

use crate::support::{merels, run, solved, with_six_men};
use serde_json::{Value, json};

/// Six men: the fastest win takes 101 plies, but a slower one captures in time.
const SLOW_WIN: &str = "WBW/.WW/.BBW/W.B/.B. w 0 0";
/// Six men: only a capture wins, and the fastest win by depth to end is none.
const LAST_CHANCE: &str = "BB./.BW/.W.W/WBW/WBB w 0 0 99";
/// Nine men: no move captures.
const TOO_LATE: &str = ".WW/BBW/.WB/...W.B/B.W/..B/BWW w 0 0 99";

fn analyze(args: &[&str], status: i32) -> String {
    run(with_six_men().arg("analyze").args(args), status).0
}

fn analysis(position: &str, status: i32) -> Value {
    serde_json::from_str(&analyze(&[position, "--json"], status)).unwrap()
}

fn review(position: &str, moves: &Value) -> Value {
    let moves: Vec<_> = moves
        .as_array()
        .unwrap()
        .iter()
        .map(|text| text.as_str().unwrap())
        .collect();
    let record = format!("{position}\n{}", moves.join(" "));
    let (json, _) = run(
        with_six_men()
            .args(["review", "-", "--json"])
            .write_stdin(record),
        0,
    );
    serde_json::from_str::<Value>(&json).unwrap()[0].take()
}

#[test]
fn the_line_of_a_win_that_is_too_slow_captures_in_time() {
    let slow = analysis(SLOW_WIN, 0);
    assert_eq!(
        (&slow["plies"], &slow["by_rules"]["value"]),
        (&json!(101), &json!("win"))
    );
    let won = review(SLOW_WIN, &slow["by_rules"]["line"]);
    assert_eq!(
        (&won["result"], &won["white"]["mistakes"]),
        (&json!("1-0"), &json!([]))
    );
    let text = analyze(&[SLOW_WIN], 0);
    assert!(
        text.contains("White to move: win in 101 plies or more.\n"),
        "{text}"
    );
}

#[test]
fn the_capture_that_beats_the_clock_comes_first() {
    let late = analysis(LAST_CHANCE, 0);
    assert_eq!(
        (&late["value"], &late["moves"][0]["value"]),
        (&json!("win"), &json!("win"))
    );
    assert_eq!(late["moves"][0]["move"], late["line"][0]);
    let best = &late["by_rules"]["moves"][0];
    assert!(
        best["value"] == "win" && best["move"].as_str().unwrap().contains('x'),
        "{best}"
    );
    let text = analyze(&[LAST_CHANCE], 0);
    let rows: Vec<_> = text
        .lines()
        .filter(|row| row.contains("  win") || row.contains("  draw"))
        .collect();
    assert!(
        rows[0].contains('x') && rows.contains(&"  b3-b4     draw by the 100-ply rule"),
        "{text}"
    );
    // The one draw that lets the game go on comes before those that end it.
    assert!(rows[4].starts_with("  e3-d3xc1  draw "), "{text}");
}

#[test]
fn without_tables_the_last_ply_of_the_clock_is_still_a_draw() {
    let late = analysis(TOO_LATE, 0);
    assert_eq!(
        (&late["value"], &late["by_rules"]["value"]),
        (&json!("draw"), &json!("draw"))
    );
    assert_eq!(late["by_rules"]["drawn_by"], "clock");
    assert!(
        late["moves"]
            .as_array()
            .unwrap()
            .iter()
            .all(|each| each["by_rules"] == "draw")
    );
    assert_eq!(
        review(TOO_LATE, &json!(["d1-d2"]))["plies"][0]["mistake"],
        false
    );
}

#[test]
fn a_depth_to_capture_says_so() {
    let text = analyze(&[LAST_CHANCE, "--clock"], 0);
    assert!(
        text.contains("win, 1 ply to the next capture or placement")
            && !text.contains("win in 1 ply"),
        "{text}"
    );
    let commands = format!("position fen {SLOW_WIN}\neval\n");
    assert!(
        run(with_six_men().arg("engine").write_stdin(commands), 0)
            .0
            .contains("info eval score cp 70")
    );
}

#[test]
fn a_win_that_only_a_repetition_could_bring_is_a_draw() {
    let moves = "c4-b4 a1-c1 b4-c4 c1-a1 c4-b4 a1-c1 b4-c4";
    let text = analyze(&["W.W/.W./B..B/.../B.. w 0 0", "--moves", moves], 0);
    assert!(
        text.contains("Black to move: draw by repetition.") && text.contains("Best line: c1-a1\n"),
        "{text}"
    );
}

fn probe(command: &mut assert_cmd::Command, position: &str, status: i32) -> (String, String) {
    let (line, message) = run(command.arg("probe").write_stdin(position), status);
    (
        line.trim_end_matches('\n')
            .split_once('\t')
            .unwrap()
            .1
            .to_owned(),
        message,
    )
}

#[test]
fn probe_heeds_the_clock_in_a_position_unless_the_game_has_none() {
    const OVER: &str = "WW./.../.BW./BB./B.W w 0 0 100";
    assert_eq!(probe(&mut with_six_men(), OVER, 0).0, "draw\t");
    assert_eq!(
        probe(with_six_men().arg("--clock-limit=none"), OVER, 0).0,
        "win\t7"
    );
    assert_eq!(
        probe(&mut with_six_men(), &format!("{SLOW_WIN} 5"), 0).0,
        "win\t101"
    );
    assert_eq!(
        probe(&mut with_six_men(), &format!("{SLOW_WIN} 6"), 0).0,
        "draw\t"
    );
    let (_, refusal) = run(
        with_six_men().args(["probe", "--clock", "--clock-limit=none"]),
        2,
    );
    assert!(refusal.contains("has no clock"), "{refusal}");
}

#[test]
fn tables_without_a_clock_say_unknown_and_a_plain_solve_adds_only_what_they_lack() {
    let folder = solved(&["--up-to=4", "--clock-limit=none"]);
    let stamp = || {
        folder
            .path()
            .join("nine/4v3.merels")
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = stamp();
    let (slow, _) = run(
        merels(folder.path()).args(["sample", "3v4", "--plies=9..", "-n100", "--seed=1"]),
        0,
    );
    let late: String = slow
        .lines()
        .map(|row| format!("{} 90\n", row.split('\t').next().unwrap()))
        .collect();
    let (before_solve, message) = run(
        merels(folder.path())
            .args(["probe", "--moves"])
            .write_stdin(late.clone()),
        3,
    );
    assert!(
        before_solve.contains("\tunknown") && message.contains("`merels solve --up-to 4 --tables"),
        "{message}"
    );
    assert!(
        run(merels(folder.path()).args(["solve", "--up-to=4"]), 0)
            .0
            .starts_with("Built 4 of 8 tables")
    );
    run(
        merels(folder.path())
            .args(["probe", "--moves"])
            .write_stdin(late),
        0,
    );

    let short = |folder: &std::path::Path, args: &[&str], status| {
        run(merels(folder).args(args).arg("--clock-limit=8"), status)
    };
    let (_, message) = short(folder.path(), &["stats", "--tsv"], 0);
    assert!(
        message.contains("merels solve --clock-limit 8"),
        "{message}"
    );
    assert!(
        short(folder.path(), &["solve", "--up-to=4"], 0)
            .0
            .starts_with("Built 4 of 8 tables")
    );
    assert_eq!(stamp(), before);
    let fresh = solved(&["--up-to=4", "--clock-limit=8"]);
    for name in ["3v3", "3v4", "4v3", "4v4"] {
        let file = |folder: &tempfile::TempDir| {
            std::fs::read(folder.path().join(format!("nine-8ply/{name}.clock"))).unwrap()
        };
        assert!(file(&folder) == file(&fresh), "{name}");
    }
}

#[test]
fn stats_query_and_sample_count_results_at_clock_0() {
    let ask = |args: &[&str]| {
        run(
            with_six_men()
                .args(["--men=5", "--clock-limit=16"])
                .args(args),
            0,
        )
        .0
    };
    let outcomes = |tsv: String| -> Vec<String> {
        tsv.lines()
            .map(|row| row.split('\t').take(7).collect::<Vec<_>>().join(" "))
            .collect()
    };
    let by_rules = outcomes(ask(&["stats", "--tsv"]));
    assert_eq!(by_rules, outcomes(ask(&["stats", "--tsv", "--clock"])));
    assert_ne!(
        by_rules,
        outcomes(
            run(
                with_six_men().args(["stats", "--tsv", "--men=5", "--clock-limit=none"]),
                0
            )
            .0
        )
    );

    let count = |more: &[&str]| {
        ["win", "draw", "loss"]
            .map(|value| {
                ask(&[&["query", "5v5", "--count", "--value", value], more].concat())
                    .trim()
                    .to_owned()
            })
            .join(" ")
    };
    assert!(by_rules.contains(&format!("5 5 0 0 {}", count(&[]))));
    assert_eq!(count(&["--keeping=1"]), count(&["--keeping=1", "--clock"]));
    // These stand, though they take longer than the clock has.
    let slow = ask(&["sample", "5v5", "--plies=17..", "--seed=1"]);
    let (probed, _) = run(
        with_six_men()
            .args(["probe", "--men=5", "--clock-limit=16"])
            .write_stdin(slow.clone()),
        0,
    );
    assert!(slow.lines().count() == 10 && probed == slow, "{slow}");
}

#[test]
fn solve_and_verify_give_the_start_under_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let ask = |command, limit| {
        run(
            merels(folder.path()).args([command, "--men=5v4", "--clock-limit", limit]),
            0,
        )
        .0
    };
    assert!(ask("solve", "none").ends_with("the start is a win in 17 plies for White.\n"));
    assert!(ask("verify", "2").ends_with("so it has no value without the clock tables.\n"));
    assert!(ask("solve", "2").ends_with("the start is a draw by the 2-ply rule.\n"));
    let statement = ask("verify", "2");
    assert!(
        statement.contains("Proved        the result at every clock of all "),
        "{statement}"
    );
    assert!(
        statement.ends_with("(2-ply rule) is a draw.\n"),
        "{statement}"
    );
}
