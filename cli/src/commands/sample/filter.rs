//! Which values are wanted.

use merels_tables::{Outcome, Value};
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct Filter {
    /// Only positions with this value for the side to move
    #[arg(long, value_name = "win|draw|loss", value_parser = parse_outcome)]
    value: Option<Outcome>,
    /// Only wins and losses of this depth: 9, 5..15, 100.. or ..7, both ends included
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    plies: Option<RangeInclusive<usize>>,
}

impl Filter {
    pub fn admits(&self, value: Value) -> bool {
        let is_within =
            |plies: &RangeInclusive<usize>| value.depth().is_some_and(|depth| plies.contains(&depth.plies()));
        self.value.is_none_or(|outcome| outcome == value.outcome()) && self.plies.as_ref().is_none_or(is_within)
    }
}

fn parse_outcome(text: &str) -> Result<Outcome, &'static str> {
    let mut outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter();
    outcomes.find(|outcome| text.eq_ignore_ascii_case(&outcome.to_string())).ok_or("a value is win, draw or loss")
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = end(least, 0).zip(end(most, usize::MAX)).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("write a range as 9, 5..15, 100.. or ..7, the lesser number first")
}
