//! The choice between a quick check and a proof.

/// How much to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Every checksum, and a small sample of values.
    Quick,
    /// Everything that can be proved, and a large sample of the rest.
    Full,
}
