//! Vectors of 32 bytes: with AVX2 and BMI2 where the processor has them, with NEON on ARM, and
//! portably everywhere.
//!
//! The kernels are written once, against [`Simd`], and compiled for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod operations;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod turns;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub use neon::Neon;
pub use operations::{Chunk, Pattern, Simd, Test, for_each_bit};
pub use portable::Portable;

/// Evaluates `$work` with `$simd` as the best instructions that the processor has. If `$portable`
/// is true, it takes the portable ones instead.
macro_rules! with_best {
    ($portable:expr, |$simd:ident| $work:expr) => {
        match $portable {
            #[cfg(target_arch = "x86_64")]
            false if let Some($simd) = $crate::simd::Avx2::detect() => $work,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            false => {
                let $simd = $crate::simd::Neon;
                $work
            }
            _ => {
                let $simd = $crate::simd::Portable;
                $work
            }
        }
    };
}
pub(crate) use with_best;

#[cfg(test)]
mod tests;
