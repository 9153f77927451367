//! The ban and a capture for each mill, whose positions the verifier weighs apart.

use super::{Folder, METRICS, wrong_entry};
use crate::Effort;
use merels_rules::{Position, Rules};
use merels_solver::Job;
use merels_tables::{Material, Metric, Outcome, TableSet};

const BANNED: &str = "six men without flying (no swinging back)";

fn solved(rules: Rules, metric: Metric) -> Folder {
    let folder = tempfile::tempdir().unwrap();
    let job = Job::new(rules, metric).prepare(folder.path());
    job.unwrap().unwrap().run(&()).unwrap();
    Folder {
        folder,
        set: TableSet { rules, metric },
    }
}

#[test]
fn their_games_are_proved_in_both_metrics() {
    for rules in [
        "six men with flying (a capture for each mill, no swinging back, 30-ply rule, 6-ply rule with three men)",
        "five men without flying (Lasker morris, men in mills are never taken, a capture for each mill, no swinging back, 12-ply rule)",
    ] {
        for metric in METRICS {
            let folder = solved(rules.parse().unwrap(), metric);
            let report = folder.verify(Effort::Full).unwrap();
            assert!(report.start.is_some(), "{rules}");
            assert_eq!(report.recounted, folder.set.stored().count());
        }
    }
}

#[test]
fn a_value_that_ignores_the_ban_is_caught() {
    let folder = solved(
        BANNED.parse::<Rules>().unwrap().without_clock(),
        Metric::ToEnd,
    );
    let usual = Folder::whole(Metric::ToEnd);
    let free = usual.tablebase();
    let material = Material::movement(5, 6);
    let without_ban = |(position, stored): (Position, _)| {
        let same_men = Position::parse(&position.to_string(), Rules::SIX).unwrap();
        let value = free.value(&same_men, Metric::ToEnd).unwrap();
        (value.outcome() == Outcome::Loss && value != stored).then_some((position, value))
    };
    let (position, value) = folder
        .entries(material)
        .into_iter()
        .find_map(without_ban)
        .unwrap();
    folder.plant(&[position], value);
    let (_, stored, expected) = wrong_entry(folder.verify(Effort::Full));
    assert_ne!(stored, expected);
}
