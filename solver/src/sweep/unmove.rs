//! Takes back one leg of a move in a list of positions.
//!
//! The parents have the other side to move, so everything here is in *their* lanes: a child's row and column are
//! exchanged for those of the same rings with the sides swapped when it is listed, and not once for each parent.

use super::across::swapped_lanes;
use super::change::Change;
use super::origins::{AT_ONCE, LANES, Origins, movers};
use merels_tables::{Grid, Sheet, Symmetry};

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

/// What a leg does to the ring that gives the rows.
#[derive(Clone, Copy)]
enum RowChange {
    /// Nothing, so each child has one parent, in the same lanes. These are the men of the side that moves, by row.
    None(&'static [u8; LANES]),
    From(&'static Origins),
}

/// One leg, taken back.
#[derive(Clone, Copy)]
pub struct Unmove {
    rows: RowChange,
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

    /// Takes back a `change` to the rows of `parents`, if it can be made.
    pub(super) fn new(change: Change, parents: Sheet, transposed: bool, turn: Symmetry, beside: u8) -> Option<Self> {
        let rows = match change {
            Change::Stay => RowChange::None(movers(parents.rows)),
            _ => RowChange::From(Origins::of(change, parents.rows)?),
        };
        Some(Self { rows, columns: movers(parents.columns), transposed, turn, beside })
    }

    /// Adds the parents of a batch of `children` to `out`.
    ///
    /// A parent is its row and its column times these `steps`, perhaps with [`CLOSES_MILL`]. `meanwhile` is called
    /// with some parents that were added earlier, in turn.
    #[inline(always)]
    pub fn apply(&self, children: &[Child], steps: [u32; 2], out: &mut Parents, meanwhile: impl Fn(u32)) {
        let mut turned = [Child::default(); Self::BATCH];
        for (turned, child) in turned.iter_mut().zip(children) {
            *turned = Child(child.0.rotate_left(16 * u32::from(self.transposed))).turned(self.turn);
        }
        match self.rows {
            RowChange::None(rows) => self.keep_rows(rows, &turned[..children.len()], steps, out),
            RowChange::From(origins) => self.change_rows(origins, &turned[..children.len()], steps, out, meanwhile),
        }
    }

    #[inline(always)]
    fn keep_rows(&self, rows: &[u8; LANES], children: &[Child], [row_step, column_step]: [u32; 2], out: &mut Parents) {
        out.reserve(children.len());
        let parents = &mut out.list[out.len..][..children.len()];
        for (parent, &Child(child)) in parents.iter_mut().zip(children) {
            *parent = (child >> 16) * row_step + (child & 0xFFFF) * column_step;
        }
        if self.beside != 0 {
            for (parent, &Child(child)) in parents.iter_mut().zip(children) {
                let mills = self.beside & rows[(child >> 16) as usize % LANES] & self.columns[child as usize % LANES];
                *parent |= if mills == 0 { 0 } else { CLOSES_MILL };
            }
        }
        out.len += children.len();
    }

    #[inline(always)]
    fn change_rows(
        &self,
        Origins { heads, edges, most }: &Origins,
        children: &[Child],
        [row_step, column_step]: [u32; 2],
        out: &mut Parents,
        meanwhile: impl Fn(u32),
    ) {
        out.reserve(children.len() * most + AT_ONCE);
        // Two of three children have no parent by a leg along a spoke. A first pass finds them without a branch.
        let (mut found, mut has_parents) = ([[0; 2]; Self::BATCH], 0u64);
        for (&Child(child), found) in children.iter().zip(&mut found).rev() {
            let (head, column) = (heads[(child >> 16) as usize % LANES], child & 0xFFFF);
            *found = [head, column];
            has_parents = 2 * has_parents + u64::from(head >> 16 > 0);
        }
        let (edges, list, columns, beside) = (&edges[..], &mut out.list[..], self.columns, self.beside);
        // Places of 32 bits cannot overflow when added to, which spares half of each bounds check.
        let (mut len, mut told) = (out.len as u32, out.told as u32);
        while has_parents != 0 {
            let [head, column] = found[has_parents.trailing_zeros() as usize % Self::BATCH];
            has_parents &= has_parents - 1;
            if told + (AT_ONCE as u32) < len {
                meanwhile(list[told as usize]);
                meanwhile(list[told as usize + 1]);
                told += 2;
            }
            let (mills, base) = (u32::from(beside & columns[column as usize % LANES]), column * column_step);
            let parent = |edge: u32| ((edge >> 16) * row_step + base) | if edge & mills == 0 { 0 } else { CLOSES_MILL };
            let (mut from, end) = (head & 0xFFFF, len + (head >> 16));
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

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.list.len() < self.len + more {
            self.list.resize(self.len + more, 0);
        }
    }

    /// Empties it, and gives all that it had. `meanwhile` hears of those that it has not yet.
    #[inline(always)]
    pub fn take(&mut self, meanwhile: impl Fn(u32)) -> &[u32] {
        let all = &self.list[..std::mem::take(&mut self.len)];
        all[std::mem::take(&mut self.told)..].iter().copied().for_each(meanwhile);
        all
    }
}
