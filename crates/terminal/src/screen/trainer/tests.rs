//! Drives the trainer and the review with keys, and reads the screen.

use super::Trainer;
use crate::screen::{Tour, View};
use merels_coach::puzzle::Filter;
use merels_coach::train::{Course, Wish};
use merels_local::progress::{ProgressFile, today};
use merels_probe::{Metric, Outcome, Tablebase};
use merels_rules::{Colour, Game, Position, Rules};
use merels_solver::Job;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::{Terminal, backend::TestBackend, layout::Rect};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

fn tables() -> Arc<Tablebase> {
    static TABLES: LazyLock<Arc<Tablebase>> = LazyLock::new(|| {
        let job = Job::new(Rules::SIX, Metric::ToEnd).up_to(5);
        Arc::new(Tablebase::from_bytes(job.solve_in_memory().unwrap()).unwrap())
    });
    Arc::clone(&TABLES)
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
        course: Course::Endings,
        rules: Rules::SIX,
        filter,
        men,
        colour: Colour::White,
    };
    let trainer = &mut Trainer::new(Arc::clone(&tables), wish, file.clone(), 1).unwrap();
    assert!(answer(trainer).contains("White to play and win"));

    let ranked = |trainer: &Trainer| {
        tables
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
    let tour = &mut Tour::new(tables(), game);
    assert!(answer(tour).contains("White: 1 mistake. Black: 0 mistakes."));
    type_text(tour, "m");
    assert!(screen(tour).contains("Ply 1 of 1: White played c5-c4?"));
    type_text(tour, "w");
    assert!(screen(tour).contains("The turning point"));
    type_text(tour, "qq");
    assert!(tour.quits());
}
