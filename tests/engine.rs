use crate::support::{run, without_tables};

const MILL: &str = "position startpos moves d2 d6 f4 b4 f2 g4 f6";

/// The engine's answers to these lines. At the end of its input it finishes the search that it has begun.
fn answers(lines: &[&str]) -> Vec<String> {
    run(without_tables().arg("engine").write_stdin(lines.join("\r\n")), 0).0.lines().map(str::to_owned).collect()
}

fn best_move(lines: &[&str]) -> String {
    let answers = answers(lines);
    let last = answers.last().filter(|last| last.starts_with("info depth ")).unwrap_or_else(|| panic!("{answers:?}"));
    last.split_once(" bestmove ").unwrap().1.to_owned()
}

#[test]
fn accepts_every_default_that_it_lists() {
    let listing = answers(&["uci"]);
    assert_eq!((listing[0].starts_with("id name merels "), listing.last().unwrap().as_str()), (true, "uciok"));
    let setting = |line: &String| match line.split(' ').collect::<Vec<_>>()[..] {
        ["option", "name", name, "type", _, "default", value, ..] => {
            Some(format!("setoption name {name} value {value}"))
        }
        _ => None,
    };
    let settings: Vec<_> = listing.iter().filter_map(setting).collect();
    assert!(settings.contains(&"setoption name Level value master".to_owned()));
    assert_eq!(answers(&[&settings.join("\n"), "setoption name BoardFullAction value 0", "isready"]), ["readyok"]);
}

#[test]
fn a_capture_is_a_move_of_its_own() {
    let pending = "********/@OOOO*@*/**@***** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes";
    let after = "fen ********/@OOOO***/**@***** b p p 4 5 2 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes";
    let from_fen = format!("position fen {pending}");
    assert_eq!(answers(&[MILL, "fen", "moves"]), [&format!("fen {pending}"), "moves xg4 xd6 xb4"]);
    assert_eq!(answers(&[&format!("{MILL} xb4"), "fen", &format!("{from_fen} moves xb4"), "fen"]), [after, after]);
    for position in [MILL, &from_fen] {
        assert!(["xg4", "xd6", "xb4"].contains(&best_move(&[position, "go depth 2"]).as_str()));
    }
}

#[test]
fn master_wins_from_the_tables_and_scores_for_white() {
    let position = "position fen B.B/.B./W..W/.../W.. b 0 0";
    let lines = answers(&[position, "go topn 2"]);
    assert_eq!(lines[0], "info topn rank 1 move c4-c5 score mate 0");
    assert!(lines[1].starts_with("info topn rank 2 ") && lines[1].contains(" score mate -"), "{lines:?}");
    assert!(lines.contains(&"info string aimovetype=perfect".to_owned()));
    assert_eq!(best_move(&[&format!("{position} moves c4-c5 xa1"), "go"]), "none");
    assert_eq!(best_move(&[&format!("{position} 100"), "go"]), "draw");
}

#[test]
fn an_infinite_search_answers_after_stop() {
    let lines = answers(&["setoption name Level value beginner", "go infinite", "isready", "stop", "isready"]);
    assert!(matches!(&lines[..], [a, best, b] if a == "readyok" && best.contains(" bestmove ") && b == a), "{lines:?}");
}

#[test]
fn searches_nothing_after_a_bad_position() {
    for (position, cause) in [
        ("position startpos moves d2 d2", "the point d2 is taken"),
        ("position startpos moves bestmove", "a move reads"),
        (&format!("{MILL} a1"), "a capture is owed"),
        ("position fen X*******/********/******** w p p 0 9 0 9 0 0 1", "X bars a point"),
        ("position", "a position reads"),
    ] {
        let lines = answers(&[position, "go depth 1", "isready"]);
        assert!(lines[..2].iter().all(|line| line.contains(cause) && !line.contains("bestmove")), "{lines:?}");
        assert_eq!(lines[2..], ["readyok"]);
        assert_eq!(best_move(&[position, "position startpos", "go depth 1"]).len(), 2);
    }
    let lines = answers(&[&format!("position startpos moves {}", "d2 ".repeat(400_000)), "go", "isready"]);
    assert!(matches!(&lines[..], [long, _, ready] if long.contains("1 MiB") && ready == "readyok"), "{lines:?}");
}

#[test]
fn strict_faults_are_json() {
    let lines = answers(&["setoption name StrictFailurePolicy value true", "position startpos moves d4", "go"]);
    for (line, command) in lines.iter().zip(["position", "go"]) {
        let error: serde_json::Value =
            serde_json::from_str(line.strip_prefix("info string sanmill_error ").unwrap()).unwrap();
        assert_eq!((&error["command"], &error["status"]), (&command.into(), &"error".into()));
    }
    assert_eq!(lines.len(), 2);
}

#[test]
fn rule_options_choose_our_rules_or_are_refused_by_name() {
    let (twelve, diagonals) = ("setoption name PiecesCount value 12", "setoption name HasDiagonalLines value true");
    let mill = "position startpos moves a7 d2 b6 d3 c5";
    assert_eq!(answers(&[twelve, diagonals, mill, "moves"]), ["moves xd2 xd3"]);
    assert_eq!(answers(&[diagonals, mill, twelve, "moves"]), ["moves xd2 xd3"]);
    assert!(answers(&[twelve, "go"])[0].contains("PiecesCount 12 with HasDiagonalLines false"));
    let three = "position fen O*******/**O*****/@@**O**@ w m s 3 0 3 0 0 0 0 1 moves d5-a1";
    assert!(answers(&[three]).is_empty());
    assert!(answers(&["setoption name MayFly value false", three])[0].contains("not next to"));
    for (name, value) in [("MayRemoveMultiple", "true"), ("PiecesCount", "10"), ("NMoveRule", "50"), ("Levitate", "1")]
    {
        let lines = answers(&[&format!("setoption name {name} value {value}")]);
        assert!(lines[0].starts_with("info string unsupported setoption: ") && lines[0].contains(name), "{lines:?}");
    }
}
