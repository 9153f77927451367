//! `merels probe`, `analyze`, `stats` and `sample`.

use crate::support::{merels, run, solved, with_six_men};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const WIN_IN_ONE: &str = ".BB/.W./.WW/....../.../.../B.. w 0 0";
/// Six men: a loss in 112 plies, with no capture until the clock has run out.
const SLOW_LOSS: &str = "BBW/W.B/W.WB/.../WBB w 0 0";

const NO_CLOCK: &str = "--clock-limit=none";

fn json_of(args: &[&str]) -> Value {
    serde_json::from_str(&run(with_six_men().args(args).arg("--json"), 0).0).unwrap()
}

#[test]
fn probe_answers_every_line_in_order_and_exits_with_the_lowest_failure() {
    let folder = solved(&["--up-to", "3"]);
    let uncovered = "WBB/.W./.WW/....../.../.../B.. w 0 0";
    let (out, error) = run(
        merels(folder.path())
            .arg("probe")
            .write_stdin(format!("{uncovered}\nnonsense\n{WIN_IN_ONE}\tx")),
        2,
    );
    assert_eq!(
        out,
        format!("{uncovered}\tunknown\t\nnonsense\terror\t\n{WIN_IN_ONE}\twin\t1\n")
    );
    let folder_name = folder.path().display().to_string();
    let cure = "merels solve --up-to 4";
    assert!(
        ["4v3.merels", &folder_name, cure, "line 2"]
            .iter()
            .all(|part| error.contains(part)),
        "{error}"
    );
    run(merels(folder.path()).arg("probe").write_stdin(uncovered), 3);
    // The tables of the game with flying say nothing of the one without.
    run(
        merels(folder.path())
            .args(["probe", "--no-flying"])
            .write_stdin(WIN_IN_ONE),
        3,
    );
}

#[test]
fn probe_reads_a_table_however_it_was_saved() {
    let table = format!("# two lines\r\"{SLOW_LOSS}\"\t\"a, b\"\r\r{SLOW_LOSS},first\r\n,,\n");
    let utf16: Vec<u8> = format!("\u{FEFF}{table}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [table.into_bytes(), utf16] {
        let (out, warnings) = run(
            with_six_men().args(["probe", NO_CLOCK]).write_stdin(bytes),
            0,
        );
        assert_eq!(
            (out, warnings),
            (format!("{SLOW_LOSS}\tloss\t112\n").repeat(2), String::new())
        );
    }
}

#[test]
fn probe_repeats_a_bad_line_as_harmless_text() {
    let (out, errors) = run(
        with_six_men()
            .arg("probe")
            .write_stdin("=1+1\n\"@SUM(A1)\"\na\u{202E}\u{1B}\n"),
        2,
    );
    assert_eq!(
        out,
        "'=1+1\terror\t\n'@SUM(A1)\terror\t\na\u{FFFD}\u{FFFD}\terror\t\n"
    );
    assert!(!errors.contains(['\u{202E}', '\u{1B}']), "{errors}");
}

#[test]
fn what_ten_men_are_taken_for_is_said_once() {
    let ten = "WWW/WW./WW./WWW.../.../BBB/... w 0 0";
    let count = |warnings: String| warnings.matches("say --lasker or --men 10").count();
    assert_eq!(
        count(
            run(
                with_six_men()
                    .arg("probe")
                    .write_stdin(format!("{ten}\n{ten}")),
                3
            )
            .1
        ),
        1
    );
    assert_eq!(count(run(with_six_men().args(["perft", "1", ten]), 0).1), 1);
    assert_eq!(
        count(run(with_six_men().args(["perft", "1", ten, "--men", "12"]), 0).1),
        0
    );
}

