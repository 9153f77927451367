//! The options that choose the rules, in the commands that play.

use crate::support::{run, without_tables};

#[test]
fn impossible_rules_are_refused_by_every_command() {
    let commands = [
        "solve", "analyze", "probe", "stats", "sample", "verify", "play", "engine", "review -",
        "perft 1",
    ];
    for command in commands {
        let (_, error) = run(
            without_tables()
                .args(command.split(' '))
                .args(["--men", "9", "--board", "6"]),
            2,
        );
        assert!(
            error.contains("18 men do not fit on a board of 16 points"),
            "{command}: {error}"
        );
    }
    for (option, reason) in [
        ("--men=9v2", "3 to 12 men"),
        ("--board=10", "6, 9 or 12"),
        ("--clock-limit=101", "from 2 to 100"),
        ("--from-mills=often", "last-resort, always, never"),
        ("--full-board=win", "draw, loss"),
    ] {
        assert!(
            run(without_tables().args(["perft", "1", option]), 2)
                .1
                .contains(reason),
            "{option}"
        );
    }
}

#[test]
fn a_saved_game_of_lasker_morris_resumes_and_ends_at_its_clock_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let input = format!("d2\nd6\nd2-d3\nd6-d5\nsave {}\n", path.display());
    run(
        without_tables()
            .args(["play", "--as", "both", "--lasker", "--clock-limit", "3"])
            .write_stdin(input),
        0,
    );
    let (out, warnings) = run(
        without_tables()
            .args(["play", "--from"])
            .arg(&path)
            .write_stdin("d3-c3\n"),
        0,
    );
    assert!(
        out.starts_with("ten men with flying (Lasker morris, 3-ply rule);"),
        "{out}"
    );
    assert!(
        out.ends_with("result 1/2-1/2 3 plies have passed without a capture or placement\n"),
        "{out}"
    );
    assert_eq!(warnings, "");
}
