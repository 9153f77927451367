//! One game, written in every way.

use super::*;

const NUMBERED: &str = "1. d2 d6 2. f4 b4 3. f2 g4 4. b2xd6 d6";

#[track_caller]
fn assert_is_opening(text: impl AsRef<[u8]>) {
    let record = one(&text);
    let text = String::from_utf8_lossy(text.as_ref());
    assert_eq!(
        (moves(&record).as_str(), record.error),
        (OPENING, None),
        "{text}"
    );
    assert_eq!(record.game.position().to_string(), AFTER_OPENING);
}

#[test]
fn reads_every_notation() {
    for text in [
        OPENING,
        NUMBERED,
        "1.d2 d6 2.f4 b4 3.f2! g4? (3... f6) 4.b2 {mill} xd6 4...d6 $1 *",
        "[Site \"PlayOK\"]\nTXT\n1. 20 5 2.\n14 11 3. 21 15 4. 19x5 5 1-0",
        "1. 20 5 2. 14 11 3. 21 15 4. 19 x5 5",
        "1. 20 5/2. 14 11/3. 21 15/4. 19x5 5",
        "Game 4711, g1 to move\n1\tPlace to d2\tPlace to d6\n2\tPlace to f4\tPlace to b4\n\
         3\tPlace to f2\tPlace to g4\n\
         4\tPlace to b2, take d6\tPlace to d6\nQuick Jump\na1\n7 d7",
        "position startpos moves d2 d6 f4 b4 f2 g4 b2 xd6 d6\ngo movetime 100\n\
         info depth 1 bestmove a1",
        "(2,5) (2,1) (2,3) (2,7) (2,4) (3,3) (2,6) -(2,1) (2,1)",
        "position fen ********/********/******** w p p 0 9 0 9 0 0 1 moves (2,5) (2,1) (2,3) \
         (2,7) (2,4) (3,3) (2,6)-(2,1) (2,1)",
        ".../.../.../....../.../.../... w 9 9\nd2 d6 f4 b4 f2 g4 b2xd6 d6",
    ] {
        assert_is_opening(text);
    }
}

#[test]
fn reads_lists_as_people_type_them() {
    for text in [
        "D2, D6, F4, B4, F2, G4, B2XD6, D6.",
        "1) d2 d6\n2) f4 b4\n3) f2 g4\n4) b2 × d6 d6",
        "1. d2 2. d6 3. f4 4. b4 5. f2 6. g4 7. b2xd6 8. d6",
        "1. d2 1… d6 2. f4 2. ... b4 3. f2 g4 4. b2x d6 d6",
        "Move;White;Black\n1;d2;d6\n2;f4;b4\n3;f2;g4\n4;b2xd6;d6",
        "\"1\",\"d2\",\"d6\"\n\"2\",\"f4\",\"b4\"\n\"3\",\"f2\",\"g4\"\n\"4\",\"b2xd6\",\"d6\"",
        "| 1 | d2 | d6 |\n|---|---|---|\n| 2 | f4 | b4 |\n| 3 | f2 | g4 |\n| 4 | b2xd6 | d6 |",
        "d2\n\nd6\n\nf4\n\nb4\n\nf2\n\ng4\n\nb2\n\nxd6\n\nd6",
        "1. d2 d6; 2. f4 b4; 3. f2 g4; 4. b2xd6 d6",
        "1 - d2 d6\n2 - f4 **b4**\n3 - 'f2' g4\n4 - b2xd6 d6",
        "White: d2\nBlack: d6\nWhite f4, Black b4\nW: f2 B: g4 W: b2xd6 B: d6",
        "1;Place to d2;Place to d6\n2;Place to f4;Place to b4\n3;Place to f2;Place to g4\n\
         4;Place to b2, take d6;Place to d6",
        "d2; d6; f4; b4; f2; g4; b2xd6; d6",
        "% a1\n1. d2 d6 ; a1 was better\n2. f4 {a1\n[%eval #3] (} b4\n# a1\n\
         3. f2 g4 4. ｂ２ｘｄ６\u{A0}d6",
        "[\"d2\", \"d6\", \"f4\", \"b4\", \"f2\", \"g4\", \"b2xd6\", \"d6\"]",
        "1. d2 1. d6 2. f4 2. b4 3. f2 3. g4 4. b2xd6 4. d6",
        "1 d2\n1 d6\n2 f4\n2 b4\n3 f2\n3 g4\n4 b2xd6\n4 d6",
        "1.d2 d6/2.f4 b4/3.f2 g4 / 4.b2xd6 d6",
        "d2/d6/f4/b4/f2/g4!/b2xd6/d6",
        "W: d2\nS: d6\nWeiß: f4\nSchwarz: b4\nW:f2 S:g4\nW b2xd6\nS d6",
        "1. Wd2 Bd6 2. Wf4 Bb4 3. Wf2 Bg4 4. Wb2xd6 Bd6",
        "d2 d6 f4 b4 \u{1B}[1;31mf2\u{1B}[0m g4 b2xd6 d6",
        "* d2 d6\n* f4 b4\n- f2 g4\n• b2xd6 d6",
        "d2 d6 f4 b4 f2 g4 b2d6 d6",
        "> 1. d2 d6\n> 2. f4 b4\n> 3. f2 g4\n> 4. b2xd6 d6",
    ] {
        assert_is_opening(text);
        assert!(
            text.starts_with(['M', '|']) || one(text).warnings.is_empty(),
            "{text}"
        );
    }
}

