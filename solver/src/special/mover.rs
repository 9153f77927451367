//! The positions in which the mover is banned: each is worth the best of his other moves.
//!
//! His captures and placements are weighed with the table's [seeds](super::seeds), and his slides
//! once the table that they lead to is finished.

use super::bans::SideBans;
use super::position_of;
use super::worth::{Backups, Gathered, TimedGrid, Worth};
use crate::clock::SlotSet;
use merels_rules::{Move, Points, Swing};
use merels_tables::bans::{BanIndex, Family};
use merels_tables::formations::choices;
use merels_tables::{Men, Score, TableId, cores};

/// The swings of one formation, while the other side's men are put on the board in every way.
pub struct Swings<'a> {
    pub all: &'a [Swing],
    /// Where they lead.
    pub targets: Points,
    /// By swing: the slot of the next position in which it can be made.
    next_slots: [usize; Swing::MOST],
}

/// What the moves of one position are worth: each swing, and all others together.
pub struct Tally {
    by_swing: [Worth; Swing::MOST],
    others: Worth,
}

impl Tally {
    pub const EMPTY: Self = Self {
        by_swing: [Worth::LOST; _],
        others: Worth::LOST,
    };

    /// Adds a move that makes the swing with this number, or none.
    #[inline(always)]
    pub fn add(&mut self, swing: Option<usize>, worth: Worth) {
        match swing {
            Some(nth) => self.by_swing[nth] = self.by_swing[nth].or(worth),
            None => self.others = self.others.or(worth),
        }
    }

    /// The best of all moves, but for those that make the `banned` one of so many `swings`.
    #[inline(always)]
    pub fn best(&self, swings: usize, banned: Option<usize>) -> Worth {
        let allowed = (0..swings).filter(|&nth| Some(nth) != banned);
        allowed.fold(self.others, |best, nth| best.or(self.by_swing[nth]))
    }
}

impl<'a> Swings<'a> {
    /// `all` are those of the formation with these `men`, or none if there is no `index`.
    pub fn new(index: Option<BanIndex>, men: Points, all: &'a [Swing]) -> Self {
        let mut swings = Self {
            all: &[],
            targets: Points::EMPTY,
            next_slots: [0; _],
        };
        if let Some(index) = index {
            swings.all = all;
            swings.targets = all.iter().map(|swing| swing.to).collect();
            for (slot, &swing) in swings.next_slots.iter_mut().zip(all) {
                *slot = index.block(men, swing).start;
            }
        }
        swings
    }

    /// The number of the swing that `legal` makes.
    #[inline(always)]
    pub fn made_by(&self, legal: Move) -> Option<usize> {
        self.all.iter().position(|swing| swing.is_made_by(legal))
    }

    /// For each swing that `others` leave open, calls `write` with the slot of the position in
    /// which it is banned, and the best of the other moves.
    #[inline(always)]
    pub fn ban_each(&mut self, others: Points, tally: &Tally, mut write: impl FnMut(usize, Worth)) {
        for (nth, swing) in self.all.iter().enumerate() {
            if !others.contains(swing.to) {
                write(self.next_slots[nth], tally.best(self.all.len(), Some(nth)));
                self.next_slots[nth] += 1;
            }
        }
    }
}

/// Takes the slides into `children` that capture nothing into the mover's `bans`. Gives the slots
/// that are spoiled at clock 1.
pub fn add_slides(id: TableId, bans: &mut SideBans, children: TimedGrid) -> SlotSet {
    let board = id.set.rules.board();
    let backups = Backups::new(id);
    let index = bans.index;
    let spoiled_before = &bans.spoiled;
    let in_family = |family: Family| {
        let mut spoiled = [Gathered::default(), Gathered::default()];
        for formation in family
            .formations
            .iter()
            .filter(|formation| !formation.swings().is_empty())
        {
            let mover = formation.men;
            let mut swings = Swings::new(Some(index), mover, formation.swings());
            for waiter in choices(board.points() - mover, id.material.men()[1]) {
                if (swings.targets - waiter).is_empty() {
                    continue;
                }
                // A swing is among these slides only if its mill finds no man to take.
                let is_sheltered = id.set.rules.capturable(waiter).is_empty();
                let mut tally = Tally::EMPTY;
                position_of(id, Men { mover, waiter }).for_each_move(
                    #[inline(always)]
                    |legal| {
                        if let Some(from) = legal.from
                            && legal.capture.is_none()
                        {
                            let child = children.get(Men {
                                mover: waiter,
                                waiter: (mover - from) | legal.to,
                            });
                            let swing = if is_sheltered {
                                swings.made_by(legal)
                            } else {
                                None
                            };
                            tally.add(swing, backups.before(child, false));
                        }
                    },
                );
                swings.ban_each(waiter, &tally, |slot, slides| {
                    let score = &mut family.slots[slot - family.start];
                    let restarts = Worth::in_slot(Score(*score), slot, [spoiled_before; 3]);
                    let worth = restarts.or(slides);
                    *score = worth.score.0;
                    for (clock, spoiled) in spoiled.iter_mut().enumerate() {
                        if worth.is_spoiled_at(clock) {
                            spoiled.add(slot);
                        }
                    }
                });
            }
        }
        let [at_once, late] = spoiled;
        (at_once, late)
    };
    let spoiled = cores::map(index.split(&mut bans.scores), in_family);
    let (at_once, late): (Vec<_>, Vec<_>) = spoiled.into_iter().unzip();
    bans.spoiled = Gathered::into_set(at_once);
    Gathered::into_set(late)
}
