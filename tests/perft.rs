use crate::support::{run, without_tables};

#[test]
fn counts_placements_before_any_mill() {
    assert_eq!(
        run(without_tables().args(["perft", "4"]), 0).0,
        format!("{}\n", 24 * 23 * 22 * 21)
    );
    assert_eq!(
        run(without_tables().args(["perft", "0", "--men", "6"]), 0).0,
        "1\n"
    );
}

#[test]
fn counts_each_victim_of_a_mill() {
    // White's first three men fill one of 16 lines in one of 6 orders, and may take either of
    // Black's two.
    let expected = 24 * 23 * 22 * 21 * 20 + 16 * 6 * 21 * 20;
    assert_eq!(
        run(without_tables().args(["perft", "5"]), 0).0,
        format!("{expected}\n")
    );
}
