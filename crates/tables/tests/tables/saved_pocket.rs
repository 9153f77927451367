//! A part and its clock part that an earlier build wrote keep opening, with the same values.
//!
//! Never make the files again. They come from `merels pack --men 6 --depths 0`. The expected plies
//! come from other tables: those of `merels solve --men 6 --clock`.

use merels_rules::{Position, Rules};
use merels_tables::{Material, Men, Metric, Store, TableSet, Value};

const FILES: [&[u8]; 2] = [
    include_bytes!("../data/5v6.0.pocket"),
    include_bytes!("../data/5v6.0.clock"),
];

#[test]
fn a_saved_pocket_keeps_its_outcomes_and_its_bands() {
    let store = Store::new(None, 0);
    for file in FILES {
        assert_eq!(file[8], 1, "the format version");
        store.add(Box::new(file)).unwrap();
    }
    let set = TableSet {
        rules: Rules::SIX,
        metric: Metric::ToCapture,
    };
    let plies = |text| {
        let men = Men::of(&Position::parse(text, Rules::SIX).unwrap());
        let countdown = store
            .countdown(set.table(Material::movement(5, 6)), men, 0)
            .unwrap();
        let Value::Loss(most) = countdown.value else {
            return None;
        };
        Some((countdown.band_start, most.plies(), countdown.is_rough))
    };
    assert_eq!(plies("B.W.W.WBBB..WBWB w 0 0"), None);
    // These are losses in 12, 14, 42, 44, 98 and 100 plies.
    assert_eq!(plies("..BWWB.WBBB.WB.W w 0 0"), Some((None, 12, true)));
    assert_eq!(plies("BW..WBB..WBBWW.B w 0 0"), Some((Some(14), 24, true)));
    assert_eq!(plies("B.WBW.WB.BW.B.BW w 0 0"), Some((Some(26), 42, true)));
    assert_eq!(plies("WBBW..BB.W..BBWW w 0 0"), Some((Some(44), 68, true)));
    assert_eq!(plies(".WBBBWBWB.W..BW. w 0 0"), Some((Some(70), 98, true)));
    assert_eq!(plies(".BWWBB...WBWBWB. w 0 0"), Some((None, 100, false)));
}
