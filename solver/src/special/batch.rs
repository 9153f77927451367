//! The special positions of one formation, which are weighed together.
//!
//! The mover's men stand alike in all of them, so they have the same moves, but for the points
//! that the other side has taken. Each move is made in all positions before the next, and their
//! children are listed first and read afterwards. So the cache misses overlap.

use super::worth::{Backups, Swept, Timed, Worth};
use merels_rules::{Move, Point, Points, Swing};
use merels_tables::formations::choices;
use merels_tables::graph::MoveKind;
use merels_tables::{GridIndex, Men, TableId};

/// A placement or slide of the formation.
#[derive(Clone, Copy)]
pub struct Step {
    /// Without its captures.
    pub play: Move,
    /// The mover's men afterwards.
    pub after: Points,
    /// The mills that it closes.
    pub mills: usize,
    /// Its number, if it is a swing and the game bans the way back.
    pub swing: Option<usize>,
}

/// The placements and slides of the mover's `men` in the table `id`, who are too many to fly.
pub fn steps(id: TableId, men: Points, swings: &[Swing]) -> Vec<Step> {
    let board = id.set.rules.board();
    let mut plays = Vec::new();
    for kind in id.set.graph().kinds(id.material) {
        for to in board.points() - men {
            match kind {
                MoveKind::Place => plays.push(Move::new(board, None, to)),
                MoveKind::Slide => {
                    let origins = men & board.neighbours(to);
                    plays.extend(origins.map(|from| Move::new(board, Some(from), to)));
                }
            }
        }
    }
    let step = |play: Move| {
        let staying = play.from.map_or(men, |from| men - from);
        Step {
            play,
            after: staying | play.to,
            mills: board.mills_closed(staying, play.to),
            swing: swings.iter().position(|swing| swing.is_made_by(play)),
        }
    };
    plays.into_iter().map(step).collect()
}

/// A position of a batch, by its number, and a slot that one of its moves leads to.
type Reading = (u32, u32);

/// One batch after another, in the same memory.
#[derive(Default)]
pub struct Batch {
    /// The other side's men in each position, in increasing order.
    pub waiters: Vec<Points>,
    /// Those of them that a mill may take.
    pub victims: Vec<Points>,
    /// The positions in which the present step can be made.
    pub open: Vec<u32>,
    readings: Vec<Reading>,
    /// For each position, the best so far: of the moves that are no swing, and then of each swing.
    worths: [Vec<Worth>; Swing::MOST + 1],
}

impl Batch {
    /// Begins with the positions of the table `id` in which the mover has these `men`, and one of
    /// the `targets` is empty. He has so many `swings`.
    #[inline(always)]
    pub fn begin(&mut self, id: TableId, men: Points, targets: Points, swings: usize) {
        let rules = id.set.rules;
        self.waiters.clear();
        for waiter in choices(rules.board().points() - men, id.material.men()[1]) {
            self.waiters.push(waiter);
            // A branch on this would often be guessed wrong.
            self.waiters
                .truncate(self.waiters.len() - usize::from((targets - waiter).is_empty()));
        }
        self.victims.clear();
        for &waiter in &self.waiters {
            self.victims.push(rules.capturable(waiter));
        }
        for worths in &mut self.worths[..=swings] {
            worths.clear();
            worths.resize(self.waiters.len(), Worth::LOST);
        }
    }

    /// Lists as `open` the positions in which `step` can be made, if they are `wanted` by their
    /// victims.
    #[inline(always)]
    pub fn open_for(&mut self, step: Step, wanted: impl Fn(Points) -> bool) {
        self.open.resize(self.waiters.len(), 0);
        let mut len = 0;
        for (nth, (waiter, &victims)) in (0..).zip(self.waiters.iter().zip(&self.victims)) {
            self.open[len] = nth;
            len += usize::from(!waiter.contains(step.play.to) & wanted(victims));
        }
        self.open.truncate(len);
        self.readings.clear();
    }

    /// Lists one `slot` that the present step leads to in the `nth` position.
    #[inline(always)]
    pub fn list(&mut self, nth: u32, slot: usize) {
        self.readings.push((nth, slot as u32));
    }

    /// Lists what `step` leads to in the open positions, if it takes no man.
    #[inline(always)]
    pub fn list_quiet(&mut self, step: Step, children: &GridIndex) {
        self.readings.resize(self.open.len(), (0, 0));
        for (reading, &nth) in self.readings.iter_mut().zip(&self.open) {
            let child = Men {
                mover: self.waiters[nth as usize],
                waiter: step.after,
            };
            *reading = (nth, children.slot(child) as u32);
        }
    }

    /// Lists what `step` leads to in the open positions, if it takes one man. `slots_after` is given
    /// the other side's men, and tells the slot after each one's capture.
    #[inline(always)]
    pub fn list_captures<F: Fn(Point) -> usize>(&mut self, slots_after: impl Fn(Points) -> F) {
        for &nth in &self.open {
            let slot_after = slots_after(self.waiters[nth as usize]);
            for victim in self.victims[nth as usize] {
                self.readings.push((nth, slot_after(victim) as u32));
            }
        }
    }

    /// Takes in that `step` is `worth` so much in the `nth` position.
    #[inline(always)]
    pub fn add(&mut self, step: Step, nth: u32, worth: Worth) {
        let best = &mut self.worths[step.swing.map_or(0, |swing| swing + 1)][nth as usize];
        *best = best.or(worth);
    }

    /// Takes in the `readings` of `step`, which are slots of these `children`.
    #[inline(always)]
    pub fn read(&mut self, step: Step, children: Timed, backups: &Backups, restarts_clock: bool) {
        children.prefetch(self.readings.iter().map(|&(_, slot)| slot));
        let worths = &mut self.worths[step.swing.map_or(0, |swing| swing + 1)];
        for &(nth, slot) in &self.readings {
            let best = &mut worths[nth as usize];
            *best = best.or(backups.before(children.at(slot as usize), restarts_clock));
        }
    }

    /// Takes in the `best` capture after `step`, which is no swing. Only the positions in which that is doubtful stay open.
    #[inline(always)]
    pub fn read_best_capture(&mut self, step: Step, best: &Swept, backups: &Backups) {
        self.list_quiet(step, best.index());
        best.prefetch(self.readings.iter().map(|&(_, slot)| slot));
        self.open.clear();
        for (nth, slot) in self.readings.drain(..) {
            let so_far = &mut self.worths[0][nth as usize];
            match best.get(slot as usize) {
                Some(child) => *so_far = so_far.or(backups.before(child, true)),
                None => self.open.push(nth),
            }
        }
    }

    /// The best of the moves of the `nth` position, but for the `banned` one of so many `swings`.
    #[inline(always)]
    pub fn best(&self, nth: usize, swings: usize, banned: Option<usize>) -> Worth {
        let allowed = (0..swings).filter(|&swing| Some(swing) != banned);
        allowed.fold(self.worths[0][nth], |best, swing| {
            best.or(self.worths[swing + 1][nth])
        })
    }

    /// The worth of each position in which one of the `swings` is banned, in the order of their
    /// slots.
    #[inline(always)]
    pub fn for_each_ban(&self, swings: &[Swing], mut visit: impl FnMut(Worth)) {
        for (banned, swing) in swings.iter().enumerate() {
            for (nth, waiter) in self.waiters.iter().enumerate() {
                if !waiter.contains(swing.to) {
                    visit(self.best(nth, swings.len(), Some(banned)));
                }
            }
        }
    }
}
