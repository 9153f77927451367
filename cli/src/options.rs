//! The options for every command.

use crate::rule_flags::RuleFlags;
use merels_language::Catalogue;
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
    /// The language of the board, the coach and the reviews [default: that of the locale]
    #[arg(long, global = true, env = "MERELS_LANGUAGE", hide_env_values = true, value_name = "TAG", value_parser = language)]
    pub language: Option<String>,
    /// The threads to work on [default: all cores]
    #[arg(
        long,
        global = true,
        value_name = "N",
        value_parser = clap::value_parser!(u16).range(1..=1024)
    )]
    pub threads: Option<u16>,
}

/// An empty one is no choice, as with any variable of the environment.
fn language(tag: &str) -> Result<String, String> {
    if tag.is_empty() || Catalogue::named(tag).is_some() {
        return Ok(tag.to_owned());
    }
    let known: Vec<_> = Catalogue::all()
        .iter()
        .map(|known| &known.tag[..])
        .collect();
    Err(format!("merels speaks {}", known.join(", ")))
}
