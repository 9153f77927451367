//! What the moves of 64 positions lead to, all at once. Most of a verification's time is spent
//! here.
//!
//! This is [`Children::best`] with [spots](crate::spots) in place of points. A move between two
//! spots is made in all positions of a patch in which it is legal, and their children lie in one
//! patch again. It knows only the usual moves. A position in which the game may be over, or in
//! which a mill finds no man outside mills, is left to the rules' own move generator. So is a
//! sample of all others, to see that the two agree.

use crate::children::{Children, Moves, NO_MOVE, Stray, ended, kind};
use crate::error::VerifyError;
use crate::lookup::Patch;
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

/// A patch whose moves are wanted.
pub struct Question {
    /// Those of its first position.
    pub men: Men,
    pub wanted: Lanes,
    /// The positions that are worked out in both ways.
    pub sampled: Lanes,
}

/// The children of one move.
struct Reading<'a> {
    children: Patch<'a>,
    /// Where the move is legal.
    lanes: Lanes,
    /// The place of its question, times four, plus its [`kind`].
    asker: usize,
}

/// Lists the moves of one patch. Their children are only prefetched, so that the cache misses of
/// many patches overlap.
struct Listing<'l, 'a, S> {
    simd: S,
    walk: &'l PatchWalk<'a>,
    men: Men,
    /// The place of its question.
    nth: usize,
    readings: &'l mut Vec<Reading<'a>>,
    /// Where the rules must be asked.
    doubtful: Lanes,
    /// Where the mover has a move.
    moving: Lanes,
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

    /// For each of the `questions`: what its moves give each wanted position.
    pub fn best(&self, questions: &[Question]) -> Result<Vec<Chunk>, VerifyError> {
        let mut readings = Vec::with_capacity(32 * questions.len());
        let doubts = self.list(questions, &mut readings);
        let mut answers = self.read(&readings, questions.len());
        let mut result = Ok(());
        for ((question, doubtful), best) in questions.iter().zip(doubts).zip(&mut answers) {
            for_each_bit(question.wanted & (doubtful | question.sampled), |lane| {
                let position = self.position(question.men, lane);
                match self.children.best(&position, self.moves) {
                    Ok(Score(plain)) if doubtful >> lane & 1 == 1 => best[lane] = plain,
                    Ok(Score(plain)) if best[lane] == plain => {}
                    Ok(_) => result = Err(VerifyError::Unsure { position }),
                    Err(Stray) => result = Err(VerifyError::Stray { position }),
                }
            });
        }
        result.map(|()| answers)
    }

    /// Adds the moves of the `questions` to `readings`, and gives the doubtful positions of each.
    fn list(&self, questions: &[Question], readings: &mut Vec<Reading<'a>>) -> Vec<Lanes> {
        let mut doubts = Vec::with_capacity(questions.len());
        kernel!(self.cpu, |simd| {
            for (nth, &Question { men, wanted, .. }) in questions.iter().enumerate() {
                let listing = Listing {
                    simd,
                    walk: self,
                    men,
                    nth,
                    readings,
                    doubtful: 0,
                    moving: 0,
                };
                doubts.push(listing.finish(wanted));
            }
        });
        doubts
    }

    /// What the best of the `readings` is worth, for each of so many `questions`.
    fn read(&self, readings: &[Reading], questions: usize) -> Vec<Chunk> {
        let mut best = vec![[NO_MOVE.0; 64]; 4 * questions];
        let mut answers = vec![[Score::LOST.0; 64]; questions];
        kernel!(self.cpu, |simd| {
            for reading in readings {
                let scores = simd.and(reading.children.load(simd), simd.unpack(reading.lanes));
                let best = &mut best[reading.asker];
                *best = simd.store(simd.max(simd.load(best), scores));
            }
            for (answer, by_kind) in answers.iter_mut().zip(best.chunks_exact(4)) {
                for (targets, best) in self.children.0.iter().zip(by_kind) {
                    if simd.pack(simd.eq(simd.load(best), simd.splat(NO_MOVE.0))) != Lanes::MAX {
                        let worth = simd.load(&simd.look_up(&targets.worth, best));
                        *answer = simd.store(simd.min(simd.load(answer), worth));
                    }
                }
            }
        });
        answers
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

impl<S: Simd> Listing<'_, '_, S> {
    /// Lists the moves of the `wanted` positions, and gives those that are doubtful.
    #[inline(always)]
    fn finish(mut self, wanted: Lanes) -> Lanes {
        let Self { walk, men, .. } = self;
        let example = &walk.example;
        let empty = example.board().points() - men.mover - men.waiter;
        if example.is_placing() {
            for to in empty {
                self.land(None, to, wanted);
            }
        }
        if example.can_slide() {
            let flies = example.is_flying();
            for from in men.mover {
                let reach = if flies {
                    empty
                } else {
                    empty & walk.spots.reach[from.index()]
                };
                for to in reach {
                    let neighbours = walk.spots.neighbours[from.index()][to.index()];
                    self.land(
                        Some(from),
                        to,
                        if flies { wanted } else { wanted & neighbours },
                    );
                }
            }
        }
        self.doubtful | !self.moving
    }

    /// Lists one move, which is made in these `lanes`, and its captures.
    #[inline(always)]
    fn land(&mut self, from: Option<Point>, to: Point, lanes: Lanes) {
        let Self { walk, men, .. } = *self;
        self.moving |= lanes;
        if lanes == 0 {
            return;
        }
        let legal = Move {
            from,
            to,
            capture: None,
            board: walk.example.board(),
        };
        let moved = from.map_or(men.mover, |from| men.mover - from) | to;
        let mills = lanes & walk.spots.mills(to, moved);
        if lanes != mills && walk.moves.include(from.is_none()) {
            self.add(legal, moved, lanes & !mills);
        }

        // Under the other rules a mill takes some man whenever there is one, and so is an exit.
        let rule = walk.id.set.rules.from_mills();
        let may_be_idle = rule == FromMills::Never || men.waiter.is_empty();
        if mills == 0 || !(walk.moves.include(true) || may_be_idle) {
            return;
        }
        let mut taking = 0;
        for victim in men.waiter {
            let is_safe = if rule == FromMills::Always {
                0
            } else {
                walk.spots.mills(victim, men.waiter)
            };
            let lanes = mills & !is_safe;
            taking |= lanes;
            if lanes != 0 && walk.moves.include(true) {
                self.add(
                    Move {
                        capture: Some(victim),
                        ..legal
                    },
                    moved,
                    lanes,
                );
            }
        }
        self.doubtful |= mills & !taking;
    }

    /// Adds the children of `legal` in these `lanes`. After it the mover has `moved`.
    #[inline(always)]
    fn add(&mut self, legal: Move, moved: Points, lanes: Lanes) {
        let Self {
            simd, walk, men, ..
        } = *self;
        let child = Men {
            mover: legal
                .capture
                .map_or(men.waiter, |victim| men.waiter - victim),
            waiter: moved,
        };
        let children = if let Some((table, _)) = &walk.children.0[kind(legal)].table
            && let Some(children) = table.patch(child)
        {
            children
        } else if let Some(score) = walk.ending(men, legal) {
            Patch::uniform(score)
        } else {
            self.doubtful |= lanes;
            return;
        };
        simd.prefetch(children.scores);
        self.readings.push(Reading {
            children,
            lanes,
            asker: 4 * self.nth + kind(legal),
        });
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
                with_hands([0, 2], [4, 3]),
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
                        let best = walk
                            .best(&[Question {
                                men,
                                wanted,
                                sampled: 0,
                            }])
                            .unwrap()[0];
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
