//! Collects tiles of one table, to decode them together.

use super::decoder::decode;
use super::lanes::{Coded, LANES, LaneDecoder, Squares, WINDOW};
use super::model::Model;
use super::tiling::SIDE;
use crate::simd::Cpu;

/// So few tiles are decoded sooner one by one.
const FEW: usize = LANES / 6;

/// Tiles that wait to be decoded, each with a label.
pub struct Batch<'a, T> {
    model: &'a Model,
    lanes: Option<&'a LaneDecoder>,
    bytes: Vec<u8>,
    tiles: Vec<(Coded, T)>,
}

/// A tile that has been decoded.
#[derive(Clone, Copy)]
pub struct Decoded<'a> {
    squares: &'a Squares,
    lane: usize,
}

impl Decoded<'_> {
    /// The symbol in one of the stored rows, which are closed up.
    #[inline]
    pub fn symbol(self, row: usize, column: usize) -> u8 {
        self.squares[row % SIDE][column % SIDE][self.lane % LANES]
    }
}

impl<'a, T> Batch<'a, T> {
    /// Without the `lanes` of `model`, it uses the plain decoder.
    pub fn new(model: &'a Model, lanes: Option<&'a LaneDecoder>) -> Self {
        Self {
            model,
            lanes,
            bytes: Vec::new(),
            tiles: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Adds a tile that is not blank, of which so many stored `rows` are wanted.
    #[inline]
    pub fn add(&mut self, bytes: &[u8], rows: usize, columns: usize, label: T) {
        let start = self.bytes.len() as u32;
        self.bytes.extend(bytes);
        let coded = Coded {
            bytes: start..self.bytes.len() as u32,
            rows: rows as u8,
            columns: columns as u8,
        };
        self.tiles.push((coded, label));
    }

    /// Calls `visit` with each label and its tile, in any order, and leaves the batch empty.
    pub fn decode(&mut self, cpu: Cpu, mut visit: impl FnMut(&T, Decoded)) {
        self.bytes.extend([0; WINDOW]);
        // Lanes take as long as their tallest tile.
        self.tiles.sort_unstable_by_key(|(coded, _)| coded.rows);
        let mut squares = [[[0; LANES]; SIDE]; SIDE];
        let mut tiles = Vec::with_capacity(LANES);
        for group in self.tiles.rchunks(LANES) {
            tiles.clear();
            tiles.extend(group.iter().map(|(coded, _)| coded.clone()));
            match self.lanes {
                Some(lanes) if tiles.len() > FEW => {
                    lanes.decode(cpu, &self.bytes, &tiles, &mut squares);
                }
                _ => self.one_by_one(&tiles, &mut squares),
            }
            for (lane, (_, label)) in group.iter().enumerate() {
                let squares = &squares;
                visit(label, Decoded { squares, lane });
            }
        }
        self.bytes.clear();
        self.tiles.clear();
    }

    fn one_by_one(&self, tiles: &[Coded], squares: &mut Squares) {
        for (lane, tile) in tiles.iter().enumerate() {
            let bytes = &self.bytes[tile.bytes.start as usize..tile.bytes.end as usize];
            let square = decode(self.model, bytes, tile.rows.into(), tile.columns.into());
            for (lanes, &symbol) in squares
                .as_flattened_mut()
                .iter_mut()
                .zip(square[..tile.rows.into()].as_flattened())
            {
                lanes[lane] = symbol;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;
    use crate::file::model::Contexts;

    /// A model with up to 40 shares in a context, of very different lengths.
    fn any_model(random: &mut fastrand::Rng) -> Model {
        let contexts = Contexts::new(random.usize(1..=8));
        let mut seen = vec![[0; 256]; contexts.len()];
        for seen in &mut seen {
            for _ in 0..random.usize(..40) {
                seen[random.usize(..64)] = 1 << random.u32(..14);
            }
        }
        Model::fit([Score::DRAW; 256], contexts, &seen)
    }

    #[test]
    fn lanes_make_of_any_bytes_what_the_plain_decoder_does() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..30 {
            let model = any_model(&mut random);
            let lanes = LaneDecoder::new(&model);
            for cpu in Cpu::all() {
                let mut batch = Batch::new(&model, Some(&lanes));
                let tiles = random.usize(1..100);
                for _ in 0..tiles {
                    let mut bytes = vec![0; random.usize(1..200)];
                    random.fill(&mut bytes);
                    let rows = random.usize(1..=SIDE);
                    let columns = random.usize(1..=SIDE);
                    let plain = decode(&model, &bytes, rows, columns);
                    batch.add(&bytes, rows, columns, (plain, rows, columns));
                }
                let mut compared = 0;
                batch.decode(cpu, |&(plain, rows, columns), decoded| {
                    for (y, row) in plain[..rows].iter().enumerate() {
                        let found: Vec<_> = (0..columns).map(|x| decoded.symbol(y, x)).collect();
                        assert_eq!(found, row[..columns], "{cpu:?}, row {y}");
                    }
                    compared += 1;
                });
                assert_eq!(compared, tiles);
            }
        }
    }
}
