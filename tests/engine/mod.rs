mod rules;
mod strict;

use crate::support::{run, with_six_men};

const MILL: &str = "position startpos moves d2 d6 f4 b4 f2 g4 f6";

/// The engine's answers to these lines. At the end of its input it finishes the search that it has
/// begun.
fn answers_with(options: &[&str], lines: &[&str]) -> Vec<String> {
    let mut engine = with_six_men();
    engine.arg("engine").args(options);
    let (out, _) = run(engine.write_stdin(lines.join("\r\n")), 0);
    out.lines().map(str::to_owned).collect()
}

fn answers(lines: &[&str]) -> Vec<String> {
    answers_with(&[], lines)
}

/// The lines that set these options, written as `A=1, B=2`.
fn set(options: &str) -> String {
    let line = |option: &str| format!("setoption name {}\n", option.replace('=', " value "));
    options.split(", ").map(line).collect()
}

/// The lines that set each option which the engine lists to its default.
fn listed_defaults(options: &[&str]) -> String {
    let setting = |line: &String| {
        let (name, kind) = line.strip_prefix("option name ")?.split_once(" type ")?;
        // The kind reads `spin default 1 ...`, or just `button`.
        Some(match kind.split(' ').nth(2) {
            Some(default) => set(&format!("{name}={default}")),
            None => set(name),
        })
    };
    answers_with(options, &["uci"])
        .iter()
        .filter_map(setting)
        .collect()
}

fn best_move(lines: &[&str]) -> String {
    let answers = answers(lines);
    let last = answers.last().expect("an answer");
    assert!(last.starts_with("info depth "), "{answers:?}");
    last.split_once(" bestmove ").unwrap().1.to_owned()
}

#[test]
fn accepts_every_default_that_it_lists() {
    let listing = answers(&["uci"]);
    assert!(listing[0].starts_with("id name merels "));
    assert_eq!(listing.last().unwrap(), "uciok");
    let settings = listed_defaults(&[]);
    // Sanmill lists 73, and its manual has one more. Level is ours.
    assert_eq!(settings.lines().count(), 75);
    assert!(settings.contains("name Level value master"));
    assert!(settings.contains("name Clear Hash\n"));
    assert_eq!(answers(&[&settings, "isready"]), ["readyok"]);
}

#[test]
fn accepts_options_as_sanmills_clients_spell_them() {
    let options = "Skill Level=1, BoardFullAction=0, MayFly=1, Shuffling=0, \
        SearchShuffleSeed=0xFF, Piece Count=9, StrictRefereeProfile=sanmill-live-v1, \
        FocusOnBlockingPaths=true, PatchPath=C:\\my files, Algorithm=4, \
        LeapCaptureOnCrossLines=false, MayRemoveMultiple=0, SearchShuffleSeed=auto";
    assert_eq!(answers(&[&set(options), "isready"]), ["readyok"]);
    let move_with_seed = |seed: &str| {
        let options = set(&format!("Level=easy, SearchShuffleSeed={seed}"));
        best_move(&[&options, "go"])
    };
    assert_eq!(move_with_seed("255"), move_with_seed("0xff"));
}

#[test]
fn depth_0_leaves_the_depth_to_the_engine() {
    for time in [0, 60_000] {
        let lines = answers(&[
            &set(&format!("Level=strong, MoveTimeMs={time}, Shuffling=false")),
            "go depth 0",
        ]);
        assert!(lines[0].starts_with("info depth 4 "), "{lines:?}");
    }
    assert_eq!(
        best_move(&[&set("Level=easy"), "go wtime -20 btime 500"]).len(),
        2
    );
}

#[test]
fn an_unknown_word_after_go_is_passed_over() {
    for go in [
        "go mate 3 depth 2",
        "go depth 2 searchmoves d2 d6",
        "go quickly depth 2",
    ] {
        let lines = answers(&[&set("Level=strong, StrictFailurePolicy=true"), go]);
        assert!(lines[0].starts_with("info depth 2 "), "{lines:?}");
        assert!(lines[0].contains(" bestmove "), "{lines:?}");
    }
}

#[test]
fn every_stop_gets_an_answer_and_ponder_waits_for_one() {
    assert_eq!(best_move(&["ponderhit", "stop"]), "none");
    for end in ["stop", "ponderhit"] {
        let lines = answers(&[&set("Level=easy"), "go ponder", "isready", end, "quit"]);
        assert_eq!(lines.len(), 2, "{lines:?}");
        assert_eq!(lines[0], "readyok");
        assert!(!lines[1].ends_with("none"), "{lines:?}");
    }
}

#[test]
fn a_capture_is_a_move_of_its_own() {
    let pending = "********/@OOOO*@*/**@***** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes";
    let after = "fen ********/@OOOO***/**@***** b p p 4 5 2 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes";
    let from_fen = format!("position fen {pending}");
    assert_eq!(
        answers(&[MILL, "fen", "moves"]),
        [&format!("fen {pending}"), "moves xg4 xd6 xb4"]
    );
    for captured in [format!("{MILL} xb4"), format!("{from_fen} moves xb4")] {
        assert_eq!(answers(&[&captured, "fen"]), [after]);
    }
    for position in [MILL, &from_fen] {
        assert!(["xg4", "xd6", "xb4"].contains(&best_move(&[position, "go depth 2"]).as_str()));
    }
}

#[test]
fn master_wins_from_the_tables_and_scores_for_white() {
    let position = "position fen B.B/.B./W..W/.../W.. b 0 0";
    let lines = answers(&[position, "go topn 2"]);
    assert_eq!(lines[0], "info topn rank 1 move c4-c5 score mate 0");
    assert!(lines[1].starts_with("info topn rank 2 "), "{lines:?}");
    assert!(lines[1].contains(" score mate -"), "{lines:?}");
    assert!(lines.contains(&"info string aimovetype=perfect".to_owned()));
    assert_eq!(
        best_move(&[&format!("{position} moves c4-c5 xa1"), "go"]),
        "none"
    );
    assert_eq!(best_move(&[&format!("{position} 100"), "go"]), "draw");
}

#[test]
fn an_infinite_search_answers_after_stop() {
    let lines = answers(&[
        "setoption name Level value beginner",
        "go infinite",
        "isready",
        "stop",
        "isready",
    ]);
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert_eq!(lines[0], "readyok");
    assert!(lines[1].contains(" bestmove "), "{lines:?}");
    assert_eq!(lines[2], "readyok");
}

#[test]
fn searches_nothing_after_a_bad_position() {
    for (position, cause) in [
        ("position startpos moves d2 d2", "the point d2 is taken"),
        ("position startpos moves bestmove", "a move reads"),
        (&format!("{MILL} a1"), "a capture is owed"),
        (
            "position fen X*******/********/******** w p p 0 9 0 9 0 0 1",
            "X bars a point",
        ),
        ("position", "a position reads"),
    ] {
        let lines = answers(&[position, "go depth 1", "isready"]);
        for line in &lines[..2] {
            assert!(line.contains(cause), "{line}");
            assert!(!line.contains("bestmove"), "{line}");
        }
        assert_eq!(lines[2..], ["readyok"]);
        assert_eq!(
            best_move(&[position, "position startpos", "go depth 1"]).len(),
            2
        );
    }
    let long_line = format!("position startpos moves {}", "d2 ".repeat(400_000));
    let lines = answers(&[&long_line, "go", "isready"]);
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert!(lines[0].contains("1 MiB"), "{lines:?}");
    assert_eq!(lines[2], "readyok");
}
