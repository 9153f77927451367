//! Dates, which come from the caller.

use serde::{Deserialize, Serialize};

/// A date of the caller's calendar, as days since 1970 began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    pub(super) fn plus(self, days: u32) -> Self {
        Self(self.0.saturating_add(days))
    }
}
