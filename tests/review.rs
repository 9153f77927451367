use crate::support::{run, with_six_men};
use serde_json::{Value, json};

/// Six men, which needs no tables. Black's b2 loses, White's c1 gives the win back, and Black's c2
/// loses again.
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
    let options = [options, &["--json"]].concat();
    let (json, _) = review(record, &options, status);
    serde_json::from_str(&json).unwrap()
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
    assert_eq!(game["white"]["mistakes"], json!([3]));
    assert_eq!(game["black"]["mistakes"], json!([2, 4]));

    // The better line is legal, and keeps the win.
    let mistake = &game["plies"][2];
    let line: Vec<String> = serde_json::from_value(mistake["line"].clone()).unwrap();
    assert_eq!(line.len(), 8);
    assert_eq!(mistake["best"], line[0]);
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
        "Ann (White): 3 plies, 1 mistake, at ply 3; 66% accurate\n",
        "Black: 3 plies, 2 mistakes, at plies 2, 4; 33% accurate\n",
    ] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn annotated_pgn_keeps_the_players_notes_and_reads_back_unchanged() {
    let (pgn, _) = review(GAME, &["--men", "6", "--pgn"], 0);
    let comment = "{mine merels: turns a draw into a loss; White wins in 27 plies}";
    assert!(pgn.contains("b2?"), "{pgn}");
    assert!(pgn.contains(comment), "{pgn}");
    assert_eq!(review(&pgn, &["--pgn"], 0), (pgn, String::new()));
}

#[test]
fn a_win_is_lost_to_the_clock_or_a_repetition() {
    // White wins with c4-c5, but steps aside. He has the time for it at clock 0, and not at 98.
    let start = "W.W/.W./B..B/.../B.. w 0 0";
    let to_and_fro = "c4-b4 a1-c1 b4-c4 c1-a1 ".repeat(2);
    let file = format!("{start} 98\nc4-b4 a1-c1\n{start}\n{to_and_fro}");
    let games = games(&file, &["--men", "6"], 0);

    let by_clock = &games[0];
    assert_eq!(column(by_clock, "before"), json!(["win", "draw"]));
    assert_eq!(by_clock["result"], "1/2-1/2");
    assert_eq!(by_clock["white"]["mistakes"], json!([1]));

    let by_repetition = &games[1];
    assert_eq!(by_repetition["plies"][7]["after"], "draw");
    assert_eq!(by_repetition["result"], "1/2-1/2");
    // After his second c4-b4, all but b4-c4 loses. That lets Black bring the start about for the
    // third time.
    assert_eq!(by_repetition["white"]["mistakes"], json!([5]));
}

#[test]
fn works_without_tables_and_goes_on_after_a_bad_game() {
    let file = "1. d2 d6\n2. f4 d6\n\n\
        [Variant \"Russian Mill\"]\n1. d2\n\n\
        [Site \"PlayOK\"]\n1. 1 4 2. 2 5 3. 3x4 6";
    let games = games(file, &[], 2);
    assert_eq!(
        column(&games[0], "after"),
        json!(["unknown", "unknown", "unknown"])
    );
    assert_eq!(games[0]["error"]["line"], 2);
    assert_eq!(games[0]["error"]["ply"], 4);
    assert!(games[1]["unknown_rule"].is_string());
    assert_eq!(
        games[2]["final_position"],
        "WWW/.BB/.../....../.../.../... w 6 6"
    );

    let (_, errors) = review(file, &[], 2);
    let fault = "line 2, ply 4: \"d6\": the point d6 is taken";
    assert!(errors.contains(fault), "{errors}");
    assert!(errors.contains("merels solve"), "{errors}");
}

#[test]
fn refuses_what_is_no_record() {
    let (list, error) = review("Dear diary", &["--json"], 2);
    assert_eq!(list, "[]\n");
    assert_eq!(
        error,
        "merels: standard input: it holds no moves and no position\n"
    );

    let (_, error) = run(with_six_men().args(["review", "no such file"]), 1);
    assert!(error.contains("cannot read no such file"), "{error}");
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
    let captured = format!("{fen} xb4");
    let (json, _) = run(with_six_men().args(["analyze", "--json", &captured]), 3);
    let analysis: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(analysis["position"], ".../.BW/.../....WB/.../.WW/... b 5 6");

    let (_, error) = run(with_six_men().args(["perft", "1", fen]), 2);
    assert!(error.contains("needs its capture"), "{error}");

    let (rows, _) = run(with_six_men().arg("probe").write_stdin(captured + "\n"), 3);
    assert!(rows.ends_with("\tunknown\t\n"), "{rows}");
}

#[test]
fn the_command_to_try_again_opens_that_game_at_that_ply() {
    let folder = tempfile::tempdir().unwrap();
    let games = format!("[White \"Bob\"]\n1. c1\n\n{GAME}");
    std::fs::write(folder.path().join("games.pgn"), games).unwrap();
    let in_folder = |line: &str| {
        let mut merels = with_six_men();
        merels.current_dir(&folder).args(line.split(' ').skip(1));
        let (output, _) = run(merels.write_stdin("quit"), 0);
        output
    };

    let text = in_folder("merels review games.pgn --men 6");
    let command = text.rsplit('`').nth(1).unwrap();
    let expected = "merels play --from games.pgn --game 2 --ply 4 --";
    assert!(command.starts_with(expected), "{command}");

    let game = in_folder(command);
    assert!(
        game.contains("position .../.../..../B../WW. b 4 5"),
        "{game}"
    );
}

#[test]
fn an_option_says_how_numbers_count_the_points() {
    let (_, warnings) = review("20 5 14", &[], 0);
    assert!(warnings.contains("--notation openspiel"), "{warnings}");
    for (notation, moves) in [
        ("playok", ["d2", "d6", "f4"]),
        ("openspiel", ["f2", "f6", "g4"]),
    ] {
        let game = &games("20 5 14", &["--notation", notation], 0)[0];
        assert_eq!(column(game, "move"), json!(moves));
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
