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
    for item in ["\"pass\"", "null", "\"\"", "\"(\"", "{\"what\": \"d6\"}"] {
        assert_eq!(
            one(format!("{{\"moves\": [\"d2\", {item}, \"f4\"]}}"))
                .error
                .unwrap()
                .ply,
            Some(2),
            "{item}"
        );
    }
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

#[test]
fn a_log_gives_its_start_players_and_colours() {
    let start = "W.......B.......W.......|B|2|1";
    let by_move =
        format!(r#""moves": [{{"color": "B", "to": "d2", "board_fen_before": "{start}"}}]"#);
    for fields in [
        by_move.clone(),
        format!(r#""fen": "the last position", {by_move}"#),
        format!(r#""moves": ["d2"], "setup_fen": "{start}""#),
        format!(r#""moves": ["d2"], "start": {{"fen": "{start}"}}"#),
        format!(r#""moves": "1... d2", "diagram": "{start}""#),
    ] {
        let record = one(format!(r#"{{"white_player": "Ada", {fields}}}"#));
        let expected = "W../B../W../....../.../.B./... w 7 7";
        assert_eq!(record.game.position().to_string(), expected, "{fields}");
        assert_eq!(record.tag("White"), Some("Ada"));
        assert_eq!(record.error, None);
    }
    let record = one(r#"{"moves": [{"color": "B", "notation": "d2"}]}"#);
    assert_eq!(record.game.start().turn(), crate::Colour::Black);
    for (fields, cause) in [
        (
            format!(r#""start": "startpos", {by_move}"#),
            "another position",
        ),
        (
            format!(r#""moves": [{{"to": "d2", "fen": "{start}"}}]"#),
            "another position",
        ),
        (
            r#""moves": ["d2", {"side": "white", "to": "d6"}]"#.into(),
            "gives this move to White",
        ),
        (
            r#""moves": ["d2"], "board": [0, 1, 0]"#.into(),
            "a position reads",
        ),
        (
            r#""moves": ["d2"], "start": {"white": ["a1"]}"#.into(),
            "a position reads",
        ),
    ] {
        let found = error(format!("{{{fields}}}"));
        assert!(found.contains(cause), "{fields}: {found}");
    }
}

#[test]
fn a_move_may_be_an_object_of_points() {
    for items in [
        r#"{"from": "d6", "to": "d7", "capture": "a1"}"#,
        r#"{"move": {"from": "d6", "to": "d7", "capture": "a1"}}"#,
        r#"{"move": 1, "from": 5, "to": 2, "remove": 22}"#,
        r#"{"notation": "d6-d7", "capture": "a1"}"#,
        r#"{"move": "d6-d7", "capture": null}, {"type": "remove", "at": "a1"}"#,
    ] {
        let text =
            format!(r#"{{"fen": "W.W/.W./.../....../.B./.B./B.. w 0 0", "moves": [{items}]}}"#);
        assert_eq!(moves(&one(text)), "d6-d7xa1", "{items}");
    }
}

#[test]
fn fields_state_the_rules() {
    for (fields, rules) in [
        (r#""men": 12"#, "twelve men with flying"),
        (r#""men": 6, "diagonals": false"#, "six men without flying"),
        (
            r#""metadata": {"ruleVariantId": "morabaraba"}"#,
            "twelve men with flying (no swinging back, 10-ply rule with three men)",
        ),
        (
            r#""rules": {"mayFly": false, "skillLevel": 3}"#,
            "nine men without flying",
        ),
        (
            r#""rules": {"men": 9, "black_men": 8, "board": 12, "clock_limit": "none"}"#,
            "nine men against eight with flying (on the twelve-men board, no clock)",
        ),
        (
            r#""side": "B", "turn": 7, "start": "2026-01-02 10:00""#,
            "nine men with flying",
        ),
    ] {
        let record = one(format!(r#"{{"games": [{{"moves": ["d2"]}}], {fields}}}"#));
        assert_eq!(record.game.rules().to_string(), rules, "{fields}");
        assert_eq!(record.game.start(), Position::start(record.game.rules()));
        assert_eq!(record.error, None);
    }
    assert!(error(r#"{"rules": {"wings": 2}, "moves": ["d2"]}"#).contains(r#""wings" is "2""#));
    let games = all("flying no\n{\"moves\": [\"d2\"]}\n{\"moves\": [\"d6\"]}");
    assert!(games.iter().all(|record| !record.game.rules().flying()));
    let without_moves = read(&br#"{"flying": false, "log": ["d2"]}"#[..], Rules::NINE).next();
    assert!(matches!(
        without_moves,
        Some(Err(ReadError::JsonWithoutMoves { line: 1 }))
    ));
}

const MSTATE: &str = r#"{"format": "MSTATE/1.0",
    "origin": "MFEN/1.0 mill24-state-v1 WW...BB./......../........ w p p 7,7 - 0 4 -",
    "events": [
        {"actor": "w", "type": "place", "at": "g7"},
        {"actor": "w", "type": "remove", "target": {"zone": "board", "at": "a1"}},
        {"actor": "b", "type": "offer-draw"},
        {"actor": "b", "type": "resign"}],
    "ruleset": {"manifest": {
        "format": "MRS/1.0", "topology": "mill24-diagonal-v1",
        "pieces": {"white": 9, "black": 9, "minimumLive": 3},
        "turn": {"initial": "w", "placingEndActivePlayer": "retain"},
        "flying": {"enabled": false, "maximumLive": 3},
        "placing": {"movementAllowed": false, "earlyStop": {"emptyPoints": 0}},
        "mills": {"placingEffect": "remove-opponent-board", "lineReuse": "unlimited",
            "movingEffect": "remove-opponent-board", "reverseReformation": "allowed",
            "removalMultiplicity": "one-per-primary", "targetProtection": "outside-mill-first"},
        "captures": {"custodian": {"enabled": false}, "intervention": {"enabled": false},
            "leap": {"enabled": false}},
        "boardFull": {"action": "disabled"}, "stalemate": {"action": "loss"},
        "draw": {"noProgress": {"normalLimit": 50, "endgameLimit": 0}, "repetition": {"count": 3}}
    }}}"#;

#[test]
fn reads_an_mstate_under_its_manifest() {
    let record = one(MSTATE);
    assert_eq!(moves(&record), "g7xa1");
    assert_eq!(record.tag("Result"), Some("1-0"));
    assert_eq!(
        record.game.rules().to_string(),
        "nine men without flying (on the twelve-men board, 50-ply rule)"
    );
    assert_eq!(warnings(&record), [""; 0]);
    assert!(error(MSTATE.replace("unlimited", "once-per-player")).contains("mills.lineReuse"));
    let by_reference = one(MSTATE.replace("\"manifest\"", "\"semanticDigest\""));
    assert!(warnings(&by_reference)[0].contains("does not state its rules"));
}

#[test]
fn an_error_names_the_line_of_its_move_and_its_game() {
    let text = "[\n{\"moves\": [\"d2\"]},\n{\"moves\": [\n\"d2\",\n\"d2\"]}\n]";
    let games = all(text);
    assert_eq!(games[1].line, 3);
    let found = games[1].error.as_ref().unwrap().to_string();
    assert!(found.starts_with("line 5, game 2, ply 2: "), "{found}");
}

#[test]
fn the_limit_is_for_one_game() {
    let game = format!(
        r#"{{"moves": ["d2"], "hint": "{}"}}"#,
        "x".repeat(MOST_BYTES / 4)
    );
    for gap in [",", ",\n"] {
        let pack = format!(r#"{{"puzzles": [{}]}}"#, [&*game; 5].join(gap));
        assert_eq!(all(pack).iter().map(moves).collect::<Vec<_>>(), ["d2"; 5]);
    }
    let long_game = format!(
        r#"{{"moves": ["d2"], "hint": "{}"}}"#,
        "x".repeat(MOST_BYTES)
    );
    let refusal = read(long_game.as_bytes(), Rules::NINE).next();
    assert!(matches!(refusal, Some(Err(ReadError::TooLong { line: 1 }))));
}
