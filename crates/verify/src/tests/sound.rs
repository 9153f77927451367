//! Sound tables pass, whole or in part, and the report says no more than was checked.

use super::{Folder, METRICS};
use crate::plan::{Check, Plan};
use crate::{Effort, VerifyError, fingerprints};
use merels_rules::{Board, ErrorKind, HasKind, Rules};
use merels_solver::Job;
use merels_tables::graph::{Graph, MoveKind};
use merels_tables::{GridIndex, Material, Metric, TableSet, Value};
use std::collections::BTreeSet;

#[test]
fn six_men_is_a_draw_in_both_metrics() {
    for metric in METRICS {
        let folder = Folder::whole(metric);
        let report = folder.verify(Effort::Full).unwrap();
        let tables = folder.set.stored().count();
        assert_eq!(report.start, Some(Value::Draw));
        assert_eq!(
            (report.movement.tables, report.movement.positions),
            (16, 19_207_188)
        );
        assert_eq!(
            [
                report.tables,
                16 + report.placement.tables,
                report.recounted,
                report.fingerprints_matched
            ],
            [tables; 4]
        );
    }
}

#[test]
fn a_quick_check_claims_no_proof() {
    let report = Folder::up_to(4, Metric::ToEnd)
        .verify(Effort::Quick)
        .unwrap();
    assert_eq!(
        (
            report.tables,
            report.movement.tables,
            report.fingerprint,
            report.start
        ),
        (4, 0, None, None)
    );
}

#[test]
fn half_a_pair_is_what_a_broken_solve_may_leave() {
    let folder = Folder::with(Metric::ToEnd, |table| {
        [Material::movement(3, 3), Material::movement(3, 4)].contains(&table)
    });
    let report = folder.verify(Effort::Full).unwrap();
    assert_eq!(
        (report.movement.tables, report.unsupported),
        (1, vec![Material::movement(3, 4)])
    );
    assert!(report.lost.is_none());
}

#[test]
fn nothing_is_proved_on_top_of_a_lost_table() {
    let report = Folder::with(Metric::ToEnd, |table| table != Material::movement(3, 4))
        .verify(Effort::Full)
        .unwrap();
    assert_eq!((report.movement.tables, report.start), (1, None));
    assert!(report.lost.unwrap().to_string().contains("3v4.merels"));
}

#[test]
fn no_tables_are_no_proof() {
    let empty = Folder::with(Metric::ToEnd, |_| false);
    let error = empty.verify(Effort::Full).unwrap_err();
    assert!(matches!(error, VerifyError::NoTables(_)));
    assert_eq!(error.kind(), ErrorKind::MissingTable);
}

#[test]
fn a_fingerprint_depends_on_the_values_and_not_on_the_bytes() {
    let folder = Folder::up_to(3, Metric::ToEnd);
    let material = Material::movement(3, 3);
    let state = || {
        (
            fingerprints(folder.folder.path(), folder.set, &|_| {}).unwrap(),
            std::fs::read(folder.file(material)).unwrap(),
        )
    };
    let before = state();
    folder.rewrite(material, |_| {});
    assert_eq!(state().0, before.0);
    assert_ne!(state().1, before.1);
}

/// It is quick enough to run under an emulator, which is how the kernels for other processors are
/// tested.
#[test]
fn small_solves_have_the_published_fingerprints() {
    for (rules, metric, men) in [
        (Rules::NINE, Metric::ToEnd, 4),
        (Rules::SIX, Metric::ToCapture, 6),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let set = TableSet { rules, metric };
        let job = Job::new(rules, metric);
        let job = if men < rules.board().men() {
            job.up_to(men)
        } else {
            job
        };
        job.prepare(folder.path())
            .unwrap()
            .unwrap()
            .run(&())
            .unwrap();
        let published = include_str!("../../data/fingerprints.tsv");
        for (name, fingerprint) in fingerprints(folder.path(), set, &|_| {}).unwrap() {
            assert!(
                published
                    .lines()
                    .any(|line| line == format!("{name}\t{fingerprint}")),
                "{name}"
            );
        }
    }
}

/// The most bytes of decoded tables that a walk over a whole set holds at once.
fn peak_of_walk(board: Board) -> usize {
    let graph = Graph::new(Rules::usual(board));
    let stored: BTreeSet<_> = graph
        .materials()
        .filter(|&material| graph.is_stored(material))
        .collect();
    let plan = Plan::new(graph, stored.clone(), &stored);
    let mut held = Vec::new();
    let mut peak = 0;
    assert!(plan.reaches_start() && plan.unsupported().is_empty());
    let last_readers = plan.last_readers();
    for (step, &(material, check)) in plan.steps.iter().enumerate() {
        held.push(material);
        if check == Check::Movement {
            held.push(MoveKind::Slide.after(material));
        }
        peak = peak.max(
            held.iter()
                .map(|table| GridIndex::new(board, table.men()).layout().size())
                .sum(),
        );
        held.dedup();
        held.retain(|table| last_readers.get(table).is_some_and(|&last| last > step));
    }
    peak
}

#[test]
fn the_larger_games_fit_in_memory() {
    let peaks = [Board::Nine, Board::Twelve].map(peak_of_walk);
    assert!(
        peaks[0] < 3_900_000_000 && peaks[1] < 5_200_000_000,
        "{peaks:?}"
    );
}
