use super::{FOUR_MEN, LASKER_WITH_CLOCK, Solved};
use crate::arrays::{Batch, BatchError, Column};
use crate::numbering::{Action, Actions};
use crate::sampler::{Example, Recipe, Sampler};
use crate::{Decision, DecisionError, images};
use merels_play::Level;
use merels_probe::{Metric, Rules};
use merels_tables::Men;
use std::collections::HashSet;

impl Solved {
    fn recipe(&self) -> Recipe {
        let set = self.set;
        Recipe {
            set,
            level: Level::Easy,
            random: 0.5,
            seed: 1,
            critical: false,
            balanced: false,
            unique: false,
            captures: true,
        }
    }

    fn rows(&self, recipe: Recipe, count: usize) -> Vec<Example> {
        let mut sampler = Sampler::new(recipe, count);
        std::iter::from_fn(|| sampler.next_round(&self.tables).unwrap())
            .flatten()
            .collect()
    }
}

fn set_of(actions: impl Iterator<Item = Action>) -> Actions {
    let mut set = Actions::default();
    actions.for_each(|action| set.insert(action));
    set
}

#[test]
fn labels_follow_from_the_ranked_moves_and_arrays_give_them_again() {
    let flying = Solved::new("four men with flying", Metric::ToEnd);
    let handicap = Solved::new(
        "five men against three without flying (men in mills are never taken)",
        Metric::ToEnd,
    );
    let banned = Solved::new("six men without flying (no swinging back)", Metric::ToEnd);
    for solved in [&flying, &handicap, &banned, &*LASKER_WITH_CLOCK] {
        let metric = solved.set.metric;
        let rows = solved.rows(solved.recipe(), 3000);
        let board = solved.set.rules.board();
        assert!(rows.len() == 3000 && rows.iter().any(|row| row.decision.is_capture()));
        for Example {
            position,
            decision,
            value,
            masks,
            ..
        } in &rows
        {
            let mut moves = solved.tables.moves(position, metric).unwrap();
            let is_capture = decision.is_capture();
            moves.retain(|ranked| {
                !is_capture
                    || (ranked.play.capture.is_some()
                        && Decision::after_mill(position, ranked.play.without_captures())
                            == *decision)
            });
            let action = |play: merels_probe::Move| match play.capture {
                Some(victim) if is_capture => Action::capture(board, victim),
                _ => Action::of(board, play),
            };
            let keeping = moves
                .iter()
                .filter(|ranked| ranked.value.outcome() == value.outcome());
            assert_eq!(*value, moves[0].value, "{position:?}");
            assert_eq!(
                masks.legal,
                set_of(moves.iter().map(|ranked| action(ranked.play))),
                "{position:?}"
            );
            assert_eq!(
                masks.optimal,
                set_of(keeping.map(|ranked| action(ranked.play))),
                "{position:?}"
            );
        }
        let column = |column: Column| column.bytes(&rows);
        let [boards, hands, owed, bans] =
            [Column::Boards, Column::Hands, Column::Owed, Column::Bans].map(column);
        let [value, plies, legal, optimal] =
            [Column::Value, Column::Plies, Column::Legal, Column::Optimal].map(column);
        let batch = Batch::read(solved.set, [&boards, &hands, &owed, &bans]).unwrap();
        assert!(batch.values(&solved.tables, &false.into()).unwrap() == [value, plies]);
        assert!(batch.masks(&solved.tables, &false.into()).unwrap() == [legal, optimal]);
        assert!(matches!(
            batch.values(&solved.tables, &true.into()),
            Err(BatchError::Stopped)
        ));
    }
}

#[test]
fn each_capture_of_a_double_mill_has_a_row_which_the_arrays_label_again() {
    let solved = Solved::new(
        "six men without flying (a capture for each mill)",
        Metric::ToEnd,
    );
    let recipe = Recipe {
        level: Level::Beginner,
        random: 0.9,
        ..solved.recipe()
    };
    let rows = solved.rows(recipe, 20_000);
    let column = |column: Column| column.bytes(&rows);
    let [boards, hands, owed, bans] =
        [Column::Boards, Column::Hands, Column::Owed, Column::Bans].map(column);
    let first = owed
        .iter()
        .position(|&owed| owed == 2)
        .expect("a double mill");
    assert_eq!(owed[first..first + 3], [2, 1, 0]);
    assert_eq!(rows[first].position, rows[first + 1].position);

    let batch = Batch::read(solved.set, [&boards, &hands, &owed, &bans]).unwrap();
    assert!(
        batch.values(&solved.tables, &false.into()).unwrap()
            == [Column::Value, Column::Plies].map(column)
    );
    assert!(
        batch.masks(&solved.tables, &false.into()).unwrap()
            == [Column::Legal, Column::Optimal].map(column)
    );
}

#[test]
fn rows_depend_on_the_seed_and_not_on_threads_or_their_count() {
    let solved = &*FOUR_MEN;
    let recipe = Recipe {
        critical: true,
        unique: true,
        ..solved.recipe()
    };
    let decisions = |recipe, count, threads| -> Vec<_> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| solved.rows(recipe, count))
            .iter()
            .map(|row| (row.game, row.decision))
            .collect()
    };
    let first_rows = decisions(recipe, 100, 1);
    assert_eq!(first_rows, decisions(recipe, 500, 3)[..100]);
    assert_ne!(first_rows, decisions(Recipe { seed: 2, ..recipe }, 100, 1));
}

#[test]
fn unique_rows_have_no_image_among_them_and_come_to_an_end() {
    let solved = Solved::new("three men without flying (8-ply rule)", Metric::ToEnd);
    let recipe = Recipe {
        critical: true,
        unique: true,
        level: Level::Strong,
        random: 0.0,
        ..solved.recipe()
    };
    let rows = solved.rows(recipe, 1_000_000);
    let mut met = HashSet::new();
    assert!(
        (10..1_000_000).contains(&rows.len()) && rows.iter().all(|row| row.masks.is_critical())
    );
    for Example { decision, .. } in &rows {
        let [mover, waiter] = decision.sides();
        let men = Men {
            mover: mover.men,
            waiter: waiter.men,
        };
        for image in images(solved.set.rules.board(), men) {
            assert!(met.insert((image, decision.hands(), decision.is_capture())));
        }
    }
}

#[test]
fn numbers_that_are_no_decision_are_refused() {
    let read = |cells: &[i8], hands, capturing: bool| {
        let cells = [cells, &[0; 11]].concat();
        Decision::from_numbers(
            Rules::SIX,
            cells.into_iter(),
            hands,
            capturing.into(),
            [-1; 2],
        )
    };
    assert!(read(&[1, 1, 1, -1, -1], [3, 4], true).is_ok());
    assert_eq!(
        read(&[1, 1, -1, 1, -1], [3, 4], true),
        Err(DecisionError::NoCapture)
    );
    assert_eq!(
        read(&[2, 0, 0, 0, 0], [6, 6], false),
        Err(DecisionError::Cell(2))
    );
    assert!(matches!(
        read(&[0; 13], [6, 6], false),
        Err(DecisionError::Points { found: 24, .. })
    ));
    for (hands, capturing) in [([255, 255], false), ([255, 255], true), ([0, 0], true)] {
        assert!(matches!(
            read(&[1, 1, 1, -1, -1], hands, capturing),
            Err(DecisionError::Position(_))
        ));
    }
}
