//! The net: one hidden layer, in bytes, so that any processor does sixteen units at a time.

use super::features::FEATURES;
use crate::Fault;
use crate::file::Fields;
use bytemuck::{cast_slice, cast_slice_mut};
use wide::{i8x16, u8x16};

/// The hidden units. The first half speak for a bit that is set, and the others against it.
pub const UNITS: usize = 128;
/// A file has four bits for a weight. More gain nothing.
pub const MOST_WEIGHT: i8 = 7;

/// A byte for each hidden unit.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Units(pub [i8x16; UNITS / 16]);

impl Units {
    /// 0 for every unit.
    pub const ZERO: Self = Self([i8x16::splat(0); _]);

    /// Adds `other`, unit by unit. The sums saturate, because training would run away if they
    /// wrapped. The weights in a file are too small for that to happen.
    #[inline(always)]
    #[must_use]
    pub fn plus(mut self, other: &Self) -> Self {
        for nth in 0..self.0.len() {
            self.0[nth] = self.0[nth].saturating_add(other.0[nth]);
        }
        self
    }

    /// The sums of a row as [`Units::active`] takes them: 128 more, and with room for one more
    /// weight.
    #[inline(always)]
    #[must_use]
    pub fn for_row(mut self) -> Self {
        for sums in &mut self.0 {
            *sums = (*sums).clamp(i8x16::splat(-112), i8x16::splat(112)) + i8x16::splat(i8::MIN);
        }
        self
    }

    /// The sums of a column as [`Units::active`] takes them: each subtracted from 128.
    #[inline(always)]
    #[must_use]
    pub fn for_column(mut self) -> Self {
        self.0
            .iter_mut()
            .for_each(|sums| *sums = i8x16::splat(i8::MIN) - (*sums).max(i8x16::splat(-127)));
        self
    }

    /// The ReLU of all the weights of a position. Between unsigned bytes, it comes free with the
    /// subtraction.
    #[inline(always)]
    pub fn active(row: &Self, column: &Self, threats: &Self) -> Active {
        let mut active = [u8x16::splat(0); _];
        for (nth, active) in active.iter_mut().enumerate() {
            *active = (row.0[nth] + threats.0[nth])
                .cast_unsigned()
                .saturating_sub(column.0[nth].cast_unsigned());
        }
        Active(active)
    }
}

/// What the hidden units make of a position.
#[derive(Clone, Copy)]
pub struct Active(pub [u8x16; UNITS / 16]);

impl Active {
    /// The net's answer.
    #[inline(always)]
    pub fn output(self) -> i16 {
        let sum = |[a, b, c, d]: [u8x16; 4]| {
            let lanes = a.saturating_add(b).saturating_add(c.saturating_add(d));
            lanes
                .as_array()
                .iter()
                .map(|&lane| u32::from(lane))
                .sum::<u32>() as i16
        };
        let [a, b, c, d, e, f, g, h] = self.0;
        sum([a, b, c, d]) - sum([e, f, g, h])
    }
}

/// The weights of each feature.
#[derive(Clone)]
pub struct Net(pub Box<[Units; FEATURES]>);

impl Default for Net {
    fn default() -> Self {
        Self(Box::new([Units::ZERO; FEATURES]))
    }
}

impl Net {
    /// `start`, with the weights of these `features` added.
    #[inline(always)]
    pub fn add<const N: usize>(&self, mut start: Units, features: [usize; N]) -> Units {
        for feature in features {
            start = start.plus(&self.0[feature]);
        }
        start
    }

    /// A part meets only some features, and the weights of the others are left out.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let is_used = |weights: &Units| *weights != Units::ZERO;
        let mask = |eight: &[Units]| {
            eight
                .iter()
                .rev()
                .fold(0, |mask, weights| mask << 1 | u8::from(is_used(weights)))
        };
        out.extend(self.0.chunks(8).map(mask));
        for weights in self.0.iter().filter(|weights| is_used(weights)) {
            let (low, high) = cast_slice::<_, i8>(&weights.0).split_at(UNITS / 2);
            out.extend(
                low.iter()
                    .zip(high)
                    .map(|(low, high)| (low & 15 | high << 4) as u8),
            );
        }
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self, Fault> {
        let used = fields.bytes(FEATURES.div_ceil(8))?;
        let mut net = Self::default();
        for feature in (0..FEATURES).filter(|feature| used[feature / 8] >> (feature % 8) & 1 == 1) {
            let (low, high) =
                cast_slice_mut::<_, i8>(&mut net.0[feature].0).split_at_mut(UNITS / 2);
            for ((low, high), byte) in low
                .iter_mut()
                .zip(high)
                .zip(fields.array::<{ UNITS / 2 }>()?)
            {
                *low = (byte << 4) as i8 >> 4;
                *high = byte as i8 >> 4;
            }
        }
        Ok(net)
    }
}
