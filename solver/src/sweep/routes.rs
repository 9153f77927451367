//! The sweep for a few positions: from a list of children to the slots that have a quiet move to one.
//!
//! It follows the same legs as the sweep, backward, so a parent is reached exactly once for each such move.

use super::across::Across;
use super::action::{Action, Leg};
use super::change::{Change, Origins};
use crate::simd::Simd;
use merels_tables::{Grid, GridIndex, Layout, Sheet, Symmetry};
use rayon::prelude::*;

/// A slot of a sheet: its row in the upper half, and its column in the lower.
#[derive(Clone, Copy, Default)]
pub struct Slot(u32);

impl Slot {
    #[inline(always)]
    pub fn new(row: usize, column: usize) -> Self {
        Self((row << 16 | column) as u32)
    }

    /// The cells of these slots of `sheet`.
    pub fn all(sheet: Sheet, slots: &[u32]) -> Vec<Self> {
        let pitch = Grid::pitch(sheet.columns) as u32;
        slots.iter().map(|slot| Self::new((slot / pitch) as usize, (slot % pitch) as usize)).collect()
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 >> 16) as usize
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    fn transposed_if(self, transposed: bool) -> Self {
        Self(self.0.rotate_left(16 * u32::from(transposed)))
    }
}

/// One leg, taken back.
#[derive(Clone, Copy)]
struct Unmove {
    origins: &'static Origins,
    /// Whether the cells come with their rows and columns exchanged.
    transposed: bool,
    turn: Symmetry,
    /// The men of the side that moves, by column.
    columns: &'static [u8],
    /// The places at which the man that lands makes a mill across the rings, if the other two have their men.
    beside: u8,
}

/// The way from one sheet of children to one sheet of parents.
#[derive(Clone, Copy)]
pub struct Route {
    /// The number of the children's sheet.
    source: u32,
    unmove: Unmove,
    /// For a move from the outer ring to the inner: where the man was lifted.
    lifted: Option<Unmove>,
    /// Whether it ends on the transpose of [`Across::sheet`].
    transposed: bool,
}

/// The routes to one sheet of parents.
pub struct Routes {
    /// For the columns and the rows of [`Across::sheet`]: the parents' rows and columns.
    lanes: [&'static [u16]; 2],
    pitch: u32,
    routes: Vec<Route>,
}

/// Room for the cells on their way. The lists only grow, so they are never cleared.
#[derive(Default)]
pub struct Trail([Vec<Slot>; 2]);

impl Routes {
    /// For each sheet of `parents`, whose quiet moves are of this kind and lead to `children`.
    pub fn all(action: Action, parents: &GridIndex, children: &GridIndex) -> Vec<Self> {
        let numbers = Layout::new(children.board(), children.men(), |_, _| 1);
        let sheets: Vec<Sheet> = parents.layout().sheets().map(|(sheet, _)| sheet).collect();
        sheets.par_iter().map(|&sheet| Self::new(action, children, &numbers, sheet)).collect()
    }

    fn new(action: Action, children: &GridIndex, numbers: &Layout, parents: Sheet) -> Self {
        let (board, across, mut routes) = (children.board(), Across::new(parents), Vec::new());
        let route = |sheet: Sheet, Leg { middle: step, outer }: Leg, transposed: bool| {
            let edges = outer.edges(sheet.rows);
            let (middle, symmetry) = step.after.leader();
            let target = Sheet { middle, rows: edges.counts.filter(|_| !step.mill)?, columns: sheet.columns };
            let stored = if target.is_upright() { target } else { target.transposed() };
            let unmove = Unmove {
                origins: edges.origins(),
                transposed: !target.is_upright(),
                turn: symmetry.inverse(),
                columns: sheet.columns.waiters_by_lane(),
                beside: board.spokes() as u8 & step.focus.map_or(step.after.men()[1], |place| 1 << place),
            };
            Some(Route { source: numbers.place(stored).start as u32, unmove, lifted: None, transposed })
        };
        for (transposed, sheet) in [(false, across.sheet), (true, across.sheet.transposed())] {
            let has_middle_legs = if sheet.rows == sheet.columns { !transposed } else { sheet.is_upright() };
            let middle_legs = action.middle_legs(board, sheet.middle).filter(|_| has_middle_legs);
            let legs = action.outer_legs(board, sheet.middle).chain(middle_legs);
            routes.extend(legs.filter_map(|leg| route(sheet, leg, transposed)));
            routes.extend(action.crossings(board).iter().filter_map(|&place| {
                let (lifts, middle) = (Change::Leave(place).edges(sheet.rows), Change::Stay.of(sheet.middle)[0]);
                let landing = Sheet { rows: lifts.counts?, ..sheet }.transposed();
                let route = route(landing, Leg { middle, outer: Change::Enter(place) }, transposed)?;
                let (origins, columns) = (lifts.origins(), sheet.columns.waiters_by_lane());
                let lifted = Unmove { origins, transposed: true, turn: Symmetry::IDENTITY, columns, beside: 0 };
                Some(Route { lifted: Some(lifted), ..route })
            }));
        }
        let lanes = [across.sheet.columns, across.sheet.rows].map(|counts| across.back(counts));
        Self { lanes, pitch: Grid::pitch(parents.columns) as u32, routes }
    }

