//! Leads a coder through a tile, and gives it the chance of each bit.

use super::coder::{Coder, Decoder, Encoder};
use super::features::{RowThreats, Spokes, View};
use super::net::{Net, Units};
use super::tiling::{Bits, Frame, Lanes, SIDE};
use crate::TableId;
use bytemuck::{cast_slice, cast_slice_mut};
use wide::i16x8;

/// The chance of what is certain.
pub const CERTAIN: i32 = 1 << 16;
/// A logit counts 64ths of a step, and a step multiplies the odds by 16/15. Beyond so many, the
/// chance stays.
const STEPS: usize = 160;

/// A smaller error is not passed on. It says little, and the next bit would have to wait for it.
const LEAST_SURPRISE: i32 = CERTAIN / 16;

/// By the upper ten bits of a logit.
const CHANCES: [u16; 1024] = {
    let mut chances = [0; _];
    let mut odds = 1u64 << 32;
    let mut step = 0;
    while step <= 512 {
        let unlikely = ((odds << 16) / (odds + (1 << 32))) as u16;
        chances[step] = unlikely.wrapping_neg();
        chances[(1024 - step) % 1024] = unlikely;
        odds = if step < STEPS { odds * 15 / 16 } else { odds };
        step += 1;
    }
    chances[512] = chances[513];
    chances
};

/// The chance that a `logit` stands for, out of [`CERTAIN`].
#[inline(always)]
pub fn chance(logit: i16) -> u16 {
    CHANCES[usize::from(logit as u16 >> 6)]
}

/// How far the net and the surprises are trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dials {
    /// The logit of one unit of the net's output.
    pub scale: u8,
    /// What is added to every logit.
    pub bias: i16,
    /// The steps that a complete surprise adds to the logit of a ring that is just alike.
    pub gain: u8,
}

/// What predicts one plane of one part.
#[derive(Clone)]
pub struct Model {
    /// Whether the plane's bits are flipped, so that most are clear.
    pub is_flipped: bool,
    /// How far the net and the surprises are trusted.
    pub dials: Dials,
    /// The net that guesses each bit from the men.
    pub net: Net,
}

/// [`Lanes`], for vector instructions.
type Vectors = [i16x8; SIDE / 8];

impl Model {
    /// The bytes for the `bits` of a tile. If the plane is flipped, the caller has flipped them.
    pub fn encode(&self, id: TableId, frame: Frame, bits: &Bits) -> Vec<u8> {
        let mut encoder = Encoder::new(bits);
        self.lead(id, frame, SIDE, &mut encoder);
        encoder.finish()
    }

    /// The first `rows` rows of the tile in `bytes`. Any bytes decode to something; checksums tell
    /// if it is right.
    pub(super) fn decode(&self, id: TableId, frame: Frame, rows: usize, bytes: &[u8]) -> Bits {
        let bits = if bytes.is_empty() {
            [0; SIDE]
        } else {
            self.lead(id, frame, rows, &mut Decoder::new(bytes))
        };
        if self.is_flipped {
            bits.map(|row| !row)
        } else {
            bits
        }
    }

    /// Gives `coder` the chance of each bit in the first `rows` rows of a tile, and returns the
    /// bits.
    fn lead(&self, id: TableId, frame: Frame, rows: usize, coder: &mut impl Coder) -> Bits {
        let Self { net, dials, .. } = self;
        let view = View::new(id, frame.middle);
        let middle = net.add(Units::ZERO, view.middle_features());
        let mut columns = [Units::ZERO; SIDE];
        let mut spokes = [Spokes::default(); SIDE];
        for ((&inner, sums), spokes) in frame
            .columns
            .rings
            .iter()
            .zip(&mut columns)
            .zip(&mut spokes)
        {
            *sums = net.add(middle, view.ring_features(inner)).for_column();
            *spokes = view.spokes(inner);
        }
        // Half of a logit's range is left for the surprises.
        let most = i16x8::splat(i16::MAX / 2 / i16::from(dials.scale).max(1));
        let along = frame.columns.likeness();
        let down = frame.rows.likeness();
        let mut bits = [0; SIDE];
        let mut surprises = [[0; SIDE]; SIDE];
        let mut surprising_rows = 0u64;
        for row in frame.stored_rows().take_while(|&row| row < rows) {
            let outer = frame.rows.rings[row];
            let sums = net.add(Units::ZERO, view.ring_features(outer)).for_row();
            let mut logits = outputs(net, sums, view.row(outer), &columns[..along.len()], &spokes);
            for logits in &mut logits {
                *logits = (*logits).clamp(-most, most) * i16x8::splat(dials.scale.into())
                    + i16x8::splat(dials.bias);
            }
            for above in (0..row).filter(|above| surprising_rows >> above & 1 == 1) {
                add_multiple(&mut logits, &surprises[above], down[row][above]);
            }
            (bits[row], surprises[row]) = code_row(logits, along, dials.gain, row, coder);
            surprising_rows |= u64::from(surprises[row] != [0; SIDE]) << row;
        }
        bits
    }
}

/// The net's output for each position of a row, from the row's `sums` and those of the `columns`.
#[inline(never)]
fn outputs(
    net: &Net,
    sums: Units,
    row: RowThreats,
    columns: &[Units],
    spokes: &[Spokes; SIDE],
) -> Vectors {
    let mut outputs = Vectors::default();
    for ((output, column), &inner) in cast_slice_mut(&mut outputs)
        .iter_mut()
        .zip(columns)
        .zip(spokes)
    {
        *output = Units::active(&sums, column, &net.0[row.threats(inner)]).output();
    }
    outputs
}

/// The bits of a row, and its surprises.
#[inline(never)]
fn code_row(
    mut logits: Vectors,
    likeness: &[Lanes],
    gain: u8,
    row: usize,
    coder: &mut impl Coder,
) -> (u64, Lanes) {
    let mut bits = 0;
    let mut surprises = [0; SIDE];
    for (column, likeness) in (0..SIDE).zip(likeness) {
        let chance = chance(cast_slice(&logits)[column]);
        let is_set = coder.bit(chance, row, column);
        bits |= u64::from(is_set) << column;
        let error = i32::from(is_set) * CERTAIN - i32::from(chance);
        if error.abs() >= LEAST_SURPRISE {
            surprises[column] = ((error * i32::from(gain) + CERTAIN / 2) >> 16) as i16;
            add_multiple(&mut logits, likeness, surprises[column]);
        }
    }
    (bits, surprises)
}

/// The sums wrap.
#[inline(always)]
fn add_multiple(sums: &mut Vectors, lanes: &Lanes, factor: i16) {
    for (sum, &lanes) in sums.iter_mut().zip(lanes.as_chunks().0) {
        *sum += i16x8::from_array(lanes) * i16x8::splat(factor);
    }
}
