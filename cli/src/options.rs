//! The options for every command.

use merels_rules::Board;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The board, by the men a side [default: 9, or what the input shows]
    #[arg(long, global = true, value_name = "6|9|12", value_parser = parse_board)]
    pub men: Option<Board>,
    /// A side with three men may move to any empty point [default for 9 and 12]
    #[arg(long, global = true, overrides_with = "no_flying")]
    pub flying: bool,
    /// Men only ever slide [default for 6]
    #[arg(long, global = true, overrides_with = "flying")]
    pub no_flying: bool,
    /// Use depth to capture, which is exact under the 100-ply rule
    #[arg(long, global = true)]
    pub clock: bool,
    /// The folder of the tables [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "MERELS_TABLES", hide_env_values = true)]
    pub tables: Option<PathBuf>,
    /// The threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

fn parse_board(men: &str) -> Result<Board, &'static str> {
    men.parse().ok().and_then(Board::with_men).ok_or("the boards are for 6, 9 and 12 men")
}
