//! Leads a coder through a tile, and gives it the chance of each bit.

use super::coder::{Coder, Decoder, Encoder};
use super::guesses::Guesses;
use super::net::Net;
use super::tiling::{BLANK, Bits, Frame, Lanes, SIDE, Vectors, add_multiple, set_in};
use crate::file::Fields;
use crate::{Fault, TableId};
use bytemuck::cast_slice;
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

impl Model {
    /// The bytes for the `bits` of a tile. If the plane is flipped, the caller has flipped them.
    pub fn encode(&self, id: TableId, frame: Frame, bits: &Bits) -> Vec<u8> {
        let mut encoder = Encoder::new();
        let guesses = Guesses::new(&self.net, id, frame);
        let guess = |row| guesses.row(row);
        self.dials
            .lead(frame, guess, &frame.entries(), bits, &mut encoder);
        encoder.finish()
    }

    /// The first `rows` rows of the tile in `bytes`. Any bytes decode to something; checksums tell
    /// if it is right.
    pub(super) fn decode(&self, id: TableId, frame: Frame, rows: usize, bytes: &[u8]) -> Bits {
        let bits = if bytes.is_empty() {
            BLANK
        } else {
            let guesses = Guesses::new(&self.net, id, frame);
            let guess = |row| guesses.row(row);
            let wanted = &frame.entries()[..rows];
            self.dials
                .lead(frame, guess, wanted, &BLANK, &mut Decoder::new(bytes))
        };
        if self.is_flipped {
            bits.map(|row| !row)
        } else {
            bits
        }
    }
}

impl Dials {
    /// Gives `coder` the chance of each bit that is `wanted` of one plane of a tile, and returns
    /// the bits. `guess` gives the net's outputs for a row. Only a writer has `known` bits.
    #[inline]
    pub(super) fn lead(
        self,
        frame: Frame,
        guess: impl Fn(usize) -> Vectors,
        wanted: &[u64],
        known: &Bits,
        coder: &mut impl Coder,
    ) -> Bits {
        // Half of a logit's range is left for the surprises.
        let most = i16x8::splat(i16::MAX / 2 / i16::from(self.scale).max(1));
        let along = frame.columns.likeness();
        let down = frame.rows.likeness();
        let mut bits = BLANK;
        let mut surprises = [[0; SIDE]; SIDE];
        let mut surprising_rows = 0u64;
        for row in (0..wanted.len()).filter(|&row| wanted[row] != 0) {
            let mut logits = guess(row);
            for logits in &mut logits {
                *logits = (*logits).clamp(-most, most) * i16x8::splat(self.scale.into())
                    + i16x8::splat(self.bias);
            }
            for above in set_in(surprising_rows) {
                add_multiple(&mut logits, &surprises[above], down[row][above]);
            }
            (bits[row], surprises[row]) =
                self.code_row(logits, along, wanted[row], known[row], coder);
            surprising_rows |= u64::from(surprises[row] != [0; SIDE]) << row;
        }
        bits
    }

    /// The `wanted` bits of a row, and its surprises.
    #[inline(never)]
    fn code_row(
        self,
        mut logits: Vectors,
        likeness: &[Lanes],
        wanted: u64,
        known: u64,
        coder: &mut impl Coder,
    ) -> (u64, Lanes) {
        let mut bits = 0;
        let mut surprises = [0; SIDE];
        for column in set_in(wanted) {
            let chance = chance(cast_slice(&logits)[column]);
            let is_set = coder.bit(chance, known >> column & 1 == 1);
            bits |= u64::from(is_set) << column;
            let error = i32::from(is_set) * CERTAIN - i32::from(chance);
            if error.abs() >= LEAST_SURPRISE {
                surprises[column] = ((error * i32::from(self.gain) + CERTAIN / 2) >> 16) as i16;
                add_multiple(&mut logits, &likeness[column], surprises[column]);
            }
        }
        (bits, surprises)
    }

    pub(super) fn write(self, out: &mut Vec<u8>) {
        out.extend([self.scale, self.gain]);
        out.extend(self.bias.to_le_bytes());
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self, Fault> {
        let [scale, gain] = fields.array()?;
        let bias = i16::from_le_bytes(fields.array()?);
        Ok(Self { scale, bias, gain })
    }
}
