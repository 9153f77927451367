//! `merels review` as a whole process, on the nine-men tables that it finds as usual.
//!
//! The games are random. That is the worst case: they are full of mistakes, and each mistake needs
//! its line.

mod program;

use assert_cmd::Command;
use criterion::{Criterion, SamplingMode, Throughput};
use merels_rules::record::Record;
use merels_rules::{Game, Position, Rules};

const PLIES: usize = 100;

/// The PGN of `count` random games of [`PLIES`] plies.
fn games(count: usize) -> String {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut game = move || {
        let mut game = Game::new(Position::start(Rules::NINE));
        for _ in 0..PLIES {
            let legal = *dice.choice(game.position().moves().iter())?;
            game.play(legal).ok()?;
        }
        Some(Record::from(game).to_pgn() + "\n")
    };
    std::iter::repeat_with(&mut game)
        .flatten()
        .take(count)
        .collect()
}

fn review(pgn: &str) {
    let mut command = Command::new(program::program());
    let output = command
        .args(["review", "-", "--json"])
        .write_stdin(pgn)
        .ok()
        .expect("the games are legal");
    assert!(
        !String::from_utf8_lossy(&output.stderr).contains("unknown"),
        "this needs the tables of `merels solve`"
    );
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("review");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for count in [1, 10, 40] {
        let pgn = games(count);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(format!("{count} games of {PLIES} plies"), |bencher| {
            bencher.iter(|| review(&pgn))
        });
    }
    group.finish();
}
