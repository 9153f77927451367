//! `analyze --json` at plies 10 to 17 of nine men, as a whole process, by two programs in turn.
//!
//! `MERELS_TABLES=FOLDER cargo bench --bench analyze -- OLD [NEW]` takes full paths. NEW is this
//! build unless it is given. The positions are seeded, and the programs must agree on every value.

mod program;

use anyhow::{Context as _, ensure};
use fastrand::Rng;
use merels_probe::{Metric, Position, Prober, Rules, Tablebase};
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use std::{process::Command, time::Instant};

const PLIES: RangeInclusive<usize> = 10..=17;
/// For each ply and style of play.
const POSITIONS: usize = 50;
/// Each time is the least of so many runs, so that the first need not find the files in memory.
const RUNS: usize = 3;
/// The styles of play, and how many of their moves in a hundred are made without thought.
const STYLES: [(&str, u8); 2] = [("plausible", 10), ("random", 100)];

/// The position after so many `plies`. Of a hundred moves, `slips` are random and the rest keep the
/// outcome.
fn played(
    prober: &mut Prober,
    dice: &mut Rng,
    plies: usize,
    slips: u8,
) -> anyhow::Result<Position> {
    let mut position = Position::start(Rules::NINE);
    for _ in 0..plies {
        let mut moves = position.moves();
        let is_slip = dice.u8(..100) < slips;
        dice.shuffle(&mut moves);
        for &legal in moves.iter() {
            if is_slip || prober.outcome(&position.after(legal))? == !prober.outcome(&position)? {
                position = position.after(legal);
                break;
            }
        }
    }
    Ok(position)
}

/// The milliseconds that `program` takes, and all of its answer that is not a matter of choice.
fn analyze(program: &str, position: &Position) -> anyhow::Result<(f64, Value)> {
    let started = Instant::now();
    let output = Command::new(program)
        .args(["analyze", "--json", &position.to_string()])
        .output();
    let time = started.elapsed();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let fields = |of: &Value| {
        ["move", "value", "plies", "replies", "losing_replies"].map(|name| of[name].clone())
    };
    let moves: Vec<_> = report["moves"]
        .as_array()
        .into_iter()
        .flatten()
        .map(fields)
        .collect();
    let line_length = report["line"].as_array().map(Vec::len);
    let answer = json!([fields(&report), moves, line_length]);
    Ok((time.as_secs_f64() * 1e3, answer))
}

/// The least time of each program on `position`.
fn race([old, new]: [&str; 2], position: &Position) -> anyhow::Result<[f64; 2]> {
    let mut least = [f64::INFINITY; 2];
    for _ in 0..RUNS {
        let (old_time, old_answer) = analyze(old, position)?;
        let (new_time, new_answer) = analyze(new, position)?;
        ensure!(
            old_answer == new_answer,
            "the programs disagree on {position}"
        );
        least = [least[0].min(old_time), least[1].min(new_time)];
    }
    Ok(least)
}

/// The mean and the 99th percentile of the times of one `program`: 0 for the old, 1 for the new.
fn summary(races: &[[f64; 2]], program: usize) -> (f64, f64) {
    let mut times: Vec<f64> = races.iter().map(|race| race[program]).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let p99 = times[(times.len() * 99).div_ceil(100) - 1];
    (mean, p99)
}

fn print_row(name: &str, races: &[[f64; 2]]) {
    let (old_mean, old_p99) = summary(races, 0);
    let (new_mean, new_p99) = summary(races, 1);
    let compare = |old: f64, new: f64| format!("{old:7.1} {new:7.1} {:5.2}x", old / new);
    let mean = compare(old_mean, new_mean);
    let p99 = compare(old_p99, new_p99);
    println!("{name:18} {mean}   {p99}");
}

fn main() -> anyhow::Result<()> {
    let programs: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    // `cargo test` runs benchmarks too, but without `--bench`.
    let is_bench = std::env::args().any(|arg| arg == "--bench");
    let folder = if is_bench {
        std::env::var_os("MERELS_TABLES")
    } else {
        None
    };
    let (Some(folder), Some(old)) = (folder, programs.first()) else {
        eprintln!("analyze: skipped, since it needs MERELS_TABLES and a program to compare with");
        return Ok(());
    };
    let this_build = || program::program().display().to_string();
    let new = &programs.get(1).cloned().unwrap_or_else(this_build);
    let tables = Tablebase::open(folder);
    let mut dice = Rng::with_seed(1);
    let mut all = Vec::new();
    let mut prober = tables.prober(Metric::ToEnd);
    println!("in ms            mean: old     new  ratio  p99: old     new  ratio");
    for (style, slips) in STYLES {
        let first = all.len();
        for ply in PLIES {
            for _ in 0..POSITIONS {
                let position = played(&mut prober, &mut dice, ply, slips)?;
                all.push(race([old, new], &position)?);
            }
            print_row(
                &format!("{style}, ply {ply}"),
                &all[all.len() - POSITIONS..],
            );
        }
        print_row(style, &all[first..]);
    }
    print_row("all", &all);
    Ok(())
}
