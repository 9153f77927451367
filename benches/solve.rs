//! Solves a whole game on the nine-men board, and times each kind of table on its own.
//!
//! `cargo bench --bench solve -- 8` takes eight men a side; the default is seven. It runs on one
//! thread, so that tasks do not overlap. A slot is 16 positions that the symmetries make one.
//! `MERELS_KERNELS=0` takes the portable kernels, and 1 those for AVX2 or NEON.

use anyhow::Context;
use merels_rules::{Board, Hands, RuleOptions, Rules};
use merels_solver::{Job, SolveObserver, Written};
use merels_tables::simd::Cpu;
use merels_tables::{Material, Metric};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

struct Times {
    last: Instant,
    /// The seconds and the slots so far, for each phase (true for placement) and each count of men
    /// of the larger side.
    sums: BTreeMap<(bool, u8), [f64; 2]>,
}

struct Stopwatch(Mutex<Times>);

fn slots(material: Material) -> f64 {
    let choose =
        |n: usize, k: usize| (0..k).fold(1.0, |ways, i| ways * (n - i) as f64 / (i + 1) as f64);
    let [movers, waiters] = material.men();
    choose(24, movers) * choose(24 - movers, waiters) / 16.0
}

impl SolveObserver for Stopwatch {
    fn wrote(&self, &Written { material, .. }: &Written) {
        let mut times = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let most = (material.board[0] + material.hand[0]).max(material.board[1] + material.hand[1]);
        let seconds = times.last.elapsed().as_secs_f64();
        times.last = Instant::now();
        let sum = times
            .sums
            .entry((material.is_placement(), most))
            .or_default();
        *sum = [sum[0] + seconds, sum[1] + slots(material)];
    }
}

fn main() -> anyhow::Result<()> {
    // `cargo test` runs benchmarks too, but without this argument.
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    let men = std::env::args()
        .find_map(|arg| arg.parse().ok())
        .unwrap_or(7);
    let folder = tempfile::tempdir()?;
    let mut options = RuleOptions::from(Rules::usual(Board::Nine));
    options.men = Some(Hands::new(men, men)?);
    let cpu = match std::env::var("MERELS_KERNELS") {
        Ok(nth) => *Cpu::all()
            .get(nth.parse::<usize>()?)
            .context("the processor has no such kernels")?,
        Err(_) => Cpu::best(),
    };
    println!("{cpu:?}");
    let job = Job::new(options.resolve(None)?, Metric::ToEnd)
        .cpu(cpu)
        .memory(8_000_000_000);
    let watch = Stopwatch(Mutex::new(Times {
        last: Instant::now(),
        sums: BTreeMap::new(),
    }));
    let solve = job.prepare(folder.path())?;
    solve.expect("nobody else knows the folder").run(&watch)?;
    for ((is_placement, men), [seconds, slots]) in watch.0.into_inner()?.sums {
        let phase = if is_placement {
            "placement"
        } else {
            "movement"
        };
        println!(
            "{phase:9} {men} men: {seconds:6.2} s, {:5.1} ns a slot",
            seconds / slots * 1e9
        );
    }
    Ok(())
}
