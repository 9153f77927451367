//! One real table, packed.

use merels_solver::pack::plane::pack_part;
use merels_tables::{Men, Outcome, Store, Table};
use std::sync::LazyLock;

fn table() -> Table {
    Table::new(Box::new(include_bytes!("../../probe/data/nine/3v3.merels"))).unwrap()
}

static PART: LazyLock<Vec<u8>> = LazyLock::new(|| pack_part(&table(), 0).unwrap());

/// One entry in a thousand.
fn entries() -> Vec<(Men, Outcome)> {
    let table = table();
    let mut entries = Vec::new();
    for sheet in table.sheets() {
        table
            .for_each_in(sheet, |men, score| {
                entries.push((men, score.value(table.id().set.metric).outcome()))
            })
            .unwrap();
    }
    entries.into_iter().step_by(1000).collect()
}

#[test]
fn the_bytes_are_the_same_on_every_machine() {
    assert_eq!(
        (PART.len(), xxhash_rust::xxh3::xxh3_64(&PART)),
        (37_762, 0x4329_1548_AE60_C699)
    );
}

#[test]
fn a_changed_byte_never_gives_a_wrong_outcome() {
    let entries = entries();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for round in 0..60 {
        let mut bytes = PART.clone();
        let store = Store::new(None, 1 << 20);
        // The first round is of the sound file, and every other of the few bytes after the net.
        let at = random.usize(
            if round % 2 == 0 {
                0
            } else {
                bytes.len() - 3000
            }..bytes.len(),
        );
        bytes[at] ^= u8::from(round > 0) << random.u8(..8);
        let is_sound = store.add(Box::new(bytes)).is_ok_and(|id| {
            let found = entries
                .iter()
                .filter_map(|&(men, expected)| Some((store.stored_value(id, men).ok()?, expected)));
            found
                .inspect(|(found, expected)| assert_eq!(found.outcome(), *expected))
                .count()
                == entries.len()
        });
        assert!(is_sound || round > 0);
        refused += usize::from(!is_sound);
    }
    assert!(refused > 50);
}
