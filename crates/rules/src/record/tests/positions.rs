//! Sanmill's FEN and Malom's clipboard.

use super::*;
use crate::{Colour, Point};

const MOVING: &str = "**O**@**/O*@****O/@***O*@*";
const MOVING_AS_OURS: &str = ".B./WW./.../B..WB./B../.../.W.";

#[track_caller]
fn position(text: &str) -> String {
    read_position(text, RuleOptions::default())
        .map_or_else(|cause| cause.to_string(), |position| position.to_string())
}

/// Malom's line for a snapshot, written from the names of its points.
pub fn malom(now: Snapshot, actions: usize) -> String {
    let board = now.position.board();
    let sides = [Colour::White, Colour::Black].map(|colour| now.side(colour));
    let cell = |point: Point| {
        sides
            .iter()
            .position(|side| side.men.contains(point))
            .map_or(-1, |colour| colour as i8)
    };
    let names =
        "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3".split(' ');
    let cells: String = names
        .map(|name| format!("{},", cell(board.point_named(name).unwrap())))
        .collect();
    let placed = sides
        .map(|side| (now.position.rules().men(Colour::White) - usize::from(side.hand)).to_string())
        .join(",");
    let men = sides.map(|side| side.men.len().to_string()).join(",");
    let turn = now.position.turn() as u8;
    let phase = if sides.iter().any(|side| side.hand > 0) {
        1
    } else {
        2
    };
    let owed = if now.mill.is_some() { "True" } else { "False" };
    let clock = now.position.clock();
    format!("{cells}{turn},0,0,{phase},{placed},{men},{owed},{actions},{clock},0,0,malom2")
}

#[test]
fn reads_the_fen_of_every_age() {
    for fields in [
        "0 0 -1 -1 -1 -1 0 7 20 ids:nodes",
        "0 0 9 10 0 0 65280 7 20",
        "0 0 7 20",
        "0 7 20",
    ] {
        assert_eq!(
            position(&format!("{MOVING} b m s 4 0 4 0 {fields}")),
            format!("{MOVING_AS_OURS} b 0 0 7")
        );
    }
    let fen = format!("{MOVING} w m s 9 0 1 0 0 0 0 0 0 0 0 0 1");
    for text in [
        format!("[FEN \"{fen}\"]"),
        format!("position fen {fen}"),
        format!(" \"{}\"\r\n", fen.to_uppercase()),
    ] {
        assert_eq!(position(&text), format!("{MOVING_AS_OURS} w 0 0"), "{text}");
    }
}

#[test]
fn a_pending_removal_needs_its_capture() {
    for fields in ["r 4 5 3 6 1 0", "r 4 5 3 6 0 0", "p 4 5 3 6 1 0"] {
        let fen = format!("********/@OOOO*@*/**@***** w p {fields} 0 0 0 0 0 0 4");
        assert_eq!(
            position(&format!("{fen} xb4")),
            ".../.BW/.../....WB/.../.WW/... b 5 6"
        );
        assert!(
            position(&fen).ends_with("add x and one of g4, d6, b4"),
            "{}",
            position(&fen)
        );
        assert_eq!(one(&fen).error.unwrap().ply, None);
    }
}

#[test]
fn a_finished_game_has_the_loser_to_move() {
    let fen = "********/@*@*****/OO*****O w o ? 3 0 2 0 0 0 0 0 0 0 0 0 30";
    assert_eq!(position(fen), "WWW/.B./.../....B./.../.../... b 0 0");
}

#[test]
fn names_what_is_wrong_with_a_position() {
    for (text, cause) in [
        (
            "X*******/********/******** w p p 0 9 0 9 0 0 1",
            "X bars a point",
        ),
        (
            "********/********/******* w p p 0 9 0 9 0 0 1",
            "three rings of eight",
        ),
        (
            "********/********/******** w p p 0 9 0 9",
            "has 17, 12 or 11 fields, but this has 8",
        ),
        (
            "********/********/******** w p p 0 -6 0 9 0 0 1",
            "White's hand is \"-6\"",
        ),
        (
            "********/********/******** w p p 0 11 0 11 0 0 1",
            "it would be a position with --men 11",
        ),
        (
            "********/********/******** w p r 0 9 0 9 -1 0 0 1",
            "remove its own men",
        ),
        (
            "********/********/******** w p r 0 9 0 9 2 0 0 1",
            "no move can have closed a mill",
        ),
        (
            "********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1 ids:nodes c:w-1-8|b-0-",
            "special capture",
        ),
        (
            "********/********/******** w p p 0 9 0 9 0 0 1 hello",
            "followed by \"hello\"",
        ),
        (
            ".../.../.../....../.../.../... w 9 9 d2",
            "the clock is \"d2\"",
        ),
        ("d2 d6", "a position reads"),
    ] {
        assert!(position(text).contains(cause), "{text}: {}", position(text));
    }
}

