use crate::{positions, seeded};
use merels_rules::{Board, Move, MoveError, Position, PositionError, Rules};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn positions_and_moves_read_back(position in positions(), clock in 0..=100usize) {
        let position = position.with_clock(clock).unwrap_or(position);
        prop_assert_eq!(Position::parse(&position.to_string(), position.rules()), Ok(position));
        for &legal in position.moves().iter() {
            let board = position.board();
            prop_assert_eq!(Move::parse(&legal.text(board), board), Ok(legal));
        }
    }
}

#[test]
fn text_is_read_as_people_type_it() {
    for text in [
        "d2-d3xa1",
        "D2-D3XA1",
        "d2d3xa1",
        " d2-d3 xa1 ",
        "d2 - d3 x a1",
    ] {
        assert_eq!(
            Move::parse(text, Board::Nine)
                .map(|read| read.text(Board::Nine))
                .as_deref(),
            Ok("d2-d3xa1")
        );
    }
    let read = Position::parse("  .bb/.w./.ww/....../.../.../b..   W  0 0 ", Rules::NINE).unwrap();
    assert_eq!(read.to_string(), ".BB/.W./.WW/....../.../.../B.. w 0 0");
    assert_eq!(
        Move::parse("d4", Board::Nine),
        Err(MoveError::NoSuchPoint("d4".into()))
    );
}

#[test]
fn an_impossible_position_gets_its_reason() {
    use PositionError::*;
    let error = |text| Position::parse(text, Rules::NINE).unwrap_err();
    assert!(matches!(
        error(".../.../.../....../.../.../..X w 9 9"),
        Cell('X')
    ));
    assert!(matches!(
        error("W../.../.../....../.../.../... w 9 9"),
        TooManyMen { found: 10, .. }
    ));
    assert!(matches!(
        error("W../.../.../....../.../.../... w 8 9"),
        Hands { .. }
    ));
    assert!(matches!(
        error("W../.../.../....../.../.../... w 8 8"),
        TooManyLost {
            lost: 1,
            most: 0,
            ..
        }
    ));
    assert!(matches!(
        error(".../.../.../....../.../.../... w 9 9 1"),
        ClockWhilePlacing
    ));
    assert!(matches!(
        error("WWW/BB./.../....../.../.../... w 0 0"),
        TooFewMen { found: 2, .. }
    ));
}
