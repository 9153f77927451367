//! Each fault must be caught by the check of entries against their children, not merely by a
//! fingerprint.

use super::{Folder, METRICS, wrong_entry};
use crate::{Effort, Fingerprint, VerifyError};
use merels_rules::Position;
use merels_tables::graph::MoveKind;
use merels_tables::{Depth, GridIndex, Material, Men, Metric, Outcome, Score, Value};
use std::collections::HashSet;

/// A table that is its own twin, and the two halves of a pair: each kind is swept in its own way.
const MOVEMENT: [Material; 3] = [
    Material::movement(4, 4),
    Material::movement(5, 4),
    Material::movement(4, 5),
];

fn loss(plies: usize) -> Value {
    Value::Loss(Depth::new(plies as u16))
}

/// Plants `fault` in two positions of each kind of movement table, one at a time. It gives a wrong
/// value from the true one, if it suits that position.
fn must_catch(fault: impl Fn(Value) -> Option<Value>) {
    let mut random = fastrand::Rng::with_seed(5);
    for (metric, material) in METRICS
        .into_iter()
        .flat_map(|metric| MOVEMENT.map(|material| (metric, material)))
    {
        let sound = Folder::up_to(5, metric);
        let tables = sound.tablebase();
        let entries = sound.entries(material);
        let drawn =
            std::iter::repeat_with(|| entries[random.usize(..entries.len())].0).take(200_000);
        let faults: Vec<_> = drawn
            .filter_map(|p| Some((p, fault(tables.value(&p, metric).unwrap())?)))
            .take(2)
            .collect();
        assert_eq!(faults.len(), 2);
        for (position, value) in faults {
            let folder = Folder::up_to(5, metric);
            folder.plant(&[position], value);
            let (found, stored, expected) = wrong_entry(folder.verify(Effort::Full));
            // The fault may first show one move earlier, in the other half of the pair.
            assert!(
                [material, MoveKind::Slide.after(material)].contains(&Material::of(&found)),
                "{position:?}"
            );
            assert_ne!(stored, expected);
        }
    }
}

#[test]
fn a_loss_left_out() {
    must_catch(|value| (value.outcome() == Outcome::Loss).then_some(Value::Draw));
}

#[test]
fn a_blockade_left_out() {
    must_catch(|value| (value == loss(0)).then_some(Value::Draw));
}

#[test]
fn a_draw_marked_as_a_loss() {
    must_catch(|value| (value == Value::Draw).then_some(loss(20)));
}

#[test]
fn a_win_marked_as_a_loss() {
    must_catch(|value| (value.outcome() == Outcome::Win).then_some(loss(20)));
}

#[test]
fn a_depth_off_by_two() {
    let depth = |value| {
        if let Value::Loss(depth) = value {
            Some(depth.plies())
        } else {
            None
        }
    };
    must_catch(|value| depth(value).map(|plies| loss(plies + 2)));
    must_catch(|value| depth(value)?.checked_sub(2).map(loss));
}

#[test]
fn a_loop_of_false_losses_that_support_each_other() {
    let folder = Folder::up_to(5, Metric::ToEnd);
    let material = Material::movement(4, 5);
    let tables = folder.tablebase();
    let index = GridIndex::new(folder.set.rules.board(), material.men());
    let outcome = |position: &Position| tables.value(position, Metric::ToEnd).unwrap().outcome();
    let children = |p: Position| {
        p.moves()
            .iter()
            .map(|&legal| p.after(legal))
            .collect::<Vec<_>>()
    };
    let mut ring: Vec<_> = folder
        .entries(material)
        .into_iter()
        .map(|(position, _)| position)
        .collect();
    ring.retain(|position| outcome(position) == Outcome::Draw);
    // Keep the draws in which every move loses, if only the others are believed to be lost.
    loop {
        let mut slots = HashSet::new();
        let before = ring.len();
        ring.iter().for_each(|position| {
            index.for_each_copy(Men::of(position), |slot| _ = slots.insert(slot))
        });
        let seems_lost =
            |p: &Position| Material::of(p) == material && slots.contains(&index.slot(Men::of(p)));
        let seems_won =
            |p: &Position| outcome(p) == Outcome::Win || children(*p).iter().any(seems_lost);
        ring.retain(|&position| children(position).iter().all(seems_won));
        if ring.len() == before {
            break;
        }
    }
    assert!(ring.len() > 1);
    // Wins and losses now agree everywhere. Only the depths tell: round a loop, they cannot always
    // fall.
    folder.plant(&ring, loss(200));
    let (_, stored, expected) = wrong_entry(folder.verify(Effort::Full));
    assert_eq!((stored, expected), (loss(200), loss(202)));
}

