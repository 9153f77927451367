//! Where a position stands in a pocket: its part, its tile, and its row and column there.

use crate::file::settle;
use crate::ring::RINGS;
use crate::{Counts, Layout, Men, Ring, Sheet, TableId};
use merels_rules::Board;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};
use wide::i16x8;

/// The most rows and columns of a tile. Larger tiles are smaller in the file, and slower to look
/// into.
pub const SIDE: usize = 32;
/// Even if every bit of two planes were a surprise, so many tiles would take only 20 MB.
const TILES_PER_PART: usize = 75_000;

/// A tile of one plane: a word for each row, with a bit for each column.
pub type Bits = [u64; SIDE];

/// A tile in which no bit is set.
pub const BLANK: Bits = [0; SIDE];

/// A number for each column of a tile.
pub(super) type Lanes = [i16; SIDE];

/// [`Lanes`], for vector instructions.
pub(super) type Vectors = [i16x8; SIDE / 8];

/// Adds `factor` times the `lanes`. The sums wrap.
#[inline(always)]
pub(super) fn add_multiple(sums: &mut Vectors, lanes: &Lanes, factor: i16) {
    for (sum, &lanes) in sums.iter_mut().zip(lanes.as_chunks().0) {
        *sum += i16x8::from_array(lanes) * i16x8::splat(factor);
    }
}

/// The places of the bits that are set in `word`, from the lowest.
#[inline(always)]
pub(super) fn set_in(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize % SIDE);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The rings along one edge of a tile.
pub struct Strip {
    /// The rings, in order.
    pub rings: Vec<Ring>,
    likeness: OnceLock<Vec<Lanes>>,
}

struct Strips {
    by_counts: Vec<Vec<Strip>>,
    /// By ring: its strip, and its place there.
    places: Vec<[u8; 2]>,
}

static STRIPS: LazyLock<Strips> = LazyLock::new(|| {
    let cut = |counts: Counts| {
        let mut rings = counts.rings().to_vec();
        rings.sort_by_cached_key(|&ring| winding_rank(ring));
        // As few strips as can hold the rings, of about equal length.
        let count = rings.len().div_ceil(SIDE);
        rings
            .chunks(rings.len().div_ceil(count))
            .map(|rings| Strip {
                rings: rings.to_vec(),
                likeness: OnceLock::new(),
            })
            .collect()
    };
    let by_counts = Counts::all().map(cut).collect::<Vec<Vec<_>>>();
    let mut places = vec![[0; 2]; RINGS];
    for (strip, number) in by_counts.iter().flat_map(|strips| strips.iter().zip(0..)) {
        for (ring, place) in strip.rings.iter().zip(0..) {
            places[ring.index()] = [number, place];
        }
    }
    Strips { by_counts, places }
});

/// The place of `ring` in a Gray code. The corners change fastest, as they matter least.
fn winding_rank(ring: Ring) -> u16 {
    let [mover, waiter] = ring.men();
    let mut is_reversed = false;
    let mut rank = 0;
    for place in [7, 5, 3, 1, 6, 4, 2, 0] {
        // 0 for the mover's man, 1 for an empty point, and 2 for the waiter's man.
        let digit = 1 + u16::from(waiter >> place & 1) - u16::from(mover >> place & 1);
        rank = 3 * rank + if is_reversed { 2 - digit } else { digit };
        is_reversed ^= digit == 1;
    }
    rank
}

/// How much a surprise at one ring says of another, in 64ths.
fn likeness(one: Ring, other: Ring) -> i16 {
    const BY_CORNERS: [i16; 9] = [64, 50, 39, 30, 24, 18, 14, 11, 9];
    let one = u16::from_le_bytes(one.men());
    let other = u16::from_le_bytes(other.men());
    let differences = |places: u16| ((one ^ other) & places).count_ones();
    BY_CORNERS[differences(0x5555) as usize] >> differences(0xAAAA)
}

impl Strip {
    /// The strips of the rings with these `counts`.
    #[inline]
    pub fn all(counts: Counts) -> &'static [Self] {
        &STRIPS.by_counts[counts.index()]
    }

    /// Where `ring` stands among the strips of its counts: its strip, and its place there.
    #[inline]
    pub(super) fn place_of(ring: Ring) -> [usize; 2] {
        STRIPS.places[ring.index()].map(usize::from)
    }

    /// For each ring, its [`likeness`] to each.
    #[inline]
    pub(super) fn likeness(&self) -> &[Lanes] {
        let row = |&one| {
            std::array::from_fn(|nth| self.rings.get(nth).map_or(0, |&other| likeness(one, other)))
        };
        self.likeness
            .get_or_init(|| self.rings.iter().map(row).collect())
    }
}

