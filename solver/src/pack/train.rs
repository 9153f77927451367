//! Trains the net of one plane, by stochastic gradient descent.
//!
//! The samples come in squares of 16 random rows by 16 random columns of a sheet, which share their
//! rings' vectors. Both passes run in bytes, as the reader's does. For that, a sample's error is
//! rounded at random to a seventh: most then have none and cost nothing more, and a row's 16 add up
//! in a byte. Only the weights themselves are floats.

use super::plane::{Plane, busy_tiles, entries};
use bytemuck::{cast, cast_slice_mut};
use fastrand::Rng;
use merels_tables::pocket::{
    CERTAIN, FEATURES, MOST_WEIGHT, Net, PlaneSheet, Strip, UNITS, Units, View, chance,
};
use merels_tables::{Ring, TableId};
use std::array::from_fn;
use wide::{i8x16, i16x16, u8x16};

const SQUARE: usize = 16;
const SQUARES_PER_STEP: u64 = 32;
const SAMPLES_PER_STEP: u64 = SQUARES_PER_STEP * (SQUARE * SQUARE) as u64;
/// The error of a sample whose bit is the opposite of a certain prediction.
const ERRORS: i32 = 7;
/// In training, the weights have one bit more than in the file.
const FINER: i8 = 2;
/// The logit of one unit of the output.
const SCALE: i16 = 22;
/// The most that a step changes a typical weight by.
const RATE: f32 = 0.32;
/// The share of itself that a weight loses in a step.
const DECAY: f32 = 0.0006;

/// How each unit bears on the output.
const SIGNS: [f32; UNITS] = {
    let mut signs = [1.0; UNITS];
    let mut unit = UNITS / 2;
    while unit < UNITS {
        signs[unit] = -1.0;
        unit += 1;
    }
    signs
};

/// A sheet to draw samples from.
struct Source<'a> {
    sheet: &'a PlaneSheet,
    /// The entries that have a bit, unless all have.
    mask: Option<&'a PlaneSheet>,
    /// For each row: its outer ring, its first tile, and its place within that tile.
    rows: Vec<(Ring, usize, usize)>,
    /// The entries that take bytes, in this sheet and those before it.
    running_total: u64,
}

/// What is kept for one feature.
struct Feature {
    weights: [f32; UNITS],
    /// The sum since the last step. One step's samples cannot overflow it, unless nearly all are
    /// surprises.
    gradient: [i16x16; UNITS / 16],
    /// The running mean of the gradient's square, by which steps are scaled.
    energy: [f32; UNITS],
    /// The steps in which it has had a gradient.
    steps: u32,
}

struct Trainer {
    id: TableId,
    features: Vec<Feature>,
    /// The weights, rounded.
    net: Net,
    random: Rng,
}

/// The whole numbers nearest to `weights` times `factor`.
#[inline(always)]
fn rounded(weights: &[f32; UNITS], factor: f32) -> Units {
    let mut units = Units::ZERO;
    for (unit, weight) in cast_slice_mut(&mut units.0).iter_mut().zip(weights) {
        // Adding 1.5 × 2^23 leaves the rounded number in the low bits. `round` would cost a
        // function call for each weight.
        *unit = (weight * factor + 12_582_912.0).to_bits() as i8;
    }
    units
}

/// A random one of `items`, and its place. It draws a `u32`, so that machines of any word size pick
/// the same.
fn pick<'a, T>(items: &'a [T], random: &mut Rng) -> (usize, &'a T) {
    let nth = random.u32(..items.len() as u32) as usize;
    (nth, &items[nth])
}

impl Trainer {
    fn new(id: TableId) -> Self {
        let mut random = Rng::with_seed(0);
        let mut feature = |_| Feature {
            weights: from_fn(|_| f32::from(random.i8(..)) / 64.0),
            gradient: Default::default(),
            energy: [0.0; UNITS],
            steps: 0,
        };
        let features: Vec<_> = (0..FEATURES).map(&mut feature).collect();
        let net = Net(Box::new(from_fn(|nth| {
            rounded(&features[nth].weights, 1.0)
        })));
        Self {
            id,
            features,
            net,
            random,
        }
    }

    /// Adds `errors` to the gradient of each of these `features`.
    #[inline(always)]
    fn blame<const N: usize>(&mut self, features: [usize; N], errors: &Units) {
        for feature in features {
            for (sum, &errors) in self.features[feature].gradient.iter_mut().zip(&errors.0) {
                *sum += i16x16::from_i8x16(errors);
            }
        }
    }

