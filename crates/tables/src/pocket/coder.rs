//! A binary arithmetic coder. A clear bit takes the low end of the range, so a tile without bytes
//! is blank.

/// The range is topped up a byte at a time, whenever it falls below this.
const LEAST_RANGE: u32 = 1 << 24;

/// The writer or the reader of a tile. Both are led through it by the same model.
pub trait Coder {
    /// The next bit, which is set with this `chance`. A writer gives back the one that is `known`.
    fn bit(&mut self, chance: u16, known: bool) -> bool;
}

/// The part of `range` that stands for a clear bit.
#[inline(always)]
fn clear_part(range: u32, chance: u16) -> u32 {
    range - (range >> 16) * u32::from(chance)
}

pub struct Decoder<'a> {
    range: u32,
    code: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self {
            range: u32::MAX,
            code: 0,
            bytes: bytes.iter(),
        };
        (0..4).for_each(|_| decoder.shift());
        decoder
    }

    #[inline(always)]
    fn shift(&mut self) {
        self.code = self.code << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
    }
}

impl Coder for Decoder<'_> {
    #[inline(always)]
    fn bit(&mut self, chance: u16, _: bool) -> bool {
        let clear = clear_part(self.range, chance);
        let is_set = self.code >= clear;
        (self.code, self.range) = if is_set {
            (self.code - clear, self.range - clear)
        } else {
            (self.code, clear)
        };
        while self.range < LEAST_RANGE {
            self.range <<= 8;
            self.shift();
        }
        is_set
    }
}

pub struct Encoder {
    range: u32,
    /// The low end of the range, after `bytes`.
    low: u32,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self {
            range: u32::MAX,
            low: 0,
            bytes: Vec::new(),
        }
    }

    #[inline(always)]
    fn raise(&mut self, by: u32) {
        let (low, mut carries) = self.low.overflowing_add(by);
        let mut earlier = self.bytes.iter_mut().rev();
        while carries && let Some(byte) = earlier.next() {
            (*byte, carries) = byte.overflowing_add(1);
        }
        self.low = low;
    }

    /// The fewest bytes that, with zeros after them, lie within the range.
    pub fn finish(mut self) -> Vec<u8> {
        let to_round = self.low.wrapping_neg();
        self.raise(if to_round < self.range {
            to_round
        } else {
            to_round % LEAST_RANGE
        });
        self.bytes.push((self.low >> 24) as u8);
        while self.bytes.last() == Some(&0) {
            self.bytes.pop();
        }
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn bit(&mut self, chance: u16, is_set: bool) -> bool {
        let clear = clear_part(self.range, chance);
        self.raise(if is_set { clear } else { 0 });
        self.range = if is_set { self.range - clear } else { clear };
        while self.range < LEAST_RANGE {
            self.bytes.push((self.low >> 24) as u8);
            self.low <<= 8;
            self.range <<= 8;
        }
        is_set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bits_come_back_under_any_chances() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut bits = Vec::new();
            for _ in 0..random.usize(..200) {
                let chance = [1, u16::MAX, random.u16(1..)][random.usize(..3)];
                bits.push((chance, random.u8(..4) == 0));
            }
            let mut encoder = Encoder::new();
            for &(chance, is_set) in &bits {
                encoder.bit(chance, is_set);
            }
            let bytes = encoder.finish();
            let mut decoder = Decoder::new(&bytes);
            for (chance, is_set) in bits {
                assert_eq!(decoder.bit(chance, false), is_set);
            }
        }
    }
}
