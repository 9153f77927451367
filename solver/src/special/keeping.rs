//! The moves that keep the waiter's ban, and what they are worth.

use super::bans::{Bans, SideBans, Slice};
use super::worth::{Backups, Worth};
use super::{KINDS, position_of};
use crate::clock::{Children, SlotSet};
use merels_rules::{DoubleMills, FromMills, Move, Point, Points, Swing};
use merels_tables::graph::MoveKind;
use merels_tables::simd::for_each_bit;
use merels_tables::{Men, TableId};
use std::array::from_fn;

/// The bans that the moves of one table lead to.
pub struct Successors<'a> {
    id: TableId,
    backups: Backups,
    /// By the kind of a move and the men that it takes.
    inputs: [[Option<&'a Bans>; Move::MOST_CAPTURES + 1]; 2],
    /// The mover's bans in the table that slides lead to, and those of them that clock 1 spoils.
    twin: Option<(&'a SideBans, &'a SlotSet)>,
    /// Whether no man is in hand, and each mill takes one man. Nearly all tables are like that.
    is_plain: bool,
    flies: bool,
}

/// The blocks that moves lead to from one block of the waiter's bans.
pub struct Targets<'a> {
    successors: &'a Successors<'a>,
    pub waiter: Points,
    pub ban: Swing,
    /// By the kind of a move that takes no man.
    quiet: [Option<Slice<'a>>; 2],
    /// The worths in the block that quiet slides lead to.
    after_slides: Vec<Worth>,
    /// By the kind of a move and the one man that it takes, if that leaves the ban.
    capturing: [[Option<Slice<'a>>; 24]; 2],
    /// The men that a mill may take, and that leave the ban.
    victims: Points,
    slides: Slides,
    /// By slide: what it does to the key of the block that quiet slides lead to.
    changes: [u32; 64],
}

/// The slides between the points that a block leaves to the mover. Sets of them are a bit for each.
/// The waiter's five men take away more than 16 of the largest board's 80.
struct Slides {
    all: Vec<(Point, Point)>,
    /// By point: the slides that leave it, and those that come to it.
    from: [u64; 24],
    to: [u64; 24],
}

impl Slides {
    fn among(id: TableId, points: Points) -> Self {
        let mut slides = Self {
            all: Vec::new(),
            from: [0; _],
            to: [0; _],
        };
        for from in points {
            for to in id.set.rules.board().neighbours(from) & points {
                slides.from[from.index()] |= 1 << slides.all.len();
                slides.to[to.index()] |= 1 << slides.all.len();
                slides.all.push((from, to));
            }
        }
        slides
    }
}

impl<'a> Successors<'a> {
    /// Those of the table `id`, whose captures and placements lead to `children`.
    pub fn new(
        id: TableId,
        children: &'a Children,
        twin: Option<(&'a SideBans, &'a SlotSet)>,
    ) -> Self {
        let rules = id.set.rules;
        let input = |kind: MoveKind, men| children.bans_of(kind.after_taking(id.material, men)?);
        let [men, _] = id.material.men();
        Self {
            id,
            backups: Backups::new(id),
            inputs: KINDS.map(|kind| from_fn(|men| input(kind, men))),
            twin,
            is_plain: !id.material.is_placement()
                && rules.from_mills() != FromMills::Never
                && rules.double_mills() == DoubleMills::One,
            flies: rules.lets_fly(men, 0),
        }
    }

    /// The block that a move of this `kind` leads to, unless taking these `men` lifts the `ban`.
    fn slice(&self, kind: MoveKind, men: Points, waiter: Points, ban: Swing) -> Option<Slice<'a>> {
        if !self.id.set.rules.board().has_swing(waiter - men, ban) {
            return None;
        }
        if kind == MoveKind::Slide && men.is_empty() {
            return self
                .twin
                .map(|(side, late)| Slice::new(side, late, waiter, ban));
        }
        let bans = self.inputs[kind as usize][men.len()]?;
        // A placement that fills the board leaves no bans.
        bans.sides[0].as_ref()?;
        Some(Slice::of_mover(bans, waiter - men, ban))
    }

    /// The targets of the block in which the men `waiter` are under this `ban`.
    #[inline(always)]
    pub fn targets(&'a self, waiter: Points, ban: Swing) -> Targets<'a> {
        let rules = self.id.set.rules;
        let keeps_ban = |&victim: &Point| rules.board().has_swing(waiter - victim, ban);
        let victims: Points = rules.capturable(waiter).filter(keeps_ban).collect();
        let after_taking = |kind, point| {
            let victim = Point::new(point).filter(|&victim| victims.contains(victim))?;
            self.slice(kind, victim.into(), waiter, ban)
        };
        let quiet = KINDS.map(|kind| self.slice(kind, Points::EMPTY, waiter, ban));
        let slid = quiet[MoveKind::Slide as usize].as_ref().zip(self.twin);
        let after_slides = slid.map_or_else(Vec::new, |(slice, (side, _))| {
            slice.worths(side.index.block_len())
        });
        let slides = Slides::among(self.id, rules.board().points() - waiter - ban.to);
        let change = |nth| {
            let slice = quiet[MoveKind::Slide as usize].as_ref()?;
            let &(from, to) = slides.all.get(nth)?;
            Some(slice.bit(from) ^ slice.bit(to))
        };
        Targets {
            successors: self,
            waiter,
            ban,
            changes: from_fn(|nth: usize| change(nth).unwrap_or(0)),
            after_slides,
            quiet,
            capturing: KINDS.map(|kind| from_fn(|point| after_taking(kind, point))),
            victims,
            slides,
        }
    }
}

impl Targets<'_> {
    /// The best that a move of the men `mover` is worth which keeps the waiter's ban, and which is
    /// not `banned` itself.
    #[inline(always)]
    pub fn best(&self, mover: Points, banned: Option<Swing>) -> Worth {
        let Successors {
            is_plain, flies, ..
        } = *self.successors;
        match &self.quiet[MoveKind::Slide as usize] {
            Some(quiet) if is_plain && flies => self.best_flight(mover, quiet),
            Some(quiet) if is_plain => self.best_slide(mover, banned, quiet),
            _ => self.best_by_rules(mover, banned),
        }
    }

    /// As [`Targets::best`], in a plain table.
    #[inline(always)]
    fn best_slide(&self, mover: Points, banned: Option<Swing>, quiet: &Slice) -> Worth {
        let Successors { id, backups, .. } = self.successors;
        let board = id.set.rules.board();
        let Slides { all, from, to } = &self.slides;
        let mut key = 0;
        let mut with_man = 0;
        let mut blocked = 0;
        for man in mover {
            key |= quiet.bit(man);
            with_man |= from[man.index()];
            blocked |= to[man.index()];
        }
        if let Some(swing) = banned {
            blocked |= from[swing.from.index()] & to[swing.to.index()];
        }
        let mut slides = with_man & !blocked;

        let mut best = Worth::LOST;
        for gap in board.gaps_in_reach(mover) - mover - self.waiter - self.ban.to {
            for_each_bit(
                slides & to[gap.index()],
                #[inline(always)]
                |nth| {
                    let (origin, _) = all[nth];
                    if board.mill_gaps(mover - origin).contains(gap) {
                        slides ^= 1 << nth;
                        best =
                            best.or(self.best_capture(mover, Move::new(board, Some(origin), gap)));
                    }
                },
            );
        }
        let mut worst = Worth::WON;
        for_each_bit(
            slides,
            #[inline(always)]
            |nth| {
                worst = worst.and(self.after_slides[quiet.place_of(key ^ self.changes[nth % 64])])
            },
        );
        best.or(backups.before(worst, false))
    }

    /// As [`Targets::best`], in a plain table whose mover flies. He has too few men for a ban.
    #[inline(always)]
    fn best_flight(&self, mover: Points, quiet: &Slice) -> Worth {
        let Successors { id, backups, .. } = self.successors;
        let board = id.set.rules.board();
        let empty = board.points() - mover - self.waiter - self.ban.to;
        let mut best = Worth::LOST;
        let mut worst = Worth::WON;
        for from in mover {
            let staying = mover - from;
            let gaps = board.mill_gaps(staying) & empty;
            for gap in gaps {
                best = best.or(self.best_capture(mover, Move::new(board, Some(from), gap)));
            }
            let key = quiet.key(staying);
            for to in empty - gaps {
                worst = worst.and(self.after_slides[quiet.place_of(key | quiet.bit(to))]);
            }
        }
        best.or(backups.before(worst, false))
    }

    /// The best capture that keeps the waiter's ban, after the men `mover` have closed a mill by a `slide`.
    #[inline(always)]
    fn best_capture(&self, mover: Points, slide: Move) -> Worth {
        let mut worst = Worth::WON;
        for victim in self.victims {
            let slice = self.capturing[MoveKind::Slide as usize][victim.index()].as_ref();
            let slice = slice.expect("that capture keeps the ban");
            worst = worst.and(self.after_capture(slice, mover, slide));
        }
        self.successors.backups.before(worst, true)
    }

    /// As [`Targets::best`], with the moves of the rules.
    fn best_by_rules(&self, mover: Points, banned: Option<Swing>) -> Worth {
        let Successors { id, backups, .. } = self.successors;
        let mut best = Worth::LOST;
        position_of(
            *id,
            Men {
                mover,
                waiter: self.waiter,
            },
        )
        .for_each_move(|legal| {
            if legal.to == self.ban.to || banned.is_some_and(|swing| swing.is_made_by(legal)) {
                return;
            }
            let kind = MoveKind::of(legal);
            let after_capture = |slice: &Slice| self.after_capture(slice, mover, legal);
            let child = match (legal.capture, legal.more_captures) {
                (None, _) => self.quiet[kind as usize]
                    .as_ref()
                    .map(|slice| slice.get(slice.key(moved(mover, legal)))),
                (Some(victim), [None, _]) => self.capturing[kind as usize][victim.index()]
                    .as_ref()
                    .map(after_capture),
                _ => self
                    .successors
                    .slice(kind, legal.taken(), self.waiter, self.ban)
                    .as_ref()
                    .map(after_capture),
            };
            if let Some(child) = child {
                best = best.or(backups.before(child, legal.restarts_clock()));
            }
        });
        best
    }

    /// What the men `mover` come to in `slice`, once they have captured with `play`.
    #[inline(always)]
    fn after_capture(&self, slice: &Slice, mover: Points, play: Move) -> Worth {
        let key = slice.key(moved(mover, play));
        match play.from {
            Some(from) if play.board.mills(mover).contains(from) => slice.get_with(
                key,
                Swing {
                    from: play.to,
                    to: from,
                },
            ),
            _ => slice.get(key),
        }
    }
}

#[inline(always)]
fn moved(men: Points, play: Move) -> Points {
    play.from.map_or(men, |from| men - from) | play.to
}
