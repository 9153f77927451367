use crate::support::{run, without_tables};

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (script, _) = run(without_tables().args(["completions", shell]), 0);
        assert!(
            script.contains("review") && script.contains("up-to"),
            "{shell}"
        );
    }
}

#[test]
fn man_writes_a_page_for_each_command() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    run(without_tables().arg("man").arg(&pages), 0);
    assert!(
        std::fs::read_to_string(pages.join("merels-review.1"))
            .unwrap()
            .contains(r"\-\-pgn")
    );
    assert!(
        run(without_tables().arg("man"), 0)
            .0
            .contains(".TH merels 1")
    );
}

#[test]
fn the_console_examples_of_the_readme_give_what_it_shows() {
    let empty = tempfile::tempdir().unwrap();
    trycmd::TestCases::new()
        .register_bin("merels", crate::program())
        .env("MERELS_TABLES", empty.path().to_str().unwrap())
        .case(concat!(env!("CARGO_MANIFEST_DIR"), "/../README.md"));
}
