//! Faults in clock tables, planted with valid checksums and censuses, so that only the moves can
//! show them.

use crate::{Effort, Report, VerifyError, verify};
use merels_probe::Tablebase;
use merels_rules::Position;
use merels_solver::Job;
use merels_tables::simd::Cpu;
use merels_tables::values::Values;
use merels_tables::{
    Census, ClockNotes, Grid, Material, Metric, Score, TableId, TableSet, Value, encode_clock,
};
use std::collections::BTreeMap;
use tempfile::TempDir;

/// The census of a table whose slots have these values.
fn census(grid: &Grid, metric: Metric, value_in: impl Fn(usize) -> Value) -> Census {
    let mut counts = BTreeMap::new();
    let mut firsts = BTreeMap::new();
    for slot in 0..grid.bytes().len() {
        if let Some(men) = grid.index().men_in(slot) {
            *counts.entry(value_in(slot)).or_default() += grid.index().positions_in(slot);
            firsts.entry(value_in(slot)).or_insert(men);
        }
    }
    Census::new(metric, &counts, |value| firsts.get(&value).copied())
}

/// The clock table of `id`, made in the plain way from its scores in both metrics.
fn clock_table(id: TableId, to_end: &Values, to_capture: &Grid) -> Vec<u8> {
    let by_capture = |slot: usize| Score(to_capture.bytes()[slot]).value(Metric::ToCapture);
    let by_end = |slot| to_end.value_in(slot, Metric::ToEnd);
    let by_rules = |slot| {
        if by_capture(slot) == Value::Draw {
            Value::Draw
        } else {
            by_end(slot)
        }
    };
    let notes = ClockNotes {
        near: id.near(),
        census: census(to_end, Metric::ToEnd, by_rules),
    };
    let mut stored = Grid::new(id.set.rules.board(), id.material.men()).unwrap();
    for (slot, byte) in stored.parts().1.iter_mut().enumerate() {
        let is_spoiled = by_rules(slot) != by_end(slot);
        *byte = if is_spoiled {
            Score::SPOILED.0
        } else {
            notes.stored(id, Score(to_capture.bytes()[slot])).0
        };
    }
    encode_clock(
        Cpu::best(),
        id,
        &stored,
        census(to_capture, Metric::ToCapture, by_capture),
        notes,
    )
    .concat()
}

/// A solved game, with its clock tables.
struct Solved {
    set: TableSet,
    folder: TempDir,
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
        Self { set, folder }
    }

    /// The same game, solved by depth to capture. That gives the truth about the clock.
    fn by_depth_to_capture(&self) -> Tablebase {
        let job = Job::new(self.set.rules, Metric::ToCapture);
        Tablebase::from_bytes(job.solve_in_memory().unwrap()).unwrap()
    }

    /// Every value of the table of `material`, with the wins that its file leaves out.
    fn grid(&self, tables: &Tablebase, metric: Metric, material: Material) -> Grid {
        let mut prober = tables.prober(metric);
        let mut grid = Grid::new(self.set.rules.board(), material.men()).unwrap();
        grid.parts().1.fill(Score::DRAW.0);
        for slot in 0..grid.bytes().len() {
            if let Some(men) = grid.index().men_in(slot) {
                let position = material.position(self.set.rules, men).unwrap();
                let value = prober.value(&position).unwrap();
                grid.set(men, Score::of(value, metric).unwrap());
            }
        }
        grid
    }

    fn verify(&self) -> Result<Report, VerifyError> {
        verify(self.folder.path(), self.set, Effort::Full, &|_| {})
    }

    /// Plants each of the `faults` in turn in the clock table of `material`, and sees that it is
    /// caught.
    fn must_catch(&self, truth: &Tablebase, material: Material, faults: &[Fault]) {
        let tables = Tablebase::open(self.folder.path());
        let to_end = Values::from(self.grid(&tables, Metric::ToEnd, material));
        let mut grid = self.grid(truth, Metric::ToCapture, material);
        let id = self.set.table(material);
        let file = self.folder.path().join(id.clock_path());
        let sound = std::fs::read(&file).unwrap();
        assert!(
            clock_table(id, &to_end, &grid) == sound,
            "without a fault, {material} must come out as the solver wrote it"
        );

        for (nth, fault) in faults.iter().enumerate() {
            let plant_in = |slot| {
                let men = grid.index().men_in(slot)?;
                let truth = grid.get(men).value(Metric::ToCapture);
                let wrong = fault(truth, to_end.value(men, Metric::ToEnd))?;
                Some((men, wrong))
            };
            let (men, wrong) = (0..grid.bytes().len()).find_map(plant_in).unwrap();
            let true_score = grid.get(men);
            grid.set(men, Score::of(wrong, Metric::ToCapture).unwrap());
            std::fs::write(&file, clock_table(id, &to_end, &grid)).unwrap();
            grid.set(men, true_score);

            let result = self.verify();
            assert!(
                matches!(result, Err(VerifyError::WrongClock { .. })),
                "fault {nth} in {material}: {result:?}"
            );
        }
        std::fs::write(&file, sound).unwrap();
    }
}

