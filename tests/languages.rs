//! The commands in German and Hungarian, and what stays English for programs.

use crate::support::{run, without_tables};
use assert_cmd::Command;

const OPEN_MILL: &str = ".W./BB./..../.../.W. w 4 4";
const GAME: &str = "[Variant \"Six Men's Morris\"]\n1. c5 b4 2. c1 c4 3. e1 d4xe1 4. a5 a1\n";
/// Words that no German or Hungarian text has.
const ENGLISH: [&str; 11] = [
    "the", "White", "Black", "wins", "loses", "draw", "plies", "mill", "with", "move", "of",
];

fn in_locale(locale: &str) -> Command {
    let mut command = without_tables();
    for name in ["MERELS_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"] {
        command.env_remove(name);
    }
    command.env("LANG", locale);
    command
}

fn output(command: &mut Command, words: &[&str]) -> String {
    run(
        command.args(["--men", "6"]).args(words).write_stdin(GAME),
        0,
    )
    .0
}

#[test]
fn what_people_read_has_no_english_left() {
    let commands: [&[&str]; 7] = [
        &["analyze", OPEN_MILL],
        &["analyze", OPEN_MILL, "--why", "e1"],
        &["review", "-"],
        &["review", "-", "--summary", "--player", "white"],
        &["puzzles", "--count", "2", "--seed", "1"],
        &["book", "--plies", "2"],
        &["analyze", OPEN_MILL, "--svg"],
    ];
    for (tag, word) in [("de", "Eine offene Mühle"), ("hu", "Nyitva hagyott malom")] {
        let texts = commands.map(|words| output(without_tables().args(["--language", tag]), words));
        assert!(
            texts[1].contains(word) && texts[2].contains(word),
            "{texts:?}"
        );
        for text in texts {
            let mut words = text.split(|letter: char| !letter.is_alphabetic());
            assert_eq!(words.find(|word| ENGLISH.contains(word)), None, "{text}");
            assert!(!text.contains('{'), "{text}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_follows_the_locale_unless_one_is_chosen() {
    let says = |command: &mut Command, words| output(command, &["analyze"]).contains(words);
    assert!(says(&mut in_locale("de_CH.UTF-8"), "Weiß am Zug"));
    assert!(says(&mut in_locale("fr_FR.UTF-8"), "White to move"));
    assert!(says(
        in_locale("de_DE.UTF-8").env("LC_ALL", "C"),
        "White to move"
    ));
    assert!(says(
        in_locale("de_DE").env("MERELS_LANGUAGE", "hu"),
        "Világos lép"
    ));
    let (_, refusal) = run(without_tables().args(["analyze", "--language", "fr"]), 2);
    assert!(refusal.contains("merels speaks de, en, hu"), "{refusal}");
}

#[test]
fn what_programs_read_is_the_same_in_every_language() {
    let commands: [&[&str]; 7] = [
        &["analyze", OPEN_MILL, "--why", "e1", "--json"],
        &["review", "-", "--json"],
        &["review", "-", "--pgn"],
        &["review", "-", "--summary", "--player", "white", "--json"],
        &["book", "--plies", "2", "--pgn"],
        &["book", "--plies", "2", "--json"],
        &["play", "--level", "easy", "--seed", "1"],
    ];
    for words in commands {
        let [english, german] =
            ["en", "de"].map(|tag| output(without_tables().args(["--language", tag]), words));
        assert_eq!(english, german);
    }
}
