//! The values that `sample` and `query` want of a table.

use merels_research::query::Filter;
use merels_tables::Outcome;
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
