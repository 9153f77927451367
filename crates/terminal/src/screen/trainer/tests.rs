//! Drives the trainer and the review with keys, and reads the screen.

use super::Trainer;
use crate::screen::{Tour, View};
use merels_coach::puzzle::Filter;
use merels_coach::train::{Course, Wish};
use merels_language::Language;
use merels_local::progress::{ProgressFile, today};
use merels_local::{Folder, Tables};
use merels_probe::{Metric, Outcome};
use merels_rules::{Colour, Game, Position, Rules};
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::{Terminal, backend::TestBackend, layout::Rect};
use serde_json::json;
use std::sync::LazyLock;
use std::{fs, path::Path, time::Duration};

fn tables() -> Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::new(Folder("no tables".into())));
    TABLES.clone()
}

fn type_text(view: &mut dyn View, text: &str) {
    for c in text.chars() {
        let key = match c {
            '\n' => KeyCode::Enter,
            _ => KeyCode::Char(c),
        };
        view.take(Event::Key(key.into()), Rect::new(0, 0, 80, 24));
    }
}

fn screen(view: &dyn View) -> String {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| view.draw(frame)).unwrap();
    terminal.backend().to_string()
}

/// The screen once the coach has answered.
fn answer(view: &mut dyn View) -> String {
    while !view.tick().unwrap() {
        std::thread::sleep(Duration::from_millis(1));
    }
    screen(view)
}

#[test]
fn an_ending_is_failed_explained_and_retried_and_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let tables = tables();
    let file = ProgressFile::new(folder.path().join("new/progress.json"));
    let filter = Filter::default();
    let men = "5v4".parse().ok();
    let wish = Wish {
        lesson: None,
        from_stock: false,
        course: Course::Endings,
        rules: Rules::SIX,
        filter,
        men,
        colour: Colour::White,
    };
    let trainer =
        &mut Trainer::new(tables.clone(), wish, file.clone(), 1, Language::english()).unwrap();
    assert!(answer(trainer).contains("White to play and win"));

    let ranked = |trainer: &Trainer| {
        tables
            .of(Rules::SIX)
            .moves(&trainer.board.contest.game.position(), Metric::ToEnd)
            .unwrap()
    };
    let slip = ranked(trainer)
        .into_iter()
        .find(|ranked| ranked.value.outcome() == Outcome::Loss)
        .unwrap();
    let slip = trainer.board.contest.text(slip.play);
    type_text(trainer, &format!("{slip}\n"));
    assert!(answer(trainer).contains("That loses."));
    type_text(trainer, "w");
    assert!(answer(trainer).contains(&format!("{slip} throws away a win")));

    type_text(trainer, "qr");
    while !screen(trainer).contains("Solved.") {
        let best = trainer.board.contest.text(ranked(trainer)[0].play);
        type_text(trainer, &format!("{best}\n"));
        assert!(!answer(trainer).contains("Not that one."));
    }
    let endings = file.load().unwrap().standing(today()).endings;
    assert_eq!((endings.tried, endings.solved), (1, 0));
}

#[test]
fn a_review_leads_to_each_mistake_and_its_turning_point() {
    let mut game = Game::new(Position::parse("WW./..B/W..W/BB./.B. w 0 0", Rules::SIX).unwrap());
    game.play_list("c5-c4").unwrap();
    let tour = &mut Tour::new(tables(), game, Language::english());
    assert!(answer(tour).contains("White: 1 mistake. Black: 0 mistakes."));
    type_text(tour, "m");
    assert!(screen(tour).contains("Ply 1 of 1: White played c5-c4?"));
    type_text(tour, "w");
    assert!(screen(tour).contains("The turning point"));
    type_text(tour, "qq");
    assert!(tour.quits());
}

/// A trainer of two mistakes that are due, each of which has been put right twice in a row.
fn trainer_of_mistakes(path: &Path) -> Trainer {
    let card = |position| {
        json!({"game": "six men without flying", "position": position, "played": "c5-c4",
               "better": "", "goal": "draw", "idea": null, "streak": 2, "due": 1})
    };
    let cards = ["WW./..B/W..W/BB./.B. w 0 0", "WW./..B/W..W/BB./B.. w 0 0"].map(card);
    let progress =
        json!({"version": 1, "rating": 1000, "daily": null, "tallies": {}, "mistakes": cards});
    fs::write(path, progress.to_string()).unwrap();
    let wish = Wish {
        lesson: None,
        from_stock: false,
        course: Course::Mistakes,
        rules: Rules::SIX,
        filter: Filter::default(),
        men: None,
        colour: Colour::White,
    };
    let mut trainer = Trainer::new(
        tables(),
        wish,
        ProgressFile::new(path.into()),
        1,
        Language::english(),
    )
    .unwrap();
    answer(&mut trainer);
    trainer
}

#[test]
fn a_mistake_that_is_skipped_keeps_its_streak_and_comes_after_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    let trainer = &mut trainer_of_mistakes(&path);
    let before = fs::read(&path).unwrap();
    let first = trainer.exercise.clone().unwrap();
    for is_first in [false, true, false] {
        type_text(trainer, "n");
        answer(trainer);
        assert_eq!(trainer.exercise.as_ref().unwrap() == &first, is_first);
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_result_that_could_not_be_saved_is_saved_with_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    let trainer = &mut trainer_of_mistakes(&path);
    let sound = fs::read(&path).unwrap();
    fs::write(&path, "damaged").unwrap();
    type_text(trainer, "h");
    answer(trainer);
    assert!(trainer.remark.contains("not saved"));

    fs::write(&path, sound).unwrap();
    for key in ["n", "h"] {
        type_text(trainer, key);
        answer(trainer);
    }
    // A hint counts as a failure, so both streaks start again.
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(saved.matches(r#""streak": 0"#).count(), 2, "{saved}");
}
