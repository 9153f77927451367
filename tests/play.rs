//! `merels play` in a pipe.

use crate::support::{run, with_six_men};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// White closes a mill by d6-d7. Black's men on the first rank stand in one.
const OPEN_MILL: &str = "W.W/.W./.../W....B/.../.B./BBB w 0 0";

/// Plays in a pipe, and gives the standard output and standard error.
fn play(args: &[&str], input: impl Into<Vec<u8>>) -> (String, String) {
    run(with_six_men().arg("play").args(args).write_stdin(input), 0)
}

/// Starts a game for two, whose input stays open.
fn start_for_two() -> Child {
    Command::new(crate::program())
        .args(["play", "--as", "both"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The rest of each line that begins with `word`.
fn lines<'a>(output: &'a str, word: &str) -> Vec<&'a str> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix(word)?.strip_prefix(' '))
        .collect()
}

#[test]
fn an_illegal_move_gets_its_reason_and_the_game_goes_on() {
    let (out, _) = play(
        &[OPEN_MILL, "--as", "both"],
        "a4-a7\nd2\nd6-d7\nd6-d7xd1\nxg4\n",
    );
    let reasons = [
        "a7 is taken",
        "must move one",
        "a capture is owed",
        "d1 is in a mill",
    ];
    let refusals = lines(&out, "illegal");
    assert_eq!(refusals.len(), reasons.len(), "{out}");
    refusals
        .iter()
        .zip(reasons)
        .for_each(|(line, reason)| assert!(line.contains(reason), "{line}"));
    assert_eq!(
        lines(&out, "position").last(),
        Some(&"WWW/.../.../W...../.../.B./BBB b 0 0")
    );
}

#[test]
fn junk_is_refused_without_reaching_the_terminal() {
    let input = [
        b"\x1b[2J\xff\n".as_slice(),
        &[b'a'; 100_000],
        b"\r\n\r\n D2 \r\n",
    ]
    .concat();
    let (out, _) = play(&["--level", "easy"], input);
    assert!(!out.contains('\x1b'));
    assert_eq!(
        ["illegal", "error:", "move"].map(|word| lines(&out, word).len()),
        [1, 1, 1],
        "{out}"
    );
}

#[test]
fn a_seed_repeats_a_game_and_undo_takes_back_both_moves() {
    let game = |seed, input| {
        play(
            &[
                "--level", "hard", "--time", "0.005", "--as", "black", "--seed", seed,
            ],
            input,
        )
        .0
    };
    assert_eq!(game("1", "moves\n"), game("1", "moves\n"));
    assert_ne!(game("1", "moves\n"), game("2", "moves\n"));
    let (out, _) = play(
        &["--level", "strong", "--seed", "3"],
        "d2\nundo\nundo\nd2\n",
    );
    let replies = lines(&out, "move");
    let positions = lines(&out, "position");
    assert_eq!(
        (replies[0], positions[0], positions[1]),
        (replies[1], positions[2], positions[3])
    );
    assert_eq!(lines(&out, "error:"), ["there is nothing to undo"]);
}

#[test]
fn every_ending_has_its_result_and_reason() {
    let shuffle = "a4-b4\nd2-d3\nb4-a4\nd3-d2\n".repeat(2);
    for (position, input, result) in [
        (OPEN_MILL, "resign\n", "0-1 White has resigned"),
        (
            OPEN_MILL,
            &shuffle,
            "1/2-1/2 the same position has occurred three times",
        ),
        (
            &format!("{OPEN_MILL} 99"),
            "a4-b4\n",
            "1/2-1/2 100 plies have passed without a capture or placement",
        ),
        (
            ".BB/.W./.WW/....../.../.../B.. w 0 0",
            "d6-c5xa1\n",
            "1-0 Black is down to two men",
        ),
        (
            "BWB/.../.../W....W/.../.../BWB b 0 0",
            "",
            "1-0 Black has no legal move",
        ),
    ] {
        assert_eq!(
            lines(&play(&[position, "--as", "both"], input).0, "result"),
            [result]
        );
    }
}

#[test]
fn master_without_tables_says_so_once_and_plays_on() {
    let (out, err) = play(
        &[OPEN_MILL, "--as", "black", "--time", "0.005", "--seed", "1"],
        "d1-d3\nvalues\na1-a4\n",
    );
    assert!(
        !lines(&out, "move").is_empty() && out.contains("merels solve"),
        "{out}"
    );
    assert_eq!(
        err.matches("Hard plays in Master's place").count(),
        1,
        "{err}"
    );
    assert!(err.contains("merels solve"), "{err}");
}

#[test]
fn six_men_gets_exact_hints_without_a_solve() {
    let (out, err) = play(&["--men", "6", "--as", "black"], "hint\nquit\n");
    assert!(lines(&out, "hint")[0].ends_with("(Master: draw)"), "{out}");
    assert_eq!(err, "");
}

#[test]
fn a_saved_game_resumes_with_its_rules_level_and_colours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.pgn").display().to_string();
    let other = folder.path().join("notes.txt").display().to_string();
    fs::write(&other, "precious").unwrap();
    let args = [OPEN_MILL, "--no-flying", "--level", "easy", "--as", "black"];
    let (first, _) = play(&args, format!("save {other}\nsave {path}\n"));
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    let saved = fs::read_to_string(&path).unwrap();
    let (resumed, err) = play(&["--from", &path], format!("save {path}\n"));
    assert_eq!(
        (lines(&resumed, "position"), err.as_str()),
        (lines(&first, "position"), "")
    );
    assert!(
        resumed.starts_with("nine men without flying") && lines(&resumed, "saved") == [&path],
        "{resumed}"
    );
    assert!(
        saved.contains("[White \"merels Easy\"]") && fs::read_to_string(&path).unwrap() == saved
    );
}

