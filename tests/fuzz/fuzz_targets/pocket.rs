//! The reader of pockets never panics, and never gives a wrong result while the checksums guard it.
//!
//! An input's first byte picks a part or its clock part, and the rest are edits to that file. It is
//! read beside the other, twice: as it is, and with its checksums repaired, which lets the edits
//! reach the decoder.

#![no_main]

use libfuzzer_sys::fuzz_target;
use merels_fuzz::{edited, repaired};
use merels_rules::Rules;
use merels_tables::pocket::Tiling;
use merels_tables::{Countdown, Material, Men, Metric, Store, TableId, TableSet};
use std::sync::LazyLock;

const FILES: [&[u8]; 2] = [
    include_bytes!("../../../crates/tables/tests/data/5v6.0.pocket"),
    include_bytes!("../../../crates/tables/tests/data/5v6.0.clock"),
];

fn id() -> TableId {
    let set = TableSet {
        rules: Rules::SIX,
        metric: Metric::ToCapture,
    };
    set.table(Material::movement(5, 6))
}

fn store_of(files: [Vec<u8>; 2]) -> Store {
    let store = Store::new(None, 0);
    for file in files {
        // The other file is of interest even if one is refused.
        let _ = store.add(Box::new(file));
    }
    store
}

/// Some far losses from all over the table, and what the sound files say of each.
static KNOWN: LazyLock<Vec<(Men, Countdown)>> = LazyLock::new(|| {
    for file in FILES {
        assert_eq!(
            repaired(file).as_deref(),
            Some(file),
            "`repaired` is out of step with the format"
        );
    }
    let store = store_of(FILES.map(<[u8]>::to_vec));
    let mut known = Vec::new();
    for (sheet, _) in Tiling::new(id()).sheets(0) {
        let rings = sheet.rows.rings().iter().zip(sheet.columns.rings());
        let men = rings
            .map(|(&outer, &inner)| Men::from_rings(id().board(), [outer, sheet.middle, inner]));
        let read = men.map(|men| (men, store.countdown(id(), men, 0).unwrap()));
        known.extend(read.max_by_key(|(_, countdown)| countdown.value.depth()));
    }
    assert!(
        known
            .iter()
            .any(|(_, countdown)| countdown.band_start.is_some())
    );
    known
});

fn read(files: [Vec<u8>; 2]) -> Vec<Option<Countdown>> {
    let store = store_of(files);
    KNOWN
        .iter()
        .map(|&(men, _)| store.countdown(id(), men, 0).ok())
        .collect()
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, edits)) = bytes.split_first() else {
        return;
    };
    let chosen = usize::from(choice) % FILES.len();
    let mut files = FILES.map(<[u8]>::to_vec);
    files[chosen] = edited(&files[chosen], edits);
    for (found, (_, known)) in read(files.clone()).into_iter().zip(KNOWN.iter()) {
        assert!(
            found.is_none_or(|found| found == *known),
            "damage gave a wrong result"
        );
    }
    if let Some(file) = repaired(&files[chosen]) {
        files[chosen] = file;
        read(files);
    }
});
