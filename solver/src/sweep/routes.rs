//! The sweep for a few positions: from a list of children to the slots that have a quiet move to one.
//!
//! It follows the same legs as the sweep, backward, so a parent is reached exactly once for each such move.

use super::action::{Action, Leg};
use super::change::Change;
use super::unmove::{CLOSES_MILL, Child, Parents, Unmove};
use crate::simd::Simd;
use merels_tables::{Grid, GridIndex, Layout, Sheet, Symmetry};
use rayon::prelude::*;

/// The way from one sheet of children to one sheet of parents.
struct Route {
    /// The number of the children's sheet.
    source: u32,
    /// Between the parents' slots: the step for the ring that has changed, and for the other.
    steps: [u16; 2],
    unmove: Unmove,
    /// For a move from the outer ring to the inner: where the man was lifted.
    lifted: Option<Box<Unmove>>,
}

/// The routes to one sheet of parents.
pub struct Routes(Vec<Route>);

/// Room for the positions on their way.
#[derive(Default)]
pub struct Trail {
    parents: Parents,
    landed: Parents,
    halfway: Vec<Child>,
}

impl Routes {
    /// For each sheet of `parents`, whose quiet moves are of this kind and lead to `children`.
    pub fn all(action: Action, parents: &GridIndex, children: &GridIndex) -> Vec<Self> {
        let numbers = Layout::new(children.board(), children.men(), |_, _| 1);
        let sheets: Vec<Sheet> = parents.layout().sheets().map(|(sheet, _)| sheet).collect();
        sheets.par_iter().map(|&sheet| Self::new(action, children, &numbers, sheet)).collect()
    }

    fn new(action: Action, children: &GridIndex, numbers: &Layout, parents: Sheet) -> Self {
        let (board, pitch, mut routes) = (children.board(), Grid::pitch(parents.columns) as u16, Vec::new());
        let route = |sheet: Sheet, Leg { middle: step, outer }: Leg, steps: [u16; 2]| {
            let (middle, symmetry) = step.after.leader();
            let rows = outer.edges(sheet.rows).counts.filter(|_| !step.mill)?;
            let target = Sheet { middle, rows, columns: sheet.columns };
            let stored = if target.is_upright() { target } else { target.transposed() };
            let beside = board.spokes() as u8 & step.focus.map_or(step.after.men()[1], |place| 1 << place);
            let unmove = Unmove::new(outer, sheet, !target.is_upright(), symmetry.inverse(), beside)?;
            Some(Route { source: numbers.place(stored).start as u32, steps, unmove, lifted: None })
        };
        // The same men as the children's side sees them. The middle ring need not be a leader for that.
        let seen = Sheet {
            middle: parents.middle.swapped(),
            rows: parents.rows.swapped(),
            columns: parents.columns.swapped(),
        };
        let legs = action.legs(board, seen.middle);
        routes.extend(legs.middle.iter().filter_map(|&leg| route(seen, leg, [pitch, 1])));
        for (sheet, steps) in [(seen, [pitch, 1]), (seen.transposed(), [1, pitch])] {
            routes.extend(legs.outer.iter().filter_map(|&leg| route(sheet, leg, steps)));
            routes.extend(action.crossings(board).iter().filter_map(|&place| {
                let (lift, middle) = (Change::Leave(place), Change::Stay.of(sheet.middle)[0]);
                let landing = Sheet { rows: lift.edges(sheet.rows).counts?, ..sheet }.transposed();
                let lifted = Unmove::new(lift, sheet, true, Symmetry::IDENTITY, 0)?;
                Some(Route {
                    lifted: Some(Box::new(lifted)),
                    ..route(landing, Leg { middle, outer: Change::Enter(place) }, steps)?
                })
            }));
        }
        Self(routes)
    }

    /// Calls `visit` with those of the parents' `slots` that have a move to one of `children`, which are listed sheet
    /// by sheet. They come some hundreds at a time, and those with [`CLOSES_MILL`] are to be passed over.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &self,
        simd: S,
        children: &[Vec<Child>],
        slots: &mut [u8],
        Trail { parents, landed, halfway }: &mut Trail,
        mut visit: impl FnMut(&mut [u8], &[u32]),
    ) {
        const ENOUGH: usize = 512;
        // Each list lies somewhere else. Asked for together, their ways from memory overlap.
        self.0.iter().for_each(|route| simd.prefetch(children[route.source as usize].as_ptr()));
        // So do the slots, which come from memory while further parents are worked out.
        let first = slots.as_ptr();
        let ask_for = move |parent: u32| simd.prefetch(first.wrapping_add((parent & !CLOSES_MILL) as usize));
        for route in &self.0 {
            let (mut unmove, mut children) = (&route.unmove, &children[route.source as usize][..]);
            if let Some(lifted) = &route.lifted {
                halfway.clear();
                for batch in children.chunks(Unmove::BATCH) {
                    unmove.apply(batch, Child::STEPS, landed, |_| {});
                    let quiet = landed.take(|_| {}).iter().filter(|&&bits| bits < CLOSES_MILL);
                    halfway.extend(quiet.map(|&bits| Child::from_bits(bits)));
                }
                (unmove, children) = (lifted, &halfway[..]);
            }
            for batch in children.chunks(Unmove::BATCH) {
                unmove.apply(batch, route.steps.map(u32::from), parents, ask_for);
                if parents.len() >= ENOUGH {
                    visit(slots, parents.take(ask_for));
                }
            }
        }
        visit(slots, parents.take(ask_for));
    }
}
