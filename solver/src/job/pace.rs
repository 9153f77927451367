//! How this machine compares with the one that the costs were measured on. Two may differ threefold.

use super::Job;
use merels_rules::Rules;
use merels_tables::Metric;
use std::time::Instant;

/// What that machine takes for the trial.
const TRIAL_SECONDS: f64 = 0.33;

impl Job {
    /// What to multiply [`Forecast::time`](super::Forecast::time) by, going by a trial of under a second.
    #[doc(hidden)]
    pub fn pace(&self) -> f64 {
        let trial = Self::new(Rules::NINE.without_clock(), Metric::ToEnd)
            .up_to(4)
            .portable(self.portable);
        let seconds = |_| {
            let began = Instant::now();
            trial
                .solve_in_memory()
                .ok()
                .map(|_| began.elapsed().as_secs_f64())
        };
        // The first run also builds the solver's lists.
        let faster_of_two = || (0..2).filter_map(seconds).reduce(f64::min);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        pool.ok()
            .and_then(|pool| pool.install(faster_of_two))
            .map_or(1.0, |seconds| seconds / TRIAL_SECONDS)
    }
}
