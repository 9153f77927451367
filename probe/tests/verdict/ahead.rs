//! Reading ahead changes no answer.

use crate::positions;
use merels_probe::{Metric, Position, Rules, Tablebase};
use merels_solver::Job;

#[test]
fn results_that_are_read_ahead_are_those_of_single_questions() {
    let job = Job::new(Rules::NINE, Metric::ToEnd).up_to(4);
    let tables = Tablebase::from_bytes(job.solve_in_memory().unwrap()).unwrap();
    // Five men have no table, and the clocks spoil some results.
    let clocks = [0, 0, 80, 97].into_iter().cycle();
    let asked: Vec<Position> = positions(Rules::NINE, 5)
        .zip(clocks)
        .map(|(position, clock)| position.with_clock(clock).unwrap())
        .take(2000)
        .collect();

    let mut single = tables.judge(Metric::ToEnd);
    let mut ahead = tables.judge(Metric::ToEnd);
    ahead.read_ahead(&asked);
    let mut known = 0;
    for position in &asked {
        let value = single.value(position).ok();
        assert_eq!(ahead.value(position).ok(), value, "{position}");
        let outcome = single.outcome(position).ok();
        assert_eq!(ahead.outcome(position).ok(), outcome, "{position}");
        known += usize::from(value.is_some());
    }
    assert!((500..1500).contains(&known), "{known}");
}
