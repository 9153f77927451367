//! Six men stores every ply. Here it is planned as the larger games are, with a search between the
//! stored plies.

use super::{Folder, METRICS, wrong_entry};
use crate::inventory::Inventory;
use crate::plan::Plan;
use crate::random::random_position;
use crate::search::Prover;
use crate::{Effort, Report, sample, start};
use merels_rules::{Position, Rules};
use merels_tables::graph::Graph;
use merels_tables::{Depth, Material, Metric, Outcome, Score, Value};
use std::collections::{BTreeSet, HashSet};

const SIX: Graph = Graph::new(Rules::SIX);

fn in_ply(ply: usize) -> impl Iterator<Item = Material> {
    SIX.materials()
        .filter(move |&material| SIX.ply(material) == ply)
}

fn sparse(folder: &Folder) -> (Inventory, Plan) {
    let stored: BTreeSet<_> = [0, 1, 2, 3, 4, 5, 8, 12]
        .into_iter()
        .flat_map(in_ply)
        .collect();
    let plan = Plan::new(SIX, stored.clone(), &stored);
    (folder.inventory(), plan)
}

#[test]
fn the_search_finds_each_value_whatever_is_claimed() {
    let mut random = fastrand::Rng::with_seed(3);
    for metric in METRICS {
        let folder = Folder::whole(metric);
        let (inventory, plan) = sparse(&folder);
        let search = Prover::new(&inventory, &plan, 1 << 20);
        let tables = folder.tablebase();
        for material in SIX.materials().flat_map(|material| [material; 10]) {
            let position = random_position(folder.set.rules, material, &mut random);
            let value = tables.value(&position, metric).unwrap();
            for claim in [
                value,
                Value::Draw,
                Value::Win(Depth::new(9)),
                Value::Loss(Depth::new(2)),
            ] {
                assert_eq!(
                    search.value_by_moves(&position, claim).unwrap(),
                    value,
                    "{position:?}"
                );
            }
        }
    }
}

#[test]
fn wins_draws_and_losses_are_proved_and_nothing_else_is() {
    for metric in METRICS {
        let folder = Folder::whole(metric);
        let mut outcomes = HashSet::new();
        let mut entries: Vec<_> = [4, 5]
            .into_iter()
            .flat_map(in_ply)
            .flat_map(|table| folder.entries(table))
            .collect();
        entries.retain(|(_, value)| outcomes.insert(value.outcome()));
        assert_eq!(entries.len(), 3);
        for (position, value) in entries {
            let prove = || {
                let (inventory, plan) = sparse(&folder);
                start::prove(&inventory, &plan, &position, &|_| {})
            };
            prove().unwrap();
            let Score(score) = Score::of(value, metric).unwrap();
            let lies = match (metric, value.outcome()) {
                (Metric::ToEnd, Outcome::Win | Outcome::Loss) => {
                    [score - 1, score + 1].map(|near| Score(near).value(metric))
                }
                (Metric::ToEnd, _) => {
                    [Score::LAST_WIN, Score::LAST_LOSS].map(|near| near.value(metric))
                }
                (_, Outcome::Draw) => [Value::Win(Depth::new(1)), Value::Loss(Depth::new(1))],
                _ => [Value::Draw; 2],
            };
            for lie in lies {
                folder.plant(&[position], lie);
                assert_eq!(wrong_entry(prove()), (position, lie, value));
            }
            folder.plant(&[position], value);
        }
    }
}

#[test]
fn opening_tables_that_agree_on_a_lie_prove_nothing() {
    // Every stored entry says that White wins on the 41st ply, so each agrees with its children.
    let folder = Folder::whole(Metric::ToEnd);
    for ply in 0..=8 {
        let depth = Depth::new(41 - ply as u16);
        let lie = Score::of(depth.to_end(), Metric::ToEnd).unwrap();
        in_ply(ply)
            .for_each(|material| folder.rewrite(material, |grid| grid.parts().1.fill(lie.0)));
    }
    let (inventory, plan) = sparse(&folder);
    let (position, ..) = wrong_entry(start::prove(
        &inventory,
        &plan,
        &Position::start(folder.set.rules),
        &|_| {},
    ));
    assert_eq!(SIX.ply(Material::of(&position)), 8);
}

#[test]
fn the_plies_that_rest_on_a_search_are_sampled() {
    let folder = Folder::whole(Metric::ToEnd);
    let sample = || {
        let (inventory, plan) = sparse(&folder);
        let mut report = Report::default();
        sample::check(&inventory, &plan, Effort::Quick, &|_| {}, &mut report).map(|()| report)
    };
    assert!(sample().unwrap().searched_plies.into_keys().eq([5, 8]));
    in_ply(5).for_each(|material| {
        folder.rewrite(material, |grid| grid.parts().1.fill(Score::LAST_LOSS.0))
    });
    let (position, ..) = wrong_entry(sample());
    assert!(matches!(SIX.ply(Material::of(&position)), 4 | 5));
}
