//! PGN as we write it.

use super::*;

#[test]
fn writes_tags_notes_and_variations() {
    let record = one(
        "[Site \" PlayOK\"] [GameType \"70,0\"] [White \"A \\\"B\\\" \\\\\"]\n\
        {Start} 1. 20 5?! $14 2. 14 11 3. 21 15 (3... 19 {blocks} (3... 6) 4. 6x5) \
        4. 19 {mill} x5 (x11) 0-1",
    );
    let expected = r#"[Source "PlayOK"]
[White "A \"B\" \\"]
[Result "0-1"]
[Variant "Nine Men's Morris"]
[MerelsRules "nine men with flying"]
[PlyCount "8"]

{Start} 1. d2 d6?! $14 2. f4 b4 3. f2 g4 (3... b2 {blocks} (3... f6) 4. f6xd6)
4. b2xd6 {mill} (4. b2xb4) 0-1
"#;
    assert_eq!(record.to_pgn(), expected);
    assert_eq!(one(expected).to_pgn(), expected);
}

#[test]
fn a_users_text_cannot_become_moves_or_tags() {
    let mut record = one("d2");
    record.set_tag("White", "x\"]\n[FEN \"\u{1B}\u{202E}[2J");
    record.set_tag("a\"] d6 [b", "c");
    record.notes[0].comment = "} d6 {\n[Event \"x\"]".into();
    let back = one(record.to_pgn());
    assert_eq!(
        (moves(&back).as_str(), back.tag("White")),
        ("d2", Some("x\"] [FEN \" [2J"))
    );
    assert_eq!(back.notes[0].comment, ") d6 ( [Event \"x\"]");
}

#[test]
fn a_position_in_a_comment_stays_a_comment() {
    for position in [
        "********/********/O******* b p p 1 8 0 9 0 0 0 0 0 0 0 1",
        &"-1,".repeat(40),
    ] {
        let mut record = one("d2 d6");
        record.notes[0].comment = position.into();
        let back = one(record.to_pgn());
        assert_eq!(
            (moves(&back).as_str(), back.notes[0].comment.as_str()),
            ("d2 d6", position)
        );
    }
}

#[test]
fn games_of_all_rules_come_back_unchanged() {
    let dice = &mut fastrand::Rng::with_seed(2);
    for rules in (0..20).flat_map(|_| Rules::all()) {
        let start = random_game(
            Position::start(rules),
            dice.usize(..2) * dice.usize(..40),
            dice,
        )
        .position();
        let record = Record::from(random_game(start, dice.usize(..200), dice));
        let back = one(record.to_pgn());
        assert_eq!(
            (&back.game, &back.warnings, &back.error),
            (&record.game, &Vec::new(), &None)
        );
        assert_eq!(back.to_pgn(), record.to_pgn());
    }
}

#[test]
fn a_record_that_is_cut_short_says_so_however_often_it_is_written() {
    let pgn = one("[Result \"1-0\"] 1. d2 d6 2. d6 f4 1-0").to_pgn();
    assert!(
        pgn.starts_with(r#"[Unread "from line 1, ply 3: \"d6\": the point d6 is taken"]"#),
        "{pgn}"
    );
    assert!(pgn.ends_with("1. d2 d6 *\n"), "{pgn}");
    assert_eq!(one(&pgn).to_pgn(), pgn);
}

#[test]
fn the_result_of_a_variation_is_not_the_games() {
    assert!(
        one("1. d2 d6 (1... f4 1-0)")
            .to_pgn()
            .ends_with("1. d2 d6 (1... f4 {1-0}) *\n")
    );
}

#[test]
fn a_tag_of_any_length_comes_back() {
    let mut record = one("d2");
    record.set_tag("Event", "d6 ".repeat(2000).trim_end());
    let back = one(record.to_pgn());
    assert_eq!(
        (moves(&back).as_str(), back.tag("Event")),
        ("d2", record.tag("Event"))
    );
}
