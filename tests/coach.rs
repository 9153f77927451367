//! The coach's commands, on six men.

use crate::support::{merels, run, solved, with_six_men};
use assert_cmd::Command;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use tempfile::TempDir;

const OPEN_MILL: &str = ".W./BB./..../.../.W. w 4 4";
const GAMES: &str = r#"[White "Ada"]
[Black "Bob"]
[Variant "Six Men's Morris"]

1. c5 b4 2. c1 c4 3. e1 d4xe1 0-1

[White "Ada"]
[Black "Cy"]
[Variant "Six Men's Morris"]

1. c5 d4 2. c1 c4 3. a1 b4xa1 0-1
"#;

fn six_men() -> Command {
    // A static is never dropped, so this folder is under the build's, and serves later runs too.
    static TABLES: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("coach");
        run(merels(&folder).args(["solve", "--men", "6"]), 0);
        folder
    });
    let mut command = merels(&TABLES);
    command.args(["--men", "6"]);
    command
}

fn json_of(command: &mut Command) -> Value {
    serde_json::from_str(&run(command.arg("--json"), 0).0).unwrap()
}

#[test]
fn why_plays_a_losing_move_out() {
    let why = &json_of(six_men().args(["analyze", OPEN_MILL, "--why", "E1"]))["why"];
    assert_eq!(
        (why["line"].as_array().unwrap().len(), &why["ending"]),
        (26, &json!("two-men"))
    );
    assert_eq!(
        (&why["idea"], &why["better"]["move"]),
        (&json!("open-mill"), &json!("d4"))
    );
    let (text, _) = run(six_men().args(["analyze", OPEN_MILL, "--why", "e1"]), 0);
    assert!(
        text.contains("The turning point, after e1; look at d4:")
            && text.contains("Refutation: e1 "),
        "{text}"
    );

    assert!(
        run(six_men().args(["analyze", OPEN_MILL, "--why", "c5"]), 2)
            .1
            .contains("bad move for --why")
    );
    assert!(
        run(with_six_men().args(["analyze", "--why", "d2"]), 3)
            .1
            .contains("merels solve")
    );
}

#[test]
fn on_a_pocket_it_names_the_idea_but_no_depth() {
    let tables = solved(&["--up-to", "3"]);
    let pocket = TempDir::new().unwrap();
    merels(tables.path())
        .args(["pack", "--depths", "0", "--out"])
        .arg(pocket.path())
        .output()
        .unwrap();
    let fork = [
        "analyze",
        ".W./.../BBB/....../.../W../.W. w 0 0",
        "--why",
        "d7-d3",
    ];
    let why = &json_of(merels(pocket.path()).args(fork))["why"];
    let text = why["text"].as_str().unwrap();
    assert!(
        text.starts_with("d7-d3 throws away a win, and loses. ") && !text.contains("plies"),
        "{text}"
    );
    assert_eq!(
        (&why["idea"], &why["ending"], &why["first_capture"]),
        (&json!("two-threats"), &Value::Null, &Value::Null)
    );
}

#[test]
fn puzzles_and_the_book_need_their_tables() {
    for command in ["puzzles", "book"] {
        let (out, err) = run(with_six_men().args([command, "--json"]), 3);
        assert!(out.is_empty() && err.contains("merels solve"), "{err}");
    }
    let puzzles = json_of(six_men().args([
        "puzzles",
        "--count",
        "2",
        "--seed",
        "1",
        "--difficulty",
        "2",
    ]));
    assert_eq!(
        [&puzzles[0]["difficulty"], &puzzles[1]["difficulty"]],
        [2, 2]
    );
    assert!(
        run(six_men().args(["puzzles", "--theme", "flying-too-soon"]), 2)
            .1
            .contains("no men fly")
    );
}

#[test]
fn a_book_reads_back_as_pgn_and_marks_losing_replies() {
    let (tree, _) = run(six_men().args(["book", "--as", "black", "--plies", "6"]), 0);
    assert!(
        tree.lines()
            .any(|row| row.contains("? ") && row.contains("(loses in ")),
        "{tree}"
    );
    let (pgn, _) = run(
        six_men().args(["book", "--as", "black", "--plies", "6", "--pgn"]),
        0,
    );
    let games = json_of(six_men().args(["review", "-"]).write_stdin(pgn));
    assert_eq!(
        (&games[0]["warnings"], &games[0]["black"]["mistakes"]),
        (&json!([]), &json!([]))
    );
}

