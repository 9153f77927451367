//! Puzzles, the book and training, on six men.

use crate::book::Book;
use crate::facts::after_all;
use crate::puzzle::{Difficulty, Filter, Puzzle, Puzzles, Theme};
use crate::summary::Summary;
use crate::symmetry::least_image;
use crate::train::{Course, Day, Exercise, Progress, Status, Wish};
use crate::why::Idea;
use crate::{Coach, CoachError, Goal, Phase};
use merels_probe::{Metric, Outcome, Tablebase};
use merels_rules::Symmetry;
use merels_rules::record::Record;
use merels_rules::{Board, Colour, Game, Move, Position, RuleOptions, Rules};
use merels_solver::Job;
use std::collections::HashSet;
use std::sync::LazyLock;

const TODAY: Day = Day(20_000);

pub fn tables() -> &'static Tablebase {
    static TABLES: LazyLock<Tablebase> = LazyLock::new(|| {
        let solve = |rules: Rules, metric| {
            Job::new(
                if metric == Metric::ToEnd {
                    rules.without_clock()
                } else {
                    rules
                },
                metric,
            )
            .solve_in_memory()
            .unwrap()
        };
        Tablebase::from_bytes::<Vec<u8>>([])
            .unwrap()
            .with_fallback(solve)
    });
    &TABLES
}

pub fn position(text: &str) -> Position {
    Position::parse(text, RuleOptions::default()).unwrap()
}

pub fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start));
    game.play_list(moves).unwrap();
    game
}

pub fn moves(position: &Position, texts: &str) -> Vec<Move> {
    texts
        .split(' ')
        .map(|text| Move::parse(text, position.board()).unwrap())
        .collect()
}

fn puzzles(filter: Filter, count: usize) -> Vec<Puzzle> {
    let mut puzzles = Puzzles::new(Rules::SIX, filter, 1);
    let mut coach = Coach::new(tables());
    (0..count)
        .map(|_| puzzles.next(&mut coach, || true).unwrap())
        .collect()
}

fn exercise(
    course: Course,
    filter: Filter,
    progress: &Progress,
    day: Day,
) -> Result<Exercise, CoachError> {
    let wish = Wish {
        course,
        rules: Rules::SIX,
        filter,
        men: "5v4".parse().ok(),
        colour: Colour::Black,
    };
    Coach::new(tables()).exercise(wish, progress, day, 7, || true)
}

/// Follows the hints, and gives the game and how it ended.
fn follow_hints(exercise: &Exercise) -> (Game, Status) {
    let mut game = Game::new(exercise.start());
    let mut coach = Coach::new(tables());
    loop {
        let hint = coach.hint(exercise, &game).unwrap().unwrap();
        let feedback = coach.attempt(exercise, &game, hint).unwrap();
        [hint]
            .into_iter()
            .chain(feedback.reply)
            .for_each(|play| game.play(play).unwrap());
        if feedback.status != Status::Right {
            return (game, feedback.status);
        }
    }
}

#[test]
fn symmetries_keep_the_moves_of_every_board() {
    for board in Board::ALL {
        let start = Position::start(Rules::usual(board));
        let at = (1..=10).fold(start, |at, ply| {
            at.after(at.moves()[7 * ply % at.moves().len()])
        });
        let images: HashSet<_> = Symmetry::all()
            .map(|symmetry| symmetry.of_position(&at))
            .collect();
        assert_eq!(images.len(), 16);
        assert!(
            images.iter().all(
                |image| image.perft(4) == at.perft(4) && least_image(image) == least_image(&at)
            )
        );
    }
}

#[test]
fn a_listing_joins_mirror_images_and_puts_trouble_first() {
    let listing = Coach::new(tables())
        .listing(&Game::new(Position::start(Rules::SIX)))
        .unwrap();
    assert_eq!(
        listing
            .iter()
            .map(|listed| listed.moves().count())
            .collect::<Vec<_>>(),
        [8, 8]
    );

    let listing = Coach::new(tables())
        .listing(&game(".../.../..../.../... w 6 6", "b3 b2 c2 d2"))
        .unwrap();
    let troubles: Vec<_> = listing
        .iter()
        .filter_map(|listed| Some(listed.traps?.trouble()))
        .collect();
    assert!(
        troubles.is_sorted_by(|one, next| one >= next) && troubles.first() > troubles.last(),
        "{troubles:?}"
    );
}

