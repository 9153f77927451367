//! Takes back one leg of a move in a list of positions.
//!
//! The parents have the other side to move, so everything here is in *their* lanes: a child's row and column are
//! exchanged for those of the same rings with the sides swapped when it is listed, and not once for each parent.

use super::MOST_LANES;
use super::across::swapped_lanes;
use super::change::{Change, Edges};
use merels_tables::{Counts, Grid, Sheet, Symmetry};
use std::sync::OnceLock;

/// A list by lane is this long, so that taking the remainder spares a bounds check.
const LANES: usize = MOST_LANES.next_power_of_two();
/// The parents that are written at once. Copying too many is faster than counting them out.
const AT_ONCE: usize = 8;
/// Marks a parent whose move closes a mill, and so is none. Leaving it out would take a mispredicted branch.
pub const CLOSES_MILL: u32 = 1 << 31;

/// A position on a frontier: its row in the upper half and its column in the lower, both with the sides swapped.
#[derive(Clone, Copy, Default)]
pub struct Child(u32);

impl Child {
    /// The steps between rows and between columns that make [`Unmove::apply`] write children.
    pub(super) const STEPS: [u32; 2] = [1 << 16, 1];

    /// Those in these `slots` of `sheet`.
    #[inline(always)]
    pub fn all(sheet: Sheet, slots: &[u32]) -> Vec<Self> {
        if slots.is_empty() {
            return Vec::new();
        }
        let ([rows, columns], pitch) =
            ([sheet.rows, sheet.columns].map(swapped_lanes), Grid::pitch(sheet.columns) as u32);
        // A sheet has fewer than 2^19 slots, for which this divides exactly.
        let reciprocal = (1u64 << 32).div_ceil(pitch.into());
        let child = |&slot: &u32| {
            let row = ((u64::from(slot) * reciprocal) >> 32) as u32;
            Self(u32::from(rows[row as usize]) << 16 | u32::from(columns[(slot - row * pitch) as usize]))
        };
        slots.iter().map(child).collect()
    }

    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The same position on the board turned by `symmetry`: [`Symmetry::move_lane`] for both halves at once.
    #[inline(always)]
    fn turned(self, symmetry: Symmetry) -> Self {
        const BOTH: u32 = 0x0001_0001;
        let mirrors = u32::from(symmetry.mirrors());
        let turns = ((self.0 & (3 * BOTH)) ^ (3 * BOTH * mirrors)) + (symmetry.turns() + mirrors) * BOTH;
        Self(((self.0 & !(3 * BOTH)) ^ (4 * BOTH * mirrors)) | (turns & (3 * BOTH)))
    }
}

/// The edges that close no mill along the ring, by the lane that they lead to.
pub struct Origins {
    /// By lane: how many edges there are in the upper half, and where they start in `edges` in the lower.
    heads: [u32; LANES],
    /// The lane that each comes from, in the upper half. The lower has the place where its man lands or, if that is on
    /// another ring, all the men of his side. [`AT_ONCE`] can be read from any of them on.
    edges: Vec<u32>,
    /// The most edges that lead to one lane.
    most: usize,
}

impl Origins {
    /// Those of a change to the rings with these `counts`, unless it cannot be made.
    pub(super) fn of(change: Change, counts: Counts) -> Option<&'static Self> {
        let edges = change.edges(counts);
        edges.counts.map(|after| &**edges.origins.get_or_init(|| Self::new(edges, counts, after)))
    }

    fn new(edges: &Edges, before: Counts, after: Counts) -> Box<Self> {
        let mut by_lane = vec![Vec::new(); after.lanes().len()];
        for (&from, steps) in swapped_lanes(before).iter().zip(&edges.steps) {
            for step in steps.iter().filter(|step| !step.mill) {
                let landing = step.focus.map_or(step.after.men()[1], |place| 1 << place);
                by_lane[usize::from(swapped_lanes(after)[step.after.lane()])]
                    .push(u32::from(from) << 16 | u32::from(landing));
            }
        }
        let most = by_lane.iter().map(Vec::len).max().unwrap_or(0);
        let mut origins = Box::new(Self { heads: [0; _], edges: Vec::new(), most });
        for (lane, edges) in by_lane.into_iter().enumerate() {
            origins.heads[lane] = (edges.len() << 16 | origins.edges.len()) as u32;
            origins.edges.extend(edges);
        }
        origins.edges.extend([0; AT_ONCE]);
        origins
    }
}

