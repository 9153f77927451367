//! Nothing is dropped without a word.

use super::*;

#[test]
fn a_fault_has_its_line_ply_and_cause_and_spares_the_rest() {
    for (text, plies, error) in [
        (
            "1. d2 d6\n2. f4 d6",
            3,
            "line 2, ply 4: \"d6\": the point d6 is taken",
        ),
        (
            "1. d2 d6\n2. d9 b4",
            2,
            "line 2, ply 3: \"d9\": d9 is not on this board",
        ),
        (
            "1. 20 5\n2. 25 11",
            2,
            "line 2, ply 3: \"25\": that point is not on this board",
        ),
        (
            "1. 20 5\n2. 5 11",
            2,
            "line 2, ply 3: \"5 = d6\": the point d6 is taken",
        ),
        (
            "1. d2 d6\n2. ff b4\n3. f2 g4",
            2,
            "line 2, ply 3: \"ff\" stands where a move belongs, but is none",
        ),
        (
            "a7 a1 d7 d1 g7\ng1",
            4,
            "line 1, ply 5: \"g7\": it closes a mill, so a capture is owed: add x and one of d1, \
             a1",
        ),
        (
            "a7 a1 d7 d1 g7xa1xd1",
            4,
            "line 1, ply 5: \"g7xa1xd1\": it has taken all the men that it may, so it cannot take the one on d1",
        ),
        (
            "a7 a1 d7 d1 g7 xa1 xd1",
            5,
            "line 1, ply 5: \"xd1\": it has taken all the men that it may, so it cannot take the one on d1",
        ),
        (
            "d2 d6 f4 xd6",
            3,
            "line 1, ply 3: \"xd6\": it closes no mill, so it cannot capture",
        ),
        (
            "1 d2 d6\n2 ff b4\n3 f2 g4",
            2,
            "line 2, ply 3: \"ff\" stands where a move belongs, but is none",
        ),
        (
            "1. d2 d6 {oops\n2. f4 b4",
            2,
            "line 1, ply 3: this { is never closed",
        ),
        (
            "1. d2 d6 (1... a1\n2. f4 b4",
            2,
            "line 1, ply 3: this ( is never closed",
        ),
    ] {
        let records = all(format!("{text}\n\n[Event \"next\"]\n{OPENING}"));
        assert_eq!(
            records[0]
                .error
                .as_ref()
                .map(ToString::to_string)
                .as_deref(),
            Some(error)
        );
        assert_eq!(
            (records[0].game.moves().len(), records.len()),
            (plies, 2),
            "{text}"
        );
        assert_eq!(moves(&records[1]), OPENING);
    }
}

#[test]
fn warns_and_reads_on() {
    let shuffle = "W.W/.W./.../....../.B./.B./B.. w 0 0\n".to_owned()
        + &"a7-a4 d3-e3 a4-a7 e3-d3\n".repeat(3);
    for (text, plies, warning) in [
        (
            "a7 a1 d7 d1 g7",
            4,
            "line 1, ply 5: g7 closes a mill and the record names no capture",
        ),
        (
            &shuffle,
            12,
            "line 3, ply 8: the game is drawn here, as the same position has occurred three times",
        ),
        (
            "1. d2 d6 (1... d2) 2. f4",
            3,
            "line 1, ply 2: a variation is cut short at \"d2\": the point d2 is taken",
        ),
        ("1. d2 d6\n3. f2 g4", 4, "line 2: the move numbers skip 2"),
        (
            "[Variant \"Custom\"] d2",
            1,
            "line 1: the game gets no values, since the variant Custom does not state its rules",
        ),
        (
            "W.W/.W./.../....../.B./.B./B.. w 0 0 d6-d7xa1 0-1",
            1,
            "line 1: the record gives the result 0-1, but",
        ),
    ] {
        let record = one(text);
        assert_eq!(
            (record.game.moves().len(), &record.error),
            (plies, &None),
            "{text}"
        );
        assert!(
            matches!(&warnings(&record)[..], [only] if only.starts_with(warning)),
            "{:?}",
            warnings(&record)
        );
    }
    assert_eq!(
        one(shuffle + "d6-d7xa1").ending(),
        Some(crate::Ending::Repetition)
    );
}

#[test]
fn another_variant_keeps_its_moves_and_its_difference_even_when_written_out() {
    let record = one("[Event \"x\"]\n[Variant \"Russian Mill\"]\n1. d2 d6");
    for record in [one(record.to_pgn()), record] {
        assert_eq!((moves(&record).as_str(), &record.error), ("d2 d6", &None));
        let rule = record.unknown_rule().unwrap();
        assert!(
            rule.contains("\"Russian Mill\" lets each mill capture only once"),
            "{rule}"
        );
    }
}

#[test]
fn a_board_with_a_slip_is_refused_and_not_taken_for_a_title() {
    let error = one("W.X/.../.../....../.../.../..B w 8 8\nd2 d6")
        .error
        .unwrap();
    assert_eq!(
        error.to_string(),
        "line 1: the board has 'X', where only W, B, . and / belong"
    );
}

#[test]
fn a_table_with_black_first_is_not_read_with_the_colours_swapped() {
    assert_eq!(
        one("black,white,move\nd6,d2,1\nb4,f4,2")
            .error
            .unwrap()
            .cause,
        Cause::SwappedColumns
    );
}

#[test]
fn one_move_is_too_little_to_change_the_board_for() {
    let record = one("d2 d4");
    assert_eq!(
        (record.game.rules(), record.error.unwrap().ply),
        (Rules::NINE, Some(2))
    );
    assert_eq!(record.warnings[0].cause, Cause::RulesSuggested(Rules::SIX));
}

#[test]
fn the_users_rules_prevail_with_a_warning() {
    let record = read(
        "[Variant \"Twelve Men's Morris\"] d2".as_bytes(),
        Rules::NINE,
    )
    .next()
    .unwrap()
    .unwrap();
    assert_eq!(record.game.rules(), Rules::NINE);
    assert!(
        warnings(&record)
            .iter()
            .any(|warning| warning.contains("the record says twelve men"))
    );
}

#[test]
fn only_a_failure_to_read_is_not_the_fault_of_the_input() {
    use crate::{ErrorKind, HasKind};

    let unreadable = ReadError::Io(std::io::ErrorKind::PermissionDenied.into());
    assert_eq!(unreadable.kind(), ErrorKind::Failed);
    assert_eq!(ReadError::TooLong { line: 1 }.kind(), ErrorKind::BadInput);
    let problem = one("d2 d2").error.unwrap();
    assert_eq!(problem.kind(), ErrorKind::BadInput);
    assert_eq!(problem.cause.kind(), ErrorKind::BadInput);
}