    /// Adds the gradient of one square of samples.
    fn study(&mut self, source: &Source) {
        let Source {
            sheet, mask, rows, ..
        } = source;
        let view = View::new(self.id, sheet.sheet.middle);
        let strips = Strip::all(sheet.sheet.columns);
        let middle = self.net.add(Units::ZERO, view.middle_features());
        // For each column: its strip, its place in the strip, its spokes and its features.
        let columns: [_; SQUARE] = from_fn(|_| {
            let (across, strip) = pick(strips, &mut self.random);
            let (place, &inner) = pick(&strip.rings, &mut self.random);
            (across, place, view.spokes(inner), view.ring_features(inner))
        });
        let column_sums: [Units; SQUARE] =
            from_fn(|nth| self.net.add(middle, columns[nth].3).for_column());
        let mut column_errors = [Units::ZERO; SQUARE];
        // The bits of all rows are fetched first, so that their cache misses overlap.
        let rows: [(Ring, u64, u64); SQUARE] = from_fn(|_| {
            let &(outer, first, row) = pick(rows, &mut self.random).1;
            let bits_in = |plane: &PlaneSheet| {
                let bit = |&(across, place, ..): &(usize, usize, _, _)| {
                    plane.tiles[first + across][row] >> place & 1
                };
                columns
                    .iter()
                    .rev()
                    .fold(0, |bits, column| bits << 1 | bit(column))
            };
            (outer, bits_in(sheet), mask.map_or(!0, bits_in))
        });
        for (outer, bits, wanted) in rows.into_iter().filter(|&(.., wanted)| wanted != 0) {
            let features = view.ring_features(outer);
            let rings = view.row(outer);
            let row_sums = self.net.add(Units::ZERO, features).for_row();
            let mut row_errors = Units::ZERO;
            for nth in (0..SQUARE).filter(|nth| wanted >> nth & 1 == 1) {
                let threats = rings.threats(columns[nth].2);
                let active = Units::active(&row_sums, &column_sums[nth], &self.net.0[threats]);
                let chance = chance(active.output().saturating_mul(SCALE));
                let error = (bits >> nth & 1) as i32 * CERTAIN - i32::from(chance);
                let error = ((error * ERRORS + i32::from(self.random.u16(..))) >> 16) as i8;
                if error != 0 {
                    let mut errors = Units::ZERO;
                    for (errors, active) in errors.0.iter_mut().zip(active.0) {
                        *errors =
                            !active.simd_eq(u8x16::splat(0)).cast_signed() & i8x16::splat(error);
                    }
                    row_errors = row_errors.plus(&errors);
                    column_errors[nth] = column_errors[nth].plus(&errors);
                    self.blame([threats], &errors);
                }
            }
            if row_errors != Units::ZERO {
                self.blame(features, &row_errors);
            }
        }
        for (column, errors) in columns
            .iter()
            .zip(&column_errors)
            .filter(|(_, errors)| **errors != Units::ZERO)
        {
            self.blame(column.3, errors);
            self.blame(view.middle_features(), errors);
        }
    }

    /// Moves the weights along their gradients, at this share of the full `pace`, as RMSProp does.
    fn step(&mut self, pace: f32) {
        let most = f32::from(FINER * MOST_WEIGHT);
        let rate = pace * RATE;
        let kept = 1.0 - pace * DECAY;
        for (feature, units) in self.features.iter_mut().zip(self.net.0.iter_mut()) {
            let gradient: [i16; UNITS] = cast(std::mem::take(&mut feature.gradient));
            if gradient == [0; UNITS] {
                continue;
            }
            feature.steps += 1;
            let news = 1.0 / feature.steps.min(100) as f32;
            for (unit, (weight, energy)) in feature
                .weights
                .iter_mut()
                .zip(&mut feature.energy)
                .enumerate()
            {
                let slope = f32::from(gradient[unit]) * SIGNS[unit];
                *energy += news * (slope * slope + 0.01 - *energy);
                *weight = (kept * *weight + rate * slope / energy.sqrt()).clamp(-most, most);
            }
            *units = rounded(&feature.weights, 1.0);
        }
    }

    /// The net for the file. A feature that has never mattered gets no weights.
    fn finish(self) -> Net {
        let units = |Feature { weights, steps, .. }: &Feature| {
            if *steps == 0 {
                Units::ZERO
            } else {
                rounded(weights, 1.0 / f32::from(FINER))
            }
        };
        Net(Box::new(from_fn(|nth| units(&self.features[nth]))))
    }
}

/// How many samples to train on, for a plane with so many entries that take bytes. A small plane
/// needs several samples for each entry.
fn samples(entries: u64) -> u64 {
    (2 * entries / 3).max((4 * entries).min(8_000_000))
}

/// The net that predicts the bits of `plane`.
pub fn train(plane: &Plane) -> Net {
    let mut sources = Vec::new();
    let mut total = 0;
    for (nth, sheet) in plane.sheets.iter().enumerate() {
        total += busy_tiles(sheet)
            .map(|(_, frame, _)| entries(frame))
            .sum::<u64>();
        sources.push(Source {
            sheet,
            mask: plane.masks.get(nth),
            rows: sheet.rows().collect(),
            running_total: total,
        });
    }
    let mut trainer = Trainer::new(plane.id);
    let steps = samples(total) / SAMPLES_PER_STEP;
    for step in 0..steps {
        for _ in 0..SQUARES_PER_STEP {
            let lot = trainer.random.u64(..total);
            let drawn = sources.partition_point(|source| source.running_total <= lot);
            trainer.study(&sources[drawn]);
        }
        // The pace rises over the first thirtieth of the steps, and then falls to 0.
        let done = step as f32 / steps as f32;
        trainer.step((1.0 - done) * (30.0 * done + 0.02).min(1.0));
    }
    trainer.finish()
}
