//! The *codes*: the bytes that [retrograde analysis](crate::movement) gives to positions that are
//! undecided, and have no capture to fall back on.
//!
//! They lie on both sides of the draw, where a finished table has its slowest wins and losses.

use merels_tables::Score;
use merels_tables::simd::Simd;
use std::ops::RangeInclusive;

/// One quiet move still escapes. The codes for more follow, and skip the draw.
const ONE_ESCAPE: u8 = 112;
/// At least one quiet move escaped at the last look, but the escapes have not been counted.
pub const OPEN: u8 = 142;
/// The quiet moves must be counted before this step is over.
pub const SUSPECT: u8 = 143;
/// All codes, and the draw.
pub const ALL: RangeInclusive<u8> = ONE_ESCAPE..=SUSPECT;
/// The slowest loss whose score is not a code. The slowest loss of nine men is 18 plies faster.
pub const LAST_LOSS: Score = Score(SUSPECT + 1);
/// The scores that retrograde analysis cannot take as seeds: those that it uses as codes, and the
/// one on either side, which its tail needs. The draw lies in this range, but does not count.
pub const SLOW: RangeInclusive<u8> = ONE_ESCAPE - 1..=LAST_LOSS.0;

/// Whether `byte` is a code and not a score.
pub fn is_code(byte: u8) -> bool {
    byte != Score::DRAW.0 && ALL.contains(&byte)
}

/// A mask of the `bytes` that are among these `codes`, leaving out the draw.
#[inline(always)]
pub fn among<S: Simd>(simd: S, bytes: S::Vector, codes: &RangeInclusive<u8>) -> S::Vector {
    simd.select(
        simd.eq(bytes, simd.splat(Score::DRAW.0)),
        simd.splat(0),
        simd.within(bytes, codes),
    )
}

/// The code for so many `escapes`, which must be at least one. Too many to count give [`OPEN`].
pub fn of(escapes: usize) -> u8 {
    let code = (usize::from(ONE_ESCAPE) - 1 + escapes).min(usize::from(OPEN) - 1) as u8;
    if code >= Score::DRAW.0 {
        code + 1
    } else {
        code
    }
}

/// [`of`] for each byte.
#[inline(always)]
pub fn of_each<S: Simd>(simd: S, escapes: S::Vector) -> S::Vector {
    let codes = simd.min(
        simd.add(escapes, simd.splat(ONE_ESCAPE - 1)),
        simd.splat(OPEN - 1),
    );
    simd.sub(codes, simd.at_most(simd.splat(Score::DRAW.0), codes))
}

/// What `byte` becomes when one of its escapes is cut off. If that was the last, it becomes `lost`.
pub fn with_one_less(byte: u8, lost: u8) -> u8 {
    match byte {
        ONE_ESCAPE => lost,
        OPEN | SUSPECT => SUSPECT,
        _ if !is_code(byte) => byte,
        _ if byte == Score::DRAW.0 + 1 => byte - 2,
        _ => byte - 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_tables::simd::Portable;

    #[test]
    fn counts_run_down_to_the_loss_and_too_many_are_left_uncounted() {
        for escapes in 1..=54 {
            let code = of(escapes);
            assert_eq!(
                Portable.store(of_each(Portable, Portable.splat(escapes as u8))),
                [code; 64]
            );
            let expected = match escapes {
                1 => 200,
                2..=29 => of(escapes - 1),
                _ => SUSPECT,
            };
            assert_eq!(with_one_less(code, 200), expected, "{escapes} escapes");
        }
        assert_eq!(
            [1, 111, 128, 144].map(|score| with_one_less(score, 200)),
            [1, 111, 128, 144]
        );
    }
}
