//! What a pocket keeps of the plies to the next capture.
//!
//! A [clock table](crate::clock) has the exact plies of each far loss, at ten bits apiece. A pocket
//! keeps only the **band** that they lie in, at about three:
//!
//! ```text
//!     plies    0 to 12    14 to 24    26 to 42    44 to 68    70 to 98    100    more
//!     level       0          1           2           3           4         5     6, spoiled
//! ```
//!
//! A search finds the rest, and need only go as far as the band's lower end, where the pocket
//! answers again. That is cheap, since far from a capture the winner has few moves that win.
//!
//! The plies of a loss are even, unless the loser ends up with no move but a capture. A search for
//! an odd number would step over every band's end, so those few losses are listed with their plies.

use crate::file::{Fields, require};
use crate::{ByClock, Fault, Score, TableId};

/// Where the near losses end, and each band short of the clock's limit. A wider one saves bytes,
/// and costs a longer search.
const ENDS: &[u8] = &[12, 24, 42, 68];
/// As [`ENDS`], where a side flies. Each ply of a search then costs five times as much.
const ENDS_WHEN_FLYING: &[u8] = &[4, 6, 8, 12, 18, 40];
/// A level has four bits, and two levels are no band.
const MOST_BANDS: usize = 14;

/// The levels of a clock part: near, each band, and spoiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bands {
    /// The most plies of a loss at level 0.
    pub near: u8,
    /// The most plies in each band, in rising order.
    ends: Vec<u8>,
}

impl Bands {
    /// Those to write for `id`, a table by depth to capture whose clock table has this `near`.
    pub fn new(id: TableId, near: u8) -> Self {
        let limit = id.clock_plies() as u8;
        if !id.set.graph().has_cycles(id.material) {
            return Self {
                near,
                ends: Vec::new(),
            };
        }
        let mut ends = if id.has_flight() {
            ENDS_WHEN_FLYING
        } else {
            ENDS
        }
        .to_vec();
        ends.retain(|end| (near..limit - 1).contains(end));
        // A slide into a loss at the very limit wins no more, so that loss has its own band.
        ends.extend([limit - 1, limit]);
        let near = ends.remove(0);
        Self { near, ends }
    }

    /// The level of a position that the clock spoils, which is the highest.
    pub fn spoiled(&self) -> u8 {
        self.ends.len() as u8 + 1
    }

    /// The level of a position that has this `score` in a clock table.
    pub fn level(&self, score: Score) -> u8 {
        match ByClock::of(score, self.near) {
            ByClock::Spoiled => self.spoiled(),
            ByClock::Far(plies) if plies > self.near => {
                1 + self.ends.partition_point(|&end| end < plies) as u8
            }
            _ => 0,
        }
    }

    /// What a `level` says of a position that is not listed as odd.
    pub(super) fn meaning(&self, level: u8) -> ByClock {
        let Some(band) = usize::from(level).checked_sub(1) else {
            return ByClock::Near(self.near);
        };
        let Some(&end) = self.ends.get(band) else {
            return ByClock::Spoiled;
        };
        let end_before = band
            .checked_sub(1)
            .map_or(self.near, |before| self.ends[before]);
        let least = (end_before + 1).next_multiple_of(2);
        let most = end - end % 2;
        if least < most {
            ByClock::InBand { least, most }
        } else {
            ByClock::Far(least.min(end))
        }
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.extend([self.near, self.ends.len() as u8]);
        out.extend(&self.ends);
    }

    /// Reads those of a game whose clock has this `limit`.
    pub(super) fn read(fields: &mut Fields, limit: usize) -> Result<Self, Fault> {
        let [near, count] = fields.array()?;
        let ends = fields.bytes(count.into())?.to_vec();
        let is_rising = [near]
            .iter()
            .chain(&ends)
            .is_sorted_by(|one, next| one < next);
        let fits_limit = (1..limit).contains(&near.into())
            && ends.last().is_none_or(|&last| usize::from(last) == limit);
        require(
            is_rising && fits_limit && ends.len() <= MOST_BANDS,
            "its bands are impossible",
        )?;
        Ok(Self { near, ends })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Material, Metric, TableSet};

    #[test]
    fn every_even_loss_lies_in_its_band_and_no_band_reaches_the_limit() {
        for limit in 2..=100 {
            let set = TableSet {
                rules: format!("nine men with flying ({limit}-ply rule)")
                    .parse()
                    .unwrap(),
                metric: Metric::ToCapture,
            };
            for id in [3, 7].map(|men| set.table(Material::movement(men, 7))) {
                let bands = Bands::new(id, id.near());
                assert!((id.near()..limit as u8).contains(&bands.near));
                for plies in (bands.near + 1..=limit as u8).filter(|plies| plies % 2 == 0) {
                    match bands.meaning(bands.level(Score(!plies))) {
                        ByClock::InBand { least, most } => {
                            assert!((least..=most).contains(&plies) && most < limit as u8);
                        }
                        exact => assert_eq!(exact, ByClock::Far(plies)),
                    }
                }
                assert_eq!(bands.meaning(bands.level(Score::SPOILED)), ByClock::Spoiled);
            }
        }
    }
}