    /// Each route with the `children` at its start, which are listed sheet by sheet. They come in batches, so
    /// that their parents stay in the fastest cache.
    #[inline(always)]
    pub fn with<'a>(&'a self, children: &'a [Vec<Slot>]) -> impl Iterator<Item = (&'a Route, &'a [Slot])> {
        self.routes.iter().flat_map(|route| {
            let cells = children.get(route.source as usize).map_or(&[][..], Vec::as_slice);
            cells.chunks(256).map(move |batch| (route, batch))
        })
    }

    /// Adds the slots that `route` reaches from `children` to `reached`, and asks for them in `slots`.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &self,
        simd: S,
        route: &Route,
        children: &[Slot],
        Trail([first, second]): &mut Trail,
        slots: &[u8],
        reached: &mut Vec<u32>,
    ) {
        let mut cells = route.unmove.apply(children, first);
        if let Some(lifted) = route.lifted {
            cells = lifted.apply(cells, second);
        }
        let ([rows, columns], pitch) = (self.lanes, self.pitch);
        let (lanes, steps) =
            if route.transposed { ([rows, columns], [pitch, 1]) } else { ([columns, rows], [1, pitch]) };
        reached.extend(cells.iter().map(move |cell| {
            let slot = u32::from(lanes[0][cell.row()]) * steps[0] + u32::from(lanes[1][cell.column()]) * steps[1];
            simd.prefetch(&slots[slot as usize]);
            slot
        }));
    }
}

impl Unmove {
    /// The cells from which this leg leads to `cells`, written to the front of `out`.
    #[inline(always)]
    fn apply<'a>(self, cells: &[Slot], out: &'a mut Vec<Slot>) -> &'a [Slot] {
        let Origins { heads, rows, landings, most } = self.origins;
        let room = cells.len() * most + Origins::AT_ONCE;
        if out.len() < room {
            out.resize(room, Slot::default());
        }
        let (out, heads, rows, mut len) = (&mut out[..], &heads[..], &rows[..], 0);
        let turns: [u32; 8] = std::array::from_fn(|lane| (self.turn.move_lane(lane) ^ lane) as u32);
        for cell in cells.iter().map(|cell| cell.transposed_if(self.transposed)) {
            let turn = |lane: usize| lane ^ turns[lane % 8] as usize;
            let (head, column) = (heads[turn(cell.row())], turn(cell.column()));
            let (mills, ways) = (self.beside & self.columns[column], head.ways());
            if mills & head.men == 0 && ways.len() <= Origins::AT_ONCE {
                // Copying too many is faster than counting them out. The next cell writes over the excess.
                let rows: [u32; Origins::AT_ONCE] = std::array::from_fn(|n| rows[ways.start..][..Origins::AT_ONCE][n]);
                out[len..len + Origins::AT_ONCE].copy_from_slice(&rows.map(|row| Slot(row | column as u32)));
                len += ways.len();
            } else {
                for way in ways.filter(|&way| landings[way] & mills == 0) {
                    out[len] = Slot(rows[way] | column as u32);
                    len += 1;
                }
            }
        }
        &out[..len]
    }
}
