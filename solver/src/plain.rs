//! A plain version of the kernels, and the tests that they agree with it.
//!
//! The plain version values one position at a time, with the move generator of the rules.

use crate::code;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::{Moves, induce};
use crate::job::{cost::Method, task::Task};
use crate::movement::{Balance, Retrograde};
use crate::simd::{Portable, Simd, with_best};
use merels_rules::{Board, Ending, Position, Rules};
use merels_tables::pool::Pool;
use merels_tables::values::Values;
use merels_tables::{Depth, Grid, Material, Men, Metric, Score, TableSet, Value};
use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

type Tables = BTreeMap<Material, Values>;

/// All tests share one pool, so that each finds old bytes in its grids.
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

/// Checks about 40,000 random slots of the table, or all slots of a smaller table.
fn assert_agrees(set: TableSet, material: Material, table: &Values, tables: &Tables) {
    let index = table.index();
    let mut random = fastrand::Rng::with_seed(3);
    let share = 40_000.0 / table.bytes().len() as f64;
    for (sheet, place) in index.layout().sheets() {
        let rows = sheet.rows.lanes().len();
        let columns = sheet.columns.lanes().len();
        for nth in 0..rows * columns {
            if random.f64() >= share {
                continue;
            }
            let row = nth / columns;
            let column = nth % columns;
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
            let scores = [random.u8(1..=50), Score::DRAW.0, random.u8(205..)];
            grid.set(men, Score(scores[random.usize(..3)]));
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
        // Five in six depths are made odd, and so wins. Otherwise nearly every parent would have a
        // move to a loss.
        let mut depth = random.u16(plies.clone());
        if random.u8(..6) > 0 {
            depth |= 1;
        }
        let depth = Depth::new(depth);
        let is_drawn = random.u8(..20) == 0;
        values.index().for_each_copy(men, |slot| {
            if is_drawn {
                depths.remove(&(slot as u32));
            } else {
                depths.insert(slot as u32, depth);
            }
        });
    }
    values.settle(depths);
    values
}

/// Checks one sweep above tables of noise, with the portable instructions and with the best.
fn one_ply_agrees(rules: Rules, metric: Metric, material: Material) {
    let set = TableSet { rules, metric };
    let mut random = fastrand::Rng::with_seed(4);
    let tables: Tables = set
        .graph()
        .successors(material)
        .map(|m| (m, noise(rules.board(), m, &mut random)))
        .collect();
    let fetch = |next| Ok(&tables[&next]);
    let portable = induce(Portable, &*POOL, set, material, Moves::All, fetch).unwrap();
    assert_agrees(set, material, &portable.values, &tables);
    let best = with_best!(false, |simd| {
        induce(simd, &*POOL, set, material, Moves::All, fetch).unwrap()
    });
    assert!(
        best.values.bytes() == portable.values.bytes(),
        "{set}: {material}"
    );
}

#[test]
fn a_sweep_finds_the_best_placement_slide_and_flight() {
    for rules in Board::ALL.map(|board| Rules::new(board, true)) {
        let unplaced = rules.board().men() as u8 - 3;
        let placing = Material {
            board: [3, 3],
            hand: [unplaced, unplaced],
        };
        one_ply_agrees(rules, Metric::ToEnd, Material::movement(3, 4));
        one_ply_agrees(rules, Metric::ToEnd, Material::movement(4, 4));
        one_ply_agrees(rules, Metric::ToEnd, placing);
        one_ply_agrees(rules, Metric::ToCapture, placing);
        one_ply_agrees(rules, Metric::ToCapture, Material::movement(4, 3));
    }
}

/// The tables of a game, or its movement tables with at most so many men a side.
fn solve<S: Simd>(retrograde: &Retrograde<S>, up_to: Option<usize>) -> Result<Tables, SolveError> {
    let simd = retrograde.simd;
    let set = retrograde.set;
    let mut tables = Tables::new();
    for task in Task::all(set, up_to).filter(|task| !task.settles_clock) {
        let mut seeded = Vec::new();
        for &material in &task.outputs {
            let fetch = |input| Ok(&tables[&input]);
            let seeds = induce(simd, &*POOL, set, material, Moves::LeavingTheUnit, fetch)?;
            seeded.push((material, seeds));
        }
        let solved = match task.method {
            Method::Retrograde => retrograde.solve(&*POOL, seeded, |_| Ok(()))?,
            _ => seeded.into_iter().map(|(_, seeds)| seeds.values).collect(),
        };
        tables.extend(task.outputs.into_iter().zip(solved));
    }
    Ok(tables)
}

/// Only the true values agree with the plain version everywhere, because a depth must fall with
/// every ply. The usual mix of methods runs on the portable kernels, and each alone on the best.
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
        for (&material, table) in &tables {
            assert_agrees(set, material, table, &tables);
        }
        for balance in [flags_only, one_by_one, counted_at_once, suspects_flagged] {
            // Two of the four methods also test the tail, which then begins at the ninth ply.
            let last_loss = if balance.uncounted == 1 {
                Score(250)
            } else {
                code::LAST_LOSS
            };
            let again = with_best!(false, |simd| {
                let retrograde = Retrograde {
                    balance,
                    last_loss,
                    ..Retrograde::new(simd, set)
                };
                solve(&retrograde, most).unwrap()
            });
            for (found, expected) in again.values().zip(tables.values()) {
                assert!(found.bytes() == expected.bytes(), "{set}: {balance:?}");
            }
        }
    }
}

/// Solves the unit of `first`, whose inputs have random depths of so many `plies`. Gives the
/// greatest deep depth of `first`.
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
    for &material in &task.outputs {
        assert_agrees(set, material, &tables[&material], &tables);
    }
    let depths = tables[&first].deep().iter().map(|(_, depth)| depth.plies());
    Ok(depths.max().unwrap_or(0))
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