#[test]
fn one_of_two_entries_of_a_symmetric_position() {
    let folder = Folder::up_to(4, Metric::ToEnd);
    let material = Material::movement(4, 4);
    let tables = folder.tablebase();
    let entries = folder.entries(material);
    folder.rewrite(material, |grid| {
        // A lost parent would be reported in its place.
        let mut has_lost_parent = vec![false; grid.bytes().len()];
        for (lost, _) in entries.iter().filter(|&&(_, value)| value < Value::Draw) {
            for &quiet in lost.moves().iter().filter(|legal| legal.capture.is_none()) {
                let child = merels_tables::Men::of(&lost.after(quiet));
                grid.index()
                    .for_each_copy(child, |slot| has_lost_parent[slot] = true);
            }
        }
        let is_won = |men| {
            tables
                .value(
                    &material.position(folder.set.rules, men).unwrap(),
                    Metric::ToEnd,
                )
                .unwrap()
                > Value::Draw
        };
        // The earlier entry's win is written to all copies of the position, and must not hide the
        // later entry.
        let has_earlier_entry = |slot: usize, men| {
            let mut found = false;
            grid.index().for_each_copy(men, |copy| {
                found |= copy < slot && grid.index().men_in(copy).is_some()
            });
            found
        };
        let suits = |&slot: &usize| {
            grid.index()
                .men_in(slot)
                .is_some_and(|men| has_earlier_entry(slot, men) && is_won(men))
        };
        let slot = (0..grid.bytes().len())
            .filter(|&slot| !has_lost_parent[slot])
            .rfind(suits)
            .unwrap();
        grid.parts().1[slot] = Score::LAST_LOSS.0;
    });
    assert_eq!(wrong_entry(folder.verify(Effort::Full)).1, loss(250));
}

#[test]
fn a_wrong_opening_entry() {
    for (metric, ply) in [
        (Metric::ToEnd, 0),
        (Metric::ToEnd, 11),
        (Metric::ToCapture, 6),
    ] {
        let folder = Folder::whole(metric);
        let graph = folder.set.graph();
        let material = graph
            .materials()
            .find(|&material| graph.ply(material) == ply)
            .unwrap();
        let (position, value) = *folder.entries(material).last().unwrap();
        let wrong = if value == Value::Draw {
            Value::Win(Depth::new(1))
        } else {
            Value::Draw
        };
        folder.plant(&[position], wrong);
        let (found, stored, expected) = wrong_entry(folder.verify(Effort::Full));
        assert_eq!(
            (Material::of(&found), stored, expected),
            (material, wrong, value)
        );
    }
}

#[test]
fn a_table_of_draws_fails_even_the_quick_check() {
    let folder = Folder::up_to(4, Metric::ToEnd);
    folder.rewrite(Material::movement(3, 4), |grid| {
        grid.parts().1.fill(Score::DRAW.0)
    });
    assert!(matches!(
        folder.verify(Effort::Quick),
        Err(VerifyError::WrongEntry { .. } | VerifyError::WrongSearch { .. })
    ));
}

#[test]
fn a_wrong_census() {
    // The entries stay as they are, but the census is taken from them alone, and so has no wins.
    let folder = Folder::up_to(3, Metric::ToEnd);
    folder.rewrite(Material::movement(3, 3), |_| {});
    let error = folder.verify(Effort::Full).unwrap_err().to_string();
    let difference = "it has a draw for 129648 positions, but they are 58952";
    let ending = format!("3v3.merels has the wrong census: {difference}");
    assert!(error.ends_with(&ending), "{error}");
}

#[test]
fn values_that_are_not_the_published_ones() {
    // Without 3v3 the values of 3v4 cannot be checked, and only the fingerprint is left.
    let material = Material::movement(3, 4);
    let folder = Folder::with(Metric::ToEnd, |table| table == material);
    let fingerprint = || {
        let grid = folder.inventory().decode(material).unwrap();
        Fingerprint::of(folder.set.table(material), &grid)
    };
    let sound = fingerprint();
    let (position, _) = folder.entries(material)[0];
    folder.plant(&[position], loss(100));
    let Err(VerifyError::WrongFingerprint {
        found, published, ..
    }) = folder.verify(Effort::Full)
    else {
        panic!("passed")
    };
    assert_eq!((found, published), (fingerprint(), sound.to_string()));
}
