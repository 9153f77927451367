//! Real solves against the census and the answers in `data/`, which another solver made.

use crate::support::{SIX_MEN_TABLES, merels, run, solved, without_tables};
use assert_cmd::Command;
use std::collections::BTreeSet;

fn data(kind: &str, set: &str) -> String {
    std::fs::read_to_string(format!("{}/../data/{kind}/{set}.tsv", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn assert_known(set: &str, tables: usize, command: impl Fn(&str) -> Command) {
    let (census, known) = (run(command("stats").arg("--tsv"), 0).0, data("census", set));
    let (rows, known): (BTreeSet<&str>, BTreeSet<&str>) = (census.lines().collect(), known.lines().collect());
    assert_eq!((rows.len(), &rows - &known), (1 + tables, BTreeSet::new()), "{set}");
    let answers = data("answers", set);
    assert_eq!(run(command("probe").write_stdin(answers.as_str()), 0).0, answers, "{set}");
}

fn with<'a>(command: impl Fn() -> Command + 'a, options: &'a [&str]) -> impl Fn(&str) -> Command + 'a {
    move |name| {
        let mut command = command();
        command.arg(name).args(options);
        command
    }
}

#[test]
fn six_men_whole_with_no_tables_on_disk() {
    for (set, option) in [("six", "--no-flying"), ("six-flying", "--flying"), ("six-clock", "--clock")] {
        assert_known(set, SIX_MEN_TABLES, with(without_tables, &["--men", "6", option]));
    }
}

#[test]
fn nine_men_up_to_five_a_side() {
    let folder = solved(&["--up-to", "5"]);
    assert_known("nine", 9, with(|| merels(folder.path()), &[]));
}

#[test]
fn the_other_games_up_to_four_a_side() {
    for (set, option) in [("nine-clock", "--clock"), ("nine-no-flying", "--no-flying"), ("twelve", "--men=12")] {
        let folder = solved(&["--up-to", "4", option]);
        assert_known(set, 4, with(|| merels(folder.path()), &[option]));
    }
}

/// Format version 1 must keep opening, and a solve must keep giving its values.
#[test]
fn the_table_in_the_repository_opens_and_verifies() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../probe/data");
    let (out, _) = run(merels(folder.as_ref()).arg("probe").write_stdin(".B./.../.../W....W/.../.../WBB b 0 0"), 0);
    assert!(out.ends_with("\twin\t25\n"), "{out}");
    run(merels(folder.as_ref()).arg("verify"), 0);
}
