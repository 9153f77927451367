//! Reads the clock parts of a pocket table: one position at a time, or one sheet.

use super::clock_header::ClockHeader;
use super::part::{AnyPart, Part};
use super::tiling::{Address, Frame, SIDE, Tiling};
use crate::file::{Blocks, Medium, Tile, require};
use crate::{ByClock, Census, Fault, Form, Men, Sheet, TableId};
use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

/// An open clock part. It can be read only beside its [`Part`], which says who has lost.
pub struct ClockPart {
    header: ClockHeader,
    /// The table's tiles that it has.
    tiles: Range<usize>,
    blocks: Blocks,
}

/// The level at `row` and `column` of a decoded tile. A blank tile has no rows.
#[inline]
fn level(tile: &Tile, row: usize, column: usize) -> u8 {
    let pair = tile.0.get(row).map_or(0, |row| row[column / 2]);
    pair >> (column % 2 * 4) & 15
}

impl AnyPart for ClockPart {
    const FORM: fn(usize) -> Form = Form::ClockPart;

    fn read(file: Medium) -> Result<Self, Fault> {
        let (header, seal, ends_at) = ClockHeader::read(&file)?;
        let tiling = Tiling::new(header.id);
        require(header.part < tiling.parts(), "its table has no such part")?;
        let tiles = tiling.tiles(header.part);
        Ok(Self {
            blocks: Blocks::new(file, seal, ends_at, tiles.len())?,
            header,
            tiles,
        })
    }

    fn name(&self) -> (TableId, usize) {
        (self.header.id, self.header.part)
    }
}

impl ClockPart {
    /// The censuses of its whole clock table, if it is the first part: by depth to capture, and by
    /// depth to end with the spoiled positions as draws.
    pub fn censuses(&self) -> Option<&[Census; 2]> {
        self.header.censuses.as_ref()
    }

    /// The most plies to a capture of the losses that it leaves out.
    pub fn near(&self) -> u8 {
        self.header.bands.near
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

    /// The bytes of a `tile`. There are none if all its levels are 0.
    pub(crate) fn bytes_of(&self, tile: usize) -> Result<Vec<u8>, Fault> {
        let nth = tile - self.tiles.start;
        let mut own = Vec::new();
        self.blocks
            .for_each_tile(nth..nth + 1, |_, bytes| own.extend(bytes))?;
        Ok(own)
    }

    /// The levels in the `bytes` of a `tile`, two to a byte. A fault is that of `part`.
    pub(crate) fn decode(
        &self,
        part: &Part,
        tile: usize,
        frame: Frame,
        bytes: &[u8],
    ) -> Result<Tile, Fault> {
        if bytes.is_empty() {
            return Ok(Tile(Arc::default()));
        }
        let [lost, _] = part.decode(tile, frame, SIDE)?;
        let levels = self
            .header
            .model
            .decode(self.header.id, frame, lost, bytes)
            .levels();
        let in_pairs = |row: &[u8; SIDE]| from_fn(|pair| row[2 * pair] | row[2 * pair + 1] << 4);
        Ok(Tile(levels.iter().map(in_pairs).collect()))
    }

    /// What `address` stores, in its decoded `tile`.
    #[inline]
    pub(crate) fn by_clock(&self, tile: &Tile, address: Address) -> ByClock {
        let ClockHeader { bands, odd, .. } = &self.header;
        let level = level(tile, address.row, address.column);
        if level > 0
            && let Ok(nth) = odd.binary_search_by_key(&address.key(), |&(key, _)| key)
        {
            return ByClock::Far(odd[nth].1);
        }
        bands.meaning(level)
    }

    /// Decodes one of its sheets, which has these `tiles`, beside the `part` that has it too.
    pub fn sheet(
        &self,
        part: &Part,
        sheet: Sheet,
        tiles: Range<usize>,
    ) -> Result<ClockSheet<'_>, Fault> {
        let first = tiles.start;
        let decode = |tile| {
            let frame = Frame::new(sheet, tile - first);
            self.decode(part, tile, frame, &self.bytes_of(tile)?)
        };
        Ok(ClockSheet {
            part: self,
            sheet,
            first,
            tiles: tiles.map(decode).collect::<Result<_, _>>()?,
        })
    }
}

/// A decoded sheet of a clock part.
pub struct ClockSheet<'a> {
    part: &'a ClockPart,
    sheet: Sheet,
    /// The number of its first tile.
    first: usize,
    tiles: Vec<Tile>,
}

impl ClockSheet<'_> {
    /// What an `address` in this sheet stores.
    pub fn by_clock(&self, address: Address) -> ByClock {
        self.part
            .by_clock(&self.tiles[address.tile - self.first], address)
    }

    /// Calls `visit` with each position that is far or spoiled.
    pub fn for_each_listed(&self, mut visit: impl FnMut(Men)) {
        let board = self.part.header.id.board();
        for (offset, tile) in self.tiles.iter().enumerate() {
            let Frame {
                middle,
                rows,
                columns,
            } = Frame::new(self.sheet, offset);
            for (row, &outer) in rows.rings.iter().enumerate().take(tile.0.len()) {
                for (column, &inner) in columns.rings.iter().enumerate() {
                    if level(tile, row, column) > 0 {
                        visit(Men::from_rings(board, [outer, middle, inner]));
                    }
                }
            }
        }
    }
}