/// By swapped lane: the men of the side that moves.
fn movers(counts: Counts) -> &'static [u8; LANES] {
    static MOVERS: [OnceLock<[u8; LANES]>; Counts::LEN] = [const { OnceLock::new() }; _];
    MOVERS[counts.index()].get_or_init(|| {
        let mut movers = [0; LANES];
        swapped_lanes(counts)
            .iter()
            .zip(counts.waiters_by_lane())
            .for_each(|(&lane, &men)| movers[usize::from(lane)] = men);
        movers
    })
}

/// One leg, taken back.
#[derive(Clone, Copy)]
pub struct Unmove {
    origins: &'static Origins,
    /// The men of the side that moves, by column.
    columns: &'static [u8; LANES],
    /// Whether the children come with their rows and columns exchanged.
    transposed: bool,
    turn: Symmetry,
    /// The places at which the man that lands makes a mill across the rings, if the other two have their men.
    beside: u8,
}

impl Unmove {
    /// The children that are taken at a time: one for each bit of a word.
    pub const BATCH: usize = u64::BITS as usize;

    pub(super) fn new(
        origins: &'static Origins,
        columns: Counts,
        transposed: bool,
        turn: Symmetry,
        beside: u8,
    ) -> Self {
        Self { origins, columns: movers(columns), transposed, turn, beside }
    }

    /// Adds the parents of a batch of `children` to `out`.
    ///
    /// A parent is its row and its column times these `steps`, perhaps with [`CLOSES_MILL`]. `meanwhile` is called
    /// with some parents that were added earlier, in turn.
    #[inline(always)]
    pub fn apply(&self, children: &[Child], steps: [u32; 2], out: &mut Parents, meanwhile: impl Fn(u32)) {
        let room = out.len + children.len() * self.origins.most + AT_ONCE;
        if out.list.len() < room {
            out.list.resize(room, 0);
        }
        // Each pass stores to places that are known beforehand: some processors hold up every load until they are.
        let mut turned = [Child::default(); Self::BATCH];
        for (turned, child) in turned.iter_mut().zip(children) {
            *turned = Child(child.0.rotate_left(16 * u32::from(self.transposed))).turned(self.turn);
        }
        let (heads, columns, [row_step, column_step]) = (&self.origins.heads, self.columns, steps);
        let (mut found, mut has_parents) = ([[0; 2]; Self::BATCH], 0u64);
        for (&Child(child), found) in turned[..children.len()].iter().zip(&mut found).rev() {
            let (head, column) = (heads[(child >> 16) as usize % LANES], child & 0xFFFF);
            *found = [head, (column * column_step) << 8 | u32::from(columns[column as usize % LANES])];
            has_parents = 2 * has_parents + u64::from(head >> 16 > 0);
        }
        let (edges, list, beside) = (&self.origins.edges[..], &mut out.list[..], u32::from(self.beside));
        // Places of 32 bits cannot overflow when added to, which spares half of each bounds check.
        let (mut len, mut told) = (out.len as u32, out.told as u32);
        while has_parents != 0 {
            let [head, column] = found[has_parents.trailing_zeros() as usize % Self::BATCH];
            has_parents &= has_parents - 1;
            if told + (AT_ONCE as u32) < len {
                meanwhile(list[told as usize]);
                told += 1;
            }
            let (mut from, count, mills) = (head & 0xFFFF, head >> 16, column & beside);
            let parent =
                |edge: u32| ((edge >> 16) * row_step + (column >> 8)) | if edge & mills == 0 { 0 } else { CLOSES_MILL };
            let end = len + count;
            while len < end {
                let edges = &edges[from as usize..from as usize + AT_ONCE];
                let parents: [u32; AT_ONCE] = std::array::from_fn(|n| parent(edges[n]));
                list[len as usize..len as usize + AT_ONCE].copy_from_slice(&parents);
                (from, len) = (from + AT_ONCE as u32, len + AT_ONCE as u32);
            }
            len = end;
        }
        (out.len, out.told) = (len as usize, told as usize);
    }
}

/// Parents that have been found. The list only grows, so that there is always room to write too many.
#[derive(Default)]
pub struct Parents {
    list: Vec<u32>,
    len: usize,
    /// How many of them [`Unmove::apply`] has told of.
    told: usize,
}

impl Parents {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Empties it, and gives all that it had. `meanwhile` hears of those that it has not yet.
    #[inline(always)]
    pub fn take(&mut self, meanwhile: impl Fn(u32)) -> &[u32] {
        let all = &self.list[..std::mem::take(&mut self.len)];
        all[std::mem::take(&mut self.told)..].iter().copied().for_each(meanwhile);
        all
    }
}
