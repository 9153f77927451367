//! How long the rest of a batch will take, by the positions that are done.

use crate::error::HttpError;
use crate::limits;
use merels_api::batch::RUN;
use std::time::Duration;

/// A fair sample has at least this many positions, and takes at least [`LEAST_TIME`].
const LEAST_STEPS: usize = 6 * RUN;
const LEAST_TIME: Duration = Duration::from_secs(1);
/// Caches warm up as a batch goes on, so the rest may take only this share of what its first
/// positions suggest.
const HOPE: f64 = 0.7;

#[derive(Default)]
pub struct Forecast {
    steps: usize,
    spent: Duration,
    this_run: Duration,
    /// The longest run is left out of the pace. It may have held the only hard positions, or have
    /// solved a small game in memory, which happens only once.
    longest_run: Duration,
}

impl Forecast {
    pub fn note(&mut self, step: Duration) {
        self.this_run = if self.steps.is_multiple_of(RUN) {
            step
        } else {
            self.this_run + step
        };
        self.longest_run = self.longest_run.max(self.this_run);
        self.steps += 1;
        self.spent += step;
    }

    /// The least time for the steps that are `left`. It fails if even an idle server would take too
    /// long.
    pub fn need(&self, left: usize) -> Result<Duration, HttpError> {
        let sampled = self.spent - self.longest_run;
        if self.steps < LEAST_STEPS || sampled < LEAST_TIME {
            return Ok(Duration::ZERO);
        }
        let pace = sampled / (self.steps - RUN) as u32;
        let need = pace.mul_f64(HOPE * left as f64);
        if self.spent + need <= limits::THINKING {
            return Ok(need);
        }
        let whole = (self.spent + pace * left as u32).as_secs();
        let limit = limits::THINKING.as_secs();
        let fitting = (limits::THINKING / 2).div_duration_f64(pace).ceil();
        Err(HttpError::too_large(format_args!(
            "this batch would take about {whole} s, and a request may take {limit} s; \
             send {fitting} positions at a time"
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(first_ms: u64, steps: usize, ms: u64) -> Forecast {
        let mut forecast = Forecast::default();
        for step in 0..steps {
            let taken = if step < RUN { first_ms } else { ms };
            forecast.note(Duration::from_millis(taken));
        }
        forecast
    }

    #[test]
    fn a_batch_is_refused_after_a_second_if_it_cannot_finish() {
        assert_eq!(after(10, 100, 10).need(9900).unwrap(), Duration::ZERO);
        let refusal = after(10, 200, 10)
            .need(9800)
            .unwrap_err()
            .message
            .to_string();
        assert!(
            refusal.contains("about 100 s") && refusal.contains("send 1500 positions"),
            "{refusal}"
        );
        assert_eq!(after(10, 200, 10).need(2000).unwrap().as_secs(), 14);
    }

    #[test]
    fn a_few_slow_positions_do_not_set_the_pace() {
        assert_eq!(after(500, 100, 1).need(9900).unwrap(), Duration::ZERO);
        assert_eq!(after(500, 1100, 1).need(8900).unwrap().as_secs(), 6);
    }
}
