//! The English catalogue says what the libraries say, and every language has each family whole.

use super::*;
use crate::puzzle::Theme;
use crate::train::{Course, Lesson};
use crate::{Named, Phase};
use merels_language::{Catalogue, Language};
use merels_probe::Tablebase;
use merels_rules::{Game, NamedRules, Position, RuleOptions, record};

fn unusual_rules() -> Vec<Rules> {
    let mut all: Vec<_> = NamedRules::ALL.iter().map(|named| named.rules).collect();
    for name in [
        "nine men against eight without flying (on the twelve-men board, 50-ply rule)",
        "six men with flying (men in mills may be taken, a capture for each mill, no clock)",
    ] {
        all.push(name.parse().unwrap());
    }
    all
}

#[test]
fn values_read_as_the_libraries_write_them() {
    let mut verdicts = vec![Verdict::Unknown, Verdict::Drawn(DrawRule::Repetition)];
    let clocks = unusual_rules().into_iter().map(DrawRule::clock);
    verdicts.extend(clocks.map(Verdict::Drawn));
    for depth in [Depth::new(0), Depth::new(1), Depth::new(21), Depth::UNKNOWN] {
        for value in [Value::Win(depth), Value::Draw, Value::Loss(depth)] {
            for metric in [Metric::ToEnd, Metric::ToCapture] {
                let kinds = [Verdict::Exact, Verdict::Proved, Verdict::Unproved];
                verdicts.extend(kinds.map(|kind| kind(value, metric)));
            }
        }
    }
    for each in verdicts {
        assert_eq!(verdict(each).to_string(), each.to_string());
    }
    let scores = [
        Score::Estimate(-132),
        Score::Estimate(7),
        Score::Seen(Value::Win(Depth::new(3))),
    ];
    for each in scores {
        assert_eq!(score(each).to_string(), each.to_string());
    }
}

#[test]
fn rules_endings_and_levels_read_as_the_libraries_write_them() {
    let loser = Colour::Black;
    for each in unusual_rules() {
        assert_eq!(rules(each).to_string(), each.to_string());
        for end in [
            Ending::TwoMen { loser },
            Ending::Blockade { loser },
            Ending::Repetition,
            Ending::Clock,
            Ending::FullBoard,
        ] {
            assert_eq!(ending(end, each).to_string(), end.reason(each));
        }
    }
    for &each in Level::ALL.iter() {
        let described = message!("level-described", number = each.number());
        assert_eq!(
            described.to_string(),
            format!("{each}: {}.", each.summary())
        );
    }
    for named in NamedRules::ALL.iter() {
        assert_eq!(
            Message::of_family("variant", named.name).to_string(),
            named.title
        );
        let difference = Message::of_family("terminal-difference", named.name);
        assert_eq!(difference.to_string(), named.difference);
    }
}

#[test]
fn errors_read_as_the_libraries_write_them() {
    for moves in [
        "?",
        "d2 d2",
        "d2-d3",
        "d2xa1",
        "a1 b2 d1 d2 g1",
        "a1 b2 d1 d2 g1xc3",
    ] {
        let mut game = Game::new(Position::start(Rules::NINE));
        let cause = game.play_list(moves).unwrap_err().cause;
        assert_eq!(move_error(&cause).to_string(), cause.to_string());
    }
    for text in [
        "",
        "..?/.../.../....../.../.../... w 9 9",
        ".../.../.../....../.../.../... x 9 9",
        "W../.../.../....../.../.../... w 9 9",
        ".../.../.../....../.../.../... w 5 9",
        ".../.../.../....../.../.../... w 4 4",
        "W../.../.../....../.../.../BBB w 0 0",
    ] {
        let error = Position::parse(text, Rules::NINE).unwrap_err();
        assert_eq!(position_error(&error).to_string(), error.to_string());
    }
    let text = "1. d2 d6 3. f4 b4 4. f4 g7";
    for record in record::read(text.as_bytes(), RuleOptions::default()) {
        let record = record.unwrap();
        assert!(record.error.is_some());
        for each in record.warnings.iter().chain(&record.error) {
            assert_eq!(problem(each).to_string(), each.to_string());
        }
    }
    let tables = Tablebase::open("no such folder");
    let start = Position::start(Rules::NINE);
    let missing = tables.judge(Metric::ToEnd).outcome(&start).unwrap_err();
    assert_eq!(table_error(&missing).to_string(), missing.to_string());
}

#[test]
fn every_theme_lesson_phase_and_course_has_its_words_in_every_language() {
    let mut entries: Vec<_> = Theme::ALL.iter().map(|theme| theme.title()).collect();
    entries.extend(
        Lesson::ALL
            .iter()
            .flat_map(|lesson| [lesson.title(), lesson.method()]),
    );
    entries.extend(Phase::ALL.iter().map(|phase| phase.title()));
    let courses = Course::ALL.iter();
    entries.extend(courses.map(|course| Message::of_family("tab", course.name())));
    entries.extend(unusual_rules().into_iter().map(rules));
    for catalogue in Catalogue::all() {
        for entry in &entries {
            let text = Language(catalogue).say(entry);
            let Message::Entry(id, _) = entry else {
                panic!("{entry:?}")
            };
            assert!(text != *id && !text.contains(['{', '_']), "{text}");
        }
    }
}