#[test]
fn a_summary_finds_its_player_and_his_repeated_mistake() {
    let summary = |options: &[&str], status| {
        run(
            six_men()
                .args(["review", "-", "--summary"])
                .args(options)
                .write_stdin(GAMES),
            status,
        )
    };
    let (text, _) = summary(&[], 0);
    assert!(
        text.starts_with("Ada: 2 games; 0 won, 0 drawn, 2 lost."),
        "{text}"
    );
    assert!(
        text.contains(&format!("2x  {OPEN_MILL}  e1? better d4")) && text.lines().count() <= 24,
        "{text}"
    );
    assert!(summary(&["--player", "BOB"], 0).0.contains("1 game; 1 won"));
    assert!(
        summary(&["--player", "Eve"], 2)
            .1
            .contains(r#"try "Ada", "Bob", "Cy", white or black"#)
    );
}

#[test]
fn training_keeps_mistakes_and_never_overwrites_what_it_cannot_read() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("progress.json");
    let played = folder.path().join("played.pgn");
    let train = |options: &[&str], status| {
        run(
            six_men()
                .env("MERELS_PROGRESS", &file)
                .arg("train")
                .args(options)
                .write_stdin(GAMES),
            status,
        )
    };
    let kept =
        |options| serde_json::from_str::<Value>(&train(options, 0).0).unwrap()["mistakes"].clone();

    fs::write(&played, GAMES.replace("Ada", "Player")).unwrap();
    let mistakes = kept(&["--export"]);
    assert!(
        mistakes
            .as_array()
            .unwrap()
            .iter()
            .any(|mistake| mistake["position"] == OPEN_MILL)
    );
    assert_eq!(
        train(&["--export"], 0).1,
        "",
        "the played games are reviewed once"
    );
    assert_eq!(kept(&["--export", "--from", "-"]), mistakes);
    assert!(train(&[], 2).1.contains("needs a terminal"));

    fs::write(&file, r#"{"version": 2}"#).unwrap();
    assert!(
        train(&["--from", "-"], 1)
            .1
            .contains("needs a newer merels")
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), r#"{"version": 2}"#);
}

#[test]
fn damaged_played_games_are_left_alone_and_the_readable_ones_serve() {
    let export = |folder: &Path| {
        let mut command = six_men();
        command.args(["train", "--export", "--progress"]);
        let (progress, said) = run(command.arg(folder.join("progress.json")), 0);
        let progress: Value = serde_json::from_str(&progress).unwrap();
        (progress["mistakes"].clone(), said)
    };
    let games = GAMES.replace("Ada", "Player");
    let sound = TempDir::new().unwrap();
    fs::write(sound.path().join("played.pgn"), &games).unwrap();
    let (mistakes, _) = export(sound.path());
    assert_ne!(mistakes, json!([]));

    let damaged = TempDir::new().unwrap();
    let played = damaged.path().join("played.pgn");
    let text = format!("\0\0\0{games}\0\0\0");
    fs::write(&played, &text).unwrap();
    let (kept, said) = export(damaged.path());
    assert_eq!(kept, mistakes);
    assert!(said.contains("played.pgn: warning: line 1:"), "{said}");
    assert_eq!(fs::read_to_string(&played).unwrap(), text);

    fs::remove_file(&played).unwrap();
    fs::create_dir(&played).unwrap();
    let (kept, said) = export(damaged.path());
    assert_eq!(kept, mistakes);
    assert!(said.contains("played.pgn"), "{said}");
}

#[test]
fn draws_are_graded_and_the_line_begins_with_the_best() {
    let report = json_of(six_men().args(["analyze", "--moves", "b3 b2 c2 d2"]));
    let best = &report["listing"][0];
    assert_eq!(
        [&report["line"][0], &report["by_rules"]["line"][0]],
        [&best["move"]; 2]
    );
    assert_eq!(report["line"].as_array().unwrap().len(), 8);
    for chance in ["risk", "pressure"] {
        assert!((0.0..=1.0).contains(&best[chance].as_f64().unwrap()));
    }
    let (text, _) = run(six_men().args(["analyze", "--moves", "b3 b2 c2 d2"]), 0);
    assert!(
        text.contains(&format!("draw  {}: risk ", best["kind"].as_str().unwrap())),
        "{text}"
    );
}

#[test]
fn a_repertoire_takes_typed_lines_and_records_and_names_what_it_leaves_out() {
    let folder = TempDir::new().unwrap();
    let pgn = folder.path().join("lines.pgn");
    fs::write(&pgn, "\u{feff}1. c4 c2 (1... d3 2. c2) 2. d3 *\r\n").unwrap();
    let train = || {
        let mut command = six_men();
        command
            .args(["train", "--openings", "white", "--progress"])
            .arg(folder.path().join("progress.json"));
        command
    };
    let (lines, said) = run(
        train()
            .arg("--import")
            .arg(&pgn)
            .args(["--add", "c5 b4 c1 c4 e1"]),
        2,
    );
    assert_eq!(lines, "c4 d3 c2\tdue today\nc4 c2 d3\tdue today\n");
    assert!(
        said.contains("is left out") && said.contains("2 lines added"),
        "{said}"
    );
    assert_eq!(
        run(train().args(["--forget", "c4 d3"]), 0).0,
        "c4 c2 d3\tdue today\n"
    );
    run(train().args(["--add", "c4 c4"]), 2);
}
