//! Clock tables, against the tables by depth to capture that they stand in for.

use crate::master::{positions, tables, without_clock_tables};
use crate::verdict::assert_line_keeps;
use fastrand::Rng;
use merels_probe::{Game, Metric, Outcome, Position, Rules, TableSet, Tablebase, Value};
use merels_solver::Job;
use merels_tables::Men;

fn solved(job: Job) -> Tablebase {
    Tablebase::from_bytes(job.solve_in_memory().unwrap()).unwrap()
}

/// Seeded positions of every table with at most so many `men` a side, at clock 0.
fn scattered(rules: Rules, men: u8) -> impl Iterator<Item = Position> {
    let graph = TableSet {
        rules,
        metric: Metric::ToEnd,
    }
    .graph();
    let materials: Vec<_> = graph
        .materials()
        .filter(|m| (0..2).all(|side| m.board[side] + m.hand[side] <= men))
        .filter(|&material| men >= 6 || graph.has_cycles(material))
        .collect();
    let mut dice = Rng::with_seed(7);
    let mut points = Vec::from_iter(rules.board().points());
    materials.into_iter().cycle().map(move |material| {
        dice.shuffle(&mut points);
        let (mover, rest) = points.split_at(material.men()[0]);
        let men = Men {
            mover: mover.iter().copied().collect(),
            waiter: rest[..material.men()[1]].iter().copied().collect(),
        };
        material.position(rules, men).unwrap()
    })
}

/// How many of the positions tried were of the kinds that need a clock table.
#[derive(Debug, Default)]
struct Counts {
    /// Wins and losses that the clock draws even from 0.
    spoiled: usize,
    /// Wins and losses more than two plies from a capture.
    far: usize,
}

fn assert_settles_the_clock(name: &str, men: u8) -> Counts {
    let rules: Rules = name.parse().unwrap();
    let job = |metric| {
        if men < 6 {
            Job::new(rules, metric).up_to(men.into())
        } else {
            Job::new(rules, metric)
        }
    };
    let usual = solved(job(Metric::ToEnd));
    let to_capture = solved(job(Metric::ToCapture));
    let mut judge = usual.judge(Metric::ToEnd);
    let limit = rules.clock_limit().plies().unwrap();
    let mut counts = Counts::default();
    for position in scattered(rules, men).take(20_000) {
        let truth = to_capture.value(&position, Metric::ToCapture).unwrap();
        let to_end = usual.value(&position, Metric::ToEnd).unwrap();
        assert_eq!(
            usual.value(&position, Metric::ToCapture).unwrap(),
            truth,
            "{position:?}"
        );

        let plies = truth.depth().map_or(0, |depth| depth.plies());
        counts.spoiled += usize::from(truth == Value::Draw && to_end != Value::Draw);
        counts.far += usize::from(plies > 2);
        for late in [0, limit - plies, limit - plies + 1]
            .into_iter()
            .filter_map(|clock| position.with_clock(clock).ok())
        {
            let expected = if late.has_time_for(plies) && truth != Value::Draw {
                to_end
            } else {
                Value::Draw
            };
            assert_eq!(usual.result(&late).unwrap(), expected, "{late:?}");
            assert_eq!(
                judge.outcome(&late).unwrap(),
                expected.outcome(),
                "{late:?}"
            );
        }
    }
    counts
}

#[test]
fn a_plain_solve_gives_every_depth_to_capture_and_the_result_at_every_clock() {
    for (name, men) in [
        ("six men without flying (30-ply rule)", 6),
        (
            "five men with flying (Lasker morris, men in mills are never taken, 14-ply rule)",
            6,
        ),
        ("six men against three without flying (12-ply rule)", 6),
        ("nine men with flying (20-ply rule)", 4),
    ] {
        let counts = assert_settles_the_clock(name, men);
        assert!(counts.spoiled > 0 && counts.far > 100, "{name}: {counts:?}");
    }
    let counts = assert_settles_the_clock("five men against four without flying (2-ply rule)", 6);
    assert!(counts.spoiled > 100);
}

#[test]
fn three_against_three_needs_no_clock_table() {
    let tables = solved(Job::new(Rules::NINE.without_clock(), Metric::ToEnd).up_to(3));
    let late: Position = ".W./WB./.../....../.../BBW/... b 0 0 90".parse().unwrap();
    assert_ne!(tables.value(&late, Metric::ToEnd).unwrap(), Value::Draw);
    assert_eq!(tables.result(&late).unwrap(), Value::Draw);
    assert_eq!(
        tables.judgement(&late.into()).unwrap().verdict.to_string(),
        "draw by the 100-ply rule"
    );
}

#[test]
fn without_clock_tables_a_result_is_right_or_names_its_cure() {
    let truth = tables(&[Metric::ToCapture]);
    let tables = without_clock_tables();
    let mut unknown = 0;
    for position in positions()
        .take(2000)
        .map(|position| position.with_clock(80).unwrap())
    {
        let judgement = tables.judgement(&position.into()).unwrap();
        assert_line_keeps(&position.into(), &judgement, &truth);
        match tables.result(&position) {
            Ok(value) => assert_eq!(
                value.outcome(),
                truth.result(&position).unwrap().outcome(),
                "{position}"
            ),
            Err(error) => {
                assert!(
                    error
                        .cure()
                        .unwrap()
                        .starts_with("merels solve --men 6 --up-to"),
                    "{error}"
                );
                unknown += 1;
            }
        }
    }
    assert!(unknown > 0);
}

#[test]
fn the_best_move_wins_with_no_ply_to_spare() {
    let tables = tables(&[Metric::ToEnd]);
    let to_capture = |position: &Position| tables.value(position, Metric::ToCapture).unwrap();
    let is_long = |position: &Position| match to_capture(position) {
        Value::Win(depth) => depth.plies() > 12,
        _ => false,
    };
    for start in positions().filter(is_long).take(20) {
        let plies = to_capture(&start).depth().unwrap().plies();
        let mut game = Game::new(start.with_clock(100 - plies).unwrap());
        while let Some(best) = tables.best_move(&game).unwrap() {
            game.play(best).unwrap();
            if game.ending().is_none() {
                game.play(tables.moves(&game.position(), Metric::ToCapture).unwrap()[0].play)
                    .unwrap();
            }
        }
        assert_eq!(
            game.ending().unwrap().winner(),
            Some(start.turn()),
            "{start}: {game}"
        );
    }
}

#[test]
fn without_a_clock_the_slowest_win_stands_and_is_played_out() {
    let tables = without_clock_tables();
    let slowest =
        Position::parse("WBW/BWW/.BWB/..B/.W. w 0 0 99", Rules::SIX.without_clock()).unwrap();
    let judgement = tables.judgement(&slowest.into()).unwrap();
    assert_eq!(judgement.verdict.to_string(), "win in 119 plies");
    assert_eq!(
        (
            judgement.line.len(),
            tables.result(&slowest).unwrap().outcome()
        ),
        (119, Outcome::Win)
    );
}
