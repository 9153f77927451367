//! The plain twin of the kernels, and the tests that they agree with it.
//!
//! The twin values one position at a time, with the move generator of the rules.

use crate::SolveError;
use crate::induction::{captures, step_back, uniform};
use crate::movement::{Balance, Retrograde};
use crate::simd::{Portable, Simd};
use crate::sweep::Source;
use merels_rules::{Board, Position, Rules};
use merels_tables::{Depth, Grid, Material, Men, Metric, Score, TableSet, Value};
use std::collections::BTreeMap;

type Tables = BTreeMap<Material, Grid>;

/// The best that any move of `position` is worth, by `tables`.
fn best_move(position: &Position, metric: Metric, tables: &Tables) -> Value {
    let worth = |after: Position| {
        let reply = match tables.get(&Material::of(&after)) {
            Some(table) => table.get(Men::of(&after)).value(metric),
            None => Score::LOST.value(metric),
        };
        reply.before_move(metric, after.clock() == 0).at_clock(metric, 0)
    };
    position.moves().iter().map(|&legal| worth(position.after(legal))).max().unwrap_or(Score::LOST.value(metric))
}

/// Checks some 40,000 slots of the table, copies of a position among them, or all of a smaller one.
fn assert_agrees(set: TableSet, material: Material, table: &Grid, tables: &Tables) {
    let (index, mut random) = (table.index(), fastrand::Rng::with_seed(3));
    let share = 40_000.0 / table.bytes().len() as f64;
    for (sheet, place) in index.layout().sheets() {
        let (rows, columns) = (sheet.rows.lanes().len(), sheet.columns.lanes().len());
        for (row, column) in (0..rows * columns).filter(|_| random.f64() < share).map(|n| (n / columns, n % columns)) {
            let position = material.position(set.rules, sheet.men(index.board(), row, column)).unwrap();
            let found = Score(table.bytes()[place.start + row * Grid::pitch(sheet.columns) + column]);
            assert_eq!(found.value(set.metric), best_move(&position, set.metric, tables), "{set}: {position}");
        }
    }
}

/// A table of random scores, in which all copies of a position agree.
fn noise(board: Board, material: Material, random: &mut fastrand::Rng) -> Grid {
    let mut grid = uniform(board, material.men(), Score::DRAW).unwrap();
    for slot in 0..grid.bytes().len() {
        if let Some(men) = grid.index().men_in(slot) {
            grid.set(men, Score([random.u8(1..=50), 128, random.u8(205..)][random.usize(..3)]));
        }
    }
    grid
}

fn one_ply_agrees<S: Simd>(simd: S, rules: Rules, metric: Metric, material: Material) {
    let (board, mut random) = (rules.board(), fastrand::Rng::with_seed(4));
    let next = [Some(material.after_quiet()), material.after_capture()].into_iter().flatten();
    let tables: Tables = next.map(|next| (next, noise(board, next, &mut random))).collect();
    let captures = captures(simd, board, material, material.after_capture().map(|next| &tables[&next])).unwrap();
    let sources = [Source::new(&tables[&material.after_quiet()], false), Source::new(&captures, true)];
    let table = step_back(simd, rules, metric, material, &sources).unwrap();
    assert_agrees(TableSet { rules, metric }, material, &table, &tables);
}

#[test]
fn a_sweep_finds_the_best_placement_slide_and_flight() {
    for rules in Board::ALL.map(|board| Rules::new(board, true)) {
        let unplaced = rules.board().men() as u8 - 3;
        let placing = Material { board: [3, 3], hand: [unplaced, unplaced] };
        let steps = [Material::movement(3, 4), Material::movement(4, 4), placing].map(|next| (Metric::ToEnd, next));
        for (metric, material) in steps.into_iter().chain([(Metric::ToCapture, placing)]) {
            one_ply_agrees(Portable, rules, metric, material);
            #[cfg(target_arch = "x86_64")]
            crate::simd::Avx2::detect().into_iter().for_each(|simd| one_ply_agrees(simd, rules, metric, material));
        }
    }
}

/// The movement tables with at most so many men a side.
fn movement<S: Simd>(retrograde: &Retrograde<S>, most: u8) -> Result<Tables, SolveError> {
    let (simd, TableSet { rules, metric }, mut tables) = (retrograde.simd, retrograde.set, Tables::new());
    for first in (3..=most).flat_map(|a| (3..=a).map(move |b| Material::movement(a, b))) {
        let mut pair = vec![first, first.after_quiet()];
        pair.dedup();
        let seed = |&material: &Material| {
            let captures =
                captures(simd, rules.board(), material, material.after_capture().map(|next| &tables[&next]))?;
            Ok((material, step_back(simd, rules, metric, material, &[Source::new(&captures, true)])?))
        };
        let solved = retrograde.solve(pair.iter().map(seed).collect::<Result<_, SolveError>>()?, |_| Ok(()))?;
        tables.extend(pair.into_iter().zip(solved));
    }
    Ok(tables)
}

/// Only the true values satisfy the twin everywhere: a depth must fall with every ply.
#[test]
fn every_method_of_retrograde_analysis_gives_the_plain_values() {
    const NEVER: usize = usize::MAX;
    let flags_only = Balance { children: NEVER, suspects: NEVER, uncounted: 1 };
    let one_by_one = Balance { children: 1, suspects: 1, uncounted: 1 };
    let counted_at_once = Balance { children: 1, suspects: 1, uncounted: NEVER };
    let suspects_flagged = Balance { children: 1, suspects: NEVER, uncounted: NEVER };
    let sets = [
        (Rules::SIX, Metric::ToEnd, 6),
        (Rules::new(Board::Six, true), Metric::ToCapture, 5),
        (Rules::NINE, Metric::ToEnd, 4),
        (Rules::new(Board::Twelve, false), Metric::ToCapture, 4),
    ];
    for (rules, metric, most) in sets {
        let set = TableSet { rules, metric };
        let tables = movement(&Retrograde::new(Portable, set), most).unwrap();
        tables.iter().for_each(|(&material, table)| assert_agrees(set, material, table, &tables));
        for balance in [flags_only, one_by_one, counted_at_once, suspects_flagged] {
            let again = movement(&Retrograde { balance, ..Retrograde::new(Portable, set) }, most).unwrap();
            assert!(again.values().map(Grid::bytes).eq(tables.values().map(Grid::bytes)), "{set}: {balance:?}");
        }
    }
}

#[test]
fn a_depth_that_does_not_fit_is_an_error() {
    // The longest loss of three against three takes 26 plies.
    let set = TableSet { rules: Rules::NINE, metric: Metric::ToEnd };
    let solve = |plies| movement(&Retrograde { too_deep: Depth::new(plies), ..Retrograde::new(Portable, set) }, 3);
    assert!(matches!(solve(26), Err(SolveError::Overflow(_))));
    assert!(solve(28).is_ok());

    let placing = Material { board: [2, 2], hand: [7, 7] };
    let slowest = uniform(Board::Nine, placing.after_quiet().men(), Score::LAST_LOSS).unwrap();
    let result = step_back(Portable, set.rules, set.metric, placing, &[Source::new(&slowest, false)]);
    assert!(matches!(result, Err(SolveError::Overflow(table)) if table == placing));
}