/// The rings of a tile.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The middle ring of all its positions.
    pub middle: Ring,
    /// The outer ring of each row.
    pub rows: &'static Strip,
    /// The inner ring of each column.
    pub columns: &'static Strip,
}

impl Frame {
    /// The tile at `offset` in `sheet`.
    pub fn new(sheet: Sheet, offset: usize) -> Self {
        let rows = Strip::all(sheet.rows);
        let columns = Strip::all(sheet.columns);
        Self {
            middle: sheet.middle,
            rows: &rows[offset / columns.len()],
            columns: &columns[offset % columns.len()],
        }
    }

    /// The rows that are stored. Beside a symmetric middle ring, the others are images of those.
    #[inline]
    pub fn stored_rows(self) -> impl Iterator<Item = usize> {
        (0..self.rows.rings.len())
            .filter(move |&row| self.rows.rings[row].is_least_beside(self.middle))
    }

    /// A bit for each entry that is stored.
    pub fn entries(self) -> Bits {
        let mut bits = BLANK;
        for row in self.stored_rows() {
            bits[row] = (1 << self.columns.rings.len()) - 1;
        }
        bits
    }
}

/// Whether the tile in these strips of `sheet` is left blank, because its transpose has the same
/// positions.
#[inline]
pub(super) fn is_transposed(sheet: Sheet, row: usize, column: usize) -> bool {
    sheet.rows == sheet.columns && row > column && sheet.middle.facts().to_leader == 1
}

/// The place of a position.
#[derive(Clone, Copy)]
pub struct Address {
    /// The part that holds it.
    pub part: usize,
    /// Its tile, counted through the whole table.
    pub tile: usize,
    /// Its row in the tile.
    pub row: usize,
    /// Its column in the tile.
    pub column: usize,
    pub(crate) frame: Frame,
}

impl Address {
    /// Its tile, row and column, which tell it from every other of its table.
    pub(super) fn key(self) -> Key {
        (self.tile as u32, self.row as u8, self.column as u8)
    }
}

/// See [`Address::key`].
pub(super) type Key = (u32, u8, u8);

/// The tiles and the parts of one table.
pub struct Tiling {
    board: Board,
    /// Measured in tiles.
    layout: Layout,
}

impl Tiling {
    /// The tiling of the pocket of `id`.
    pub fn new(id: TableId) -> Self {
        let tiles = |rows, columns| Strip::all(rows).len() * Strip::all(columns).len();
        Self {
            board: id.board(),
            layout: Layout::new(id.board(), id.material.men(), tiles),
        }
    }

    /// How many parts the pocket has.
    pub fn parts(&self) -> usize {
        self.layout.size().div_ceil(TILES_PER_PART)
    }

    /// The part of the sheet that starts with the tile `first`.
    #[inline]
    fn part_at(&self, first: usize) -> usize {
        first * self.parts() / self.layout.size()
    }

    /// The sheets of `part`, with their tiles.
    pub fn sheets(&self, part: usize) -> impl Iterator<Item = (Sheet, Range<usize>)> {
        self.layout
            .sheets()
            .filter(move |(_, tiles)| self.part_at(tiles.start) == part)
    }

    /// The tiles of `part`.
    pub fn tiles(&self, part: usize) -> Range<usize> {
        let start = |part: usize| match (part * self.layout.size()).div_ceil(self.parts()) {
            0 => 0,
            least => self.layout.place(self.layout.sheet_at(least - 1).0).end,
        };
        start(part)..start(part + 1)
    }

    /// The address of `men`, who are as many as the table has.
    #[inline]
    pub fn locate(&self, men: Men) -> Address {
        let (sheet, rings) = settle(self.board, men);
        let [mut row, mut column] = rings.map(Strip::place_of);
        if is_transposed(sheet, row[0], column[0]) {
            std::mem::swap(&mut row, &mut column);
        }
        let first = self.layout.place(sheet).start;
        let rows = Strip::all(sheet.rows);
        let columns = Strip::all(sheet.columns);
        Address {
            part: self.part_at(first),
            tile: first + row[0] * columns.len() + column[0],
            row: row[1],
            column: column[1],
            frame: Frame {
                middle: sheet.middle,
                rows: &rows[row[0]],
                columns: &columns[column[0]],
            },
        }
    }
}
