use crate::support::{run, with_six_men};
use serde_json::{Value, json};

/// Six men, which needs no tables. Black's b2 loses, White's c1 gives the win back, and Black's c2 loses again.
const GAME: &str = "[White \"Ann\"]\n1. a1 b2 {mine} 2. c1 c2 3. e1xb2 b2";

fn review(record: &str, options: &[&str], status: i32) -> (String, String) {
    run(
        with_six_men()
            .args(["review", "-"])
            .args(options)
            .write_stdin(record),
        status,
    )
}

fn games(record: &str, options: &[&str], status: i32) -> Vec<Value> {
    serde_json::from_str(&review(record, &[options, &["--json"]].concat(), status).0).unwrap()
}

fn column(game: &Value, field: &str) -> Value {
    game["plies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|ply| ply[field].clone())
        .collect()
}

#[test]
fn marks_each_ply_that_changed_the_result() {
    let game = &games(GAME, &["--men", "6"], 0)[0];
    assert_eq!(
        column(game, "before"),
        json!(["draw", "draw", "win", "draw", "win", "loss"])
    );
    assert_eq!(
        column(game, "after"),
        json!(["draw", "loss", "draw", "loss", "win", "loss"])
    );
    assert_eq!(
        (&game["white"]["mistakes"], &game["black"]["mistakes"]),
        (&json!([3]), &json!([2, 4]))
    );

    // The better line is legal, and keeps the win.
    let line: Vec<_> = game["plies"][2]["line"]
        .as_array()
        .unwrap()
        .iter()
        .map(|best| best.as_str().unwrap())
        .collect();
    assert_eq!(
        (line.len(), &game["plies"][2]["best"]),
        (8, &json!(line[0]))
    );
    let better = &games(&format!("a1 b2 {}", line.join(" ")), &["--men", "6"], 0)[0];
    assert_eq!(
        column(better, "after_plies"),
        json!([null, 27, 26, 25, 24, 23, 22, 21, 20, 19])
    );
}

#[test]
fn draws_a_chart_and_sums_up() {
    let (text, _) = review(GAME, &["--men", "6"], 0);
    for expected in [
        "   3  White  c1?         draw\n             turns a win into a draw; better was ",
        "White wins | ? ?##\n      draw |# ?\nBlack wins |\n",
        "Ann (White): 3 plies, 1 mistake, at ply 3\nBlack: 3 plies, 2 mistakes, at plies 2, 4\n",
    ] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn annotated_pgn_keeps_the_players_notes_and_reads_back_unchanged() {
    let (pgn, _) = review(GAME, &["--men", "6", "--pgn"], 0);
    assert!(
        pgn.contains("b2?")
            && pgn.contains("{mine merels: turns a draw into a loss; White wins in 27 plies}"),
        "{pgn}"
    );
    assert_eq!(review(&pgn, &["--pgn"], 0), (pgn, String::new()));
}

#[test]
fn a_win_is_lost_to_the_clock_or_a_repetition() {
    // White wins with c4-c5, but steps aside. He has the time for it at clock 0, and not at clock 98.
    let start = "W.W/.W./B..B/.../B.. w 0 0";
    let games = games(
        &format!(
            "{start} 98\nc4-b4 a1-c1\n{start}\n{}",
            "c4-b4 a1-c1 b4-c4 c1-a1 ".repeat(2)
        ),
        &["--men", "6"],
        0,
    );
    assert_eq!(
        (column(&games[0], "before"), &games[0]["result"]),
        (json!(["win", "draw"]), &json!("1/2-1/2"))
    );
    assert_eq!(games[0]["white"]["mistakes"], json!([1]));
    assert_eq!(
        (&games[1]["plies"][7]["after"], &games[1]["result"]),
        (&json!("draw"), &json!("1/2-1/2"))
    );
    // After his second c4-b4, all but b4-c4 loses, and that lets Black bring the start about for the third time.
    assert_eq!(games[1]["white"]["mistakes"], json!([5]));
}

#[test]
fn works_without_tables_and_goes_on_after_a_bad_game() {
    let file = "1. d2 d6\n2. f4 d6\n\n[Variant \"Russian Mill\"]\n1. d2\n\n[Site \"PlayOK\"]\n1. 1 4 2. 2 5 3. 3x4 6";
    let games = games(file, &[], 2);
    assert_eq!(
        column(&games[0], "after"),
        json!(["unknown", "unknown", "unknown"])
    );
    assert_eq!(
        (&games[0]["error"]["line"], &games[0]["error"]["ply"]),
        (&json!(2), &json!(4))
    );
    assert_eq!(games[1]["final_position"], Value::Null);
    assert_eq!(
        games[2]["final_position"],
        "WWW/.BB/.../....../.../.../... w 6 6"
    );
    let (_, errors) = review(file, &[], 2);
    assert!(
        errors.contains("line 2, ply 4: \"d6\": the point d6 is taken")
            && errors.contains("merels solve"),
        "{errors}"
    );
}

#[test]
fn refuses_what_is_no_record() {
    let (list, error) = review("Dear diary", &["--json"], 2);
    assert_eq!(
        (list.as_str(), error.as_str()),
        (
            "[]\n",
            "merels: standard input: it holds no moves and no position\n"
        )
    );
    assert!(
        run(with_six_men().args(["review", "no such file"]), 1)
            .1
            .contains("cannot read no such file")
    );
}

#[test]
fn names_cannot_drive_the_terminal() {
    let (text, errors) = review("[White \"\u{1B}[2J\u{9B}\"] \u{1B}]0;x\u{7} 1. d2", &[], 0);
    assert!(!(text + &errors).contains(['\u{1B}', '\u{9B}', '\u{7}']));
    let record = "[White \"a\u{202E}b\u{9B}\"] [Result \"\u{2066}\"] \u{202E} 1. d2 {\u{202E}}";
    for options in [&[][..], &["--json"], &["--pgn"]] {
        let (text, errors) = review(record, options, 0);
        assert!(
            !(text + &errors).contains(['\u{202E}', '\u{9B}', '\u{2066}']),
            "{options:?}"
        );
    }
    assert_eq!(
        games(record, &[], 0)[0]["tags"]["White"],
        "a\u{202E}b\u{9B}"
    );
}

#[test]
fn other_commands_take_foreign_positions() {
    let fen = "********/@OOOO*@*/**@***** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes";
    let (json, _) = run(
        with_six_men().args(["analyze", "--json", &format!("{fen} xb4")]),
        3,
    );
    assert_eq!(
        serde_json::from_str::<Value>(&json).unwrap()["position"],
        ".../.BW/.../....WB/.../.WW/... b 5 6"
    );
    assert!(
        run(with_six_men().args(["perft", "1", fen]), 2)
            .1
            .contains("needs its capture")
    );
    let (rows, _) = run(
        with_six_men()
            .arg("probe")
            .write_stdin(format!("{fen} xb4\n")),
        3,
    );
    assert!(rows.ends_with("\tunknown\t\n"), "{rows}");
}

#[test]
fn the_command_to_try_again_opens_that_game_at_that_ply() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("games.pgn"),
        format!("[White \"Bob\"]\n1. c1\n\n{GAME}"),
    )
    .unwrap();
    let (text, _) = run(
        with_six_men()
            .current_dir(&folder)
            .args(["review", "games.pgn", "--men", "6"]),
        0,
    );
    let command = text.rsplit('`').nth(1).unwrap();
    assert!(
        command.starts_with("merels play --from games.pgn --game 2 --ply 4 --"),
        "{command}"
    );
    let (game, _) = run(
        with_six_men()
            .current_dir(&folder)
            .args(command.split(' ').skip(1))
            .write_stdin("quit"),
        0,
    );
    assert!(
        game.contains("position .../.../..../B../WW. b 4 5"),
        "{game}"
    );
}

#[test]
fn an_option_says_how_numbers_count_the_points() {
    assert!(review("20 5 14", &[], 0).1.contains("--notation openspiel"));
    for (notation, moves) in [
        ("playok", ["d2", "d6", "f4"]),
        ("openspiel", ["f2", "f6", "g4"]),
    ] {
        assert_eq!(
            column(&games("20 5 14", &["--notation", notation], 0)[0], "move"),
            json!(moves)
        );
    }
}

#[test]
fn an_accent_in_another_encoding_is_lost_with_a_word_and_the_moves_still_read() {
    let latin_1 = b"[White \"J\xfcrgen\"]\n\n1. d2 d6 *\n".to_vec();
    let mut review = with_six_men();
    review.args(["review", "-", "--json"]).write_stdin(latin_1);
    let (json, warnings) = run(&mut review, 0);
    assert!(json.contains("\"d6\""), "{json}");
    assert!(warnings.contains("save the file as UTF-8"), "{warnings}");
}
