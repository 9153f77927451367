use crate::support::{merels, run, solved, without_tables};
use std::fs;

#[test]
fn proves_six_men_a_draw() {
    let folder = solved(&["--men", "6", "--flying", "--clock"]);
    let verify = |more: &[&str]| {
        run(
            merels(folder.path())
                .args(["verify", "--men=6", "--flying", "--clock"])
                .args(more),
            0,
        )
        .0
    };
    let statement = verify(&[]);
    assert!(
        statement.ends_with("\nProved: six men with flying is a draw under the 100-ply rule.\n"),
        "{statement}"
    );
    assert!(!statement.contains("none is published") && !verify(&["--quick"]).contains("Proved"));

    let published = include_str!("../crates/verify/data/fingerprints.tsv")
        .lines()
        .filter(|line| line.starts_with("six-flying-clock\t"));
    assert!(verify(&["--fingerprints"]).lines().eq(published));
    // The folder has no other set.
    run(merels(folder.path()).args(["verify", "--men=6"]), 3);
}

#[test]
fn passes_a_partial_set_of_each_larger_game() {
    for options in [
        &["--men=9"][..],
        &["--men=9", "--no-flying", "--clock"],
        &["--men=12"],
    ] {
        let folder = solved(&[options, &["--up-to=4"]].concat());
        let (statement, _) = run(merels(folder.path()).arg("verify").args(options), 0);
        assert!(
            statement.contains("all 78,402,170 positions of 4 movement tables"),
            "{statement}"
        );
        assert!(
            statement.ends_with("The set is partial, so the start has no value yet.\n"),
            "{statement}"
        );
    }
}

#[test]
fn names_a_lost_table_and_what_rests_on_it() {
    let folder = solved(&["--men=6", "--up-to=4"]);
    fs::remove_file(folder.path().join("six/3v3.merels")).unwrap();
    let (statement, error) = run(merels(folder.path()).args(["verify", "--men=6"]), 3);
    assert!(
        statement.contains("the values of 3v4, 4v3, 4v4, which rest on a missing table"),
        "{statement}"
    );
    assert!(
        error.contains("3v3.merels") && error.contains("merels solve --men 6 --up-to 3"),
        "{error}"
    );
}

#[test]
fn without_tables_says_how_to_build_them() {
    let (statement, error) = run(without_tables().arg("verify"), 3);
    assert!(
        statement.is_empty()
            && error.contains("nothing to verify")
            && error.contains("merels solve"),
        "{error}"
    );
}
