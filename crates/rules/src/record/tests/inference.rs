//! Which game a position is taken to be of.

use super::positions::malom;
use super::*;

const NINE: &str = "nine men with flying";
const LASKER: &str = "ten men with flying (Lasker morris)";
const TWELVE: &str = "twelve men with flying";

/// The rules that `text` is read under, and whether they are said to be assumed.
#[track_caller]
fn reading(text: &str) -> (String, bool) {
    let (position, warnings) = read_position_with_warnings(text, RuleOptions::default()).unwrap();
    assert_eq!(one(text).game.start(), position);
    assert_eq!(
        one(text)
            .warnings
            .iter()
            .any(|warning| warnings.contains(&warning.cause)),
        !warnings.is_empty()
    );
    (position.rules().to_string(), !warnings.is_empty())
}

fn snapshot(text: &str, rules: &str) -> Snapshot {
    Position::parse(text, rules.parse::<Rules>().unwrap())
        .unwrap()
        .into()
}

#[test]
fn maloms_line_shows_its_game_once_the_men_are_placed() {
    for rules in [NINE, LASKER, TWELVE] {
        let line = malom(snapshot("WW./.../B../B....W/.../.../.B. w 0 0", rules), 70);
        assert_eq!(reading(&line), (rules.to_owned(), false));
    }
    for (text, rules, is_assumed) in [
        ("W../.../.../....../.../.../..B w 8 8", NINE, true),
        ("WW./W../.../....../.../.../..B w 7 9", LASKER, false),
        ("WW./WW./WW./WWW.BB/BB./BB./BBB w 1 1", LASKER, true),
        ("WWW/WW./WW./WWW.BB/BB./BB./BBB b 0 1", LASKER, true),
        ("WWW/WW./WW./WWW.BB/BBB/BB./BBB w 2 2", TWELVE, true),
    ] {
        assert_eq!(
            reading(&malom(snapshot(text, rules), 30)),
            (rules.to_owned(), is_assumed),
            "{text}"
        );
    }
}

#[test]
fn a_fen_of_ten_men_is_lasker_morris_where_it_cannot_be_twelve_men() {
    for (text, rules) in [
        (".../.../.../....../.../.../... w 10 10", LASKER),
        ("WW./W../.../....../.../.../..B w 7 9", LASKER),
        ("WW./WW./.../....../.../BB./BB. w 6 6", LASKER),
        ("WWW/W../.../....../.../B../BBB w 6 6", TWELVE),
        ("WWW/WW./WW./WWW.../.../BBB/... w 0 0", TWELVE),
        (".../.../.../....../.../.../... w 12 12", TWELVE),
    ] {
        assert_eq!(
            reading(&snapshot(text, rules).to_fen().unwrap()),
            (rules.to_owned(), true),
            "{text}"
        );
    }
}

#[test]
fn ten_men_in_our_own_text_name_the_other_games() {
    let ten = "WWW/WW./WW./WWW.../.../BBB/... w 0 0";
    assert_eq!(reading(ten), (TWELVE.to_owned(), true));
    assert_eq!(
        reading(&ten.replacen('.', "W", 1)),
        (TWELVE.to_owned(), false)
    );
    assert_eq!(
        read_position_with_warnings(ten, Rules::TWELVE).unwrap().1,
        []
    );
    for (text, options) in [
        (
            ".../.../.../....../.../.../... w 10 10",
            "with --lasker or --men 10",
        ),
        ("WW./W../.../....../.../.../..B w 7 9", "with --lasker"),
    ] {
        let refusal = read_position(text, RuleOptions::default())
            .unwrap_err()
            .to_string();
        assert!(refusal.ends_with(options), "{refusal}");
    }
}

#[test]
fn moves_that_fit_only_lasker_morris_suggest_it() {
    let record = one("d2 d6 d2-d3 d6-d7 f4 b4");
    assert_eq!(
        (record.game.rules(), record.error.as_ref().unwrap().ply),
        (Rules::NINE, Some(3))
    );
    assert!(
        warnings(&record)[0]
            .contains("legal in ten men with flying (Lasker morris); say so with --")
    );
}
