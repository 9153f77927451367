//! Solves the first part of nine men, placement included, and times each size of table.
//!
//! `cargo bench --bench solve -- 7` goes up to seven men a side; the default is six. Each figure is the time of all
//! threads together, for a slot: 16 positions that the symmetries make one.

use merels_rules::Rules;
use merels_solver::{Job, Progress, SolveError, Written};
use merels_tables::{Material, Metric};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

struct Times {
    last: Instant,
    /// By whether it is placement, and the men of the larger side: seconds, and slots.
    sums: BTreeMap<(bool, u8), [f64; 2]>,
    is_over: bool,
}

struct Stopwatch {
    most_men: u8,
    times: Mutex<Times>,
}

fn slots(material: Material) -> f64 {
    let choose = |n: usize, k: usize| (0..k).fold(1.0, |ways, i| ways * (n - i) as f64 / (i + 1) as f64);
    let [movers, waiters] = material.men();
    choose(24, movers) * choose(24 - movers, waiters) / 16.0
}

impl Stopwatch {
    fn times(&self) -> MutexGuard<'_, Times> {
        self.times.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Stopwatch {
    fn wrote(&self, &Written { material, .. }: &Written) {
        let (mut times, most) =
            (self.times(), (material.board[0] + material.hand[0]).max(material.board[1] + material.hand[1]));
        let seconds = std::mem::replace(&mut times.last, Instant::now()).elapsed().as_secs_f64();
        times.is_over |= most > self.most_men;
        if !times.is_over {
            let sum = times.sums.entry((material.is_placement(), most)).or_default();
            *sum = [sum[0] + seconds, sum[1] + slots(material)];
        }
    }

    fn is_cancelled(&self) -> bool {
        self.times().is_over
    }
}

fn main() -> anyhow::Result<()> {
    // `cargo test` runs benchmarks too, but without this argument.
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let (most_men, folder) = (std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(6), tempfile::tempdir()?);
    let job =
        Job::new(Rules::NINE, Metric::ToEnd).portable(std::env::var_os("MERELS_PORTABLE").is_some_and(|on| on == "1"));
    let solve = job.prepare(folder.path())?.expect("nobody else knows the folder");
    let watch = Stopwatch {
        most_men,
        times: Mutex::new(Times { last: Instant::now(), sums: BTreeMap::new(), is_over: false }),
    };
    match solve.run(&watch) {
        Ok(()) | Err(SolveError::Cancelled) => {}
        Err(error) => return Err(error.into()),
    }
    for (&(is_placement, men), &[seconds, slots]) in &watch.times().sums {
        let (phase, each) = (if is_placement { "placement" } else { "movement" }, seconds / slots * 1e9);
        println!("{phase:9} {men} men: {seconds:6.2} s, {:5.1} ns a slot", each * rayon::current_num_threads() as f64);
    }
    Ok(())
}
