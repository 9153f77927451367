//! Move generation, and probes of the nine-men movement tables that `MERELS_TABLES` names, and
//! `MERELS_POCKET`.

use criterion::{BatchSize, Criterion, Throughput};
use fastrand::Rng;
use merels_probe::{Metric, Position, Rules, Tablebase};
use merels_tables::{Material, Men};
use std::hint::black_box;

/// The men of any movement position. Most have seven to nine a side.
fn by_position(dice: &mut Rng) -> Material {
    // Each point is empty, the mover's or the waiter's, with the same chance.
    let mut board = [0; 2];
    while !board.iter().all(|men| (3..=9).contains(men)) {
        let points: [u8; 24] = std::array::from_fn(|_| dice.u8(..3));
        board = [0, 1].map(|side| points.iter().filter(|&&point| point == side).count() as u8);
    }
    Material::movement(board[0], board[1])
}

/// The men of a movement table, each table as likely as any other. This gives far more draws and
/// flying men, all of whose moves must be looked up.
fn by_table(dice: &mut Rng) -> Material {
    Material::movement(dice.u8(3..=9), dice.u8(3..=9))
}

type Draw = fn(&mut Rng) -> Material;

fn any_position(draw: Draw, dice: &mut Rng) -> Position {
    let material = draw(dice);
    let mut points: Vec<_> = Rules::NINE.board().points().collect();
    dice.shuffle(&mut points);
    let [mover, waiter] = material.men().map(|men| points.drain(..men).collect());
    material
        .position(Rules::NINE, Men { mover, waiter })
        .expect("three to nine men a side are a position")
}

fn moves(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("moves");
    let mut dice = Rng::with_seed(1);
    let positions: Vec<Position> = (0..1000)
        .map(|_| any_position(by_table, &mut dice))
        .collect();
    group
        .throughput(Throughput::Elements(1000))
        .bench_function("list", |bencher| {
            let count_moves = |position: &Position| position.moves().len();
            bencher.iter(|| positions.iter().map(count_moves).sum::<usize>());
        });
    let start = Position::start(Rules::NINE);
    group.throughput(Throughput::Elements(start.perft(5)));
    group.bench_function("perft 5", |bencher| {
        bencher.iter(|| black_box(start).perft(5))
    });
}

fn probes(criterion: &mut Criterion, folder: &std::ffi::OsStr, name: &str, draw: Draw) {
    let mut group = criterion.benchmark_group(name);
    let mut dice = Rng::with_seed(2);
    let value = |tables: &Tablebase, position| {
        tables
            .value(&position, Metric::ToEnd)
            .expect("a whole nine-men solve")
    };
    for (name, tables) in [
        ("cold", Tablebase::open(folder)),
        ("mapped", Tablebase::open(folder).with_mapped_files()),
    ] {
        let tables = tables.with_cache_limit(0);
        group.bench_function(name, |bencher| {
            let probe = |position| value(&tables, position);
            bencher.iter_batched(
                || any_position(draw, &mut dice),
                probe,
                BatchSize::SmallInput,
            );
        });
    }
    let warm = Tablebase::open(folder);
    let positions = (0..1000)
        .map(|_| any_position(draw, &mut dice))
        .collect::<Vec<_>>();
    let mut again = positions.into_iter().cycle();
    group.bench_function("cached", |bencher| {
        bencher.iter(|| again.next().map(|position| value(&warm, position)))
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion);
    for (kind, variable) in [("probe", "MERELS_TABLES"), ("pocket", "MERELS_POCKET")] {
        let Some(folder) = std::env::var_os(variable) else {
            eprintln!("{kind}: skipped, since {variable} names no folder");
            continue;
        };
        let draws: [(&str, Draw); 2] = [("position", by_position), ("table", by_table)];
        for (name, draw) in draws {
            probes(&mut criterion, &folder, &format!("{kind} by {name}"), draw);
        }
    }
}
