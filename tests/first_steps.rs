//! What a new user meets: help, missing tables, and arguments that are nearly right.

use crate::support::{merels, run, solved, without_tables};
use serde_json::Value;

const WIN_IN_25: &str = ".B./.../.../W....W/.../.../WBB b 0 0";

#[test]
fn bare_merels_says_where_to_start_and_help_ends_with_examples() {
    let (_, start) = run(&mut without_tables(), 2);
    assert!(
        start.contains("merels play")
            && start.contains("merels solve")
            && start.lines().count() < 15,
        "{start}"
    );
    for command in [&["--help"][..], &["sample", "--help"], &["help", "sample"]] {
        let (help, _) = run(without_tables().args(command), 0);
        assert!(
            help.split_once("Examples:").unwrap().1.contains("merels s"),
            "{help}"
        );
    }
}

#[test]
fn analyze_without_tables_says_once_what_is_missing_and_what_it_takes() {
    let (out, advice) = run(without_tables().arg("analyze"), 3);
    assert_eq!(out.matches("unknown").count(), 1, "{out}");
    assert!(out.contains("Legal moves: a1 a4 a7 b2"), "{out}");
    for part in [
        "`merels solve ",
        " min on ",
        " GB of disk",
        "analyze --men 6",
    ] {
        assert_eq!(advice.matches(part).count(), 1, "{advice}");
    }
    assert!(
        !run(
            without_tables().args(["analyze", ".B./BW./.WW/....../.../.../B.. b 0 0"]),
            3
        )
        .1
        .contains("GB")
    );
}

#[test]
fn moves_in_place_of_a_position_are_pointed_to_their_option() {
    for moves in [&["d2 d6"][..], &["d2", "d6"], &["1. d2 d6 2. f4"]] {
        let (_, error) = run(without_tables().arg("analyze").args(moves), 2);
        assert!(
            error.contains(&format!("--moves \"{}\"", moves.join(" "))),
            "{error}"
        );
    }
    assert!(
        !run(without_tables().args(["analyze", "nonsense"]), 2)
            .1
            .contains("--moves")
    );
}

#[test]
fn a_line_of_malom_is_no_option() {
    let line = "-1,-1,0,-1,1,-1,1,1,1,-1,1,-1,0,-1,0,0,-1,-1,-1,-1,-1,-1,1,-1,1,0,0,2,9,9,4,6,False,48,0,0,0,malom2";
    let ours = ".W./.B./.../.B..WB/.B./WW./BB. b 0 0";
    assert!(
        run(without_tables().args(["analyze", line, "--json"]), 3)
            .0
            .contains(ours)
    );
    assert!(
        run(without_tables().args(["play", "--as", "both", line]), 0)
            .0
            .contains(ours)
    );
}

#[test]
fn a_line_of_sample_is_a_position() {
    for value in ["win", "draw"] {
        let (line, _) = run(
            without_tables().args(["sample", "--men", "4", "--value", value, "--count", "1"]),
            0,
        );
        let position = line.split('\t').next().unwrap();
        // A terminal turns the tabs into blanks when the line is copied.
        for line in [line.clone(), line.replace('\t', "   ")] {
            for command in ["analyze", "play"] {
                assert!(
                    run(without_tables().args([command, "--men", "4", &line]), 0)
                        .0
                        .contains(position),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn one_games_own_folder_is_told_from_the_folder_of_tables() {
    let folder = tempfile::tempdir().unwrap();
    let above = folder.path().canonicalize().unwrap().join("my tables");
    run(merels(&above).args(["solve", "--up-to", "3"]), 0);
    let own = above.join("nine");
    for (command, status) in [
        (&["analyze", WIN_IN_25][..], 3),
        (&["solve", "--up-to", "3"], 2),
    ] {
        let (_, error) = run(merels(&own).args(command), status);
        assert!(
            error.ends_with(&format!("--tables {}\n", merels_tables::quoted(&above)))
                && error.lines().count() == 1,
            "{error}"
        );
    }
    assert!(!own.join("nine").exists());
}

#[test]
fn an_empty_variable_names_no_folder() {
    let plan = |command: &mut assert_cmd::Command| {
        run(command.args(["solve", "--plan", "--men", "3"]), 0).0
    };
    let folder = |plan: String| plan.lines().next().map(str::to_owned);
    assert_eq!(
        folder(plan(&mut merels("".as_ref()))),
        folder(plan(without_tables().env_remove("MERELS_TABLES")))
    );
}

#[test]
fn rules_lists_each_game_with_its_tables() {
    let folder = solved(&["--up-to", "3"]);
    let (table, _) = run(merels(folder.path()).arg("rules"), 0);
    let row = |name: &str| {
        table
            .lines()
            .find(|line| line.starts_with(&format!("{name} ")))
            .unwrap()
    };
    assert!(
        row("nine").contains("2 of 234") && row("lasker").contains("2 of 4964"),
        "{table}"
    );
    assert!(
        row("six").contains("not needed") && row("old-german").contains("missing"),
        "{table}"
    );
    assert!(
        row("twelve").contains("diagonals")
            && row("twelve").ends_with(" GB")
            && row("twelve").len() <= 80
    );
    let games: Vec<Value> =
        serde_json::from_str(&run(merels(folder.path()).args(["rules", "--json"]), 0).0).unwrap();
    assert_eq!(
        (
            games.len(),
            &games[9]["rules"]["full_board"],
            &games[0]["built"]
        ),
        (12, &"loss".into(), &2.into())
    );
}

#[test]
fn a_share_that_is_not_nothing_is_not_shown_as_0() {
    let (out, _) = run(without_tables().args(["stats", "--men", "6"]), 0);
    let census = include_str!("../data/census/six.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>());
    for row in census.filter(|row| row[2..4] == ["0", "0"]) {
        let line = out
            .lines()
            .find(|line| line.starts_with(&format!(" {} ", row[0])))
            .unwrap();
        let cell = line
            .split_whitespace()
            .nth(row[1].parse::<usize>().unwrap() - 2)
            .unwrap();
        assert!(
            cell.split('/')
                .map(|share| share == "0")
                .eq(row[4..7].iter().map(|&count| count == "0")),
            "{cell}"
        );
    }
}

#[test]
#[cfg(unix)]
fn no_argument_reaches_the_terminal_as_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let evil = "a\x1b[2J\u{9B}\u{202E}\r\nb";
    let tables = folder.path().join(evil);
    let commands: [&[&str]; _] = [
        &["solve", "--men", "3"],
        &["stats", "--men", "3"],
        &["verify", "--men", "3"],
        &["rules"],
        &["analyze"],
        &["analyze", evil],
        &["analyze", "--moves", evil],
        &["analyze", "--men", evil],
        &["play", "--level", evil],
        &["play", "--from", evil],
        &["probe", evil],
        &["review", evil],
        &[evil],
    ];
    for command in commands {
        let output = merels(&tables)
            .args(command)
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !["\x1b[2J", "\u{9B}", "\u{202E}", "\r", "\nb"]
                .iter()
                .any(|raw| text.contains(raw)),
            "{text:?}"
        );
    }
}
