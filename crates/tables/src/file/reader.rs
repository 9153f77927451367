//! Reads a table file: one position at a time, or one sheet.

use super::batch::Batch;
use super::blocks::Blocks;
use super::decoder::decode;
use super::header::Header;
use super::lanes::LaneDecoder;
use super::medium::{Bytes, Medium};
use super::order::Order;
use super::tiling::{Address, SIDE, Square, Tiling, corner, frame};
use crate::simd::Cpu;
use crate::{Census, ClockNotes, Depth, Fault, Form, Men, Metric, Score, Sheet, TableId};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// An open table. Its header has been checked; each block is checked when it is read.
pub struct Table {
    header: Header,
    tiling: Tiling,
    pub(super) blocks: Blocks,
    /// Made when many tiles are first wanted at once.
    lanes: OnceLock<LaneDecoder>,
}

/// The symbols in the first rows of a tile, as many as have been decoded. A blank tile has none.
///
/// In a pocket table, a row holds the bits of its planes.
#[derive(Clone)]
pub(crate) struct Tile(pub Arc<[[u8; SIDE]]>);

impl Tile {
    /// The symbol at `address`, if its row has been decoded.
    #[inline]
    pub fn symbol(&self, address: Address) -> Option<u8> {
        let row = self.0.get(usize::from(address.row));
        row.map(|row| row[usize::from(address.column)])
            .or(self.0.is_empty().then_some(0))
    }

    pub fn bytes(&self) -> usize {
        self.0.as_flattened().len()
    }
}

impl Table {
    /// Opens the table in `bytes`.
    ///
    /// # Errors
    /// If the header or the length is wrong.
    pub fn new(bytes: Bytes) -> Result<Self, Fault> {
        Self::read(Medium::Bytes(bytes))
    }

    pub(crate) fn read(file: Medium) -> Result<Self, Fault> {
        let (header, seal, ends_at) = Header::read(&file)?;
        let tiling = Tiling::new(header.id);
        Ok(Self {
            blocks: Blocks::new(file, seal, ends_at, tiling.layout.size())?,
            header,
            tiling,
            lanes: OnceLock::new(),
        })
    }

    /// Which table it is. Games may share one, so its rules are only those that bear on its values.
    pub fn id(&self) -> TableId {
        self.header.id
    }

    /// The census that its solver took, wins included.
    pub fn census(&self) -> &Census {
        &self.header.census
    }

    /// What it has beyond a table's header, if it is a clock table.
    pub fn clock_notes(&self) -> Option<&ClockNotes> {
        self.header.clock.as_ref()
    }

    /// Whether it is a table or a clock table.
    pub fn form(&self) -> Form {
        if self.header.clock.is_some() {
            Form::Clock
        } else {
            Form::Table
        }
    }

    /// The length of its file.
    pub fn file_len(&self) -> usize {
        self.blocks.file_len()
    }