#[test]
fn each_step_of_a_puzzle_has_one_solution() {
    let all = puzzles(Filter::default(), 24);
    for Puzzle {
        position,
        goal,
        solution,
        ..
    } in &all
    {
        assert_eq!(solution.len() % 2, 1);
        for ply in (0..solution.len()).step_by(2) {
            let ranked = tables()
                .moves(&after_all(position, &solution[..ply]), Metric::ToEnd)
                .unwrap();
            assert_eq!(
                (ranked[0].play, ranked[0].value.outcome()),
                (solution[ply], goal.outcome())
            );
            assert!(
                ranked[1..]
                    .iter()
                    .all(|other| other.value.outcome() < goal.outcome()),
                "{position}"
            );
        }
    }
    assert!(
        3 * all
            .iter()
            .filter(|puzzle| puzzle.solution[0].capture.is_some())
            .count()
            <= all.len()
    );
    assert_eq!(all[..5], puzzles(Filter::default(), 5));
}

#[test]
fn puzzles_obey_their_filter() {
    let theme = Theme::Idea(Idea::TwoThreats);
    let difficulty = Difficulty::ALL[1];
    let filter = Filter {
        goal: Some(Goal::Win),
        phase: Some(Phase::Placing),
        theme: Some(theme),
        difficulty: Some(difficulty),
    };
    for puzzle in puzzles(filter, 3) {
        assert_eq!((puzzle.goal, puzzle.difficulty), (Goal::Win, difficulty));
        assert!(puzzle.position.is_placing() && puzzle.themes.contains(&theme));
    }
}

#[test]
fn a_book_answers_every_line_and_keeps_the_value() {
    let start = Position::start(Rules::SIX);
    let mut coach = Coach::new(tables());
    let book = coach.book(start, Colour::White, 5).unwrap();
    assert!(matches!(book, Book::Moving(_)));
    let known: HashSet<_> = book
        .entries()
        .iter()
        .map(|entry| least_image(&entry.position))
        .collect();
    assert_eq!(known.len(), book.entries().len());
    for entry in book.entries() {
        let after = entry.position.after(entry.play);
        let outcome = coach.outcome(&entry.position).unwrap();
        assert_eq!(!coach.outcome(&after).unwrap(), outcome);
        let is_answered = |&reply| known.contains(&least_image(&after.after(reply)));
        assert!(after.mover().hand == 4 || after.moves().iter().all(is_answered));
        for reply in entry
            .branches
            .iter()
            .map(|branch| &branch.reply)
            .filter(|_| outcome == Outcome::Draw)
        {
            assert_eq!(
                coach.outcome(&after.after(reply.listed.play)).unwrap() == Outcome::Win,
                !reply.refutation.is_empty()
            );
        }
    }
}

#[test]
fn the_hints_solve_every_course() {
    let progress = Progress::default();
    let play = |course, goal| {
        follow_hints(
            &exercise(
                course,
                Filter {
                    goal,
                    ..Filter::default()
                },
                &progress,
                TODAY,
            )
            .unwrap(),
        )
    };
    let (won, status) = play(Course::Endings, Some(Goal::Win));
    assert_eq!(
        (won.ending().unwrap().winner(), status),
        (Some(Colour::White), Status::Solved)
    );
    let (opening, status) = play(Course::Openings, None);
    assert_eq!(
        (opening.start().turn(), opening.moves().len(), status),
        (Colour::Black, 7, Status::Solved)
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
        let slip =
            [Some("That loses."), Some("That only draws."), None][ranked.value.outcome() as usize];
        assert_eq!(
            (feedback.status == Status::Slip).then_some(&feedback.text[..]),
            slip
        );
    }
}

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

/// White leaves the mill at d4 open, and then does the same in the mirror.
fn summary_of_two_games() -> Summary {
    let mut summary = Summary::default();
    for (start, moves) in [
        (".W./BB./..../.../.W. w 4 4", "e1 d4xe1"),
        (".W./.BB/..../.../.W. w 4 4", "a1 b4xa1"),
    ] {
        let mut record = Record::from(game(start, moves));
        record.set_tag("Result", "0-1");
        summary.merge(
            Coach::new(tables())
                .summary(&record, Colour::White, || true)
                .unwrap(),
        );
    }
    summary
}

#[test]
fn a_summary_finds_the_same_mistake_in_a_mirror() {
    let summary = summary_of_two_games();
    let accuracy = summary.accuracy[&Phase::Placing];
    let repeats = summary.repeats();
    assert_eq!(
        (
            summary.lost,
            summary.lost_in[&Phase::Placing],
            accuracy.moves,
            accuracy.kept
        ),
        (2, 2, 2, 0)
    );
    assert_eq!(
        (
            repeats.len(),
            repeats[0].count,
            &repeats[0].first.better[..]
        ),
        (1, 2, "d4")
    );
    assert_eq!(
        (summary.kinds()[0].idea, summary.kinds()[0].count),
        (Some(Idea::OpenMill), 2)
    );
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
    let saved = r#"{"version": 1, "rating": 1234, "daily": {"day": 9, "streak": 3}, "tallies": {"6v4 win": {"tried": 2, "solved": 1}},
        "mistakes": [{"game": "six men without flying", "position": ".W./BB./..../.../.W. w 4 4", "played": "e1", "better": "d4",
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
