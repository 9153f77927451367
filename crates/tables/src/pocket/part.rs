//! Reads the parts of a pocket table: one position at a time, or one sheet.

use super::header::Header;
use super::tiling::{Address, Bits, Frame, SIDE, Tiling};
use crate::file::{Blocks, Medium, Tile, require};
use crate::{Census, Fault, Form, Men, Outcome, Sheet, TableId};
use std::ops::Range;
use std::sync::OnceLock;

/// An open part. Its header has been checked; each block is checked when it is read.
pub struct Part {
    header: Header,
    /// The table's tiles that it has. In its blocks, each is followed by the same tile of the next
    /// plane.
    tiles: Range<usize>,
    blocks: Blocks,
}

fn outcome([losses, wins]: [u64; 2], column: usize) -> Outcome {
    match (losses >> column & 1, wins >> column & 1) {
        (1, _) => Outcome::Loss,
        (_, 1) => Outcome::Win,
        _ => Outcome::Draw,
    }
}

/// A part of a pocket table, or the clock part beside it.
pub trait AnyPart: Sized {
    /// The form of the file with a given number.
    const FORM: fn(usize) -> Form;

    fn read(file: Medium) -> Result<Self, Fault>;

    /// Its table, and its number there.
    fn name(&self) -> (TableId, usize);
}

impl AnyPart for Part {
    const FORM: fn(usize) -> Form = Form::Part;

    fn read(file: Medium) -> Result<Self, Fault> {
        let (header, seal, ends_at) = Header::read(&file)?;
        let tiling = Tiling::new(header.id);
        require(header.part < tiling.parts(), "its table has no such part")?;
        let tiles = tiling.tiles(header.part);
        Ok(Self {
            blocks: Blocks::new(file, seal, ends_at, tiles.len() * header.models.len())?,
            header,
            tiles,
        })
    }

    fn name(&self) -> (TableId, usize) {
        (self.header.id, self.header.part)
    }
}

impl Part {
    /// Which part it is, from 0.
    pub fn number(&self) -> usize {
        self.header.part
    }

    /// The census of the whole table that it was made from, if it is the first part.
    pub fn census(&self) -> Option<&Census> {
        self.header.census.as_ref()
    }

    /// The length of its file.
    pub fn file_len(&self) -> usize {
        self.blocks.file_len()
    }

    /// Checks every block's checksum.
    #[cfg(feature = "grids")]
    pub fn check(&self) -> Result<(), Fault> {
        self.blocks.check()
    }

    /// The first `rows` rows of the `tile` with this `frame`: its losses, and its wins if it has
    /// any.
    pub(super) fn decode(
        &self,
        tile: usize,
        frame: Frame,
        rows: usize,
    ) -> Result<[Bits; 2], Fault> {
        let Header { id, models, .. } = &self.header;
        let mut planes = [[0; SIDE]; 2];
        let first = (tile - self.tiles.start) * models.len();
        self.blocks
            .for_each_tile(first..first + models.len(), |nth, bytes| {
                planes[nth - first] = models[nth - first].decode(*id, frame, rows, bytes);
            })?;
        Ok(planes)
    }

    /// Decodes the tile of `address` as far as the row `last`.
    pub(crate) fn decode_through(&self, address: Address, last: usize) -> Result<Tile, Fault> {
        let rows = address.frame.rows.rings.len().min(last + 1);
        let [losses, wins] = self.decode(address.tile, address.frame, rows)?;
        let row =
            |row: usize| (u128::from(wins[row]) << 64 | u128::from(losses[row])).to_le_bytes();
        Ok(Tile((0..rows).map(row).collect()))
    }

    /// What `address` stores, if its `tile` has been decoded so far.
    #[inline]
    pub(crate) fn outcome(tile: &Tile, address: Address) -> Option<Outcome> {
        let row = u128::from_le_bytes(*tile.0.get(address.row)?);
        Some(outcome([row as u64, (row >> 64) as u64], address.column))
    }

    /// Decodes one of its sheets, which has these `tiles`. Gives a function from any address in
    /// that sheet to the outcome stored there.
    pub fn sheet(
        &self,
        sheet: Sheet,
        tiles: Range<usize>,
    ) -> Result<impl Fn(Address) -> Outcome + use<>, Fault> {
        let first = tiles.start;
        let decoded = tiles.map(|tile| self.decode(tile, Frame::new(sheet, tile - first), SIDE));
        let decoded = decoded.collect::<Result<Vec<_>, _>>()?;
        Ok(move |at: Address| {
            let [losses, wins] = &decoded[at.tile - first];
            outcome([losses[at.row], wins[at.row]], at.column)
        })
    }
}

/// The parts of one table that are open, or its clock parts.
pub struct Pocket<P> {
    pub(crate) id: TableId,
    tiling: Tiling,
    pub(crate) parts: Box<[OnceLock<P>]>,
}

impl<P> Pocket<P> {
    pub(crate) fn new(id: TableId) -> Self {
        let tiling = Tiling::new(id);
        Self {
            id: id.shared(),
            parts: (0..tiling.parts()).map(|_| OnceLock::new()).collect(),
            tiling,
        }
    }

    /// The address of `men`, if they belong to this table.
    #[inline]
    pub(crate) fn locate(&self, men: Men) -> Option<Address> {
        self.id.holds(men).then(|| self.tiling.locate(men))
    }
}
