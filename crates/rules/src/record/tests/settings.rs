//! Sanmill's settings, in bug reports and in logs.

use super::*;

/// The settings as a bug report lists them, and as a log does.
fn both_ways(settings: &str) -> [Record; 2] {
    let lines = |form: fn(&str, &str) -> String| -> String {
        settings
            .split(' ')
            .filter_map(|pair| pair.split_once('='))
            .map(|(name, value)| form(name, value))
            .collect()
    };
    let report = lines(|name, value| format!("{name} = {value}\n"));
    let log =
        lines(|name, value| format!("I/Engine(7): input: setoption name {name} value {value}\n"));
    [
        one(report + " 1. d2 d6"),
        one(log + "position startpos moves d2 d6"),
    ]
}

#[test]
fn settings_give_the_rules() {
    for (settings, rules) in [
        (
            "SkillLevel=3 PiecesCount=9 HasDiagonalLines=false BoardFullAction=2 NMoveRule=100",
            "nine men with flying",
        ),
        (
            "PiecesCount=12 HasDiagonalLines=true",
            "twelve men with flying (a full board loses)",
        ),
        (
            "PiecesCount=12 HasDiagonalLines=1 BoardFullAction=4",
            "twelve men with flying",
        ),
        (
            "PiecesCount=12 HasDiagonalLines=true IsWhiteLoseButNotDrawWhenBoardFull=false",
            "twelve men with flying",
        ),
        (
            "PiecesCount=11 HasDiagonalLines=false",
            "eleven men with flying (on the nine-men board)",
        ),
        (
            "PiecesCount=9 HasDiagonalLines=true",
            "nine men with flying (on the twelve-men board)",
        ),
        (
            "piecescount=10 MayMoveInPlacingPhase=True MayFly=false",
            "ten men without flying (Lasker morris)",
        ),
        (
            "PiecesCount=10 MayMoveInPlacingPhase=true",
            "ten men with flying (Lasker morris, flying only with an empty hand)",
        ),
        (
            "EndgameNMoveRule=10",
            "nine men with flying (10-ply rule with three men)",
        ),
        (
            "NMoveRule=50 EndgameNMoveRule=100",
            "nine men with flying (50-ply rule)",
        ),
        ("MayFly=false flyPieceCount=4", "nine men without flying"),
        (
            "MayRemoveMultiple=true RestrictRepeatedMillsFormation=true",
            "nine men with flying (a capture for each mill, no swinging back)",
        ),
        (
            "MayRemoveFromMillsAlways=true NMoveRule=50",
            "nine men with flying (men in mills may be taken, 50-ply rule)",
        ),
    ] {
        for record in both_ways(settings) {
            assert_eq!(
                (
                    record.game.rules().to_string().as_str(),
                    moves(&record).as_str()
                ),
                (rules, "d2 d6")
            );
            assert_eq!(warnings(&record), [""; 0], "{settings}");
        }
    }
}

#[test]
fn settings_of_another_game_keep_their_moves_and_are_named_as_an_unknown_rule() {
    for (settings, rule) in [
        ("IsDefenderMoveFirst=true", "IsDefenderMoveFirst = true"),
        ("FlyPieceCount=4", "flyPieceCount = 4"),
        (
            "PiecesCount=12 HasDiagonalLines=true BoardFullAction=3",
            "BoardFullAction = 3",
        ),
        ("NMoveRule=200", "NMoveRule = 200"),
        ("EndgameNMoveRule=1", "EndgameNMoveRule = 1"),
        (
            "ThreefoldRepetitionRule=false",
            "ThreefoldRepetitionRule = false",
        ),
    ] {
        for record in both_ways(settings) {
            assert!(record.unknown_rule().unwrap().contains(rule), "{record:?}");
            assert_eq!(moves(&record), "d2 d6");
        }
    }
}

#[test]
fn an_unreadable_setting_is_refused_by_name() {
    for error in both_ways("MayFly=perhaps").map(|record| record.error.unwrap()) {
        assert!(
            error.ply.is_none() && error.to_string().contains("MayFly is \"perhaps\""),
            "{error}"
        );
    }
}

#[test]
fn settings_that_are_not_known_or_not_given_are_named() {
    for (settings, warning) in [
        ("PiecesCount=12", "lack HasDiagonalLines"),
        ("MayJump=true", "MayJump"),
    ] {
        for warnings in both_ways(settings).iter().map(warnings) {
            assert!(
                matches!(&warnings[..], [only] if only.contains(warning)),
                "{warnings:?}"
            );
        }
    }
}

#[test]
fn settings_hold_for_the_games_after_them() {
    let games = all("d2 d6\nMayFly = false\nd2\nposition startpos moves d6\nMayFly = true");
    let found: Vec<_> = games
        .iter()
        .map(|record| (record.game.rules().flying(), record.warnings.len()))
        .collect();
    assert_eq!(found, [(true, 0), (false, 0), (false, 1)]);
    assert_eq!(games[2].warnings[0].cause, Cause::LateSettings);
}
