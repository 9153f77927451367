//! What tags and lines of text say of the rules and the start.

use super::*;

#[test]
fn a_tag_or_a_line_states_a_rule() {
    for (head, rules) in [
        ("flying no", "nine men without flying"),
        ("Flying: off", "nine men without flying"),
        ("\"flying\";\"no\"", "nine men without flying"),
        ("No flying.", "nine men without flying"),
        ("[Flying \"false\"]", "nine men without flying"),
        ("[MayFly \"false\"]", "nine men without flying"),
        (
            "[Rules \"Nine Men's Morris (no flying)\"]",
            "nine men without flying",
        ),
        ("[IsFlyingAllowed \"no\"]", "nine men without flying"),
        ("--men 12", "twelve men with flying"),
        ("men 12, no flying", "twelve men without flying"),
        (
            "Twelve Men's Morris",
            "twelve men with flying (a full board loses)",
        ),
        (
            "Variant: old-german",
            "nine men with flying (men in mills are never taken)",
        ),
        ("clock_limit = 50", "nine men with flying (50-ply rule)"),
        ("[Board \"12\"]", "nine men with flying"),
    ] {
        let record = one(format!("{head}\n1. d2 d6"));
        assert_eq!(record.game.rules().to_string(), rules, "{head}");
        assert_eq!(moves(&record), "d2 d6");
        assert_eq!(warnings(&record), [""; 0], "{head}");
        assert_eq!(one(record.to_pgn()).game, record.game);
    }
}

#[test]
fn what_may_bear_on_the_game_and_cannot_be_read_refuses_it() {
    for (head, cause) in [
        ("flying: sometimes", "\"flying\" is \"sometimes\""),
        ("[Handicap \"2\"]", "\"Handicap\" is \"2\""),
        ("flying no\nflying yes", "contradicts"),
        ("MayFly = true\nflying no", "contradicts"),
        ("[MerelsRules \"nine men with wings\"]", "names no rules"),
        ("[SetUp \"1\"]", "no FEN tag gives it"),
        ("[StartPosition \"three in a row\"]", "the board has"),
        ("Position: W:a1,d1 B:g7", "a position reads"),
        ("FEN: unknown", "a position reads"),
        ("position fen unknown moves", "a position reads"),
        (
            "position ......B..B......W..W... w 7 7 0 4",
            "has 23 points",
        ),
        ("--x--o------x-----o-----", "a position reads"),
    ] {
        let text = format!("{head}\nd2 d6");
        assert!(error(&text).contains(cause), "{}", error(&text));
        assert_eq!(one(&text).error.unwrap().ply, None);
    }
}

#[test]
fn a_game_that_none_here_is_has_an_unknown_rule() {
    for head in ["Rules: those of our club", "variant zhiqi"] {
        let record = one(format!("{head}\nd2 d6"));
        assert!(
            record
                .unknown_rule()
                .unwrap()
                .contains("has rules of its own")
        );
    }
}

#[test]
fn a_remark_with_such_a_word_stays_a_remark() {
    for remark in [
        "Flying now",
        "Variant B",
        "Board 12",
        "Turn 5",
        "Men of honour",
    ] {
        let record = one(format!("{remark}\n1. d2 d6"));
        assert_eq!(record.game.rules(), Rules::NINE);
        assert_eq!(record.warnings[0].cause, Cause::Remark(remark.into()));
    }
}

#[test]
fn a_start_may_have_another_tag() {
    for name in ["Position", "StartFEN", "SetUp", "Diagram"] {
        let record = one(format!("[{name} \"{AFTER_OPENING}\"] a1"));
        assert_eq!(record.game.start().to_string(), AFTER_OPENING);
        assert_eq!(one(record.to_pgn()).game, record.game);
    }
    let record = one(format!("[FinalFEN \"{AFTER_OPENING}\"] {OPENING}"));
    assert_eq!(moves(&record), OPENING);
}

#[test]
fn a_statement_is_about_the_game_that_it_stands_with() {
    for (text, flying) in [
        ("flying no\n@\n@", [false, true]),
        ("@\nresult white resign\nflying no\n@", [true, false]),
        ("@\n\nflying no\nGame 2\n\n@", [true, false]),
        ("@\nflying no\n\n@", [false, true]),
        ("@\n@\nflying no", [true, false]),
        ("startpos\n\nflying no\nstartpos", [true, false]),
    ] {
        let games = all(text.replace('@', "1. d2 d6 2. f4 b4"));
        let found: Vec<_> = games
            .iter()
            .map(|game| game.game.rules().flying())
            .collect();
        assert_eq!(found, flying, "{text}");
    }
    assert_eq!(one("1. d2\nresult black resign").tag("Result"), Some("0-1"));
}

#[test]
fn the_moves_may_follow_a_statement_on_its_line() {
    let record = one("flying no 1. d2 d6");
    assert!(!record.game.rules().flying());
    assert_eq!(moves(&record), "d2 d6");
}

#[test]
fn a_comment_states_nothing() {
    for comment in [
        "{flying no}",
        "{Black to move}",
        "{FEN: lost}",
        "{Rules: ours,\nas ever}",
        "; men 12",
    ] {
        let record = one(format!("{comment}\n1. d2 d6"));
        assert_eq!(record.game, one("d2 d6").game, "{comment}");
        assert!(!record.preface.is_empty(), "{comment}");
    }
}
