//! How fast this machine is beside the one that the costs were measured on. Machines differ by as
//! much as three times.

use super::Job;
use merels_rules::Rules;
use merels_tables::Metric;
use std::time::Instant;

/// The seconds that the trial takes on the machine that the costs were measured on.
const TRIAL_SECONDS: f64 = 0.26;

impl Job {
    /// The factor that fits [`Forecast::time`](super::Forecast::time) to this machine. It comes
    /// from a trial solve of under a second, and is 1 if that fails.
    pub fn pace(&self) -> f64 {
        let trial = Self::new(Rules::NINE.without_clock(), Metric::ToEnd)
            .up_to(4)
            .cpu(self.cpu);
        let seconds = |_| {
            let began = Instant::now();
            trial.solve_in_memory().ok()?;
            Some(began.elapsed().as_secs_f64())
        };
        // The first run also builds the solver's lists.
        let faster_of_two = || (0..2).filter_map(seconds).reduce(f64::min);
        let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else {
            return 1.0;
        };
        match pool.install(faster_of_two) {
            Some(seconds) => seconds / TRIAL_SECONDS,
            None => 1.0,
        }
    }
}
