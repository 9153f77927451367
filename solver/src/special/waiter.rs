//! The positions in which the waiter is banned, alone or with the mover.
//!
//! A ban can only help the other side. So such a position is worth what it is without the waiter's
//! ban, or else what a move that keeps the ban is worth. The moves that lift it need no look-up,
//! and those that keep it stay in a few blocks, which are small enough for the first cache.

use super::bans::{Bans, SideBans, Slice};
use super::position_of;
use super::worth::{Backups, Gathered, TimedGrid, Worth};
use crate::clock::{Children, SlotSet};
use crate::error::SolveError;
use crate::grids::Memory;
use merels_rules::{Move, Point, Points, Position, Swing};
use merels_tables::bans::Family;
use merels_tables::formations::choices;
use merels_tables::graph::MoveKind;
use merels_tables::{Men, TableId, cores};
use std::array::from_fn;

const KINDS: [MoveKind; 2] = [MoveKind::Place, MoveKind::Slide];

/// The bans that the moves of one table lead to.
struct Successors<'a> {
    id: TableId,
    backups: Backups,
    /// By the kind of a move and the men that it takes.
    inputs: [[Option<&'a Bans>; Move::MOST_CAPTURES + 1]; 2],
    /// The mover's bans in the table that slides lead to, and those of them that clock 1 spoils.
    twin: Option<(&'a SideBans, &'a SlotSet)>,
}

/// The blocks that moves lead to from one block of the waiter's bans.
struct Targets<'a> {
    successors: &'a Successors<'a>,
    waiter: Points,
    ban: Swing,
    /// By the kind of a move that takes no man.
    quiet: [Option<Slice<'a>>; 2],
    /// By the kind of a move and the one man that it takes, if that leaves the ban.
    capturing: [[Option<Slice<'a>>; 24]; 2],
}

impl<'a> Successors<'a> {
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

    fn targets(&'a self, waiter: Points, ban: Swing) -> Targets<'a> {
        let after_taking = |kind, point| {
            let victim = Point::new(point).filter(|&victim| waiter.contains(victim))?;
            self.slice(kind, victim.into(), waiter, ban)
        };
        Targets {
            successors: self,
            waiter,
            ban,
            quiet: KINDS.map(|kind| self.slice(kind, Points::EMPTY, waiter, ban)),
            capturing: KINDS.map(|kind| from_fn(|point| after_taking(kind, point))),
        }
    }
}

impl Targets<'_> {
    /// The best that a move of `position` is worth which keeps the waiter's ban. Its mover has
    /// these men in `mills`, if he can be banned.
    #[inline(always)]
    fn best(&self, position: &Position, mills: Points) -> Worth {
        let mover = position.mover().men;
        let keys = self
            .quiet
            .each_ref()
            .map(|slice| slice.as_ref().map_or(0, |slice| slice.key(mover)));
        let mut best = Worth::LOST;
        position.for_each_move(
            #[inline(always)]
            |legal| {
                let kind = MoveKind::of(legal) as usize;
                if legal.to == self.ban.to {
                    return;
                }
                let child = if legal.capture.is_some() {
                    self.after_capture(mover, mills, legal)
                } else {
                    self.quiet[kind].as_ref().map(|slice| {
                        let left = legal.from.map_or(0, |from| slice.bit(from));
                        slice.get(keys[kind] ^ left ^ slice.bit(legal.to))
                    })
                };
                if let Some(child) = child {
                    best = best.or(self
                        .successors
                        .backups
                        .before(child, legal.restarts_clock()));
                }
            },
        );
        best
    }

    /// What the capture `legal` leads to, if that keeps the ban.
    #[inline(always)]
    fn after_capture(&self, mover: Points, mills: Points, legal: Move) -> Option<Worth> {
        let kind = MoveKind::of(legal);
        let after_several;
        let slice = if legal.more_captures[0].is_none() {
            self.capturing[kind as usize][legal.capture?.index()].as_ref()?
        } else {
            after_several = self
                .successors
                .slice(kind, legal.taken(), self.waiter, self.ban)?;
            &after_several
        };
        let key = slice.key(legal.from.map_or(mover, |from| mover - from) | legal.to);
        Some(match legal.from {
            Some(from) if mills.contains(from) => slice.get_with(
                key,
                Swing {
                    from: legal.to,
                    to: from,
                },
            ),
            _ => slice.get(key),
        })
    }

    /// Adds `position` to the list `of_both`, with each ban that its mover can be under. His `bans`
    /// alone are finished.
    fn add_both(
        &self,
        position: &Position,
        mills: Points,
        bans: &SideBans,
        of_both: &mut Vec<u64>,
    ) {
        let mover = position.mover().men;
        for swing in position.board().swings(mover) {
            let Ok(banned) = position.with_ban(swing) else {
                continue;
            };
            let alone = bans.get(mover, swing, self.waiter);
            let worth = alone.or(self.best(&banned, mills));
            if !worth.begins_like(alone) {
                bans.index.for_each_copy(mover, swing, |block| {
                    let number = block.with_both(block.slot(self.waiter), self.ban);
                    of_both.push(Bans::item(number, worth));
                });
            }
        }
    }
}

/// The waiter's bans in the finished table `id`, and the list of the positions with both.
///
/// The table is `own`, and has these bans `of_mover`. Its captures and placements lead to
/// `children`, and its slides to the mover's bans of its `twin`.
pub fn finish_bans(
    memory: &dyn Memory,
    id: TableId,
    own: TimedGrid,
    of_mover: Option<&SideBans>,
    children: &Children,
    twin: Option<(&SideBans, &SlotSet)>,
) -> Result<(Option<SideBans>, Vec<u64>), SolveError> {
    let Some(mut bans) = SideBans::blank(memory, id, 1)? else {
        return Ok((None, Vec::new()));
    };
    let input = |kind: MoveKind, men| children.bans_of(kind.after_taking(id.material, men)?);
    let successors = Successors {
        id,
        backups: Backups::new(id),
        inputs: KINDS.map(|kind| from_fn(|men| input(kind, men))),
        twin,
    };
    let board = id.set.rules.board();
    let in_family = |family: Family| {
        let mut spoiled = Gathered::default();
        let mut of_both = Vec::new();
        let mut slots = (family.start..).zip(family.slots);
        for formation in family.formations {
            let waiter = formation.men;
            for &ban in formation.swings() {
                let targets = successors.targets(waiter, ban);
                let movers = choices(board.points() - waiter - ban.to, id.material.men()[0]);
                for (mover, (slot, score)) in movers.zip(&mut slots) {
                    let men = Men { mover, waiter };
                    let without_ban = own.get(men);
                    let position = position_of(id, men);
                    let mills = of_mover.map_or(Points::EMPTY, |_| board.mills(mover));
                    let worth = without_ban.or(targets.best(&position, mills));
                    *score = worth.score.0;
                    if worth.is_spoiled_at(0) {
                        spoiled.add(slot);
                    }
                    let may_swing =
                        !(board.neighbours(mills) & board.mill_gaps(mover) & position.empty())
                            .is_empty();
                    if may_swing && let Some(of_mover) = of_mover {
                        targets.add_both(&position, mills, of_mover, &mut of_both);
                    }
                }
            }
        }
        (spoiled, of_both)
    };
    let found = cores::map(bans.index.split(&mut bans.scores), in_family);
    let (spoiled, of_both): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    bans.spoiled = Gathered::into_set(spoiled);
    let mut of_both = of_both.concat();
    of_both.sort_unstable();
    Ok((Some(bans), of_both))
}
