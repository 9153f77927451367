//! The coach under a clock that is about to run out, against the tables by depth to capture.

use crate::puzzle::{Filter, Puzzles};
use crate::tests::{played, position};
use crate::train::{Course, Day, Progress, Status, Wish};
use crate::{Coach, Goal};
use fastrand::Rng;
use merels_play::{Level, Review};
use merels_probe::{Metric, Outcome, Tablebase, Value, Verdict};
use merels_rules::record::Record;
use merels_rules::{Colour, Game, Move, Position, Rules};
use merels_solver::Job;

fn solved(rules: Rules, metric: Metric) -> Tablebase {
    Tablebase::from_bytes(Job::new(rules, metric).solve_in_memory().unwrap()).unwrap()
}

/// The moves that give the mover at least `outcome`, by tables of depth to capture.
fn keepers(truth: &Tablebase, position: &Position, outcome: Outcome) -> Vec<Move> {
    let moves = truth
        .moves(position, Metric::ToCapture)
        .unwrap()
        .into_iter();
    moves
        .filter(|ranked| ranked.value.outcome() >= outcome)
        .map(|ranked| ranked.play)
        .collect()
}

#[test]
fn a_puzzle_and_an_explanation_know_the_moves_that_the_clock_saves() {
    let rules: Rules = "six men without flying (6-ply rule)".parse().unwrap();
    let tables = solved(rules, Metric::ToEnd);
    let truth = solved(rules, Metric::ToCapture);
    let mut coach = Coach::new(&tables);
    let mut puzzles = Puzzles::new(rules, Filter::default(), 1);
    let mut saved = 0;
    for _ in 0..40 {
        let puzzle = puzzles.next(&mut coach, || true).unwrap();
        let mut game = Game::new(puzzle.position);
        for (ply, &play) in puzzle.solution.iter().enumerate() {
            assert!(
                ply % 2 == 1 || keepers(&truth, &game.position(), puzzle.goal.outcome()) == [play],
                "{puzzle:?}"
            );
            game.play(play).unwrap();
        }

        let late = puzzle.position.with_clock(3).unwrap_or(puzzle.position);
        let sound = keepers(&truth, &late, truth.result(&late).unwrap().outcome());
        for &play in late.moves().iter() {
            let why = coach.why(&late.into(), play).unwrap();
            assert_eq!(
                why.better.is_none(),
                sound.contains(&play),
                "{late}: {}",
                why.text()
            );
            assert!(
                why.better.is_none()
                    || why.text().to_string().contains(" Only ") == (sound.len() == 1),
                "{late}: {}",
                why.text()
            );
            let mut shown = Game::new(late);
            assert!(
                why.turning_line()
                    .iter()
                    .all(|&next| shown.play(next).is_ok()),
                "{late}: {}",
                why.text()
            );
            saved += usize::from(why.text().to_string().contains("draws by the 6-ply rule"));
        }
    }
    assert!(saved > 0);
}

#[test]
fn where_a_rule_draws_a_review_names_the_move_of_its_explanation() {
    let rules: Rules = "six men without flying (6-ply rule)".parse().unwrap();
    let tables = solved(rules, Metric::ToEnd);
    let mut coach = Coach::new(&tables);
    let mut by_the_rule = 0;
    for seed in 0..10 {
        for met in played([Level::Easy; 2], seed).positions() {
            let start = Position::parse(&met.without_clock().to_string(), rules).unwrap();
            let late = start.with_clock(2).unwrap_or(start);
            for &play in late.moves().iter().filter(|_| late.can_slide()) {
                let mut game = Game::new(late);
                game.play(play).unwrap();
                let mut review = Review::new(&tables, &game, Metric::ToEnd).unwrap();
                let whys = coach.explain_mistakes(&game, &mut review, || true).unwrap();
                if let Some(better) = whys[0].as_ref().and_then(|why| why.better.as_ref())
                    && matches!(better.verdict, Verdict::Drawn(_))
                {
                    assert_eq!(review.plies[0].best, Some(better.play), "{late}");
                    assert_eq!(review.plies[0].line[0], better.play, "{late}");
                    by_the_rule += 1;
                }
            }
        }
    }
    assert!(by_the_rule > 0);
}