#[test]
fn analyze_draws_the_board_and_refuses_an_illegal_move() {
    let (out, _) = run(
        with_six_men().args(["analyze", "--men", "6", "--moves", "c4 c5"]),
        0,
    );
    assert!(
        out.contains("a   b   c   d   e") && out.contains("White to"),
        "{out}"
    );
    let (_, error) = run(
        with_six_men().args(["analyze", "--men", "6", "--moves", "c4 c4"]),
        2,
    );
    assert!(
        error.contains("ply 2") && error.contains("c4 is taken"),
        "{error}"
    );
    assert!(run(with_six_men().arg("analyze"), 3).0.contains("unknown"));
}

#[test]
fn analyze_plays_a_loss_out_and_says_whether_it_stands() {
    let lost = json_of(&["analyze", SLOW_LOSS, NO_CLOCK]);
    assert_eq!(
        (&lost["value"], &lost["plies"]),
        (&json!("loss"), &json!(112))
    );
    assert_eq!(
        (
            lost["line"].as_array().unwrap().len(),
            &lost["moves"][0]["plies"]
        ),
        (112, &json!(112))
    );
    assert_eq!(json_of(&["analyze", SLOW_LOSS])["value"], "draw");
    let late = format!("{SLOW_LOSS} 99");
    assert_eq!(json_of(&["analyze", &late])["stands"], false);
    assert_eq!(json_of(&["analyze", &late, "--clock"])["value"], "draw");
    let (text, _) = run(with_six_men().args(["analyze", &late]), 0);
    assert!(
        text.contains(
            "White to move: draw by the 100-ply rule.\nWithout the draw rules: loss in 112"
        ),
        "{text}"
    );
}

#[test]
fn analyze_knows_a_third_repetition() {
    let moves = "a5-c5 a1-c1 c5-a5 c1-a1 ".repeat(2);
    let drawn = json_of(&["analyze", "W.W/W.W/..../B../B.B w 0 0", "--moves", &moves]);
    assert_eq!(
        (&drawn["value"], &drawn["moves"]),
        (&json!("draw"), &json!([]))
    );
}

#[test]
fn the_deepest_positions_of_stats_have_their_depths() {
    let stats = json_of(&["stats", "--men", "6"]);
    let tables = stats["tables"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|table| table["deepest_win"].is_string());
    let lines: String = tables
        .map(|t| {
            format!(
                "{}\twin\t{}\n",
                t["deepest_win"].as_str().unwrap(),
                t["longest_win"]
            )
        })
        .collect();
    assert!(lines.lines().count() > 30);
    assert_eq!(
        run(with_six_men().arg("probe").write_stdin(lines.as_str()), 0).0,
        lines
    );
}

#[test]
fn a_sample_has_what_was_asked_for_and_its_seed_repeats_it() {
    let sample = |args: &[&str]| run(with_six_men().args(["sample", "--men", "6"]).args(args), 0);
    // Common positions are found by trying, and rare ones by listing.
    for (args, plies) in [
        (["6v5", "--plies", "1..60", "-n3"], 1..=60),
        (["--value", "win", "--plies=101..", "-n20"], 101..=250),
    ] {
        let [out, again, other] =
            ["7", "7", "8"].map(|seed| sample(&[&args[..], &["--seed", seed]].concat()).0);
        assert!(out == again && out != other);
        assert_eq!(
            out.lines().collect::<BTreeSet<_>>().len(),
            args[3][2..].parse::<usize>().unwrap()
        );
        assert!(
            out.lines()
                .all(|line| plies.contains(&line.rsplit('\t').next().unwrap().parse().unwrap())),
            "{out}"
        );
        assert_eq!(
            run(with_six_men().arg("probe").write_stdin(out.as_str()), 0).0,
            out
        );
    }
    let (out, warning) = sample(&["--plies", "200.."]);
    assert!(out.is_empty() && warning.contains("only 0"), "{warning}");
    assert!(
        run(with_six_men().args(["sample", "7v2"]), 2)
            .1
            .contains("7v6")
    );
    assert!(
        run(with_six_men().args(["sample", "7v6"]), 3)
            .1
            .contains("--up-to 7")
    );
}
