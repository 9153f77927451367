//! The plain twin of the kernels, and the tests that they agree with it.
//!
//! The twin values one position at a time, with the move generator of the rules.

use crate::SolveError;
use crate::grids::Memory;
use crate::induction::{Moves, induce};
use crate::job::{cost::Method, task::Task};
use crate::movement::{Balance, Retrograde, code};
use crate::simd::{Portable, Simd, with_best};
use merels_rules::{Board, Ending, Position, Rules};
use merels_tables::pool::Pool;
use merels_tables::values::Values;
use merels_tables::{Depth, Grid, Material, Men, Metric, Score, TableSet, Value};
use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

type Tables = BTreeMap<Material, Values>;

/// All tests share it, so that each finds old bytes in its grids.
static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::new(200 << 20));

/// The best that any move of `position` is worth, by `tables`.
fn best_move(position: &Position, metric: Metric, tables: &Tables) -> Value {
    let worth = |after: Position| {
        let reply = match tables.get(&Material::of(&after)) {
            Some(table) => table.value(Men::of(&after), metric),
            None => Score::LOST.value(metric),
        };
        reply.before_move(metric, after.clock() == 0).before_limit(
            metric,
            0,
            position.rules().clock_limit(),
        )
    };
    let ended = if position.ending() == Some(Ending::FullBoard) {
        Value::Draw
    } else {
        Score::LOST.value(metric)
    };
    position
        .moves()
        .iter()
        .map(|&legal| worth(position.after(legal)))
        .max()
        .unwrap_or(ended)
}

/// Checks some 40,000 slots of the table, copies of a position among them, or all of a smaller one.
fn assert_agrees(set: TableSet, material: Material, table: &Values, tables: &Tables) {
    let index = table.index();
    let mut random = fastrand::Rng::with_seed(3);
    let share = 40_000.0 / table.bytes().len() as f64;
    for (sheet, place) in index.layout().sheets() {
        let rows = sheet.rows.lanes().len();
        let columns = sheet.columns.lanes().len();
        for (row, column) in (0..rows * columns)
            .filter(|_| random.f64() < share)
            .map(|n| (n / columns, n % columns))
        {
            let position = material
                .position(set.rules, sheet.men(index.board(), row, column))
                .unwrap();
            let found = table.value_in(
                place.start + row * Grid::pitch(sheet.columns) + column,
                set.metric,
            );
            assert_eq!(
                found,
                best_move(&position, set.metric, tables),
                "{set}: {position}"
            );
        }
    }
}

/// A table of random scores, in which all copies of a position agree.
fn noise(board: Board, material: Material, random: &mut fastrand::Rng) -> Values {
    let mut grid = POOL.uniform(board, material.men(), Score::DRAW).unwrap();
    for slot in 0..grid.bytes().len() {
        if let Some(men) = grid.index().men_in(slot) {
            grid.set(
                men,
                Score([random.u8(1..=50), 128, random.u8(205..)][random.usize(..3)]),
            );
        }
    }
    grid.into()
}

/// A table of wins and losses with so many `plies`, and a few draws.
fn deep_noise(
    board: Board,
    material: Material,
    plies: Range<u16>,
    random: &mut fastrand::Rng,
) -> Values {
    let mut values = Values::from(POOL.uniform(board, material.men(), Score::DRAW).unwrap());
    let mut depths = BTreeMap::new();
    for men in (0..values.bytes().len()).filter_map(|slot| values.index().men_in(slot)) {
        // Wins are the most, or nearly every parent would have a move to a loss.
        let depth = Depth::new(random.u16(plies.clone()) | u16::from(random.u8(..6) > 0));
        let is_drawn = random.u8(..20) == 0;
        values.index().for_each_copy(men, |slot| {
            _ = depths.insert(slot as u32, (!is_drawn).then_some(depth))
        });
    }
    values.settle(
        depths
            .into_iter()
            .filter_map(|(slot, depth)| Some((slot, depth?))),
    );
    values
}

fn one_ply_agrees<S: Simd>(simd: S, rules: Rules, metric: Metric, material: Material) {
    let set = TableSet { rules, metric };
    let mut random = fastrand::Rng::with_seed(4);
    let tables: Tables = set
        .graph()
        .successors(material)
        .map(|m| (m, noise(rules.board(), m, &mut random)))
        .collect();
    let table = induce(simd, &*POOL, set, material, Moves::All, |next| {
        Ok(&tables[&next])
    })
    .unwrap();
    assert_agrees(set, material, &table.values, &tables);
}

#[test]
fn a_sweep_finds_the_best_placement_slide_and_flight() {
    for rules in Board::ALL.map(|board| Rules::new(board, true)) {
        let unplaced = rules.board().men() as u8 - 3;
        let placing = Material {
            board: [3, 3],
            hand: [unplaced, unplaced],
        };
        let steps = [Material::movement(3, 4), Material::movement(4, 4), placing]
            .map(|next| (Metric::ToEnd, next));
        for (metric, material) in steps
            .into_iter()
            .chain([placing, Material::movement(4, 3)].map(|next| (Metric::ToCapture, next)))
        {
            one_ply_agrees(Portable, rules, metric, material);
            with_best!(false, |simd| one_ply_agrees(simd, rules, metric, material));
        }
    }
}

