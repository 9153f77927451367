//! The table reader never panics, and never gives a wrong score while the checksums guard it.
//!
//! An input's first byte picks a sound table, or none. The rest are edits to it, or else the file
//! itself. Each file is read twice: as it is, and with its checksums repaired, which lets the edits
//! reach the decoder.

#![no_main]

use libfuzzer_sys::fuzz_target;
use merels_fuzz::{edited, repaired};
use merels_rules::Rules;
use merels_tables::{Grid, Material, Men, Metric, Score, Store, Table, TableSet, encode};
use std::sync::LazyLock;

struct Seed {
    file: Vec<u8>,
    /// Some of its entries.
    known: Vec<(Men, Score)>,
}

/// A tiny table, a small one, and one that is large enough to have its own order of rings.
static SEEDS: LazyLock<[Seed; 3]> = LazyLock::new(|| {
    [
        seed(
            Rules::TWELVE,
            Material {
                board: [1, 1],
                hand: [11, 11],
            },
            3,
        ),
        seed(Rules::SIX, Material::movement(3, 3), 7),
        seed(Rules::NINE, Material::movement(4, 4), 9973),
    ]
});

/// A table of draws, with another score in every `step`th slot.
fn seed(rules: Rules, material: Material, step: usize) -> Seed {
    let id = TableSet {
        rules,
        metric: Metric::ToEnd,
    }
    .table(material);
    let mut grid = Grid::new(rules.board(), material.men()).unwrap();
    grid.parts().1.fill(Score::DRAW.0);
    let all: Vec<Men> = (0..grid.bytes().len())
        .step_by(step)
        .filter_map(|slot| grid.index().men_in(slot))
        .collect();
    all.iter()
        .enumerate()
        .for_each(|(nth, &men)| grid.set(men, Score(u8::MAX - (nth * nth % 101) as u8)));
    let known = all
        .iter()
        .step_by(all.len().div_ceil(12))
        .map(|&men| (men, grid.get(men)))
        .collect();
    let file = encode(id, &grid).concat();
    assert_eq!(
        repaired(&file).as_ref(),
        Some(&file),
        "`repaired` is out of step with the format"
    );
    Seed { file, known }
}

/// Reads `file` in every way, and gives what it stores for the `known` men.
fn read(file: &[u8], known: &[(Men, Score)]) -> Vec<Option<Score>> {
    let store = Store::new(None, 0);
    let Ok(id) = store.add(Box::new(file.to_vec())) else {
        return Vec::new();
    };
    let table: &Table = store.table(id).or_else(|_| store.clock_table(id)).unwrap();
    let _ = (table.check(), table.census().sum_of_plies());
    for sheet in table.sheets().skip(file.len() % 7).take(2) {
        let _ = table.for_each_in(sheet, |_, score| assert!(score.is_valid()));
    }
    if id.material.men().iter().sum::<usize>() <= 2 {
        let mut grid = Grid::new(id.set.rules.board(), id.material.men()).unwrap();
        let _ = table.decode_into(&mut grid, |_, stored| stored);
    }
    known
        .iter()
        .map(|&(men, _)| {
            store
                .stored_value(id, men)
                .ok()
                .map(|value| Score::saturating(value, id.set.metric))
        })
        .collect()
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, rest)) = bytes.split_first() else {
        return;
    };
    let (file, known) = match SEEDS.get(usize::from(choice) % (SEEDS.len() + 1)) {
        Some(seed) => (edited(&seed.file, rest), &seed.known[..]),
        None => (rest.to_vec(), &[][..]),
    };
    for (found, &(_, score)) in read(&file, known).into_iter().zip(known) {
        assert!(
            found.is_none_or(|found| found == score),
            "damage gave a wrong score"
        );
    }
    if let Some(file) = repaired(&file) {
        read(&file, known);
    }
});
