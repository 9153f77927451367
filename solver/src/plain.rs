//! A plain version of the kernels, and the tests that they agree with it.
//!
//! The plain version values one position at a time, with the move generator of the rules.

use crate::code;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::Induction;
use crate::job::task::Task;
use crate::movement::{Balance, Retrograde};
use crate::solved::Solved;
use crate::unit;
use merels_rules::{Board, Ending, Position, Rules};
use merels_tables::pool::Pool;
use merels_tables::simd::Cpu;
use merels_tables::values::Values;
use merels_tables::{Depth, Material, Men, Metric, Score, TableSet, Value};
use std::sync::{Arc, LazyLock};
use std::{collections::BTreeMap, ops::Range};

type Tables = BTreeMap<Material, Arc<Solved>>;

/// All tests share one pool, so that each finds old bytes in its grids.
static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::new(200 << 20));

/// The best that any move of `position` is worth, by `tables`.
fn best_move(position: &Position, metric: Metric, tables: &Tables) -> Value {
    let worth = |after: Position| {
        let reply = match tables.get(&Material::of(&after)) {
            _ if after.has_ban() && after.ending().is_none() => {
                best_move(&after.without_clock(), metric, tables)
            }
            Some(table) => table.values.value(Men::of(&after), metric),
            None => Score::LOST.value(metric),
        };
        reply.before_move(metric, after.clock() == 0).before_limit(
            metric,
            0,
            position.clock_limit(),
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

/// Checks 40,000 random slots of the table, or all slots of a smaller table.
fn assert_agrees(set: TableSet, material: Material, table: &Values, tables: &Tables) {
    let index = table.index();
    let mut random = fastrand::Rng::with_seed(3);
    let len = table.bytes().len();
    for nth in 0..len.min(40_000) {
        let slot = if len <= 40_000 {
            nth
        } else {
            random.usize(..len)
        };
        let position = material.position(set.rules, index.men_of(slot)).unwrap();
        assert_eq!(
            table.value_in(slot, set.metric),
            best_move(&position, set.metric, tables),
            "{set}: {position}"
        );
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
pub fn deep_noise(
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

/// Checks one sweep above tables of noise, with each set of instructions.
fn one_ply_agrees(rules: Rules, metric: Metric, material: Material) {
    let set = TableSet { rules, metric };
    let mut random = fastrand::Rng::with_seed(4);
    let tables: Tables = set
        .graph()
        .successors(material)
        .map(|child| {
            (
                child,
                Arc::new(noise(rules.board(), child, &mut random).into()),
            )
        })
        .collect();
    let induce = |cpu| {
        let fetch = &mut |child| Ok(Arc::clone(&tables[&child]));
        let mut table = Induction::of_restarts(cpu, &*POOL, set, material, fetch).unwrap();
        table.add_slides(fetch).unwrap();
        table.finish().unwrap().values
    };
    let portable = induce(Cpu::Portable);
    assert_agrees(set, material, &portable, &tables);
    for cpu in Cpu::all().into_iter().skip(1) {
        assert!(
            induce(cpu).bytes() == portable.bytes(),
            "{set}: {material}, {cpu:?}"
        );
    }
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

/// Solves the unit of `task`, and adds it to `tables`.
fn add_unit(settings: &Retrograde, task: &Task, tables: &mut Tables) -> Result<(), SolveError> {
    let fetch = &mut |input| Ok(Arc::clone(&tables[&input]));
    let solved = unit::solve(settings, &*POOL, &task.outputs, fetch, &|_| Ok(()))?;
    let solved = solved.into_iter().map(|fresh| Arc::new(fresh.table));
    tables.extend(task.outputs.iter().copied().zip(solved));
    Ok(())
}

/// The tables of a game, or its movement tables with at most so many men a side.
fn solve(settings: &Retrograde, up_to: Option<usize>) -> Tables {
    let mut tables = Tables::new();
    for task in Task::all(settings.set, up_to) {
        add_unit(settings, &task, &mut tables).unwrap();
    }
    tables
}

/// Only the true values agree with the plain version everywhere, because a depth must fall with
/// every ply. The usual mix of methods runs on the portable kernels, and each alone on some set in
/// turn.
#[test]
fn every_method_of_retrograde_analysis_gives_the_plain_values() {
    const NEVER: usize = usize::MAX;
    let flags_only = Balance {
        children: NEVER,
        suspects: NEVER,
        uncounted: 1,
        countdown: NEVER,
    };
    let one_by_one = Balance {
        children: 1,
        suspects: 1,
        uncounted: 1,
        countdown: 1,
    };
    let counted_at_once = Balance {
        children: 1,
        suspects: 1,
        uncounted: NEVER,
        ..Balance::MEASURED
    };
    let suspects_flagged = Balance {
        children: 1,
        suspects: NEVER,
        uncounted: NEVER,
        ..Balance::MEASURED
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
            named(
                "four men with flying (Lasker morris, flying only with an empty hand, \
                 5-ply rule with three men)",
            ),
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
        let tables = solve(&Retrograde::new(Cpu::Portable, set), most);
        for (&material, table) in &tables {
            assert_agrees(set, material, &table.values, &tables);
        }
        let balances = [flags_only, one_by_one, counted_at_once, suspects_flagged];
        // The portable kernels have had their turn, and are the slowest.
        let mut cpus = Cpu::all();
        if cpus.len() > 1 {
            cpus.remove(0);
        }
        for (balance, &cpu) in balances.into_iter().zip(cpus.iter().rev().cycle()) {
            // Two of the four methods also test the tail, which then begins at the ninth ply.
            let last_loss = if balance.uncounted == 1 {
                Score(250)
            } else {
                code::LAST_LOSS
            };
            let again = solve(
                &Retrograde {
                    balance,
                    last_loss,
                    ..Retrograde::new(cpu, set)
                },
                most,
            );
            for (found, expected) in again.values().zip(tables.values()) {
                assert!(
                    found.values.bytes() == expected.values.bytes(),
                    "{set}: {balance:?}"
                );
            }
        }
    }
}

/// Games in which swings, double mills and all that bears on them are common.
const HOUSE_GAMES: [&str; 4] = [
    "six men with flying (a capture for each mill, no swinging back, 12-ply rule, 4-ply rule with three men)",
    "five men with flying (Lasker morris, a capture for each mill, no swinging back, 2-ply rule)",
    "five men against seven without flying (on the six-men board, men in mills are never taken, no swinging back, 5-ply rule)",
    "seven men without flying (on the six-men board, men in mills may be taken, no swinging back, 7-ply rule)",
];

#[test]
fn swings_and_double_mills_have_the_plain_values() {
    for rules in HOUSE_GAMES.map(|name| name.parse().unwrap()) {
        for metric in [Metric::ToEnd, Metric::ToCapture] {
            let set = TableSet { rules, metric };
            let tables = solve(&Retrograde::new(Cpu::best(), set), None);
            for (&material, table) in &tables {
                assert_agrees(set, material, &table.values, &tables);
            }
        }
    }
}

#[test]
fn the_clock_spoils_just_what_is_a_draw_by_depth_to_capture() {
    let games = [
        "six men without flying (20-ply rule)",
        "five men with flying (men in mills are never taken, 7-ply rule)",
        "four men with flying (Lasker morris, men in mills are never taken, 9-ply rule)",
        "three men against five without flying (3-ply rule)",
        "five men with flying (24-ply rule, 4-ply rule with three men)",
        "four men with flying (Lasker morris, flying only with an empty hand, \
         3-ply rule with three men)",
    ];
    for rules in games
        .into_iter()
        .chain(HOUSE_GAMES)
        .map(|name| name.parse().unwrap())
    {
        let settings = |metric| Retrograde::new(Cpu::best(), TableSet { rules, metric });
        let to_capture = solve(&settings(Metric::ToCapture), None);
        // Each ply is counted by a sweep, and then by taking moves back.
        for countdown in [usize::MAX, 1] {
            let balance = Balance {
                countdown,
                ..Balance::MEASURED
            };
            let mut spoiled = 0;
            for (material, table) in solve(
                &Retrograde {
                    balance,
                    ..settings(Metric::ToEnd)
                },
                None,
            ) {
                let scores = table
                    .values
                    .bytes()
                    .iter()
                    .zip(to_capture[&material].values.bytes());
                for (slot, (&by_end, &by_capture)) in scores.enumerate() {
                    let is_spoiled = by_end != Score::DRAW.0 && by_capture == Score::DRAW.0;
                    assert_eq!(
                        table.spoilage.spoiled.contains(slot),
                        is_spoiled,
                        "{rules}: {material}"
                    );
                    spoiled += usize::from(is_spoiled);
                }
            }
            assert!(spoiled > 0, "{rules}");
        }
    }
}

/// Solves the unit of `first`, whose inputs have random depths of so many `plies`. Gives the
/// greatest deep depth of `first`.
fn solve_above_noise(rules: &str, first: Material, plies: Range<u16>) -> Result<usize, SolveError> {
    let set = TableSet {
        rules: rules.parse::<Rules>().unwrap().without_clock(),
        metric: Metric::ToEnd,
    };
    let mut random = fastrand::Rng::with_seed(5);
    let task = Task::all(set, None)
        .find(|task| task.outputs.contains(&first))
        .unwrap();
    let noise = |&input| {
        (
            input,
            Arc::new(deep_noise(set.rules.board(), input, plies.clone(), &mut random).into()),
        )
    };
    let mut tables: Tables = task.inputs.iter().map(noise).collect();
    add_unit(&Retrograde::new(Cpu::best(), set), &task, &mut tables)?;
    for &material in &task.outputs {
        assert_agrees(set, material, &tables[&material].values, &tables);
    }
    let depths = tables[&first]
        .values
        .deep()
        .iter()
        .map(|(_, depth)| depth.plies());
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
