//! Real solves against the census and the answers in `data/`, which another solver made.

use crate::support::{SIX_MEN_TABLES, merels, run, solved, without_tables};
use assert_cmd::Command;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The game that the other solver's depths to end are of.
const NO_CLOCK: &str = "--clock-limit=none";

fn data(kind: &str, set: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/../data/{kind}/{set}.tsv",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn assert_known(set: &str, tables: usize, command: impl Fn(&str) -> Command) {
    let (census, _) = run(command("stats").arg("--tsv"), 0);
    let known = data("census", set);
    let rows: BTreeSet<&str> = census.lines().collect();
    let known: BTreeSet<&str> = known.lines().collect();
    assert_eq!(
        (rows.len(), &rows - &known),
        (1 + tables, BTreeSet::new()),
        "{set}"
    );
    let answers = data("answers", set);
    assert_eq!(
        run(command("probe").write_stdin(answers.as_str()), 0).0,
        answers,
        "{set}"
    );
}

/// The other solver's results under the clock are ours by default, though its depths are to the
/// next capture.
fn assert_results_known(set: &str, tables: usize, command: impl Fn(&str) -> Command) {
    let columns = |table: &str, count| -> Vec<String> {
        table
            .lines()
            .map(|row| row.split('\t').take(count).collect::<Vec<_>>().join(" "))
            .collect()
    };
    let known = columns(&data("census", set), 7);
    let census = columns(&run(command("stats").arg("--tsv"), 0).0, 7);
    assert_eq!(census.len(), 1 + tables, "{set}");
    assert!(
        census.iter().all(|row| known.contains(row)),
        "{set}: {census:?}"
    );
    let answers = data("answers", set);
    let probed = run(command("probe").write_stdin(answers.as_str()), 0).0;
    assert_eq!(columns(&probed, 2), columns(&answers, 2), "{set}");
}

fn with<'a>(
    command: impl Fn() -> Command + 'a,
    options: &'a [&str],
) -> impl Fn(&str) -> Command + 'a {
    move |name| {
        let mut command = command();
        command.arg(name).args(options);
        command
    }
}

#[test]
fn six_men_whole_with_no_tables_on_disk() {
    for (set, options) in [
        ("six", &["--men=6", NO_CLOCK][..]),
        ("six-flying", &["--men=6", NO_CLOCK, "--flying"]),
        ("six-clock", &["--men=6", "--clock"]),
    ] {
        assert_known(set, SIX_MEN_TABLES, with(without_tables, options));
    }
    assert_results_known(
        "six-clock",
        SIX_MEN_TABLES,
        with(without_tables, &["--men=6"]),
    );
}

#[test]
fn nine_men_up_to_five_a_side() {
    let folder = solved(&["--up-to", "5"]);
    assert_known("nine", 9, with(|| merels(folder.path()), &[NO_CLOCK]));
    assert_results_known("nine-clock", 9, with(|| merels(folder.path()), &[]));
}

#[test]
fn the_other_games_up_to_four_a_side() {
    for (set, options) in [
        ("nine-clock", &["--clock"][..]),
        ("nine-no-flying", &["--no-flying", NO_CLOCK]),
        ("twelve", &["--men=12", NO_CLOCK]),
    ] {
        let folder = solved(&[&["--up-to", "4"], options].concat());
        assert_known(set, 4, with(|| merels(folder.path()), options));
    }
}

/// Solves a variant into `folder`, and compares the `tables` that the other solver has too.
fn assert_variant(folder: &Path, set: &str, tables: usize, options: &str) {
    let command = || {
        let mut command = merels(folder);
        command.args(options.split(' '));
        if !options.contains("--clock") {
            command.arg(NO_CLOCK);
        }
        command
    };
    run(command().arg("solve"), 0);
    let men = |row: &str| row.split('\t').take(4).collect::<Vec<_>>().join(" ");
    let (census, _) = run(command().args(["stats", "--tsv"]), 0);
    let known = data("census", set);
    let rows: BTreeMap<String, &str> = census.lines().map(|row| (men(row), row)).collect();
    // That solver keeps every ply, but only the tables that the start leads to.
    let common: Vec<(&str, &str)> = known
        .lines()
        .filter_map(|row| Some((*rows.get(&men(row))?, row)))
        .collect();
    assert_eq!(common.len(), 1 + tables, "{set}");
    for (ours, theirs) in common {
        assert_eq!(ours, theirs, "{set}");
    }
    let answers = data("answers", set);
    assert_eq!(
        run(command().arg("probe").write_stdin(answers.as_str()), 0).0,
        answers,
        "{set}"
    );
}

