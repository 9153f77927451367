//! The verifier is tried on six men: on sound tables, and on tables with valid checksums and a
//! planted fault.

mod clock;
mod deep;
mod endings;
mod house_rules;
mod planted;
mod searched;
mod sound;

use crate::inventory::Inventory;
use crate::{Effort, Report, VerifyError, verify};
use merels_probe::Tablebase;
use merels_rules::{Position, Rules};
use merels_solver::Job;
use merels_tables::{Grid, Material, Men, Metric, Score, Store, Table, TableSet, Value, encode};
use std::{fs, path::PathBuf, sync::OnceLock};
use tempfile::TempDir;

const METRICS: [Metric; 2] = [Metric::ToEnd, Metric::ToCapture];

/// A folder of six-men tables, to do harm in.
struct Folder {
    folder: TempDir,
    set: TableSet,
}

impl Folder {
    /// With the tables whose material is `wanted`.
    fn with(metric: Metric, wanted: impl Fn(Material) -> bool) -> Self {
        static SOLVED: [OnceLock<Vec<Vec<u8>>>; 2] = [const { OnceLock::new() }; 2];
        let this = Self {
            folder: TempDir::new().unwrap(),
            set: TableSet {
                rules: Rules::SIX,
                metric,
            },
        };
        fs::create_dir(this.folder.path().join(this.set.name())).unwrap();
        for file in SOLVED[metric as usize]
            .get_or_init(|| Job::new(Rules::SIX, metric).solve_in_memory().unwrap())
        {
            let table = Table::new(Box::new(file)).unwrap();
            if wanted(table.id().material) {
                fs::write(
                    this.folder.path().join(table.id().path_of(table.form())),
                    file,
                )
                .unwrap();
            }
        }
        this
    }

    fn whole(metric: Metric) -> Self {
        Self::with(metric, |_| true)
    }

    /// With the movement tables of at most so many `men` a side.
    fn up_to(men: u8, metric: Metric) -> Self {
        Self::with(metric, |material| {
            !material.is_placement() && material.board.iter().all(|&side| side <= men)
        })
    }

    fn file(&self, material: Material) -> PathBuf {
        self.folder.path().join(self.set.table(material).path())
    }

    fn inventory(&self) -> Inventory {
        let (tables, _) = Inventory::take(self.folder.path(), self.set, &|_| {}).unwrap();
        tables
    }

    fn tablebase(&self) -> Tablebase {
        Tablebase::open(self.folder.path())
    }

    fn verify(&self, effort: Effort) -> Result<Report, VerifyError> {
        verify(self.folder.path(), self.set, effort, &|_| {})
    }

    fn table(&self, material: Material) -> Table {
        Store::new(Some(self.folder.path().into()), 0)
            .open(self.set.table(material))
            .unwrap()
    }

    /// The position and the stored value of each entry of a table.
    fn entries(&self, material: Material) -> Vec<(Position, Value)> {
        let table = self.table(material);
        let mut entries = Vec::new();
        let mut add = |men, score: Score| {
            entries.push((
                material.position(self.set.rules, men).unwrap(),
                score.value(self.set.metric),
            ));
        };
        table
            .sheets()
            .for_each(|sheet| table.for_each_in(sheet, &mut add).unwrap());
        entries
    }

    /// Writes a table again, with valid checksums, after `edit` has changed its entries.
    fn rewrite(&self, material: Material, edit: impl FnOnce(&mut Grid)) {
        let mut grid = Grid::new(self.set.rules.board(), material.men()).unwrap();
        self.table(material)
            .decode_into(&mut grid, |_, stored| stored)
            .unwrap();
        edit(&mut grid);
        fs::write(
            self.file(material),
            encode(self.set.table(material), &grid).concat(),
        )
        .unwrap();
    }

    /// Gives `positions`, which share a table, the `value`.
    fn plant(&self, positions: &[Position], value: Value) {
        let score = Score::of(value, self.set.metric).unwrap();
        self.rewrite(Material::of(&positions[0]), |grid| {
            positions.iter().for_each(|p| grid.set(Men::of(p), score))
        });
    }
}

/// The position, stored value and expected value of a check that must have failed on an entry.
#[track_caller]
fn wrong_entry<T: std::fmt::Debug>(result: Result<T, VerifyError>) -> (Position, Value, Value) {
    match result {
        Err(VerifyError::WrongEntry {
            position,
            stored,
            expected,
            ..
        }) => (position, stored, expected),
        other => panic!("no wrong entry was found: {other:?}"),
    }
}