#[test]
fn every_moment_of_a_game_comes_back_from_both_forms() {
    let dice = &mut fastrand::Rng::with_seed(1);
    for rules in [
        Rules::NINE,
        Rules::TWELVE,
        "ten men with flying (Lasker morris)".parse().unwrap(),
    ]
    .repeat(10)
    {
        let game = random_game(Position::start(rules), 150, dice);
        let mut moments = Vec::new();
        for (&position, &played) in game.positions().iter().zip(game.moves()) {
            moments.push(Snapshot::from(position));
            if played.capture.is_some() {
                moments.push(Snapshot {
                    position,
                    mill: Some(played.without_captures()),
                });
            }
        }
        moments.push(game.position().into());
        for &now in &moments {
            for text in [
                now.to_fen().unwrap(),
                now.to_engine_fen(5).unwrap(),
                malom(now, 0),
            ] {
                let back = Snapshot::parse(&text, rules).unwrap();
                let facts = |s: Snapshot| {
                    (
                        s.side(Colour::White),
                        s.side(Colour::Black),
                        s.position.turn(),
                        s.mill.is_some(),
                    )
                };
                assert_eq!(facts(back), facts(now), "{text}");
                assert!(now.mill.is_some() || back == now, "{text}");
            }
        }
        let clipboard: String = moments
            .iter()
            .enumerate()
            .map(|(actions, &now)| malom(now, actions) + "\n")
            .collect();
        let games: Vec<_> = all(clipboard.repeat(2))
            .into_iter()
            .map(|record| record.game)
            .collect();
        assert_eq!(games, [game.clone(), game]);
    }
}

#[test]
fn a_negative_clock_of_maloms_is_zero() {
    let ours = format!("{MOVING_AS_OURS} w 0 0");
    let line = malom(Position::parse(&ours, Rules::NINE).unwrap().into(), 70);
    assert_eq!(position(&line.replace(",70,0,", ",70,-990,")), ours);
}

#[test]
fn a_value_may_follow_a_position() {
    let ours = format!("{MOVING_AS_OURS} w 0 0");
    for value in ["\twin\t5", "\tdraw\t", " loss 12", " unknown"] {
        assert_eq!(position(&format!("{ours}{value}")), ours);
        assert_eq!(
            position(&format!("{MOVING} w m s 4 0 4 0 0 0 0 1{value}")),
            ours
        );
    }
}

#[test]
fn reads_bolognas_states() {
    let state = "OOOOEOOOOOOOOMOOOOOMOOOO";
    assert_eq!(
        position("OOOOMOOOOOOOOEOOOOOEOOOO8712"),
        ".../.B./.../....W./.../.W./... b 7 8"
    );
    assert_eq!(
        position("OOOOEOOOOOOOOOOOOOOMOOOO8811-f4"),
        ".../.B./.../....../.../.W./... w 8 8"
    );
    assert_eq!(moves(&one("OOOOEOOOOOOOOOOOOOOMOOOO8811-f4")), "f4");
    assert_eq!(all("OOOOEOOOOOOOOOOOOOOMOOOO8811-f4\n".repeat(2)).len(), 2);
    for (text, cause) in [
        (format!("{state}7722"), "a count of men is \"2\""),
        (format!("{state}772"), "24 of M, E and O"),
        ("OOOOEOOOOOOOOOOOOOOMOOOO8811-d6".into(), "d6 is taken"),
    ] {
        assert!(position(&text).contains(cause), "{}", position(&text));
    }
}

