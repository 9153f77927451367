//! Vectors of 64 bytes: with AVX2 or AVX-512 where the processor has them, with NEON on ARM, and
//! portably everywhere.
//!
//! A *kernel* is a loop that is written once, against [`Simd`] or on plain arrays.
//! [`kernel!`](crate::kernel) compiles it for each kind of [`Cpu`].

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod operations;
mod portable;
mod turns;

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub use neon::Neon;
pub use operations::{Chunk, Pattern, Simd, Test, Turn, for_each_bit};
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// The instructions that kernels run with. Results are the same with all.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    /// Those that every processor of its kind has.
    Portable,
    /// AVX2 and BMI2.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512 with VBMI2 and GFNI.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// NEON.
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    Neon,
}

impl Cpu {
    /// All that this processor can run, the fastest last.
    pub fn all() -> Vec<Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Self::Neon),
        ];
        all.into_iter().flatten().collect()
    }

    /// The fastest that this processor can run.
    pub fn best() -> Self {
        Self::all().pop().unwrap_or(Self::Portable)
    }
}

/// Lets [`kernel!`](crate::kernel) make its closure outside of its `unsafe` block. Any other kind
/// of closure would be called through a function that is not inlined.
#[inline(always)]
pub fn called_once<T, F: FnOnce() -> T>(work: F) -> F {
    work
}

/// Evaluates `$work` with the instructions of `$cpu` enabled, and `$simd` as their
/// [`Simd`](crate::simd::Simd). All that it calls must be inlined to gain from them.
///
/// A profile shows the kernel under the name of the function that it stands in.
#[macro_export]
macro_rules! kernel {
    ($cpu:expr, |$simd:ident| $work:expr) => {
        match $cpu {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx2($simd) => {
                $crate::kernel!(@enable avx2, "avx2,bmi1,bmi2,popcnt", $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx512($simd) => $crate::kernel!(
                @enable avx512,
                "avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,gfni,bmi1,bmi2,popcnt",
                $work
            ),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            $crate::simd::Cpu::Neon => {
                let $simd = $crate::simd::Neon;
                $work
            }
            $crate::simd::Cpu::Portable => {
                let $simd = $crate::simd::Portable;
                $work
            }
        }
    };
    (@enable $name:ident, $features:literal, $work:expr) => {{
        #[target_feature(enable = $features)]
        fn $name<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        let work = $crate::simd::called_once(#[inline(always)] || $work);
        #[allow(unsafe_code, reason = "instructions that are chosen at run time have no safe form")]
        // SAFETY: this kind of `Cpu` holds a value from `detect`, which found each of the features.
        let result = unsafe { $name(work) };
        result
    }};
}

#[cfg(test)]
mod tests;
