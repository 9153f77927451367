//! Faults in clock tables, planted with valid checksums and censuses, so that only the moves can show them.

use crate::{Effort, Report, VerifyError, verify};
use merels_rules::Position;
use merels_solver::Job;
use merels_tables::values::Values;
use merels_tables::{
    Grid, Material, Men, Metric, Outcome, Score, Store, TableSet, Value, encode_clock,
};
use tempfile::TempDir;

/// A solved game, and the same by depth to capture.
struct Solved {
    set: TableSet,
    folder: TempDir,
    to_capture: Store,
}

impl Solved {
    fn new(name: &str) -> Self {
        let set = TableSet {
            rules: name.parse().unwrap(),
            metric: Metric::ToEnd,
        };
        let folder = TempDir::new().unwrap();
        Job::new(set.rules, set.metric)
            .memory(1 << 30)
            .prepare(folder.path())
            .unwrap()
            .unwrap()
            .run(&())
            .unwrap();
        let to_capture = Store::new(None, 0);
        for file in Job::new(set.rules, Metric::ToCapture)
            .solve_in_memory()
            .unwrap()
        {
            to_capture.add(Box::new(file)).unwrap();
        }
        Self {
            set,
            folder,
            to_capture,
        }
    }

    fn verify(&self) -> Result<Report, VerifyError> {
        verify(self.folder.path(), self.set, Effort::Full, &|_| {})
    }

    /// Verifies it with a fault in one clock table. `fault` gives a wrong value by depth to capture, from the true one
    /// and that by depth to end, for the first position that it has one for.
    fn verify_with(
        &self,
        material: Material,
        fault: impl Fn(Value, Value) -> Option<Value>,
    ) -> Result<Report, VerifyError> {
        let rules = self.set.rules;
        let store = Store::new(Some(self.folder.path().into()), 0);
        let to_end = Values::from(
            Job::new(rules, Metric::ToEnd)
                .restore(&store, material)
                .unwrap(),
        );
        let mut grid: Grid = Job::new(rules, Metric::ToCapture)
            .restore(&self.to_capture, material)
            .unwrap();
        let wrong = |men: Men| {
            Some((
                men,
                fault(
                    grid.get(men).value(Metric::ToCapture),
                    to_end.value(men, Metric::ToEnd),
                )?,
            ))
        };
        let (men, value) = (0..grid.bytes().len())
            .filter_map(|slot| grid.index().men_in(slot))
            .find_map(wrong)
            .unwrap();
        grid.set(men, Score::of(value, Metric::ToCapture).unwrap());

        let id = self.set.table(material);
        let file = self.folder.path().join(id.clock_path());
        let sound = std::fs::read(&file).unwrap();
        std::fs::write(&file, encode_clock(id, &to_end, &mut grid).concat()).unwrap();
        let result = self.verify();
        std::fs::write(&file, sound).unwrap();
        result
    }
}

fn loss(plies: usize) -> Value {
    Value::Loss(merels_tables::Depth::new(plies as u16))
}

fn plies_to_lose(value: Value) -> Option<usize> {
    value
        .depth()
        .filter(|_| value.outcome() == Outcome::Loss)
        .map(|depth| depth.plies())
}

#[test]
fn every_kind_of_wrong_entry_is_caught() {
    let solved = Solved::new("five men without flying (16-ply rule)");
    assert_eq!(solved.verify().unwrap().clock.movement.tables, 9);
    let far = |truth| plies_to_lose(truth).filter(|&plies| plies > 10);
    let faults: [&dyn Fn(Value, Value) -> Option<Value>; 7] = [
        // A spoiled loss, and a spoiled win, that are said to stand.
        &|truth, to_end| (truth == Value::Draw && to_end < Value::Draw).then_some(loss(2)),
        &|truth, to_end| (truth == Value::Draw && to_end > Value::Draw).then_some(-loss(1)),
        // A slow loss and a slow win that stand, and are said to be spoiled.
        &|truth, to_end| (truth < Value::Draw && to_end > loss(16)).then_some(Value::Draw),
        &|truth, to_end| (truth > Value::Draw && to_end < -loss(16)).then_some(Value::Draw),
        // A far loss that is left out, or has another depth; and a near one that is said to be far.
        &|truth, _| far(truth).map(|_| loss(10)),
        &|truth, _| {
            far(truth)
                .filter(|&plies| plies < 16)
                .map(|plies| loss(plies + 1))
        },
        &|truth, _| {
            plies_to_lose(truth)
                .filter(|plies| (2..=10).contains(plies))
                .map(|_| loss(12))
        },
    ];
    for (nth, fault) in faults.into_iter().enumerate() {
        for material in [
            Material::movement(5, 5),
            Material::movement(4, 5),
            Material::movement(5, 4),
        ] {
            let is_about_wins = nth == 1 || nth == 3;
            // The weaker side hardly ever wins, and the stronger hardly ever loses.
            if material.board[0] == material.board[1] || is_about_wins == (material.board[0] == 5) {
                let result = solved.verify_with(material, fault);
                assert!(
                    matches!(result, Err(VerifyError::WrongClock { .. })),
                    "fault {nth} in {material}: {result:?}"
                );
            }
        }
    }
    let placing = Material {
        board: [4, 4],
        hand: [1, 1],
    };
    let result = solved.verify_with(placing, |truth, to_end| {
        (truth == Value::Draw && to_end > Value::Draw).then_some(-loss(1))
    });
    assert!(
        matches!(result, Err(VerifyError::WrongClock { .. })),
        "{result:?}"
    );
}

#[test]
fn the_start_is_valued_under_the_clock() {
    let solved = Solved::new("five men against four without flying (2-ply rule)");
    let report = solved.verify().unwrap();
    assert_eq!(
        report.start_in_tables.unwrap().to_string(),
        "win in 17 plies"
    );
    assert_eq!(report.start, Some(Value::Draw));

    let start = solved
        .set
        .table(Material::of(&Position::start(solved.set.rules)));
    std::fs::remove_file(solved.folder.path().join(start.clock_path())).unwrap();
    let report = solved.verify().unwrap();
    assert!(report.start.is_none() && report.clock.missing.is_some());
}

#[test]
fn a_start_above_searched_plies_is_proved_under_the_clock() {
    let solved =
        Solved::new("five men against three without flying (on the nine-men board, 4-ply rule)");
    let report = solved.verify().unwrap();
    let start = Position::start(solved.set.rules);
    let truth = solved.to_capture.stored_value(
        solved
            .set
            .table(Material::of(&start))
            .in_metric(Metric::ToCapture),
        Men::of(&start),
    );
    assert!(
        report.clock.searched > 0 && report.start_in_tables.unwrap().depth().unwrap().plies() > 4,
        "{report:?}"
    );
    assert_eq!(report.start.unwrap().outcome(), truth.unwrap().outcome());
}
