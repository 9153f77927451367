//! The options for every command.

use crate::rule_flags::RuleFlags;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Count depths to the next capture or placement, and not to the end
    #[arg(long, global = true)]
    pub clock: bool,
    /// The folder of the tables [default: $MERELS_TABLES, or the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// The threads to work on [default: all cores]
    #[arg(
        long,
        global = true,
        value_name = "N",
        value_parser = clap::value_parser!(u16).range(1..=1024)
    )]
    pub threads: Option<u16>,
}
