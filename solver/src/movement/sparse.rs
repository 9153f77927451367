//! A step for a depth with few positions: take back the moves into each.
//!
//! One thread has each sheet of parents to itself, and pulls in what reaches it. So nothing is shared, and the
//! slots that it touches lie close together.

use super::code::{self, SUSPECT};
use super::frontier::{Frontier, Quota};
use super::{Member, Step};
use crate::simd::Simd;
use crate::sweep::{Action, Slot, Trail};
use merels_tables::{Grid, Men};
use rayon::prelude::*;
use std::cell::RefCell;

/// So many slots are asked for before the first is read, so that their ways from memory overlap.
const AHEAD: usize = 512;

thread_local! {
    static LISTS: RefCell<(Trail, Vec<u32>, Vec<u32>)> = RefCell::default();
}

/// What a step does to a slot that it reaches, by the slot's byte.
struct Effect {
    next: [u8; 256],
    /// Whether it has only now got the step's score, or become [`SUSPECT`].
    is_news: [bool; 256],
}

impl Effect {
    fn new(step: Step) -> Self {
        let next = std::array::from_fn(|byte| match step {
            Step::Win { score, .. } => score.min(byte as u8),
            Step::Loss { score, .. } => code::with_one_less(byte as u8, score),
        });
        let is_news = |byte: usize| next[byte] != byte as u8 && [step.score(), SUSPECT].contains(&next[byte]);
        Self { next, is_news: std::array::from_fn(is_news) }
    }

    /// Applies itself to the `reached` slots, and moves those that are news to `news`.
    fn apply(&self, slots: &mut [u8], reached: &mut Vec<u32>, news: &mut Vec<u32>) {
        let (list, mut len) = (&mut reached[..], 0);
        for nth in 0..list.len() {
            let slot = list[nth];
            let byte = usize::from(slots[slot as usize]);
            (slots[slot as usize], list[len]) = (self.next[byte], slot);
            len += usize::from(self.is_news[byte]);
        }
        news.extend(&list[..len]);
        reached.clear();
    }
}

/// Takes `step` in `parents`, for the moves into `children` and the scores that fall due.
/// Gives the slots that now have its score, and those that have become [`SUSPECT`].
pub fn step<S: Simd>(
    simd: S,
    parents: &mut Member,
    step: Step,
    children: Option<&[Vec<Slot>]>,
    quotas: [Quota; 2],
) -> [Frontier; 2] {
    let effect = Effect::new(step);
    let (index, bytes) = parents.grid.parts();
    let pages = parents.agendas[step.kind()].pages();
    let sheets = index.layout().split(bytes).into_par_iter().zip(pages).zip(&parents.routes).with_max_len(64);
    let lists = sheets.map(|(((sheet, slots), mut page), routes)| {
        LISTS.with_borrow_mut(|(trail, reached, news)| {
            news.clear();
            simd.run(
                #[inline(always)]
                || {
                    page.take(simd, slots, step.score(), news);
                    if let Step::Loss { .. } = step {
                        news.iter().for_each(|&due| slots[due as usize] = SUSPECT);
                    }
                    for (route, children) in routes.with(children.unwrap_or_default()) {
                        routes.follow(simd, route, children, trail, slots, reached);
                        if reached.len() >= AHEAD {
                            effect.apply(slots, reached, news);
                        }
                    }
                },
            );
            effect.apply(slots, reached, news);
            let suspects: Vec<u32> = match step {
                Step::Win { .. } => Vec::new(),
                Step::Loss { .. } => news.extract_if(.., |&mut slot| slots[slot as usize] == SUSPECT).collect(),
            };
            [(&quotas[0], &*news), (&quotas[1], &suspects)]
                .map(|(quota, slots)| if quota.allows(slots.len()) { Slot::all(sheet, slots) } else { Vec::new() })
                .into()
        })
    });
    let (found, suspects): (Vec<Vec<Slot>>, Vec<Vec<Slot>>) = lists.unzip();
    let [of_found, of_suspects] = quotas;
    [of_found.finish(found), of_suspects.finish(suspects)]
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
pub fn count(tables: &mut [Member], parent: usize, step: Step, suspects: &[Vec<Slot>], found: &mut Frontier) {
    let (Member { grid, action, .. }, children) = (&tables[parent], &tables[tables.len() - 1 - parent].grid);
    let sheets = grid.index().layout().sheets().zip(suspects).enumerate();
    let sheets: Vec<_> = sheets.filter(|(_, (_, suspects))| !suspects.is_empty()).collect();
    // All are counted before any is written, for a table with even sides is its own children.
    let bytes = sheets.par_iter().map(|&(_, ((sheet, _), suspects))| {
        let byte = |cell: &Slot| match escapes(
            *action,
            sheet.men(grid.index().board(), cell.row(), cell.column()),
            children,
            step.child(),
        ) {
            0 => step.score(),
            escapes => code::of(escapes),
        };
        suspects.iter().map(byte).collect()
    });
    let bytes: Vec<Vec<u8>> = bytes.collect();
    let slots = tables[parent].grid.parts().1;
    for ((number, ((sheet, place), suspects)), bytes) in sheets.into_iter().zip(bytes) {
        for (&cell, byte) in suspects.iter().zip(bytes) {
            slots[place.start + cell.row() * Grid::pitch(sheet.columns) + cell.column()] = byte;
            if byte == step.score() {
                found.len += 1;
                found.sheets.iter_mut().for_each(|sheets| sheets[number].push(cell));
            }
        }
    }
}