#[test]
fn passes_over_titles_and_remarks_even_where_they_name_points() {
    for text in [
        &format!("Anna 1-0 Bob, 25.12.2026 at 19:16, game 1.\n{NUMBERED}"),
        &format!("The d2 d6 opening, with b2\n\n{NUMBERED}\nI should have tried a1"),
        &format!("My game with the a1 trap\n{OPENING}\nthanks, and why not a7 here?"),
        &format!("Played: {OPENING}"),
        &format!("The line f4 b4 again\n{OPENING}\nWhite takes a1"),
        &format!("Game 1: d6 again, or the a1 trap\n{NUMBERED}"),
        "l. d2 d6\n2. f4 b4\n3. f2 g4\n4. b2xd6 d6",
        &format!("Game 12\n{OPENING}"),
        &format!("1. My first game\n{NUMBERED}"),
        "1. d2 d6 better is a1\n2. f4 nice b4\nb6 was better\n3. f2 g4 (why not b2 here) :)\n\
         4. b2xd6 ouch d6",
        "1. d2 d6 2. f4 b4 (1:05) 3. f2 g4 :( 4. b2xd6 d6",
        "d2 d6 f4 b4 so far so good f2 g4 b2xd6 and now d6",
        "d2 d6\nBlack could take a1 instead\nf4 b4\nf2 g4\nb2xd6 d6",
        "10 d2 d6 nice\n11 f4 b4\n12 f2 g4\n13 b2xd6 d6",
        "1. d2 d6\n2. f4 b4\n3. f2 g4\nWhite now takes d6\n4. b2xd6 d6",
        "My 3 games, no 1\n1. 20 5 2. 14 11 lost 2 men 3. 21 15 4. 19x5 5",
    ] {
        assert_is_opening(text);
        assert!(
            one(text)
                .warnings
                .iter()
                .any(|warning| matches!(warning.cause, Cause::Remark(_))),
            "{text}"
        );
    }
}

#[test]
fn reads_every_dash_and_arrow() {
    for dash in ["-", "–", " — ", "−", " -> ", "->", "→", "- ", " -", ""] {
        let record = one(format!(
            "W.W/.W./.../....../.B./.B./B.. w 0 0\n1. d6{dash}d7xa1 1–0"
        ));
        assert_eq!(
            (moves(&record).as_str(), record.tag("Result")),
            ("d6-d7xa1", Some("1-0")),
            "{dash:?}"
        );
    }
}

#[test]
fn reads_unicode_with_any_line_end() {
    let text = format!(
        "[White \"José “Pepe” Muñoz\"]\n\n{}\n",
        NUMBERED.replace(" 3.", "\n3.")
    );
    let marked = format!("\u{FEFF}{text}");
    for bytes in [
        marked.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_is_opening(&bytes);
        let record = one(bytes);
        assert_eq!(record.tag("white"), Some("José “Pepe” Muñoz"));
        assert_eq!(record.warnings, []);
    }
}

#[test]
fn tells_games_apart() {
    let tagged = format!("[Event \"x\"]\n\n{NUMBERED}");
    let ended = format!("{OPENING} 0-1");
    let titled = format!("Round 2\n{NUMBERED} *");
    let playok = "1. 20 5 2. 14 11 3. 21 15 4. 19x5 5";
    for (game, gap) in [
        (&*tagged, "\n"),
        (NUMBERED, "\n"),
        (NUMBERED, " "),
        (&ended, " "),
        (OPENING, "\n\n"),
        (&titled, "\n\n"),
        (playok, "\n"),
        ("1. d2 1. d6 2. f4 2. b4 3. f2 3. g4 4. b2xd6 4. d6", "\n"),
        ("19 4 13 10 20 14 18 4 4", "\n\n"),
    ] {
        let found: Vec<_> = all([game; 3].join(gap))
            .iter()
            .map(|record| (moves(record), record.error.clone()))
            .collect();
        assert_eq!(found, vec![(OPENING.to_owned(), None); 3], "{game}");
    }
    assert_eq!(all(format!("{AFTER_OPENING}\n{AFTER_OPENING}")).len(), 2);
}

#[test]
fn finds_the_rules_that_the_moves_show() {
    for (text, rules) in [
        ("a7 d2 b6 d3 c5xd2 d2 g1 f4", Rules::TWELVE),
        ("a1 b2 c1 c2 e1xb2 b2", Rules::SIX),
        ("[Variant \"TWELVE_MENS_MORRIS\"] d2", Rules::TWELVE),
        ("[Variant \"Nine Men’s Morris\"] d2", Rules::NINE),
    ] {
        let record = one(text);
        assert_eq!(
            (record.game.rules().board(), record.error),
            (rules.board(), None),
            "{text}"
        );
    }
}

#[test]
fn a_log_may_list_moves_that_its_position_holds() {
    let fen = Snapshot::from(Position::parse(AFTER_OPENING, Rules::NINE).unwrap())
        .to_fen()
        .unwrap();
    let record = one(format!("position fen {fen} moves {OPENING} a1"));
    assert_eq!(moves(&record), format!("{OPENING} a1"));
    assert_eq!(record.warnings[0].cause, Cause::AlreadyPlayed(8));
}

#[test]
fn a_loggers_prefix_is_no_part_of_the_game() {
    let start = "position fen ********/********/******** w p p 0 9 0 9 0 0 0 1";
    let log = format!(
        "D/Engine(7): [uci] input: {start} moves (2,5)\nD/Engine(7): println: bestmove (2,1)\n\
         12:00:01 > {start} moves (2,5) (2,1)\n 1. d2 d6"
    );
    for log in [
        log.replace(' ', "\u{A0}"),
        log.replace("input:", "sent"),
        log,
    ] {
        assert_eq!(
            all(log).iter().map(moves).collect::<Vec<_>>(),
            ["d2", "d2 d6", "d2 d6"]
        );
    }
}
