//! Games in JSON.

use super::*;

#[test]
fn finds_the_games_at_any_depth_and_in_any_layout() {
    let list = r#"["d2", "d6", "f4", "b4", "f2", "g4", "b2", "xd6", "d6"]"#;
    for (layout, games) in [
        (r#"{"name": "a1 } [trap]", "best": ["a1"], "moves": @}"#, 1),
        (
            r#"{"openings": [{"lineMoves": @, "commonBlunders": ["a1"]}, {"line_moves": @}]}"#,
            2,
        ),
        ("[\n  {\n    \"moves\" :\n@\n  },\n  {\"moves\": @}\n]", 2),
        ("{\"moves\": @}\n\n{\"moves\": @}\n", 2),
        ("```json\n{\"moves\": @}\n```", 1),
        ("[\n@\n]", 1),
    ] {
        let found: Vec<_> = all(layout.replace('@', list))
            .iter()
            .map(|game| (moves(game), warnings(game)))
            .collect();
        assert_eq!(
            found,
            vec![(OPENING.to_owned(), Vec::new()); games],
            "{layout}"
        );
    }
    assert_eq!(
        all("1. d2 d6\n\n{\"moves\": [\"f4\"]}")
            .iter()
            .map(moves)
            .collect::<Vec<_>>(),
        ["d2 d6", "f4"]
    );
    assert_eq!(moves(&one(r#"{"moves": [19, 4, 0]}"#)), "d2 d6 a7");
}

#[test]
fn a_puzzle_gives_its_start_and_rules_to_its_solutions() {
    let record = one(r#"{"solutions": [{"moves": [
                {"notation": "d6-d7", "comment": "mill"}, {"notation": "xa1"}
            ]}],
            "title": "One",
            "initialPosition": "W.W/.W./.../....../.B./.B./B.. w 0 0",
            "ruleVariantId": "twelve_mens_morris"}"#);
    assert_eq!(
        (moves(&record).as_str(), record.tag("Event")),
        ("d6-d7xa1", Some("One"))
    );
    assert_eq!(
        (
            record.game.rules().board(),
            record.notes[0].comment.as_str()
        ),
        (crate::Board::Twelve, "mill")
    );
}

#[test]
fn nothing_in_it_is_passed_over_that_could_change_the_game() {
    for item in ["\"pass\"", "null", "\"\"", "\"(\"", "{\"move\": \"d6\"}"] {
        assert_eq!(
            one(format!("{{\"moves\": [\"d2\", {item}, \"f4\"]}}"))
                .error
                .unwrap()
                .ply,
            Some(2),
            "{item}"
        );
    }
    assert!(warnings(&one(r#"{"men": 12, "moves": ["d2"]}"#))[0].contains("\"men\" is not read"));
    let error = read("\n{\"moves\":\n[\"d2\",]}".as_bytes(), Rules::NINE)
        .find_map(Result::err)
        .unwrap();
    assert_eq!(
        error.to_string(),
        "line 3: this JSON is malformed: trailing comma"
    );
}

#[test]
fn a_comment_before_the_moves_is_no_json() {
    for comment in ["{\"Immortal\": a game}", "{\n5\" [of\n}", "{}"] {
        let record = one(format!("{comment}\nd2\nd6 d6"));
        assert_eq!(
            (moves(&record).as_str(), record.error.unwrap().line),
            ("d2 d6", comment.lines().count() + 2)
        );
    }
}