#[test]
fn the_first_cell_of_a_row_is_its_position() {
    let ours = format!("{MOVING_AS_OURS} w 0 0");
    for row in [
        "@\twin",
        "\"@\"\t\"a, b\"",
        "\"@\";\"b\"",
        "@,win,1",
        " @ ;",
    ] {
        assert_eq!(first_cell(&row.replace('@', &ours)), Some(&*ours), "{row}");
    }
    for row in ["", "# a note", "\"# a, b\"\t", ";;;", ",,", "\"\"\t"] {
        assert_eq!(first_cell(row), None, "{row}");
    }
    assert_eq!(first_cell("-1,0,1\twin"), Some("-1,0,1"));
}

/// White has a7, d7 and g4, and Black has d1, a4 and c5.
const RINGS: &str = "WW.W.B.B........B.......";
const RINGS_AS_OURS: &str = "WW./.../B../B....W/.../.../.B.";

#[test]
fn reads_nmm_llms_position_ring_by_ring() {
    for text in [
        "@|W|9|9",
        "FEN: @|W|9|9",
        "@ | W | 9 | 9",
        "[FEN \"@|w|9|9\"]",
    ] {
        let text = text.replace('@', RINGS);
        assert_eq!(position(&text), format!("{RINGS_AS_OURS} w 0 0"), "{text}");
    }
    assert_eq!(
        position(&format!("{RINGS}|B|4|3")),
        format!("{RINGS_AS_OURS} b 5 6")
    );
    assert_eq!(
        moves(&one("........................|W|0|0\n1.d2 d6")),
        "d2 d6"
    );
    let record = one(format!("FEN: {RINGS}|B|9|9\n1.— c5-d5\n2.g4-g7xd1"));
    assert_eq!(moves(&record), "c5-d5 g4-g7xd1");
    assert_eq!(warnings(&record), [""; 0]);
    for (text, cause) in [
        ("@|W|9", "has 4 fields"),
        ("@.|W|9|9", "24 of W, B and ."),
        ("@ | w | 0 | 0", "take out the blanks or the bars"),
    ] {
        let found = position(&text.replace('@', RINGS));
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn reads_an_mfen() {
    let mfen = |rest: &str| position(&format!("MFEN/1.0 mill24-state-v1 {rest}"));
    assert_eq!(
        mfen("WW.W.B.B/......../B....... b m m 0,0 – 7 40 - pc=9,9"),
        format!("{RINGS_AS_OURS} b 0 0 7")
    );
    let mill = "WWW..BB./......../........ w p r 6,7 w:mill:b:b:1:000060:b 0 5 -";
    assert_eq!(
        mfen(&format!("{mill} xa1")),
        "WWW/.../.../....../.../.../.B. b 6 7"
    );
    assert_eq!(
        mfen("WWW..BB./......../........ - o o 0,0 - 0 50 w:fewer-than-minimum"),
        "WWW/.../.../....../.../.../BB. b 0 0"
    );
    for (rest, cause) in [
        (mill, "needs its capture"),
        (&mill.replace(":1:", ":2:"), "needs --double-mills each"),
        (&mill.replace(":1:", ":4:"), "something else is owed"),
        (
            "WWWb.BB./......../........ b p p 6,6 - 0 6 -",
            "bars a point",
        ),
        (
            "WW.W.B.B/......../B....... - o o 0,0 - 0 50 w:resignation",
            "how the game ended",
        ),
        (
            "WW.W.B.B/......../B....... w m m 0,0 - 0 50 - ul=0001,0000",
            "used up",
        ),
        ("WW.W.B.B/......../B....... w m m 0,0", "has 11 fields"),
    ] {
        assert!(mfen(rest).contains(cause), "{}", mfen(rest));
    }
}

#[test]
fn drops_a_count_of_plies_and_a_label() {
    let ours = format!("{MOVING_AS_OURS} w 0 0");
    let merrills = format!("{} 3 40", ours.replace('/', ""));
    assert_eq!(position(&merrills), format!("{ours} 3"));
    assert_eq!(
        moves(&one("position ........................ w 9 9 0 0\n1. d2")),
        "d2"
    );
    let labelled = format!("{MOVING} w m s 4 0 4 0 0 0 0 0 0 0 0 0 1 -87.500000 d6-d5 1.0");
    assert_eq!(position(&labelled), ours);
    assert_eq!(moves(&one(labelled)), "d6-d5");
}