#[test]
fn in_an_ending_the_move_that_lets_the_win_go_is_the_slip() {
    let rules: Rules = "six men without flying (24-ply rule)".parse().unwrap();
    let tables = solved(rules, Metric::ToEnd);
    let mut coach = Coach::new(&tables);
    let filter = Filter {
        goal: Some(Goal::Win),
        ..Filter::default()
    };
    let wish = Wish {
        lesson: None,
        from_stock: false,
        course: Course::Endings,
        rules,
        filter,
        men: "5v4".parse().ok(),
        colour: Colour::White,
    };
    let mut by_a_rule = 0;
    for seed in 0..8 {
        let exercise = coach
            .exercise(wish, &Progress::default(), Day(0), seed, || true)
            .unwrap();
        let mut game = Game::new(exercise.start());
        let mut dice = Rng::with_seed(seed);
        // The player wanders, and tries the slowest wins first.
        while game.ending().is_none() {
            let hint = coach.hint(&exercise, &game).unwrap().unwrap();
            assert_ne!(
                coach.attempt(&exercise, &game, hint.play).unwrap().status,
                Status::Slip,
                "{game:?}"
            );
            let mut moves = tables.moves(&game.position(), Metric::ToEnd).unwrap();
            dice.shuffle(&mut moves);
            moves.sort_by_key(|ranked| ranked.value);
            for play in moves.iter().map(|ranked| ranked.play) {
                let feedback = coach.attempt(&exercise, &game, play).unwrap();
                by_a_rule +=
                    usize::from(feedback.text.to_string().starts_with("That only draws, by"));
                if feedback.status != Status::Slip {
                    game.play(play).unwrap();
                    if let Some(reply) = feedback.reply {
                        game.play(reply).unwrap();
                    }
                    break;
                }
            }
        }
        assert_eq!(
            game.ending().unwrap().winner(),
            Some(exercise.start().turn()),
            "{game:?}"
        );
    }
    assert!(by_a_rule > 0);
}

#[test]
fn a_summary_counts_no_move_into_a_slow_loss_as_kept() {
    let tables = solved(Rules::SIX, Metric::ToEnd);
    let without_clock_tables = solved(Rules::SIX.without_clock(), Metric::ToEnd);
    // From a draw into a loss that takes 101 plies, and stands.
    let lost = position("WBW/.WW/.BBW/W.B/.B. w 0 0");
    let mut dice = Rng::with_seed(1);
    let slow_loss = |_| {
        let at = (0..dice.u32(..12)).fold(lost, |at, _| {
            dice.choice(at.moves().iter())
                .map_or(at, |&play| at.after(play))
        });
        let at = at.with_clock(dice.usize(..60)).unwrap();
        let moves = tables.judge(Metric::ToEnd).ranked_moves(&at).unwrap();
        if moves.first()?.value < Value::Draw {
            return None;
        }
        let losing = moves.iter().find(|ranked| {
            ranked.value < Value::Draw
                && without_clock_tables.result(&at.after(ranked.play)).is_err()
        })?;
        Some((at, losing.play))
    };
    let (start, play) = (0..100_000).find_map(slow_loss).unwrap();
    let mut game = Game::new(start);
    game.play(play).unwrap();
    let summary = |tables| {
        Coach::new(tables)
            .summary(&Record::from(game.clone()), start.turn(), || true)
            .unwrap()
    };
    let kept = |tables| {
        summary(tables)
            .accuracy
            .values()
            .map(|accuracy| accuracy.kept)
            .sum::<u32>()
    };
    assert_eq!((summary(&tables).mistakes.len(), kept(&tables)), (1, 0));
    assert_eq!(
        (
            summary(&without_clock_tables).unvalued,
            kept(&without_clock_tables)
        ),
        (1, 0)
    );
}
