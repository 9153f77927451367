//! The course of nine men, and what its methods say of the endings.

use crate::facts::{after_all, threats};
use crate::puzzle::Filter;
use crate::train::{Course, Day, Exercise, Lesson, Progress, Status, Wish};
use crate::{Coach, Named};
use merels_probe::{Metric, Tablebase};
use merels_rules::{Colour, Game, Rules};

const TODAY: Day = Day(20_000);

fn exercise(coach: &mut Coach, lesson: Option<Lesson>, progress: &Progress, seed: u64) -> Exercise {
    let wish = Wish {
        course: Course::Lessons,
        rules: Rules::NINE,
        filter: Filter::default(),
        men: None,
        lesson,
        colour: Colour::White,
        from_stock: false,
    };
    coach
        .exercise(wish, progress, TODAY, seed, || true)
        .unwrap()
}

#[test]
fn the_course_leads_up_to_the_endings_without_any_table() {
    let tables = Tablebase::supplied(|_| None);
    let mut coach = Coach::new(&tables);
    let mut progress = Progress::default();
    for &lesson in Lesson::ALL
        .iter()
        .take_while(|&&lesson| lesson != Lesson::FourThree)
    {
        for seed in 0..3 {
            let exercise = exercise(&mut coach, None, &progress, seed);
            assert_eq!(
                (exercise.lesson, exercise.method()),
                (Some(lesson), Some(lesson.method()))
            );
            let game = Game::new(exercise.start());
            let hint = coach.hint(&exercise, &game).unwrap().unwrap();
            let status = coach.attempt(&exercise, &game, hint.play).unwrap().status;
            assert!(matches!(status, Status::Right | Status::Solved));
            if lesson <= Lesson::BlockMill {
                assert!((game.position().mover().men | game.position().waiter().men).len() <= 8);
            }
            progress.note(&exercise, true, TODAY);
        }
    }
    let standing = progress.standing(TODAY);
    assert_eq!(
        standing
            .lessons
            .iter()
            .filter(|lesson| lesson.passed)
            .count(),
        13
    );
    assert_eq!((standing.rating, standing.endings.tried), (1000, 0));
}

/// The percentage of the positions of an ending that are won, and the plies of its longest win.
fn census(men: &str) -> (u64, u64) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/census/nine.tsv");
    let census = std::fs::read_to_string(path).unwrap();
    let key = men.replace('v', "\t") + "\t0\t0\t";
    let row = census
        .lines()
        .find_map(|row| row.strip_prefix(&key))
        .unwrap();
    let numbers: Vec<u64> = row
        .split('\t')
        .map(|number| number.parse().unwrap_or(0))
        .collect();
    (
        100 * numbers[0] / numbers[..3].iter().sum::<u64>(),
        numbers[3],
    )
}

#[test]
fn the_methods_agree_with_the_census() {
    let says =
        |lesson: Lesson, words| assert!(lesson.method().to_string().contains(words), "{words}");
    says(Lesson::FourThree, "only by a mill at once");
    assert_eq!(census("4v3").1, 1);
    says(Lesson::SevenThree, "Nine in ten");
    says(Lesson::SevenFour, "Nine in ten");
    assert_eq!([census("7v3").0, census("7v4").0], [91, 92]);
    says(Lesson::SevenFour, "six against three is most often a draw");
    says(Lesson::SixFour, "within four moves or not at all");
    assert_eq!(census("6v3"), (40, 2 * 4 - 1));
    says(
        Lesson::SixFour,
        "one in four of these is won, and it can take 79 moves",
    );
    assert_eq!(census("6v4"), (23, 2 * 79 - 1));
}

#[test]
#[ignore = "needs the tables of nine men, in MERELS_TABLES"]
fn best_play_ends_as_the_methods_say() {
    let tables = Tablebase::open(std::env::var_os("MERELS_TABLES").unwrap());
    let mut coach = Coach::new(&tables);
    // Of 50 wins, those in which the winner's last move but one leaves so many threats.
    let mut wins_with = |lesson, count: usize| {
        let ends_so = |&seed: &u64| {
            let start = exercise(&mut coach, Some(lesson), &Progress::default(), seed).start();
            let line = tables.prober(Metric::ToEnd).line(&start).unwrap();
            threats(&after_all(&start, &line[..line.len() - 2])).len() == count
        };
        (0..50).filter(ends_so).count()
    };
    assert!(wins_with(Lesson::SevenThree, 0) > 25);
    assert!(wins_with(Lesson::SixFour, 2) > 25);
}
