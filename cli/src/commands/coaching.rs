//! The options that the coach's commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use merels_coach::puzzle::{Difficulty, Filter, Theme};
use merels_coach::{Goal, Named, Phase};
use merels_rules::Colour;

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Only wins, or only draws to hold
    #[arg(long, ignore_case = true, value_parser = names::<Goal>())]
    goal: Option<Goal>,
    /// Only puzzles from this part of the game
    #[arg(long, ignore_case = true, value_parser = names::<Phase>())]
    phase: Option<Phase>,
    /// Only puzzles with this theme
    #[arg(long, ignore_case = true, value_parser = names::<Theme>())]
    theme: Option<Theme>,
    /// Only puzzles of this difficulty
    #[arg(
        long,
        value_name = "1..5",
        value_parser = clap::value_parser!(u8).try_map(Difficulty::try_from)
    )]
    difficulty: Option<Difficulty>,
}

impl FilterArgs {
    pub fn filter(&self) -> Filter {
        Filter {
            goal: self.goal,
            phase: self.phase,
            theme: self.theme,
            difficulty: self.difficulty,
        }
    }
}

pub fn names<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|each| each.name())).try_map(|name| T::named(&name))
}

pub fn colours() -> impl TypedValueParser<Value = Colour> {
    let colour = |name: String| {
        if name.eq_ignore_ascii_case("white") {
            Colour::White
        } else {
            Colour::Black
        }
    };
    PossibleValuesParser::new(["white", "black"]).map(colour)
}
