//! The options for every command.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use merels_rules::{Board, ClockLimit, FromMills, FullBoard, Hands, NamedRules, RuleOptions};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A known game, which the options below may change; `merels rules` lists them
    #[arg(long, global = true, value_name = "NAME", ignore_case = true, value_parser = named_rules())]
    rules: Option<NamedRules>,
    /// The men a side, from 3 to 12, or White's and Black's, as in 9v8 [default: 9, or what the input shows]
    #[arg(long, global = true, value_name = "N|WvB")]
    men: Option<Hands>,
    /// The board, named by its usual game [default: 6 up to six men, 9 up to ten, else 12]
    #[arg(long, global = true, value_name = "6|9|12", value_parser = parse_board)]
    board: Option<Board>,
    /// A side with three men may move to any empty point [default on boards 9 and 12]
    #[arg(long, global = true, overrides_with = "no_flying")]
    flying: bool,
    /// Men only ever slide [default on board 6]
    #[arg(long, global = true, overrides_with = "flying")]
    no_flying: bool,
    /// Lasker morris: a side with men in hand may place or slide. Ten men by default
    #[arg(long, global = true)]
    lasker: bool,
    /// When a man in a mill may be taken [default: last-resort]
    #[arg(long, global = true, value_name = "WHEN", ignore_case = true, value_parser = from_mills())]
    from_mills: Option<FromMills>,
    /// What a full board is for the side to move [default: draw]
    #[arg(long, global = true, value_name = "RESULT", ignore_case = true, value_parser = full_board())]
    full_board: Option<FullBoard>,
    /// The plies without a capture or placement that draw, from 2 to 100; none is the game that Gasser and Malom solved [default: 100]
    #[arg(long, global = true, value_name = "PLIES|none")]
    clock_limit: Option<ClockLimit>,
    /// Count depths to the next capture or placement, and not to the end
    #[arg(long, global = true)]
    pub clock: bool,
    /// The folder of the tables [default: $MERELS_TABLES, or the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// The threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Options {
    /// What they say about the rules.
    pub fn rules(&self) -> RuleOptions {
        let mut rules = RuleOptions::default();
        rules.men = self.men;
        rules.board = self.board;
        rules.flying = (self.flying || self.no_flying).then_some(self.flying);
        rules.lasker = self.lasker.then_some(true);
        rules.from_mills = self.from_mills;
        rules.full_board = self.full_board;
        rules.clock_limit = self.clock_limit;
        self.rules.map_or(rules, |named| named.with(rules))
    }
}

fn named_rules() -> impl TypedValueParser<Value = NamedRules> {
    PossibleValuesParser::new(NamedRules::ALL.iter().map(|named| named.name))
        .try_map(|name| name.parse())
}

fn from_mills() -> impl TypedValueParser<Value = FromMills> {
    PossibleValuesParser::new(FromMills::ALL.iter().map(|value| value.name()))
        .try_map(|name| name.parse())
}

fn full_board() -> impl TypedValueParser<Value = FullBoard> {
    PossibleValuesParser::new(FullBoard::ALL.iter().map(|value| value.name()))
        .try_map(|name| name.parse())
}

fn parse_board(men: &str) -> Result<Board, &'static str> {
    men.parse()
        .ok()
        .and_then(Board::with_men)
        .ok_or("the boards are for 6, 9 and 12 men")
}
