//! The lines of a board, as the 64 positions of a patch have them.
//!
//! Position `8 * s + t` of a patch is the first, with its outer ring turned by the symmetry `s` and
//! its inner ring by `t`. So each point of the first stands for one point in each of the others.
//! Together those are a *spot*. Whether two spots are neighbours, or some make a mill, depends on
//! the position: the answer is a bit for each. All of it is worked out from the board's lines.

use crate::place::Edge;
use merels_rules::{Board, Point, Points, Symmetry};
use std::sync::OnceLock;

const POINTS: usize = 24;

/// A bit for each position of a patch.
pub type Lanes = u64;

pub struct Spots {
    /// By spot: those that are its neighbours in any position.
    pub reach: [Points; POINTS],
    /// By two spots: where they are neighbours.
    pub neighbours: [[Lanes; POINTS]; POINTS],
    /// By spot, by ring, and by one side's men there: where those men fill that ring's part of a
    /// line through the spot. On the spot's own ring that is a whole line, and on the others it is
    /// the line across the rings.
    lines: Vec<[[Lanes; 256]; 3]>,
}

/// Where a man stands in a mill, as far as two rings tell.
pub struct Mills {
    /// Along his own ring.
    along: Lanes,
    /// Where one of the two others of a line across the rings is there.
    half_across: Lanes,
    /// By the men on the third ring: where the last is there.
    far: &'static [Lanes; 256],
}

impl Mills {
    /// These `lanes`, whatever the third ring holds.
    pub fn fixed(lanes: Lanes) -> Self {
        Self {
            along: lanes,
            half_across: 0,
            far: &[0; _],
        }
    }

    /// Where he stands in a mill, with these `men` on the third ring.
    #[inline(always)]
    pub fn with(&self, men: u8) -> Lanes {
        self.along | (self.half_across & self.far[usize::from(men)])
    }
}

/// The points that these `spots` stand for in the position `lane`.
pub fn points_in(board: Board, lane: usize, spots: Points) -> Points {
    let inner = Edge::Inner.ring(board);
    let mut rings = spots.rings();
    rings[0] = Symmetry::numbered(lane / 8).of_ring(rings[0]);
    rings[inner] = Symmetry::numbered(lane % 8).of_ring(rings[inner]);
    Points::from_rings(rings)
}

impl Spots {
    pub fn of(board: Board) -> &'static Self {
        static ALL: [OnceLock<Spots>; Board::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[board as usize].get_or_init(|| {
            let mut spots = Self {
                reach: [Points::EMPTY; _],
                neighbours: [[0; _]; _],
                lines: vec![[[0; _]; _]; POINTS],
            };
            for lane in 0..64 {
                spots.add(board, lane);
            }
            spots
        })
    }

    fn add(&mut self, board: Board, lane: usize) {
        let point_of = |spot: Point| points_in(board, lane, spot.into());
        let spots_of = |points: Points| {
            let spots = board
                .points()
                .filter(|&spot| !(point_of(spot) & points).is_empty());
            spots.fold(Points::EMPTY, |all, spot| all | spot)
        };
        for spot in board.points() {
            for other in spots_of(board.neighbours(point_of(spot))) {
                self.reach[spot.index()] = self.reach[spot.index()] | other;
                self.neighbours[spot.index()][other.index()] |= 1 << lane;
            }
        }
        for line in board.mill_lines().map(spots_of) {
            for spot in line {
                for (by_men, needed) in self.lines[spot.index()]
                    .iter_mut()
                    .zip((line - spot).rings())
                {
                    for men in (0..=u8::MAX).filter(|men| needed != 0 && men & needed == needed) {
                        by_men[usize::from(men)] |= 1 << lane;
                    }
                }
            }
        }
    }

    /// Where a man on `spot` stands in a mill with these `men`.
    #[inline(always)]
    pub fn mills(&self, spot: Point, men: Points) -> Lanes {
        let lines = &self.lines[spot.index()];
        let men = men.rings();
        let filled = |ring: usize| lines[ring % 3][usize::from(men[ring % 3])];
        let own = spot.index() / 8;
        filled(own) | (filled(own + 1) & filled(own + 2))
    }

    /// The same, with the `far` ring left open. The `spot` is on another.
    pub fn mills_apart(&'static self, spot: Point, men: Points, far: usize) -> Mills {
        let lines = &self.lines[spot.index()];
        let filled = |ring: usize| lines[ring][usize::from(men.rings()[ring])];
        let own = spot.index() / 8;
        let half_across = filled(3 - own - far);
        // Most have no such half. They all share one list, which stays in the cache.
        if half_across == 0 {
            return Mills::fixed(filled(own));
        }
        Mills {
            along: filled(own),
            half_across,
            far: &lines[far],
        }
    }
}