/// The analysis of a won or lost position must not depend on the threads, and each ply of its line
/// must be a best one.
fn assert_line_counts_down(position: &str, command: impl Fn(&str) -> Command) {
    let analyze = |moves: &[&str], threads| -> serde_json::Value {
        let args = [
            position,
            "--json",
            "--moves",
            &moves.join(" "),
            "--threads",
            threads,
        ];
        serde_json::from_str(&run(command("analyze").args(args), 0).0).unwrap()
    };
    let report = analyze(&[], "3");
    assert_eq!(analyze(&[], "1"), report);
    let line: Vec<&str> = report["line"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|best| best.as_str())
        .collect();
    for played in 0..=line.len() {
        assert_eq!(
            analyze(&line[..played], "1")["plies"],
            line.len() - played,
            "{position}: {line:?}"
        );
    }
}

#[test]
fn a_whole_game_on_the_large_board_with_a_search_between_its_stored_plies() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--men 5v4 --board 9 --from-mills never --clock-limit none";
    assert_variant(folder.path(), "five-v-four-on-nine", 16, options);
    // Ply 5 has no file, so its answers came from ply 6.
    let has = |table| {
        folder
            .path()
            .join(format!("nine-never/{table}.merels"))
            .exists()
    };
    assert!(!has("2+2v3+2") && has("3+2v3+1"));
    let answers = data("answers", "five-v-four-on-nine");
    let rules = options.split(' ').collect::<Vec<_>>();
    let decided = answers
        .lines()
        .filter_map(|row| row.split_once("\twin").or(row.split_once("\tloss")));
    let early: Vec<_> = decided
        .map(|(position, _)| position)
        .filter(|position| position.contains(" 2 "))
        .collect();
    assert!(!early.is_empty());
    for position in early {
        assert_line_counts_down(position, with(|| merels(folder.path()), &rules));
    }
    let (statement, _) = run(
        merels(folder.path()).arg("verify").args(options.split(' ')),
        0,
    );
    assert!(
        statement.contains("Proved: five men against four"),
        "{statement}"
    );
}

#[test]
fn variants_share_a_folder_without_taking_each_others_tables() {
    let folder = tempfile::tempdir().unwrap();
    for (set, tables, options) in [
        ("four-v-six", 54, "--men 4v6"),
        ("six-never", 77, "--men 6 --flying --from-mills never"),
        ("six-always", 77, "--men 6 --from-mills always"),
        (
            "eight-full-loss",
            211,
            "--men 8 --board 6 --full-board loss",
        ),
        (
            "six-lasker-40-clock",
            248,
            "--men 6 --flying --lasker --clock-limit 40 --clock",
        ),
        ("four-lasker-on-twelve", 35, "--men 4 --board 12 --lasker"),
    ] {
        assert_variant(folder.path(), set, tables, options);
    }
    // Every movement table of six men is one of eight men's.
    assert!(
        run(
            merels(folder.path()).args(["solve", "--men", "6", "--up-to", "6", NO_CLOCK]),
            0
        )
        .0
        .contains("built and sound")
    );
}

#[test]
fn a_quick_game_needs_no_solve_on_any_number_of_threads() {
    let answers = data("answers", "four-v-six");
    for threads in ["1", "12", "64"] {
        let mut probe = without_tables();
        probe
            .args(["probe", "--men", "4v6", NO_CLOCK, "--threads", threads])
            .write_stdin(answers.as_str());
        assert_eq!(run(&mut probe, 0).0, answers);
    }
}

/// Format version 1 must keep opening, and a solve must keep giving its values.
#[test]
fn the_table_in_the_repository_opens_and_verifies() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../probe/data");
    let (out, _) = run(
        merels(folder.as_ref())
            .arg("probe")
            .write_stdin(".B./.../.../W....W/.../.../WBB b 0 0"),
        0,
    );
    assert!(out.ends_with("\twin\t25\n"), "{out}");
    run(merels(folder.as_ref()).arg("verify"), 0);
}
