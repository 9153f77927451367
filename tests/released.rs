//! What release db4246d saved keeps opening. It made the files of `data/released`, which must never
//! be made again.
//!
//! The server's own tests open its games database, since a running server would drop a game of that
//! age.

use crate::support::{merels, run, without_tables};
use std::fs;
use std::path::{Path, PathBuf};

fn saved(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../data/released")
        .join(name)
}

#[test]
fn its_table_is_found_probed_and_proved() {
    const TABLE: &str = "twelve-clock/3v3.merels";
    const ANSWER: &str = "B../.../B../..W..B/.../..W/W.. w 0 0\tloss\t4\n";
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("twelve-clock")).unwrap();
    fs::copy(saved(TABLE), folder.path().join(TABLE)).unwrap();
    let rules = ["--men", "12", "--clock"];
    assert_eq!(
        run(
            merels(folder.path())
                .arg("probe")
                .args(rules)
                .write_stdin(ANSWER),
            0
        )
        .0,
        ANSWER
    );
    run(merels(folder.path()).arg("verify").args(rules), 0);
}

#[test]
fn its_saved_game_resumes_with_its_rules_clock_and_players() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.pgn");
    let input = format!("save {}\n", copy.display());
    let (out, warnings) = run(
        without_tables()
            .args(["play", "--from"])
            .arg(saved("game.pgn"))
            .write_stdin(input),
        0,
    );
    assert!(out.starts_with("nine men without flying;"), "{out}");
    assert!(
        out.contains("position WWW/.../.../W....B/.../.B./BB. w 0 0 1\n"),
        "{out}"
    );
    assert_eq!(warnings, "");
    let [written, original] =
        [copy, saved("game.pgn")].map(|path| fs::read_to_string(path).unwrap());
    // The release gave this game the name of Sanmill's, in which men fly.
    let original = original.replace("Nine Men's Morris", "Custom");
    assert!(written.lines().eq(original.lines()), "{written}");
}
