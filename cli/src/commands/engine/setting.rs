//! The value that a client gives an option.

use super::fault::{Fault, quote};
use std::ops::RangeInclusive;
use std::time::Duration;

/// One `setoption`.
pub struct Setting<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl Setting<'_> {
    pub fn refuse(&self, wanted: impl std::fmt::Display) -> Fault {
        Fault::option(format_args!("{} cannot be {}: it must be {wanted}", self.name, quote(self.value)))
    }

    pub fn flag(&self) -> Result<bool, Fault> {
        self.value.to_ascii_lowercase().parse().map_err(|_| self.refuse("true or false"))
    }

    pub fn number(&self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let number = self.value.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.refuse(format_args!("from {} to {}", range.start(), range.end())))
    }

    pub fn time(&self, unit: fn(u64) -> Duration, most: u64) -> Result<Option<Duration>, Fault> {
        Ok(Some(unit(self.number(0..=most)?)).filter(|time| !time.is_zero()))
    }
}
