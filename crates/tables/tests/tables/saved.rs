//! A clock table that an earlier build wrote keeps opening, with the same values.
//!
//! Never make the file again. It is `six-16ply/5v5.clock` of `merels solve --men 5 --clock-limit
//! 16`. The expected values come from other tables: those that the same command builds with
//! `--clock`.

use merels_rules::{Position, Rules};
use merels_tables::{
    Census, Depth, Form, Grid, Material, Men, Metric, Outcome, Score, Table, TableSet, Value,
};

const FILE: &[u8] = include_bytes!("../data/5v5.clock");

fn rules() -> Rules {
    "five men without flying (16-ply rule)".parse().unwrap()
}

#[test]
fn a_saved_clock_table_keeps_its_name_and_its_censuses() {
    assert_eq!(FILE[8], 4, "the format version");
    let table = Table::new(Box::new(FILE)).unwrap();
    table.check().unwrap();
    let set = TableSet {
        rules: rules(),
        metric: Metric::ToCapture,
    };
    assert_eq!(table.id(), set.table(Material::movement(5, 5)).shared());
    assert_eq!(table.form(), Form::Clock);

    let notes = table.clock_notes().unwrap();
    assert_eq!(notes.near, 10);
    let counts = |census: &Census| {
        [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| census.count(outcome))
    };
    assert_eq!(counts(table.census()), [1_197_120, 304_152, 516_744]);
    assert_eq!(counts(&notes.census), counts(table.census()));
    assert_eq!(table.census().sum_of_plies(), 5_211_136);
    assert_eq!(notes.census.sum_of_plies(), 19_931_600);
}

#[test]
fn a_saved_clock_table_keeps_its_entries() {
    let table = Table::new(Box::new(FILE)).unwrap();
    let mut grid = Grid::new(rules().board(), [5, 5]).unwrap();
    table.decode_into(&mut grid, |_, stored| stored).unwrap();
    let loss = |plies| Score::of(Value::Loss(Depth::new(plies)), Metric::ToCapture).unwrap();
    for (text, expected) in [
        // A win and a near loss are left out.
        ("W../WBB/.BBW/WBW/... w 0 0", Score::DRAW),
        ("BWW/BB./..W./WBW/..B w 0 0", Score::DRAW),
        // Far losses have their depths.
        ("BB./WWW/.BBW/BW./... w 0 0", loss(12)),
        (".BW/BWW/..BB/W.W/.B. w 0 0", loss(14)),
        ("BBW/.WW/.BWB/W.B/... w 0 0", loss(16)),
        // The clock spoils a win in 27 plies, and a loss in 26.
        ("B.W/.W./.WBB/B.W/.WB w 0 0", Score::SPOILED),
        ("B.B/B.W/.W../WWB/.BW w 0 0", Score::SPOILED),
    ] {
        let position = Position::parse(text, rules()).unwrap();
        assert_eq!(grid.get(Men::of(&position)), expected, "{text}");
    }
}
