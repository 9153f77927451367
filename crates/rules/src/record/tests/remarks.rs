//! Remarks that name points.

use super::*;

fn has(record: &Record, cause: fn(String) -> Cause, names: &str) -> bool {
    record
        .warnings
        .iter()
        .any(|warning| warning.cause == cause(names.into()))
}

#[test]
fn a_closing_remark_adds_no_move_and_is_said_to_name_one() {
    let games = [
        "1. d2 d6\n2. f4 b4\n3. f2 g4",
        "1. d2 d6\n2. f4 b4\n3. f2",
        "d2 d6 f4 b4 f2",
        "1. d2 d6 2. f4 0-1",
    ];
    let remarks = [
        "\n\n3 Black a1, would have been safer",
        "\n3 Black a1 was the other way",
        "\n\n1. a1 would have been safer",
        "\n1... a1 was the other way",
        "\n\n4. a1 would be next",
        "\na1 would have been safer",
        "\n\na1 is what I missed",
        "\nBetter was 4. a1",
        "\nNote: a1",
        "\n\n4. a1 was my plan",
        " better was a1",
        ", a1 was better",
    ];
    for (game, remark) in games
        .into_iter()
        .flat_map(|game| remarks.map(|remark| (game, remark)))
    {
        let record = one(format!("{game}{remark}"));
        assert_eq!(
            (moves(&record), &record.error),
            (moves(&one(game)), &None),
            "{game}{remark}"
        );
        assert!(
            has(&record, Cause::RemarkMayHideMove, "a1"),
            "{game}{remark}: {:?}",
            warnings(&record)
        );
    }
}

#[test]
fn a_remark_between_the_moves_adds_none() {
    for text in [
        "d2 d6\na1 was better\nf4 b4",
        "d2 d6 f4 b4\nA good game, but for a1 a7",
        "1. d2 d6\n1. a1 is the other way\n2. f4 b4",
        "1. d2 d6\nbetter was 2. a1\n2. f4 b4",
    ] {
        assert_eq!(moves(&one(text)), "d2 d6 f4 b4", "{text}");
    }
}

#[test]
fn a_move_beside_a_remark_is_in_doubt_unless_the_numbers_vouch_for_it() {
    for (text, is_in_doubt) in [
        ("d2 d6\nf4 what a move", true),
        ("1. d2 d6\n2. f4 what a move", true),
        ("1. d2 d6 what a move\n2. f4", false),
        ("1. d2 d6\n2. f4 {what a move}", false),
        ("Anna: d2\nBob: d6\nAnna: f4", false),
    ] {
        let record = one(text);
        assert_eq!(
            (
                moves(&record).as_str(),
                has(&record, Cause::MoveMayBeRemark, "f4")
            ),
            ("d2 d6 f4", is_in_doubt),
            "{text}"
        );
    }
}

#[test]
fn a_word_with_a_point_in_it_may_hide_a_move_among_any_number_of_remarks() {
    let record = one(format!("d2 d6\n{}f4+b4\nf2", "and so on\n".repeat(60)));
    assert!(
        has(&record, Cause::RemarkMayHideMove, "f4+b4"),
        "{:?}",
        warnings(&record)
    );
}
