//! What the moves of 64 positions lead to, all at once. Most of a verification's time is spent here.
//!
//! This is [`Children::best`] with [spots](crate::spots) in place of points. A move between two
//! spots is made in all positions of a patch in which it is legal, and their children lie in one
//! patch again. It knows only the usual moves. A position in which the game may be over, or in which
//! a mill finds no man outside mills, is left to the rules' own move generator. So is a sample of
//! all others, to see that the two agree.

use crate::children::{Children, Moves, NO_MOVE, Stray, ended, kind};
use crate::error::VerifyError;
use crate::spots::{Lanes, Spots, points_in};
use merels_rules::{FromMills, Move, Point, Points, Position};
use merels_tables::simd::{Chunk, Cpu, Simd, for_each_bit};
use merels_tables::{Men, Score, TableId, kernel};

/// Finds the best moves in the patches of one table.
pub struct PatchWalk<'a> {
    cpu: Cpu,
    id: TableId,
    children: &'a Children<'a>,
    moves: Moves,
    spots: &'static Spots,
    /// Any position of the table. It tells whether the mover places, slides and flies.
    example: Position,
}

/// The search of one patch.
struct Search<'a, S: Simd> {
    simd: S,
    walk: &'a PatchWalk<'a>,
    men: Men,
    /// Where the rules must be asked.
    doubtful: Lanes,
    /// Where the mover has a move.
    moving: Lanes,
    /// By the spot of each of the waiter's men: where he may be taken. It is filled at the first
    /// mill.
    victims: Option<[Lanes; 24]>,
}

impl<'a> PatchWalk<'a> {
    /// `example` are the men of any position of the table `id`.
    pub fn new(cpu: Cpu, id: TableId, children: &'a Children, moves: Moves, example: Men) -> Self {
        let spots = Spots::of(id.set.rules.board());
        Self {
            cpu,
            id,
            children,
            moves,
            spots,
            example: position_of(id, example),
        }
    }

    /// The position `lane` of the patch whose first has these `men`.
    pub fn position(&self, men: Men, lane: usize) -> Position {
        let turned = |spots| points_in(self.example.board(), lane, spots);
        position_of(
            self.id,
            Men {
                mover: turned(men.mover),
                waiter: turned(men.waiter),
            },
        )
    }

    /// What its moves give each `wanted` position of the patch whose first has these `men`. Those that
    /// are `sampled` are worked out in both ways.
    pub fn best(&self, men: Men, wanted: Lanes, sampled: Lanes) -> Result<Chunk, VerifyError> {
        let (mut best, doubtful) = kernel!(self.cpu, |simd| {
            Search {
                simd,
                walk: self,
                men,
                doubtful: 0,
                moving: 0,
                victims: None,
            }
            .finish(wanted)
        });
        let mut result = Ok(());
        for_each_bit(wanted & (doubtful | sampled), |lane| {
            let position = self.position(men, lane);
            match self.children.best(&position, self.moves) {
                Ok(Score(plain)) if doubtful >> lane & 1 == 1 => best[lane] = plain,
                Ok(Score(plain)) if best[lane] == plain => {}
                Ok(_) => result = Err(VerifyError::Unsure { position }),
                Err(Stray) => result = Err(VerifyError::Stray { position }),
            }
        });
        result.map(|()| best)
    }

    /// The score after `legal` from the position with these `men`, if the rules end the game there
    /// wherever the men stand.
    #[inline(never)]
    fn ending(&self, men: Men, legal: Move) -> Option<Score> {
        let child = position_of(self.id, men).after(legal);
        let is_by_counts = child.mover().total() < 3 || child.empty().is_empty();
        ended(&child).ok().filter(|_| is_by_counts)
    }
}

pub fn position_of(id: TableId, men: Men) -> Position {
    id.material
        .position(id.set.rules, men)
        .expect("a table has only valid positions")
}

