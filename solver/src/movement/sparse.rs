//! A step for a depth with few positions: take back the moves into each.
//!
//! One thread has each sheet of parents to itself, and pulls in what reaches it. So nothing is shared, and the
//! slots that it touches lie close together.

use super::code::{self, SUSPECT};
use super::frontier::{Frontier, Quota};
use super::{Member, Step};
use crate::simd::{Simd, for_each_bit};
use crate::sweep::{Action, CLOSES_MILL, Child, Trail};
use merels_tables::{Grid, Men, Sheet};
use rayon::prelude::*;
use std::cell::RefCell;

thread_local! {
    static LISTS: RefCell<(Trail, Vec<u32>)> = RefCell::default();
}

/// What a step does to a slot that it reaches: its new byte, and 1 if it has only now got the step's score or become
/// [`SUSPECT`]. It goes by the slot's byte, plus 256 where the move closes a mill and changes nothing.
struct Effect([[u8; 2]; 512]);

impl Effect {
    fn new(step: Step) -> Self {
        Self(std::array::from_fn(|index| {
            let byte = index as u8;
            let next = match step {
                _ if index >= 256 => byte,
                Step::Win { score, .. } => score.min(byte),
                Step::Loss { score, .. } => code::with_one_less(byte, score),
            };
            [next, u8::from(next != byte && [step.score(), SUSPECT].contains(&next))]
        }))
    }

    /// Applies itself to the `reached` slots, and adds those that are news to `news`.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, slots: &mut [u8], reached: &[u32], news: &mut Vec<u32>) {
        for run in reached.chunks(32) {
            // The news are picked out afterward. A store whose place depends on a byte would hold up the next loads.
            let mut is_news = [0; 32];
            for (&reached, is_news) in run.iter().zip(&mut is_news) {
                let byte = &mut slots[(reached & !CLOSES_MILL) as usize];
                [*byte, *is_news] = self.0[usize::from(reached >= CLOSES_MILL) << 8 | usize::from(*byte)];
            }
            for_each_bit(simd.pack(simd.eq(simd.load(&is_news), simd.splat(1))).into(), |nth| news.push(run[nth]));
        }
    }
}

/// Takes `step` in `parents`, for the moves into `children` and the scores that fall due.
/// Gives the positions that now have its score, and the slots that have become [`SUSPECT`].
pub fn step<S: Simd>(
    simd: S,
    parents: &mut Member,
    step: Step,
    children: Option<&[Vec<Child>]>,
    [of_found, of_suspects]: [Quota; 2],
) -> (Frontier, Frontier<u32>) {
    let effect = Effect::new(step);
    let (index, bytes) = parents.grid.parts();
    let pages = parents.agendas[step.kind()].pages();
    let sheets = index.layout().split(bytes).into_par_iter().zip(pages).zip(&parents.routes).with_max_len(64);
    let lists = sheets.map(|(((sheet, slots), mut page), routes)| {
        LISTS.with_borrow_mut(|(trail, news)| {
            news.clear();
            simd.run(
                #[inline(always)]
                || {
                    page.take(simd, slots, step.score(), news);
                    if let Step::Loss { .. } = step {
                        news.iter().for_each(|&due| slots[due as usize] = SUSPECT);
                    }
                    if let Some(children) = children {
                        routes.follow(
                            simd,
                            children,
                            slots,
                            trail,
                            #[inline(always)]
                            |slots, reached| effect.apply(simd, slots, reached, news),
                        );
                    }
                },
            );
            let suspects: Vec<u32> = match step {
                Step::Win { .. } => Vec::new(),
                Step::Loss { .. } => news.extract_if(.., |&mut slot| slots[slot as usize] == SUSPECT).collect(),
            };
            let found = if of_found.allows(news.len()) { Child::all(sheet, news) } else { Vec::new() };
            (found, if of_suspects.allows(suspects.len()) { suspects } else { Vec::new() })
        })
    });
    let (found, suspects) = lists.unzip();
    (of_found.finish(found), of_suspects.finish(suspects))
}

/// How many quiet moves of `men` lead to anything better than a win of the opponent with the score `slowest`.
fn escapes(action: Action, men: Men, children: &Grid, slowest: u8) -> usize {
    let board = children.index().board();
    let (empty, mut count) = (board.points() - men.mover - men.waiter, 0);
    for from in men.mover {
        let targets = if action == Action::Fly { empty } else { empty & board.neighbours(from) };
        for to in targets - board.mill_gaps(men.mover - from) {
            count += usize::from(children.get(Men { mover: men.waiter, waiter: men.mover ^ from ^ to }).0 > slowest);
        }
    }
    count
}

/// Counts the escapes of the `suspects` of `tables[parent]`, and adds those with none to `found`.
pub fn count(tables: &mut [Member], parent: usize, step: Step, suspects: &[Vec<u32>], found: &mut Frontier) {
    if suspects.iter().all(Vec::is_empty) {
        return;
    }
    let (Member { grid, action, .. }, children) = (&tables[parent], &tables[tables.len() - 1 - parent].grid);
    let sheets: Vec<Sheet> = grid.index().layout().sheets().map(|(sheet, _)| sheet).collect();
    // All are counted before any is written, for a table with even sides is its own children.
    let bytes = sheets.par_iter().zip(suspects).map(|(sheet, suspects)| {
        let byte = |&slot: &u32| {
            let pitch = Grid::pitch(sheet.columns) as u32;
            let men = sheet.men(grid.index().board(), (slot / pitch) as usize, (slot % pitch) as usize);
            match escapes(*action, men, children, step.child()) {
                0 => step.score(),
                escapes => code::of(escapes),
            }
        };
        suspects.iter().map(byte).collect()
    });
    let bytes: Vec<Vec<u8>> = bytes.collect();
    let (index, slots) = tables[parent].grid.parts();
    let lost = index.layout().split(slots).into_par_iter().zip(suspects).zip(bytes).map(
        |(((sheet, slots), suspects), bytes)| {
            suspects.iter().zip(bytes).for_each(|(&slot, byte)| slots[slot as usize] = byte);
            let lost: Vec<u32> =
                suspects.iter().copied().filter(|&slot| slots[slot as usize] == step.score()).collect();
            Child::all(sheet, &lost)
        },
    );
    let lost: Vec<Vec<Child>> = lost.collect();
    found.len += lost.iter().map(Vec::len).sum::<usize>();
    found.sheets.iter_mut().flatten().zip(lost).for_each(|(found, lost)| found.extend(lost));
}
