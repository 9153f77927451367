//! The list of fingerprints that comes with this program: comparing with it, and making its lines.

use crate::inventory::Inventory;
use crate::progress::{Meter, Observer, Stage};
use crate::{Fingerprint, VerifyError, plan};
use merels_tables::{Form, Material, Score, TableId, TableSet};
use std::path::Path;

/// A line for each table: its set, its material and its fingerprint, between tabs.
const PUBLISHED: &str = include_str!("../data/fingerprints.tsv");

/// The first two fields of a table's line: its folder, and its material, with an ending for a clock
/// table.
fn name(table: TableId, form: Form) -> String {
    if form == Form::Clock {
        format!(
            "{}\t{}.clock",
            table.shared().set.rules.folder(),
            table.material
        )
    } else {
        format!("{}\t{}", table.shared().set.name(), table.material)
    }
}

fn published(name: &str) -> Option<&'static str> {
    PUBLISHED
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix('\t'))
}

/// Whether a fingerprint is published for the table of `material`. If so, it must be the one
/// `found`.
pub fn compare(
    found: Fingerprint,
    inventory: &Inventory,
    material: Material,
) -> Result<bool, VerifyError> {
    let table = inventory.set.table(material);
    let Some(published) = published(&name(table, inventory.form)) else {
        return Ok(false);
    };
    if published == found.to_string() {
        return Ok(true);
    }
    Err(VerifyError::WrongFingerprint {
        table,
        file: inventory.file(material),
        found,
        published: published.to_owned(),
    })
}

/// The name and fingerprint of each table of `set` in `folder`, and then of each clock table.
/// Nothing is checked but their checksums.
///
/// # Errors
/// If there are no tables, or one is damaged.
pub fn fingerprints(
    folder: &Path,
    set: TableSet,
    observer: &Observer,
) -> Result<Vec<(String, Fingerprint)>, VerifyError> {
    let (tables, clocks) = Inventory::take(folder, set, observer)?;
    let size = |material| plan::positions(material, set.rules.board());
    let mut files = Vec::new();
    for inventory in [&tables].into_iter().chain(&clocks) {
        for material in inventory.materials() {
            files.push((inventory, material));
        }
    }
    let total = files.iter().map(|&(_, material)| size(material)).sum();
    let meter = Meter::start(observer, Stage::Entries, total);
    let mut fingerprints = Vec::new();
    for (inventory, material) in files {
        let as_stored = inventory.decode(material)?;
        let fingerprint = Fingerprint::of_stored(&as_stored, Score::WIN_IN_ONE, |score| score);
        meter.advance(size(material));
        let table = inventory.set.table(material);
        fingerprints.push((name(table, inventory.form), fingerprint));
    }
    Ok(fingerprints)
}