    /// Its file, whole.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Fault> {
        self.blocks.file.read(0..self.file_len())
    }

    pub(crate) fn order(&self) -> &Order {
        &self.header.order
    }

    /// The address of `men`, if they belong to this table.
    #[inline]
    pub(crate) fn locate(&self, men: Men) -> Option<Address> {
        self.id()
            .holds(men)
            .then(|| self.tiling.locate(&self.header.order, men))
    }

    /// The bytes of the block of `address`, for [`Table::decode_through`] to check.
    pub(crate) fn block_of(&self, address: Address) -> Result<Cow<'_, [u8]>, Fault> {
        let number = address.block() as usize;
        self.blocks.read(number..number + 1)
    }

    /// Decodes the tile of `address` from its `block`, but no further than its row.
    pub(crate) fn decode_through(&self, address: Address, block: &[u8]) -> Result<Tile, Fault> {
        let bytes = self
            .blocks
            .checked(block, address.block() as usize)?
            .tile(address.tile as usize);
        if bytes.is_empty() {
            return Ok(Tile(Arc::default()));
        }
        let symbols = self.symbols_through(address, bytes);
        Ok(Tile(symbols[..=usize::from(address.row)].into()))
    }

    /// The symbols of the tile of `address` from its `bytes`, but no further than its row.
    #[inline]
    fn symbols_through(&self, address: Address, bytes: &[u8]) -> Square {
        let frame = address.frame(&self.header.order);
        let mut symbols = Square::default();
        let rows = || {
            frame
                .stored_rows()
                .take_while(|&row| row <= address.row.into())
        };
        let closed_up = decode(
            &self.header.model,
            bytes,
            rows().count(),
            frame.columns.len(),
        );
        rows()
            .zip(&closed_up)
            .for_each(|(row, decoded)| symbols[row] = *decoded);
        symbols
    }

    /// An empty batch for its tiles.
    pub(super) fn batch<T>(&self, in_lanes: bool) -> Batch<'_, T> {
        let model = &self.header.model;
        let lanes = in_lanes.then(|| self.lanes.get_or_init(|| LaneDecoder::new(model)));
        Batch::new(model, lanes)
    }

    /// The score that `symbol` stands for.
    #[inline]
    pub(super) fn score_of(&self, symbol: u8) -> Score {
        self.header.model.scores[usize::from(symbol)]
    }

    /// The score in `address`, if `tile` has been decoded so far.
    #[inline]
    pub(crate) fn score(&self, tile: &Tile, address: Address) -> Option<Score> {
        tile.symbol(address).map(|symbol| self.score_of(symbol))
    }

    /// The score in `address`, with nothing kept.
    pub(crate) fn read_score(&self, address: Address) -> Result<Score, Fault> {
        let tile = self.decode_through(address, &self.block_of(address)?)?;
        Ok(self
            .score(&tile, address)
            .expect("its row has been decoded"))
    }

    /// The depth of `men`, whose entry holds this deep `score`.
    #[cold]
    pub(crate) fn depth_of(&self, men: Men, score: Score) -> Result<Depth, Fault> {
        const FAULT: Fault = Fault::Damaged("a deep entry lacks its depth");
        let address = self.locate(men).ok_or(FAULT)?;
        let bytes = self.block_of(address)?;
        let block = self.blocks.checked(&bytes, address.block() as usize)?;
        let depth = block.depth(address).ok_or(FAULT)?;
        if depth.is_deep() && Score::saturating(depth.to_end(), Metric::ToEnd) == score {
            Ok(depth)
        } else {
            Err(FAULT)
        }
    }

    /// The sheets that it is made of.
    pub fn sheets(&self) -> impl Iterator<Item = Sheet> {
        self.tiling.layout.sheets().map(|(sheet, _)| sheet)
    }

    /// The stored scores of one of its sheets, in the file's order of rows and columns. Other rows
    /// hold 0.
    pub(crate) fn decode_sheet(&self, sheet: Sheet) -> Result<Vec<u8>, Fault> {
        let order = self.order();
        let tiles = self.tiling.layout.place(sheet);
        let mut batch = self.batch(true);
        self.blocks.for_each_tile(tiles.clone(), |tile, bytes| {
            if !bytes.is_empty() {
                let offset = tile - tiles.start;
                let frame = frame(order, sheet, offset);
                batch.add(
                    bytes,
                    frame.stored_rows().count(),
                    frame.columns.len(),
                    offset,
                );
            }
        })?;

        let width = sheet.columns.rings().len();
        let Score(blank) = self.score_of(0);
        let mut scores = vec![0; sheet.rows.rings().len() * width];
        for (row, outer) in scores.chunks_exact_mut(width).zip(order.rings(sheet.rows)) {
            if outer.is_least_beside(sheet.middle) {
                row.fill(blank);
            }
        }
        batch.decode(Cpu::best(), |&offset, decoded| {
            let frame = frame(order, sheet, offset);
            let [top, left] = corner(sheet, offset);
            for (y, row) in frame.stored_rows().enumerate() {
                let scores = &mut scores[(top + row) * width + left..][..frame.columns.len()];
                for (x, score) in scores.iter_mut().enumerate() {
                    *score = self.score_of(decoded.symbol(y, x)).0;
                }
            }
        });
        Ok(scores)
    }

    /// Calls `visit` with each position that `sheet` stores, and its score. Any other sheet has
    /// none.
    ///
    /// # Errors
    /// If a block is damaged.
    pub fn for_each_in(
        &self,
        sheet: Sheet,
        mut visit: impl FnMut(Men, Score),
    ) -> Result<(), Fault> {
        let place = self.tiling.layout.place(sheet);
        if place.is_empty() || self.tiling.layout.sheet_at(place.start).0 != sheet {
            return Ok(());
        }
        let order = &self.header.order;
        let scores = self.decode_sheet(sheet)?;
        for &outer in sheet
            .rows
            .rings()
            .iter()
            .filter(|outer| outer.is_least_beside(sheet.middle))
        {
            let row = &scores[order.rank(outer) * sheet.columns.rings().len()..];
            for &inner in sheet.columns.rings() {
                visit(
                    Men::from_rings(self.id().board(), [outer, sheet.middle, inner]),
                    Score(row[order.rank(inner)]),
                );
            }
        }
        Ok(())
    }
}
