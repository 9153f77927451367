//! How `sample` and `query` name a table, and the values that they want of it.

use crate::exit::BadInput;
use merels_research::query::Filter;
use merels_tables::{Material, Outcome, TableSet};
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct ValueArgs {
    /// Only positions with this value for the side to move
    #[arg(long, value_name = "win|draw|loss")]
    value: Option<Outcome>,
    /// Only wins and losses of this depth: 9, 5..15, 100.. or ..7, both ends included
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    plies: Option<RangeInclusive<usize>>,
}

impl ValueArgs {
    pub fn filter(&self) -> Filter {
        Filter {
            outcome: self.value,
            plies: self.plies.clone(),
        }
    }
}

/// The men that `name` gives, if the game of `set` has positions with so many.
pub fn material(name: &str, set: TableSet) -> Result<Material, BadInput> {
    let named = set
        .graph()
        .materials()
        .find(|material| name.trim().eq_ignore_ascii_case(&material.to_string()));
    let hint = "write them as 7v6, or with men in hand as 4+5v3+5, the mover's first";
    named.ok_or_else(|| {
        BadInput(format!(
            "no position of {} has the men {name:?}; {hint}",
            set.rules
        ))
    })
}

pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    const FAULT: &str = "write a range as 9, 5..15, 100.. or ..7, the lesser number first";
    let ends = text.split_once("..").or_else(|| text.split_once('-'));
    let (least, most) = ends.unwrap_or((text, text));
    let parse_end = |end: &str, if_open: usize| match end.trim() {
        "" => Ok(if_open),
        number => number.parse().or(Err(FAULT)),
    };
    let least = parse_end(least, 0)?;
    let most = parse_end(most, usize::MAX)?;
    if least > most {
        return Err(FAULT);
    }
    Ok(least..=most)
}