#[test]
fn a_finished_game_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn").display().to_string();
    let (out, err) = play(
        &["--as", "both"],
        format!("d2\nresign\nd6\nundo\nsave {path}\n"),
    );
    assert!(
        out.ends_with(&format!("result 1-0 Black has resigned\nsaved {path}\n")),
        "{out}"
    );
    assert_eq!(err.lines().count(), 1, "{err}");
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .contains("[Result \"1-0\"]")
    );
}

#[test]
fn a_finished_game_ends_the_program_though_its_input_stays_open() {
    let mut child = start_for_two();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"resign\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"White has resigned\n"));
}

#[test]
fn a_game_of_any_rules_resumes_under_them() {
    let folder = tempfile::tempdir().unwrap();
    let names = merels_rules::NamedRules::ALL
        .iter()
        .map(|named| format!("--rules={named}"));
    for (number, rules) in names
        .chain(["--men=9v7".into(), "--men=4v6".into()])
        .enumerate()
    {
        let path = folder.path().join(number.to_string()).display().to_string();
        let (first, _) = play(&[&rules, "--as", "both"], format!("b4\nc5\nsave {path}\n"));
        let (resumed, err) = play(&["--from", &path], format!("save {path}\n"));
        assert_eq!(
            (resumed.lines().next(), err.as_str()),
            (first.lines().next(), "")
        );
        assert_eq!(
            lines(&resumed, "position").last(),
            lines(&first, "position").last()
        );
        assert_eq!(lines(&resumed, "saved"), [&path]);
    }
}

#[test]
fn a_record_of_bare_numbers_is_resumed_in_the_notation_that_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1 2").unwrap();
    for (notation, rank) in [("playok", "WB./"), ("openspiel", ".WB/")] {
        let (out, _) = play(
            &[
                "--from",
                file.path().to_str().unwrap(),
                "--notation",
                notation,
            ],
            "",
        );
        assert!(lines(&out, "position")[0].starts_with(rank), "{out}");
    }
}

#[test]
fn a_ply_of_any_record_is_played_again_by_the_side_that_made_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1. a7 a1 2. d7 b2 3. a7").unwrap();
    let path = file.path().to_str().unwrap();
    let (out, _) = play(&["--from", path, "--ply", "4"], "");
    assert_eq!(
        lines(&out, "position"),
        ["WW./.../.../....../.../.../B.. b 7 8"]
    );
    let refusal =
        |more: &[&str]| run(with_six_men().args(["play", "--from", path]).args(more), 2).1;
    assert!(refusal(&[]).contains("ply 5"));
    assert!(refusal(&["--ply", "0"]).contains("from 1 to 5"));
    assert!(refusal(&["--game", "2"]).contains("last game is number 1"));
}

#[test]
fn moves_that_windows_has_saved_are_read() {
    let text = "\u{FEFF}d2\r\nd6\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = play(&["--as", "both"], "d2\nd6\n");
    assert_eq!(play(&["--as", "both"], text), plain);
    assert_eq!(play(&["--as", "both"], utf16), plain);
}

#[test]
fn a_first_line_of_one_letter_is_answered_at_once() {
    let mut child = start_for_two();
    child.stdin.as_ref().unwrap().write_all(b"?\n").unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let mut answers = output.lines().map(Result::unwrap);
    assert!(answers.any(|line| line.starts_with("type a move")));
    assert!(child.wait().unwrap().success());
}

#[test]
fn saving_spares_what_another_program_has_written_to_the_games_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let mut child = start_for_two();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut play_and_save = |play: &str| {
        writeln!(input, "{play}\nsave {}", path.display()).unwrap();
        let is_answer = |line: &String| line.starts_with("saved") || line.starts_with("error");
        output.by_ref().map(Result::unwrap).find(is_answer).unwrap()
    };
    assert!(play_and_save("d2").starts_with("saved"));
    assert!(play_and_save("d6").starts_with("saved"));
    let annotated = fs::read_to_string(&path).unwrap() + "{my notes}";
    fs::write(&path, &annotated).unwrap();
    assert!(play_and_save("f4").contains("exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), annotated);
    drop(input);
    assert!(child.wait().unwrap().success());
}
