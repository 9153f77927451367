//! A hash of a table's values, which does not depend on how they are compressed.

use crate::entries::{self, Entries};
use crate::progress::{Meter, Observer, Stage};
use crate::{Inventory, VerifyError, plan};
use merels_tables::{Form, Material, Metric, Score, TableId, TableSet, values::Values};
use rayon::prelude::*;
use std::{fmt, path::Path};
use xxhash_rust::xxh3::xxh3_128;

/// A line for each table: its set, its material and its fingerprint, between tabs.
const PUBLISHED: &str = include_str!("../data/fingerprints.tsv");

/// A hash of the values in a table, or in several. It is shown as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// That of the table `id`, whose values `grid` holds with or without the wins that are not stored.
    pub(crate) fn of(id: TableId, grid: &Values) -> Self {
        let least_stored = id.least_stored();
        Self::of_stored(grid, least_stored, |score| score.max(least_stored))
    }

    /// That of the table of `material`, as its file has it.
    pub(crate) fn of_file(inventory: &Inventory, material: Material) -> Result<Self, VerifyError> {
        Ok(Self::of_stored(
            &inventory.decode(material)?,
            Score::WIN_IN_ONE,
            |score| score,
        ))
    }

    /// That of a file which keeps each score of `grid` as `kept` says, and no deep one below `least_stored`.
    pub(crate) fn of_stored(
        grid: &Values,
        least_stored: Score,
        kept: impl Fn(Score) -> Score + Sync,
    ) -> Self {
        let of_sheet = |(entries, slots): (Entries, &[u8])| {
            let mut stored = Vec::with_capacity(slots.len());
            for row in &entries.rows {
                stored.extend(entries.scores(row, slots).map(|score| kept(score).0));
            }
            let deep = entries.deep(grid).into_iter().map(|(value, _)| value);
            let deep =
                deep.filter(|&value| Score::saturating(value, Metric::ToEnd) >= least_stored);
            stored.extend(
                deep.filter_map(|value| value.depth())
                    .flat_map(|depth| (depth.plies() as u16).to_le_bytes()),
            );
            Self(xxh3_128(&stored))
        };
        Self::of_all(entries::sheets(grid).map(of_sheet).collect::<Vec<_>>())
    }

    pub(crate) fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(xxh3_128(
            &parts
                .into_iter()
                .flat_map(|Self(part)| part.to_le_bytes())
                .collect::<Vec<_>>(),
        ))
    }

    /// Whether one is published for the table of `material`. If so, it must be this one.
    pub(crate) fn compare(
        self,
        inventory: &Inventory,
        material: Material,
    ) -> Result<bool, VerifyError> {
        let table = inventory.set.table(material);
        match published(&name(table, inventory.form)) {
            Some(published) if published != self.to_string() => {
                let file = inventory.file(material);
                let published = published.to_owned();
                Err(VerifyError::WrongFingerprint {
                    table,
                    file,
                    found: self,
                    published,
                })
            }
            same => Ok(same.is_some()),
        }
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// The first two fields of a table's line: its folder, and its material, with an ending for a clock table.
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

/// The name and fingerprint of each table of `set` in `folder`, and then of each clock table. Nothing is checked but their checksums.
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
    let inventories = [&tables].into_iter().chain(&clocks);
    let files: Vec<_> = inventories
        .flat_map(|inventory| {
            inventory
                .materials()
                .into_iter()
                .map(move |material| (inventory, material))
        })
        .collect();
    let meter = Meter::start(
        observer,
        Stage::Entries,
        files.iter().map(|&(_, material)| size(material)).sum(),
    );
    let take = |(inventory, material): (&Inventory, Material)| {
        let fingerprint = Fingerprint::of_file(inventory, material)?;
        meter.advance(size(material));
        Ok((
            name(inventory.set.table(material), inventory.form),
            fingerprint,
        ))
    };
    files.into_iter().map(take).collect()
}
