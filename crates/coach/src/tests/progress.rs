//! The player's rating, streak and mistakes, and the saved form of them.

use super::courses::exercise;
use super::summary::summary_of_two_games;
use super::tables;
use crate::Coach;
use crate::puzzle::Filter;
use crate::train::{Course, Day, Exercise, Progress};
use serde_json::{Value, json};

#[test]
fn the_rating_and_the_daily_streak_follow_the_results() {
    let mut progress = Progress::default();
    let daily = |day| {
        exercise(
            Course::Daily,
            Filter::default(),
            &Progress::default(),
            Day(day),
        )
        .unwrap()
    };
    for day in [100, 100, 101] {
        progress.note(&daily(day), true, Day(day));
    }
    let standing = progress.standing(Day(102));
    assert_eq!(
        (
            standing.puzzles.tried,
            standing.daily_streak,
            standing.daily_done
        ),
        (2, 2, false)
    );
    assert_eq!(progress.standing(Day(103)).daily_streak, 0);
    progress.note(&daily(102), false, Day(102));
    assert!((1001..standing.rating).contains(&progress.standing(Day(102)).rating));
}

#[test]
fn a_mistake_comes_back_at_growing_intervals_until_it_is_learned() {
    let mut progress = Progress::default();
    let added = Coach::new(tables()).keep_mistakes(
        &mut progress,
        &summary_of_two_games().mistakes,
        Day(0),
        || true,
    );
    assert_eq!(added.unwrap(), 1);
    let mut days = Vec::new();
    let mut results = [true, false].into_iter();
    for day in (0..100).map(Day) {
        while let Ok(due) = exercise(Course::Mistakes, Filter::default(), &progress, day) {
            days.push(day.0);
            progress.note(&due, results.next().unwrap_or(true), day);
        }
    }
    assert_eq!(days, [0, 1, 1, 2, 5, 12, 33]);
    assert_eq!(progress.standing(Day(100)).mistakes_learned, 1);
}

#[test]
fn progress_of_version_one_opens_and_a_later_one_is_refused() {
    let saved = r#"{"version": 1, "rating": 1234, "daily": {"day": 9, "streak": 3},
        "tallies": {"6v4 win": {"tried": 2, "solved": 1}},
        "mistakes": [{"game": "six men without flying",
                      "position": ".W./BB./..../.../.W. w 4 4", "played": "e1", "better": "d4",
                      "goal": "draw", "idea": "open-mill", "streak": 1, "due": 10}]}"#;
    let progress: Progress = serde_json::from_str(saved).unwrap();
    let standing = progress.standing(Day(10));
    assert_eq!(
        (
            standing.rating,
            standing.daily_streak,
            standing.endings.tried,
            standing.mistakes_due
        ),
        (1234, 3, 2, 1)
    );
    assert_eq!(
        serde_json::from_str::<Progress>(&serde_json::to_string(&progress).unwrap()).unwrap(),
        progress
    );
    let later = serde_json::from_str::<Progress>(&saved.replacen('1', "2", 1)).unwrap_err();
    assert!(later.to_string().contains("version 2 needs a newer merels"));
}

/// A mistake of six men that has been put right twice.
fn card(position: &str, due: u32) -> Value {
    json!({"game": "six men without flying", "position": position, "played": "e1", "better": "d4",
           "goal": "draw", "idea": null, "streak": 2, "due": due})
}

const ONE: &str = "W../.../..../.../... b 5 6";
const OTHER: &str = ".W./.../..../.../... b 5 6";

fn with_cards(cards: &[Value]) -> Progress {
    let saved = json!({"version": 1, "rating": 1000, "tallies": {}, "mistakes": cards});
    serde_json::from_value(saved).unwrap()
}

#[test]
fn a_skipped_mistake_waits_behind_the_others_and_keeps_its_streak() {
    let mut progress = with_cards(&[card(ONE, 5), card(OTHER, 10)]);
    let first = next_mistake(&progress);
    progress.skip(&first, Day(10));
    assert_eq!(progress, with_cards(&[card(OTHER, 10), card(ONE, 10)]));
    assert_ne!(next_mistake(&progress), first);
}

fn next_mistake(progress: &Progress) -> Exercise {
    exercise(Course::Mistakes, Filter::default(), progress, Day(10)).unwrap()
}

#[test]
fn a_mistake_that_two_trainers_put_right_counts_once() {
    let mut progress = with_cards(&[card(ONE, 10)]);
    let due = next_mistake(&progress);
    progress.note(&due, true, Day(10));
    progress.note(&due, true, Day(10));
    let card = &json!(progress)["mistakes"][0];
    assert_eq!(card["streak"], 3);
    assert_eq!(card["due"], 17);
}

#[test]
fn a_new_mistake_drops_none_of_thousands() {
    let mut progress = with_cards(&vec![card(ONE, 10); 2000]);
    let mistakes = summary_of_two_games().mistakes;
    Coach::new(tables())
        .keep_mistakes(&mut progress, &mistakes, Day(10), || true)
        .unwrap();
    assert_eq!(progress.standing(Day(10)).mistakes_kept, 2001);
}

#[test]
fn the_games_in_an_export_of_the_page_are_saved_again() {
    let mut exported = json!(Progress::default());
    exported["games"] = json!([{"side": "white"}]);
    let progress: Progress = serde_json::from_value(exported.clone()).unwrap();
    assert_eq!(json!(progress), exported);
}
