//! The rule options.

use super::{answers, answers_with, best_move, listed_defaults, set};

/// Six men, whose tables are at hand. Black wins with c4-c5.
const WON: &str = "position fen B.B/.B./W..W/.../W.. b 0 0";
const FULL: &str = "position fen WBW/BWB/WBW/BWBWBW/BWB/WBW/BWB w 0 0";
const TEN_MEN: &str = "position fen O@O@O@O@/@O@O@O@O/O@O@**** w m s 10 0 10 0 0 0 0 0 0 0 0 0 20";

#[test]
fn the_men_and_the_diagonals_are_set_apart_and_in_any_order() {
    let mill = "position startpos moves a7 d2 b6 d3 c5";
    assert_eq!(
        answers(&[&set("PiecesCount=12, HasDiagonalLines=true"), mill, "moves"]),
        ["moves xd2 xd3"]
    );
    assert_eq!(
        answers(&[mill, &set("HasDiagonalLines=true"), "moves"]),
        ["moves xd2 xd3"]
    );
    for men in [10, 11, 12] {
        let lines = answers(&[&set(&format!("PiecesCount={men}")), "fen", mill, "moves"]);
        let hands = format!(" 0 {men} 0 {men} ");
        assert!(lines[0].contains(&hands), "{lines:?}");
        assert!(!lines[1].contains('x'), "{lines:?}");
    }
}

#[test]
fn flying_mills_and_the_clock_follow_their_options() {
    let three = "position fen O*******/**O*****/@@**O**@ w m s 3 0 3 0 0 0 0 1 moves d5-a1";
    assert!(answers(&[three]).is_empty());
    assert!(answers(&[&set("MayFly=false"), three])[0].contains("not next to"));
    let capture =
        "position fen ********/**OO****/O**@@@*@ w p p 3 5 4 5 0 0 0 0 0 0 0 0 5 moves f6";
    assert_eq!(answers(&[capture, "moves"]), ["moves xa7"]);
    let lines = answers(&[&set("MayRemoveFromMillsAlways=true"), capture, "moves"]);
    assert_eq!(lines[0].matches('x').count(), 4);
    for options in [
        "NMoveRule=50",
        "EndgameNMoveRule=50, NMoveRule=50",
        "EndgameNMoveRule=50",
    ] {
        let lines = answers(&[&set(options), &format!("{WON} 50"), "go"]);
        assert_eq!(lines, ["info depth 0 score cp 0 nodes 0 bestmove draw"]);
    }
}

#[test]
fn a_full_board_is_what_the_client_says() {
    let twelve = set("PiecesCount=12, HasDiagonalLines=true");
    assert_eq!(best_move(&[&twelve, FULL, "go"]), "draw");
    assert_eq!(
        best_move(&[&set("BoardFullAction=0"), &twelve, FULL, "go"]),
        "none"
    );
    let lines = answers_with(
        &["--rules=sanmill-twelve"],
        &[&set("BoardFullAction=4"), FULL, "go"],
    );
    assert_eq!(lines.len(), 1, "{lines:?}");
    assert!(lines[0].ends_with("draw"), "{lines:?}");
}

#[test]
fn sanmills_lasker_morris_is_offered_no_flight_with_a_man_in_hand() {
    let lasker = set("PiecesCount=10, MayMoveInPlacingPhase=true");
    let two_and_one = "W.W/.../.../....../.../B.B/B.B w 1 0";
    assert!(answers(&[&lasker, "position startpos moves d2 d6 d2-d3"]).is_empty());
    let position = format!("position fen {two_and_one}");
    assert!(answers_with(&["--lasker"], &[&position, "moves"])[0].contains("a7-d3"));
    let lines = answers(&[&lasker, &position, "moves", "go depth 2 topn 99"]);
    assert!(lines[0].contains("a7-a4"), "{lines:?}");
    assert!(!lines.concat().contains("a7-d3"), "{lines:?}");
}