/// The tables of a game, or its movement tables with at most so many men a side.
fn solve<S: Simd>(retrograde: &Retrograde<S>, up_to: Option<usize>) -> Result<Tables, SolveError> {
    let simd = retrograde.simd;
    let set = retrograde.set;
    let mut tables = Tables::new();
    for Task {
        method, outputs, ..
    } in Task::all(set, up_to).filter(|task| !task.settles_clock)
    {
        let seed = |&material| {
            Ok((
                material,
                induce(simd, &*POOL, set, material, Moves::LeavingTheUnit, |m| {
                    Ok(&tables[&m])
                })?,
            ))
        };
        let seeded: Vec<_> = outputs
            .iter()
            .map(seed)
            .collect::<Result<_, SolveError>>()?;
        match method {
            Method::Retrograde => tables.extend(outputs.into_iter().zip(retrograde.solve(
                &*POOL,
                seeded,
                |_| Ok(()),
            )?)),
            _ => tables.extend(
                seeded
                    .into_iter()
                    .map(|(material, seeds)| (material, seeds.values)),
            ),
        }
    }
    Ok(tables)
}

/// Only the true values satisfy the twin everywhere: a depth must fall with every ply.
#[test]
fn every_method_of_retrograde_analysis_gives_the_plain_values() {
    const NEVER: usize = usize::MAX;
    let flags_only = Balance {
        children: NEVER,
        suspects: NEVER,
        uncounted: 1,
    };
    let one_by_one = Balance {
        children: 1,
        suspects: 1,
        uncounted: 1,
    };
    let counted_at_once = Balance {
        children: 1,
        suspects: 1,
        uncounted: NEVER,
    };
    let suspects_flagged = Balance {
        children: 1,
        suspects: NEVER,
        uncounted: NEVER,
    };
    let named = |name: &str| name.parse().unwrap();
    let sets = [
        (Rules::SIX, Metric::ToEnd, Some(6)),
        (Rules::new(Board::Six, true), Metric::ToCapture, Some(5)),
        (Rules::NINE, Metric::ToEnd, Some(4)),
        (Rules::new(Board::Twelve, false), Metric::ToCapture, Some(4)),
        (
            named("five men with flying (Lasker morris, men in mills are never taken)"),
            Metric::ToEnd,
            None,
        ),
        (
            named("four men with flying (Lasker morris, men in mills are never taken, 9-ply rule)"),
            Metric::ToCapture,
            None,
        ),
        (
            named("three men against six with flying (men in mills are never taken, 2-ply rule)"),
            Metric::ToCapture,
            None,
        ),
        (
            named("five men against three without flying (men in mills may be taken)"),
            Metric::ToEnd,
            None,
        ),
    ];
    for (rules, metric, most) in sets {
        let set = TableSet { rules, metric };
        let tables = solve(&Retrograde::new(Portable, set), most).unwrap();
        tables
            .iter()
            .for_each(|(&material, table)| assert_agrees(set, material, table, &tables));
        for balance in [flags_only, one_by_one, counted_at_once, suspects_flagged] {
            // Every other method also has its tail begin at the ninth ply.
            let last_loss = if balance.uncounted == 1 {
                Score(250)
            } else {
                code::LAST_LOSS
            };
            let again = solve(
                &Retrograde {
                    balance,
                    last_loss,
                    ..Retrograde::new(Portable, set)
                },
                most,
            )
            .unwrap();
            assert!(
                again
                    .values()
                    .zip(tables.values())
                    .all(|(a, b)| a.bytes() == b.bytes()),
                "{set}: {balance:?}"
            );
        }
    }
}

/// Solves the unit of `first`, whose inputs have random depths of so many `plies`.
fn solve_above_noise(rules: &str, first: Material, plies: Range<u16>) -> Result<usize, SolveError> {
    let set = TableSet {
        rules: rules.parse().unwrap(),
        metric: Metric::ToEnd,
    };
    let mut random = fastrand::Rng::with_seed(5);
    let task = Task::all(set, None)
        .find(|task| task.outputs.contains(&first))
        .unwrap();
    let noise = |&input| {
        (
            input,
            deep_noise(set.rules.board(), input, plies.clone(), &mut random),
        )
    };
    let mut tables: Tables = task.inputs.iter().map(noise).collect();
    let solved = task.solve(Portable, &*POOL, |input| Ok(&tables[&input]), |_| Ok(()))?;
    tables.extend(task.outputs.iter().copied().zip(solved));
    task.outputs
        .iter()
        .for_each(|material| assert_agrees(set, *material, &tables[material], &tables));
    Ok(tables[&first]
        .deep()
        .iter()
        .map(|(_, depth)| depth.plies())
        .max()
        .unwrap_or(0))
}

#[test]
fn depths_beyond_a_byte_are_exact_up_to_the_stated_limit() {
    let with_hands = Material {
        board: [3, 4],
        hand: [2, 2],
    };
    for (rules, first) in [
        ("six men without flying", with_hands),
        ("six men without flying", Material::movement(5, 6)),
        (
            "six men without flying (men in mills are never taken)",
            with_hands,
        ),
        (
            "six men with flying (Lasker morris, men in mills are never taken)",
            with_hands,
        ),
    ] {
        assert!(
            solve_above_noise(rules, first, 210..270).unwrap() > 260,
            "{rules}"
        );
        assert!(
            solve_above_noise(rules, first, 1000..1100).unwrap() > 1050,
            "{rules}"
        );
        assert!(
            matches!(
                solve_above_noise(rules, first, 1998..2001),
                Err(SolveError::Overflow(_))
            ),
            "{rules}"
        );
    }
}
