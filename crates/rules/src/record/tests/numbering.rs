//! Move numbers, dots and labels, against whose turn it is.

use super::*;
use crate::Colour;

const BLACK_TO_MOVE: &str = ".../.../.../....../.../.W./... b 8 9";

fn text_of(line: &[(Move, Note)]) -> String {
    let moves: Vec<_> = line.iter().map(|(played, _)| played.to_string()).collect();
    moves.join(" ")
}

#[test]
fn a_move_that_is_given_to_the_wrong_side_is_refused() {
    for (text, place, side) in [
        ("1. d6 f4 2. d2 b4 2... a1", "line 1, ply 5", "Black"),
        ("1. d6 f4 2... b4", "line 1, ply 3", "Black"),
        ("1. d6 f4 2. ... b4", "line 1, ply 3", "Black"),
        (
            "1. d2 d6\n2. f4\n3. f2 g4\n4. a1 a7",
            "line 3, ply 4",
            "White",
        ),
        ("1. d2 d6 f4 2. b4 f2", "line 1, ply 4", "White"),
        ("W: d2\nS: d6\nS: f4\nW: b4", "line 3, ply 3", "Black"),
        ("7... d2", "line 1, ply 1", "Black"),
        ("startpos 1... d2", "line 1, ply 1", "Black"),
    ] {
        let expected = format!("{place}: the record gives this move to {side}");
        assert!(error(text).starts_with(&expected), "{}", error(text));
    }
}

#[test]
fn a_second_reply_in_a_side_line_is_a_variation_of_the_first() {
    let record = one("1. d6 f4 (1... c4 2. d2 b4 2... f4 3. a1) 2. d2");
    assert_eq!(warnings(&record), [""; 0]);
    let side_line = &record.notes[1].variations[0];
    assert_eq!(text_of(side_line), "c4 d2 b4");
    assert_eq!(text_of(&side_line[2].1.variations[0]), "f4 a1");
}

#[test]
fn replies_without_brackets_nest_no_deeper_than_brackets_may() {
    let record = one(format!("1. d6 f4 (1... c4 {})", "1... c4 ".repeat(500)));
    assert_eq!(record.to_pgn().matches('(').count(), MOST_NESTING);
    assert_eq!(record.warnings.len(), 1);
}

#[test]
fn a_side_line_stops_where_its_numbers_are_wrong() {
    for (side_line, kept, cause) in [
        ("2. a1", 0, "gives this move to White"),
        ("1... a1", 0, "begins with move 1, but stands after move 2"),
        ("2... a1 3... a7", 1, "gives this move to Black"),
    ] {
        let record = one(format!("1. d6 f4 2. d2 b4 ({side_line}) 3. g4"));
        assert_eq!(moves(&record), "d6 f4 d2 b4 g4");
        assert_eq!(record.notes[3].variations.concat().len(), kept);
        assert!(warnings(&record)[0].contains(cause), "{side_line}");
    }
}

#[test]
fn black_may_begin_in_either_column() {
    for list in [
        "1... d6 2. f4 b4",
        "1. d6 2. f4 b4",
        "1. d6 f4 2. b4",
        "1. … d6 2. f4 b4",
    ] {
        let record = one(format!("{BLACK_TO_MOVE}\n{list}"));
        assert_eq!(moves(&record), "d6 f4 b4");
        assert_eq!(warnings(&record), [""; 0], "{list}");
    }
}

#[test]
fn black_begins_on_the_empty_board_if_the_record_says_so() {
    for (text, is_inferred) in [
        ("1... d2 2. d6", true),
        ("B: d2\nW: d6", true),
        ("Black begins\nd2 d6", false),
        ("Black to move.\n1. d2 d6", false),
        ("[FirstPlayer \"black\"]\nd2 d6", false),
    ] {
        let record = one(text);
        let expected = ".../.W./.../....../.../.B./... b 8 8";
        assert_eq!(record.game.position().to_string(), expected, "{text}");
        assert_eq!(record.warnings.len(), usize::from(is_inferred), "{text}");
        assert_eq!(one(record.to_pgn()).game, record.game);
    }
    assert!(error("Black to move\nd2 d6 f4").contains("before the moves or after them"));
    assert!(error(format!("White begins\n{BLACK_TO_MOVE}")).contains("White is to move"));
    assert_eq!(
        one("d2\nBlack to move\nd6").game.start().turn(),
        Colour::White
    );
}