impl<S: Simd> Search<'_, S> {
    /// The best scores, and the positions that are doubtful.
    #[inline(always)]
    fn finish(mut self, wanted: Lanes) -> (Chunk, Lanes) {
        let Self {
            simd, walk, men, ..
        } = self;
        let example = &walk.example;
        let empty = example.board().points() - men.mover - men.waiter;
        let none = simd.splat(NO_MOVE.0);
        let mut scores = simd.splat(Score::LOST.0);

        if example.is_placing() && walk.moves.include(true) {
            let mut best = [none; 2];
            for to in empty {
                self.land(None, to, wanted, &mut best);
            }
            scores = simd.min(scores, self.worth(0, best));
        }
        if example.can_slide() {
            let flies = example.is_flying();
            let mut best = [none; 2];
            for from in men.mover {
                let reach = if flies {
                    empty
                } else {
                    empty & walk.spots.reach[from.index()]
                };
                for to in reach {
                    let neighbours = walk.spots.neighbours[from.index()][to.index()];
                    let lanes = if flies { wanted } else { wanted & neighbours };
                    if lanes != 0 {
                        self.land(Some(from), to, lanes, &mut best);
                    }
                }
            }
            scores = simd.min(scores, self.worth(2, best));
        }
        // A side that can place is never blocked, even if its placements do not count.
        let blocked = if example.is_placing() && !empty.is_empty() {
            0
        } else {
            !self.moving
        };
        (simd.store(scores), self.doubtful | blocked)
    }

    /// What the `best` children are worth, of the kind of move `first` and of the next.
    #[inline(always)]
    fn worth(&self, first: usize, best: [S::Vector; 2]) -> S::Vector {
        let simd = self.simd;
        let mut worth = simd.splat(Score::LOST.0);
        for (targets, best) in self.walk.children.0[first..].iter().zip(best) {
            if simd.pack(simd.eq(best, simd.splat(NO_MOVE.0))) != Lanes::MAX {
                worth = simd.min(
                    worth,
                    simd.load(&simd.look_up(&targets.worth, &simd.store(best))),
                );
            }
        }
        worth
    }

    /// Makes one move in these `lanes`. `best` has the best children without a capture, and with one.
    #[inline(always)]
    fn land(
        &mut self,
        from: Option<Point>,
        to: Point,
        lanes: Lanes,
        [quiet, capturing]: &mut [S::Vector; 2],
    ) {
        let Self { walk, men, .. } = *self;
        let legal = Move {
            from,
            to,
            capture: None,
            board: walk.example.board(),
        };
        let moved = from.map_or(men.mover, |from| men.mover - from) | to;
        let mills = lanes & walk.spots.mills(to, moved);
        self.moving |= lanes;
        if lanes != mills && walk.moves.include(from.is_none()) {
            self.look_up(legal, moved, lanes & !mills, quiet);
        }
        if mills == 0 {
            return;
        }
        let mut taking = 0;
        for victim in men.waiter {
            let lanes = mills & self.victims()[victim.index()];
            taking |= lanes;
            if lanes != 0 && walk.moves.include(true) {
                self.look_up(
                    Move {
                        capture: Some(victim),
                        ..legal
                    },
                    moved,
                    lanes,
                    capturing,
                );
            }
        }
        self.doubtful |= mills & !taking;
    }

    #[inline(always)]
    fn victims(&mut self) -> &[Lanes; 24] {
        let Self { walk, men, .. } = *self;
        self.victims.get_or_insert_with(|| {
            let takes_any = walk.id.set.rules.from_mills() == FromMills::Always;
            let mut victims = [Lanes::MAX; _];
            for victim in men.waiter.filter(|_| !takes_any) {
                victims[victim.index()] = !walk.spots.mills(victim, men.waiter);
            }
            victims
        })
    }

    /// Improves `best` in these `lanes` by the children of `legal`, after which the mover has `moved`.
    #[inline(always)]
    fn look_up(&mut self, legal: Move, moved: Points, lanes: Lanes, best: &mut S::Vector) {
        let Self {
            simd, walk, men, ..
        } = *self;
        let child = Men {
            mover: legal
                .capture
                .map_or(men.waiter, |victim| men.waiter - victim),
            waiter: moved,
        };
        let scores = if let Some((table, _)) = &walk.children.0[kind(legal)].table
            && let Some(scores) = table.patch(simd, child)
        {
            scores
        } else if let Some(Score(score)) = walk.ending(men, legal) {
            simd.splat(score)
        } else {
            self.doubtful |= lanes;
            return;
        };
        *best = simd.max(*best, simd.and(scores, simd.unpack(lanes)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::random_position;
    use merels_tables::{Grid, Material, Metric, TableSet};
    use std::collections::BTreeMap;

    /// A grid of random scores, in which all copies of a position agree.
    fn noise(id: TableId, random: &mut fastrand::Rng) -> Grid {
        let mut grid = Grid::new(id.set.rules.board(), id.material.men()).unwrap();
        for slot in 0..grid.bytes().len() {
            if let Some(men) = grid.index().men_in(slot) {
                let scores = [random.u8(1..=50), Score::DRAW.0, random.u8(205..)];
                grid.set(men, Score(scores[random.usize(..3)]));
            }
        }
        grid
    }

    #[test]
    fn every_position_of_a_patch_gets_what_the_plain_walk_gives_it() {
        let with_hands = |board, hand| Material { board, hand };
        let cases = [
            ("nine men with flying", Material::movement(3, 4)),
            ("nine men with flying", Material::movement(4, 3)),
            ("twelve men without flying", Material::movement(3, 4)),
            ("twelve men with flying", with_hands([3, 3], [9, 9])),
            ("six men without flying", Material::movement(6, 6)),
            (
                "six men with flying (men in mills may be taken)",
                Material::movement(3, 5),
            ),
            (
                "six men with flying (Lasker morris, men in mills are never taken)",
                with_hands([4, 3], [1, 2]),
            ),
            (
                "six men with flying (Lasker morris)",
                with_hands([2, 0], [3, 4]),
            ),
        ];
        let mut random = fastrand::Rng::with_seed(8);
        for (rules, material) in cases {
            let set = TableSet {
                rules: rules.parse().unwrap(),
                metric: Metric::ToEnd,
            };
            let successors = set.graph().successors(material);
            let grids: BTreeMap<_, _> = successors
                .map(|child| (child, noise(set.table(child), &mut random)))
                .collect();
            let children = Children::new(set, material, |child| grids.get(&child));
            for cpu in Cpu::all() {
                for moves in [Moves::All, Moves::Exits, Moves::Slides] {
                    for _ in 0..60 {
                        let men = Men::of(&random_position(set.rules, material, &mut random));
                        let walk = PatchWalk::new(cpu, set.table(material), &children, moves, men);
                        let wanted = random.u64(..) | random.u64(..);
                        let best = walk.best(men, wanted, 0).unwrap();
                        for_each_bit(wanted, |lane| {
                            let position = walk.position(men, lane);
                            assert_eq!(
                                Ok(Score(best[lane])),
                                children.best(&position, moves),
                                "{position}, {moves:?}"
                            );
                        });
                    }
                }
            }
        }
    }
}
