//! Mills that find no man to take.
//!
//! Where men in mills are never taken, a side whose men all stand in mills is *sheltered*, and a
//! move that closes a mill against it is as quiet as any other. The kernels take every mill for a
//! capture. But fewer than one position in a hundred has such an idle mill, so those are listed and
//! dealt with one by one.

use crate::deep::DEEPER_WIN;
use merels_rules::{Board, FromMills, Points, Rules, Symmetry};
use merels_tables::formations::choices;
use merels_tables::graph::MoveKind;
use merels_tables::{Grid, GridIndex, Material, Men, Score, TableId};
use std::collections::BTreeSet;

/// A position with moves into idle mills.
pub struct IdleMill {
    pub parent: Men,
    /// The slots that those moves lead to.
    pub children: Vec<u32>,
}

/// All positions of one table that have moves into idle mills, up to symmetry.
#[derive(Default)]
pub struct IdleMills(pub Vec<IdleMill>);

/// The least of the sixteen images of `men`.
fn least_image(board: Board, men: Points) -> Points {
    Symmetry::all()
        .map(|symmetry| symmetry.of_points(board, men))
        .fold(men, Ord::min)
}

/// Calls `visit` with the men of both sides, for the positions in which the first side is
/// sheltered. Each symmetry class is visited at least once.
pub fn for_each_sheltered(
    rules: Rules,
    [sheltered, others]: [usize; 2],
    mut visit: impl FnMut(Points, Points),
) {
    if rules.from_mills() != FromMills::Never {
        return;
    }
    let board = rules.board();
    // A side is sheltered if its men are a union of whole lines.
    let mut unions = BTreeSet::from([Points::EMPTY]);
    for line in board.mill_lines() {
        let larger: Vec<Points> = unions
            .iter()
            .map(|&men| men | line)
            .filter(|men| men.len() <= sheltered)
            .collect();
        unions.extend(larger);
    }
    for men in unions {
        if men.len() != sheltered || men != least_image(board, men) {
            continue;
        }
        choices(board.points() - men, others).for_each(|others| visit(men, others));
    }
}

impl IdleMills {
    /// Finds the idle mills that moves of one `kind` close in the table of `material`. `children`
    /// is the index of the table that those moves lead to.
    pub fn find(rules: Rules, material: Material, kind: MoveKind, children: &GridIndex) -> Self {
        let board = rules.board();
        let [movers, waiters] = material.men();
        let mut found = Vec::new();
        let flies = rules.lets_fly(movers, material.hand[0]);
        for_each_sheltered(rules, [waiters, movers], |waiter, mover| {
            let empty = board.points() - mover - waiter;
            let mut slots = Vec::new();
            let mut land = |staying: Points, targets: Points| {
                let mills = targets & board.mill_gaps(staying);
                slots.extend(mills.map(|to| {
                    children.slot(Men {
                        mover: waiter,
                        waiter: staying | to,
                    }) as u32
                }));
            };
            match kind {
                MoveKind::Place => land(mover, empty),
                MoveKind::Slide if flies => mover.for_each(|from| land(mover - from, empty)),
                MoveKind::Slide => {
                    mover.for_each(|from| land(mover - from, empty & board.neighbours(from)))
                }
            }
            if !slots.is_empty() {
                found.push(IdleMill {
                    parent: Men { mover, waiter },
                    children: slots,
                });
            }
        });
        Self(found)
    }

    /// Improves the scores of `parents` by these moves, as a sweep would. The table `children` must
    /// be finished. Gives the scores that it has written.
    pub fn settle(
        self,
        id: TableId,
        kind: MoveKind,
        parents: &mut Grid,
        children: &Grid,
    ) -> Vec<Score> {
        let set = id.set;
        let settle = |mill: IdleMill| {
            let scores = mill
                .children
                .iter()
                .map(|&slot| children.bytes()[slot as usize]);
            let best_child = Score(scores.fold(0, u8::max));
            let worth = if best_child == Score::DEEP_LOSS {
                DEEPER_WIN
            } else {
                let value = set.before_move(
                    best_child.value(set.metric),
                    kind == MoveKind::Place,
                    id.clock_limit(),
                );
                Score::saturating(value, set.metric)
            };
            let score = worth.min(parents.get(mill.parent));
            parents.set(mill.parent, score);
            score
        };
        self.0.into_iter().map(settle).collect()
    }
}
