//! The reader of pockets never panics, and never gives a wrong result while the checksums guard it.
//!
//! An input's first byte picks a part or its clock part, and the rest are edits to that file. It is
//! read beside the other, twice: as it is, and with its checksums repaired, which lets the edits
//! reach the decoder.

#![no_main]

use libfuzzer_sys::fuzz_target;
use merels_fuzz::{edited, repaired};
use merels_rules::{Position, Rules};
use merels_tables::{Countdown, Material, Men, Metric, Store, TableId, TableSet};
use std::sync::LazyLock;

const FILES: [&[u8]; 2] = [
    include_bytes!("../../../crates/tables/tests/data/5v6.0.pocket"),
    include_bytes!("../../../crates/tables/tests/data/5v6.0.clock"),
];

/// A draw, a near loss, and a loss of each band.
const POSITIONS: [&str; 7] = [
    "B.W.W.WBBB..WBWB w 0 0",
    "..BWWB.WBBB.WB.W w 0 0",
    "BW..WBB..WBBWW.B w 0 0",
    "B.WBW.WB.BW.B.BW w 0 0",
    "WBBW..BB.W..BBWW w 0 0",
    ".WBBBWBWB.W..BW. w 0 0",
    ".BWWBB...WBWBWB. w 0 0",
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

/// What the sound files say of each of the [`POSITIONS`].
static KNOWN: LazyLock<Vec<(Men, Countdown)>> = LazyLock::new(|| {
    for file in FILES {
        assert_eq!(
            repaired(file).as_deref(),
            Some(file),
            "`repaired` is out of step with the format"
        );
    }
    let store = store_of(FILES.map(<[u8]>::to_vec));
    let known = |text| {
        let men = Men::of(&Position::parse(text, Rules::SIX).unwrap());
        (men, store.countdown(id(), men, 0).unwrap())
    };
    POSITIONS.map(known).into()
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
