//! The exercises of each course, and the judgement of moves in them.

use super::tables;
use crate::puzzle::Filter;
use crate::train::{Course, Day, Exercise, Progress, Status, Wish};
use crate::{Coach, CoachError, Goal};
use merels_probe::{Metric, Outcome};
use merels_rules::{Colour, Game, Rules};

const TODAY: Day = Day(20_000);

pub fn exercise(
    course: Course,
    filter: Filter,
    progress: &Progress,
    day: Day,
) -> Result<Exercise, CoachError> {
    let wish = Wish {
        from_stock: false,
        course,
        rules: Rules::SIX,
        filter,
        men: "5v4".parse().ok(),
        lesson: None,
        colour: Colour::Black,
    };
    Coach::new(tables()).exercise(wish, progress, day, 7, || true)
}

/// Follows the hints, and gives the game and how it ended.
pub fn follow_hints(exercise: &Exercise) -> (Game, Status) {
    let mut game = Game::new(exercise.start());
    let mut coach = Coach::new(tables());
    loop {
        let hint = coach.hint(exercise, &game).unwrap().unwrap().play;
        let feedback = coach.attempt(exercise, &game, hint).unwrap();
        game.play(hint).unwrap();
        if let Some(reply) = feedback.reply {
            game.play(reply).unwrap();
        }
        if feedback.status != Status::Right {
            return (game, feedback.status);
        }
    }
}

#[test]
fn the_hints_solve_every_course() {
    let progress = Progress::default();
    let play = |course, goal| {
        let filter = Filter {
            goal,
            ..Filter::default()
        };
        follow_hints(&exercise(course, filter, &progress, TODAY).unwrap())
    };
    let (won, status) = play(Course::Endings, Some(Goal::Win));
    assert_eq!(
        (won.ending().unwrap().winner(), status),
        (Some(Colour::White), Status::Solved)
    );
    let (opening, status) = play(Course::Openings, None);
    assert_eq!(
        (opening.start().turn(), status),
        (Colour::Black, Status::Solved)
    );
    for (course, goal) in [
        (Course::Endings, Some(Goal::Draw)),
        (Course::Puzzles, None),
        (Course::Daily, None),
    ] {
        assert_eq!(play(course, goal).1, Status::Solved);
    }
}

#[test]
fn a_slip_is_caught_at_once() {
    let ending = exercise(
        Course::Endings,
        Filter::default(),
        &Progress::default(),
        TODAY,
    )
    .unwrap();
    for ranked in tables().moves(&ending.start(), Metric::ToEnd).unwrap() {
        let feedback = Coach::new(tables())
            .attempt(&ending, &Game::new(ending.start()), ranked.play)
            .unwrap();
        let slip = match ranked.value.outcome() {
            Outcome::Loss => Some("That loses."),
            Outcome::Draw => Some("That only draws."),
            Outcome::Win => None,
        };
        assert_eq!(
            (feedback.status == Status::Slip).then_some(&feedback.text.to_string()[..]),
            slip
        );
    }
}

#[test]
fn puzzles_of_the_stock_are_set_and_judged_without_any_table() {
    let tables = merels_probe::Tablebase::supplied(|_| None);
    let mut coach = Coach::new(&tables);
    let wish = |course| Wish {
        course,
        rules: Rules::NINE,
        filter: Filter {
            goal: Some(Goal::Win),
            ..Filter::default()
        },
        men: None,
        lesson: None,
        colour: Colour::White,
        from_stock: course == Course::Puzzles,
    };
    let mut set = |course, day, seed| {
        coach
            .exercise(wish(course), &Progress::default(), Day(day), seed, || true)
            .unwrap()
    };
    assert_eq!(set(Course::Daily, 20_000, 1), set(Course::Daily, 20_000, 2));
    assert_ne!(
        set(Course::Daily, 20_000, 1).start(),
        set(Course::Daily, 20_003, 1).start()
    );
    let puzzle = set(Course::Puzzles, 0, 1);
    assert_eq!(puzzle.goal, Goal::Win);

    let game = Game::new(puzzle.start());
    let right = coach.hint(&puzzle, &game).unwrap().unwrap().play;
    assert_ne!(
        coach.attempt(&puzzle, &game, right).unwrap().status,
        Status::Slip
    );
    let wrong = *game
        .position()
        .moves()
        .iter()
        .find(|&&play| play != right)
        .unwrap();
    let feedback = coach.attempt(&puzzle, &game, wrong).unwrap();
    assert_eq!(
        (feedback.status, &*feedback.text.to_string()),
        (Status::Slip, "That lets the win go.")
    );
}

fn ending_to_win() -> Exercise {
    let filter = Filter {
        goal: Some(Goal::Win),
        ..Filter::default()
    };
    exercise(Course::Endings, filter, &Progress::default(), TODAY).unwrap()
}

#[test]
fn a_slower_win_is_said_to_lose_ground() {
    let ending = ending_to_win();
    let (whole, _) = follow_hints(&ending);
    let mut coach = Coach::new(tables());
    let mut slower = 0;
    for plies in (0..whole.moves().len() - 1).step_by(2) {
        let game = crate::coach::game_before(&whole, plies);
        let ranked = tables().moves(&game.position(), Metric::ToEnd).unwrap();
        let plies_of = |value: merels_probe::Value| value.depth().unwrap().plies();
        for each in ranked
            .iter()
            .filter(|each| each.value.outcome() == Outcome::Win)
        {
            let feedback = coach.attempt(&ending, &game, each.play).unwrap();
            let [best, own] = [ranked[0].value, each.value].map(plies_of);
            let said = feedback.text.to_string().starts_with(&format!(
                "That loses ground: the win in {best} became {own}."
            ));
            assert_eq!(said, own > best, "{}", feedback.text);
            slower += usize::from(said);
        }
    }
    assert!(slower > 0);
}

#[test]
fn a_hint_names_its_move_only_in_the_last_step() {
    let ending = ending_to_win();
    let hint = Coach::new(tables())
        .hint(&ending, &Game::new(ending.start()))
        .unwrap()
        .unwrap();
    let names_it = hint
        .steps
        .clone()
        .map(|step| step.text.to_string().contains(&hint.play.to_string()));
    assert_eq!(names_it, [false, false, true]);
    assert_eq!(hint.steps[1].points, hint.play.from.unwrap().into());
}

#[test]
fn a_solved_puzzle_plays_on_until_a_man_falls() {
    let mut coach = Coach::new(tables());
    let filter = Filter {
        goal: Some(Goal::Win),
        ..Filter::default()
    };
    let mut played_on = 0;
    for seed in 0..12 {
        let wish = Wish {
            course: Course::Puzzles,
            rules: Rules::SIX,
            filter,
            men: None,
            lesson: None,
            colour: Colour::White,
            from_stock: false,
        };
        let puzzle = coach
            .exercise(wish, &Progress::default(), TODAY, seed, || true)
            .unwrap();
        let (mut game, _) = follow_hints(&puzzle);
        for play in coach
            .sequel(&puzzle, &game)
            .unwrap()
            .map_or(Vec::new(), |sequel| sequel.moves)
        {
            game.play(play).unwrap();
            played_on += 1;
        }
        assert!(game.moves().last().unwrap().capture.is_some() || game.ending().is_some());
        assert_eq!(coach.outcome(&game.position()).unwrap(), Outcome::Loss);
    }
    assert!(played_on > 0);
}