/// From a position's true values by depth to capture and by depth to end: a wrong value by depth
/// to capture, if the fault suits that position. It is planted in the first position that it suits.
type Fault = fn(Value, Value) -> Option<Value>;

const FAULTS_IN_WINS: [Fault; 2] = [
    // A spoiled win is said to stand.
    |truth, to_end| (truth == Value::Draw && to_end > Value::Draw).then_some(-loss(1)),
    // A slow win that stands is said to be spoiled.
    |truth, to_end| (truth > Value::Draw && to_end < -loss(16)).then_some(Value::Draw),
];

const FAULTS_IN_LOSSES: [Fault; 5] = [
    // A spoiled loss is said to stand.
    |truth, to_end| (truth == Value::Draw && to_end < Value::Draw).then_some(loss(2)),
    // A slow loss that stands is said to be spoiled.
    |truth, to_end| (truth < Value::Draw && to_end > loss(16)).then_some(Value::Draw),
    // A far loss is left out.
    |truth, _| (plies_to_lose(truth)? > 10).then_some(loss(10)),
    // A far loss has another depth.
    |truth, _| {
        let plies = plies_to_lose(truth)?;
        (11..16).contains(&plies).then_some(loss(plies + 1))
    },
    // A near loss is said to be far.
    |truth, _| {
        (2..=10)
            .contains(&plies_to_lose(truth)?)
            .then_some(loss(12))
    },
];

fn loss(plies: usize) -> Value {
    Value::Loss(merels_tables::Depth::new(plies as u16))
}

fn plies_to_lose(value: Value) -> Option<usize> {
    match value {
        Value::Loss(depth) => Some(depth.plies()),
        _ => None,
    }
}

#[test]
fn every_kind_of_wrong_entry_is_caught() {
    let solved = Solved::new("five men without flying (16-ply rule)");
    assert_eq!(solved.verify().unwrap().clock.movement.tables, 9);
    let truth = solved.by_depth_to_capture();
    let all_faults = [&FAULTS_IN_WINS[..], &FAULTS_IN_LOSSES].concat();
    solved.must_catch(&truth, Material::movement(5, 5), &all_faults);
    // The weaker side hardly ever wins, and the stronger hardly ever loses.
    solved.must_catch(&truth, Material::movement(5, 4), &FAULTS_IN_WINS);
    solved.must_catch(&truth, Material::movement(4, 5), &FAULTS_IN_LOSSES);
    let placing = Material {
        board: [4, 4],
        hand: [1, 1],
    };
    solved.must_catch(&truth, placing, &FAULTS_IN_WINS[..1]);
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
    let truth = solved
        .by_depth_to_capture()
        .value(&start, Metric::ToCapture);
    assert!(
        report.clock.searched > 0 && report.start_in_tables.unwrap().depth().unwrap().plies() > 4,
        "{report:?}"
    );
    assert_eq!(report.start.unwrap().outcome(), truth.unwrap().outcome());
}