#[test]
fn each_capture_of_a_double_mill_is_an_action() {
    let each = set("MayRemoveMultiple=true");
    let mills = "position startpos moves d7 b2 g7 d2 a4 d1 a1 g1 a7";
    let after_one = format!("{mills} xb2");
    let lines = answers(&[&each, &after_one, "moves", "fen"]);
    assert_eq!(lines[0].matches('x').count(), 3, "{lines:?}");
    assert_eq!(
        answers(&[&each, &format!("position {}", lines[1]), "moves"]),
        lines[..1]
    );
    assert!(best_move(&[&each, &after_one, "go depth 2"]).starts_with('x'));
    assert!(!best_move(&[&each, &format!("{after_one} xd2"), "go depth 2"]).starts_with('x'));
    assert!(!answers(&[&after_one, "moves"])[0].contains('x'));
}

#[test]
fn morabarabas_ban_holds_after_moves_and_in_a_fen() {
    let twelve = set("PiecesCount=12, HasDiagonalLines=true");
    let morabaraba = twelve.clone() + &set("RestrictRepeatedMillsFormation=true");
    let swung = "position fen WWW/W.W/.../....../BB./B.B/B.. w 0 0 moves d7-d6 xd3 a1-a4";
    assert!(answers(&[&twelve, swung, "moves"])[0].contains("d6-d7"));
    let lines = answers(&[&morabaraba, swung, "moves", "fen"]);
    assert!(
        lines[0].contains("d6-d5") && !lines[0].contains("d6-d7"),
        "{lines:?}"
    );
    assert_eq!(
        answers(&[&morabaraba, &format!("position {}", lines[1]), "moves"]),
        lines[..1]
    );
}

#[test]
fn the_rules_of_the_command_line_are_the_defaults() {
    let options = [
        "--men=5",
        "--board=12",
        "--lasker",
        "--from-mills=always",
        "--full-board=loss",
        "--clock-limit=40",
    ];
    let lines = answers_with(
        &options,
        &[
            &listed_defaults(&options),
            "position startpos moves a7 d2 a7-b6",
            "fen",
        ],
    );
    assert_eq!(
        lines,
        ["fen ********/****@**O/******** b p p 1 4 1 4 0 0 -1 -1 -1 -1 0 1 2 ids:nodes"]
    );
    for options in [["--rules=old-german"], ["--men=9v8"]] {
        let state = |settings: &str| {
            answers_with(&options, &[settings, "statejson"])
                .pop()
                .unwrap()
        };
        assert_eq!(state(&listed_defaults(&options)), state(""));
        assert!(state("").contains(r#""ruleset_id":"custom""#));
    }
}

#[test]
fn a_rule_that_we_lack_is_refused_by_name_and_gets_no_value_from_the_tables() {
    let is_perfect = |options: &str| {
        answers(&[&set(options), WON, "go depth 2"])
            .concat()
            .contains("=perfect")
    };
    for (name, odd, usual) in [
        ("OneTimeUseMill", 1, 0),
        ("NMoveRule", 150, 100),
        ("EndgameNMoveRule", 1, 100),
    ] {
        let options = set(&format!("StrictFailurePolicy=true, {name}={odd}"));
        let lines = answers(&[&options, "isready", "isready"]);
        let refusal = &lines[0];
        assert!(
            refusal.starts_with("info string unsupported setoption: "),
            "{refusal}"
        );
        assert!(refusal.contains(name), "{refusal}");
        assert_eq!(lines[1..], ["readyok", "readyok"]);
        assert!(!is_perfect(&format!("{name}={odd}")));
        assert!(is_perfect(&format!("{name}={odd}, {name}={usual}")));
    }
    assert!(answers(&[&set("Levitate=1")])[0].contains("no option \"Levitate\""));
    assert!(is_perfect("Levitate=1"));
}

#[test]
fn a_rule_that_cannot_come_into_play_is_accepted() {
    let idle = set(
        "BoardFullAction=2, StopPlacingWhenTwoEmptySquares=true, flyPieceCount=4, MayFly=false",
    );
    assert_eq!(answers(&[&idle, "isready"]), ["readyok"]);
    assert_eq!(
        answers(&[&idle, &set("PiecesCount=12, MayFly=true")]).len(),
        3
    );
}

#[test]
fn a_game_that_is_assumed_from_the_men_is_named() {
    assert!(answers(&[TEN_MEN])[0].contains("is taken for"));
    assert!(answers(&[&set("PiecesCount=10"), TEN_MEN]).is_empty());
    assert!(answers(&[&set("HasDiagonalLines=false"), TEN_MEN])[0].contains("invalid fen"));
}
