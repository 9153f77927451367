//! The value that a client gives an option.

use crate::fault::{Fault, quote};
use merels_rules::read_switch;
use merels_rules::sanmill::key;
use std::ops::RangeInclusive;
use std::time::Duration;

/// One `setoption`.
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl Setting {
    /// Reads what follows `setoption`.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let words: Vec<_> = text.split_whitespace().collect();
        let ["name", words @ ..] = words.as_slice() else {
            return Err(Fault::option(
                "an option is set with `setoption name NAME value VALUE`",
            ));
        };
        let (name, value) = match words.iter().position(|&word| word == "value") {
            Some(place) => (&words[..place], &words[place + 1..]),
            None if key(&words.concat()) == "clearhash" => (words, &[][..]),
            None => words.split_at(words.len().min(1)),
        };
        Ok(Self {
            name: name.join(" "),
            value: value.join(" "),
        })
    }

    /// Whether the value is the empty text, which has a spelling of its own.
    pub fn is_empty(&self) -> bool {
        matches!(self.value.as_str(), "" | "<empty>")
    }

    pub fn refuse(&self, wanted: impl std::fmt::Display) -> Fault {
        Fault::option(format_args!(
            "{} cannot be {}: it must be {wanted}",
            self.name,
            quote(&self.value)
        ))
    }

    pub fn flag(&self) -> Result<bool, Fault> {
        read_switch(&self.value).map_err(|_| self.refuse("true or false"))
    }

    /// In decimal, or in hexadecimal after `0x`.
    pub fn number(&self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let number = match self.value.to_ascii_lowercase().strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => self.value.parse(),
        };
        let number = number.ok().filter(|number| range.contains(number));
        number.ok_or_else(|| match range.into_inner() {
            (least, most) if least == most => self.refuse(least),
            (least, most) => self.refuse(format_args!("from {least} to {most}")),
        })
    }

    /// A time of at most `most` of the `unit`. 0 means that there is no limit.
    pub fn time(&self, unit: fn(u64) -> Duration, most: u64) -> Result<Option<Duration>, Fault> {
        match self.number(0..=most)? {
            0 => Ok(None),
            count => Ok(Some(unit(count))),
        }
    }
}
