//! One real table, packed.

use merels_solver::pack::pack_part;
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
    assert_eq!(PART.len(), 37_762);
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&PART), 0x4329_1548_AE60_C699);
}

/// Reads all `entries` from the file `bytes`, and says whether it could. Each outcome that it can
/// read must be right.
fn reads_all(bytes: Vec<u8>, entries: &[(Men, Outcome)]) -> bool {
    let store = Store::new(None, 1 << 20);
    let Ok(id) = store.add(Box::new(bytes)) else {
        return false;
    };
    let mut has_read_all = true;
    for &(men, expected) in entries {
        match store.stored_value(id, men) {
            Ok(found) => assert_eq!(found.outcome(), expected),
            Err(_) => has_read_all = false,
        }
    }
    has_read_all
}

#[test]
fn a_changed_byte_never_gives_a_wrong_outcome() {
    let entries = entries();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    assert!(reads_all(PART.clone(), &entries));
    for round in 1..60 {
        let mut bytes = PART.clone();
        // Most of the file is the net, so every other round aims at the few bytes after it.
        let first = if round % 2 == 0 {
            0
        } else {
            bytes.len() - 3000
        };
        let at = random.usize(first..bytes.len());
        bytes[at] ^= 1 << random.u8(..8);
        if !reads_all(bytes, &entries) {
            refused += 1;
        }
    }
    assert!(refused > 50);
}
