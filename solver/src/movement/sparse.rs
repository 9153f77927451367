//! A step for a depth with few positions: take back the moves into each.
//!
//! One thread has each batch of parents to itself, and pulls in what reaches it. So nothing is
//! shared, and the slots that it touches lie close together.

use super::agenda::Page;
use super::frontier::{Frontier, Listed, Quota};
use super::member::Member;
use super::rings::{Rings, SheetIndex};
use super::routes::{Batch, Room};
use super::step::Step;
use crate::code::{self, SUSPECT};
use merels_tables::simd::{Cpu, Simd, for_each_bit};
use merels_tables::{cores, kernel};
use std::cell::RefCell;

/// How many parents are being prefetched while further ones are worked out.
const ON_THE_WAY: usize = 64;

/// Slots of a batch. In each list, those of one sheet come before those of the next.
#[derive(Default)]
struct Lists {
    /// The slots whose seed has the step's score.
    due: Vec<u32>,
    /// The slots that a move has been taken back to, and that have yet to be changed.
    reached: Vec<u32>,
    /// The reached slots that have only now got the step's score, or become [`SUSPECT`].
    news: Vec<u32>,
}

thread_local! {
    static LISTS: RefCell<(Lists, Room)> = RefCell::default();
}

/// What a step does to a slot that it reaches, by the slot's byte: its new byte, and 1 if that is
/// news.
struct Effect([[u8; 2]; 256]);

impl Effect {
    fn new(step: Step) -> Self {
        Self(std::array::from_fn(|byte| {
            let byte = byte as u8;
            let next = match step {
                Step::Win { score, .. } => score.min(byte),
                Step::Loss { score, .. } => code::with_one_less(byte, score),
            };
            let is_news = next != byte && [step.score(), SUSPECT].contains(&next);
            [next, u8::from(is_news)]
        }))
    }
}

impl Lists {
    /// Begins a batch, with the `slots` on its `page` that have `score` already.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, page: Option<&mut Page>, slots: &[u8], score: u8) {
        self.due.clear();
        self.news.clear();
        if let Some(page) = page {
            page.take(simd, slots, score, &mut self.due);
        }
    }

    /// Notes the slots of these `parents`, and prefetches them.
    #[inline(always)]
    fn reach<S: Simd>(&mut self, simd: S, slots: &[u8], index: SheetIndex, parents: &[Rings]) {
        self.reached.extend(parents.iter().map(move |&parent| {
            let slot = index.slot(parent);
            simd.prefetch(slots.as_ptr().wrapping_add(slot as usize));
            slot
        }));
    }

    /// Applies `effect` to the first `len` slots that have been reached.
    #[inline(always)]
    fn apply(&mut self, Effect(effect): &Effect, slots: &mut [u8], len: usize) {
        for run in self.reached[..len].chunks(64) {
            // The news are collected as bits, and listed after the loop. Listing them inside it
            // would be a store whose address depends on a loaded byte, which holds up the next
            // loads.
            let mut news = 0;
            for (nth, &slot) in run.iter().enumerate() {
                let [next, is_news] = effect[usize::from(slots[slot as usize])];
                slots[slot as usize] = next;
                news |= u64::from(is_news) << nth;
            }
            for_each_bit(news, |nth| self.news.push(run[nth]));
        }
        self.reached.drain(..len);
    }

    /// The positions that have fallen due or are news, and hold `byte`. Their other slots get it
    /// too.
    #[inline(always)]
    fn positions(&self, batch: &Batch, slots: &mut [u8], byte: u8) -> Listed {
        let mut lists = [&self.due[..], &self.news[..]];
        Listed::new(
            self.due.len() + self.news.len(),
            #[inline(always)]
            |sheet, positions| {
                let Some(index) = batch.indexes.get(sheet) else {
                    return;
                };
                for list in &mut lists {
                    let (own, rest) =
                        list.split_at(list.partition_point(|&slot| slot < index.end()));
                    *list = rest;
                    index.list(slots, own, byte, positions);
                }
            },
        )
    }
}

/// Takes `step` in `parents`, for the moves into `children` and the scores that fall due.
/// Gives the positions that now have its score, and those that have become [`SUSPECT`].
pub fn step(
    cpu: Cpu,
    parents: &mut Member,
    step: Step,
    children: Option<&[Listed]>,
    quotas: [Quota; 2],
) -> [Frontier; 2] {
    let effect = Effect::new(step);
    let is_loss = matches!(step, Step::Loss { .. });
    let pages = &mut parents.agendas[step.kind()].pages;
    let batches = Batch::split(&parents.batches, parents.grid.parts().1)
        .into_iter()
        .zip(pages);
    let lists = cores::map(batches, |((batch, slots), page)| {
        let found = LISTS.with_borrow_mut(|(lists, room)| {
            kernel!(cpu, |simd| {
                if let Some(children) = children {
                    batch.prepare(simd, children, room);
                }
                // A win that falls due has its score already, and only has to be listed.
                // So the search for those is left out once the list has been given up.
                let needs_due = is_loss || quotas[0].allows(0);
                lists.begin(simd, needs_due.then_some(page), slots, step.score());
                if is_loss {
                    for &due in &lists.due {
                        slots[due as usize] = SUSPECT;
                    }
                }
                if let Some(children) = children {
                    batch.follow(
                        simd,
                        children,
                        room,
                        #[inline(always)]
                        |index, parents| {
                            lists.reach(simd, slots, index, parents);
                            if lists.reached.len() >= 3 * ON_THE_WAY {
                                lists.apply(&effect, slots, 2 * ON_THE_WAY);
                            }
                        },
                    );
                    lists.apply(&effect, slots, lists.reached.len());
                }
                let mut suspects = Listed::default();
                if is_loss {
                    suspects = lists.positions(batch, slots, SUSPECT);
                    lists.due.clear();
                }
                [lists.positions(batch, slots, step.score()), suspects]
            })
        });
        let [found, suspects] = found;
        let kept = |listed: Listed, quota: &Quota| {
            if quota.allows(listed.len()) {
                listed
            } else {
                Listed::default()
            }
        };
        (kept(found, &quotas[0]), kept(suspects, &quotas[1]))
    });
    let (found, suspects) = lists.into_iter().unzip();
    let [of_found, of_suspects] = quotas;
    [of_found.finish(found), of_suspects.finish(suspects)]
}

/// Lists the positions of `table` with this `score`, which is a win or a loss as `kind` says. The
/// step for that score must have been taken.
pub fn list(cpu: Cpu, table: &mut Member, kind: usize, score: u8) -> Vec<Listed> {
    let pages = &mut table.agendas[kind].pages;
    let batches = Batch::split(&table.batches, table.grid.parts().1)
        .into_iter()
        .zip(pages);
    let list = |((batch, slots), page): ((&Batch, &mut [u8]), &mut Page)| {
        LISTS.with_borrow_mut(|(lists, _)| {
            kernel!(cpu, |simd| {
                page.touch();
                lists.begin(simd, Some(page), slots, score);
                lists.positions(batch, slots, score)
            })
        })
    };
    cores::map(batches, list)
}
