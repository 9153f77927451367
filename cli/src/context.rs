//! What the options for every command come to.

use crate::args::Options;
use anyhow::Context as _;
use etcetera::BaseStrategy;
use merels_probe::{Metric, Tablebase};
use merels_rules::{Position, RuleChoice, record};
use merels_tables::TableSet;
use std::path::PathBuf;

pub struct Context {
    pub choice: RuleChoice,
    pub metric: Metric,
    pub folder: PathBuf,
}

impl Context {
    pub fn new(options: Options) -> anyhow::Result<Self> {
        if let Some(threads) = options.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let flying = (options.flying || options.no_flying).then_some(options.flying);
        Ok(Self {
            choice: RuleChoice { board: options.men, flying },
            metric: if options.clock { Metric::ToCapture } else { Metric::ToEnd },
            folder: options.tables.map_or_else(data_folder, Ok)?,
        })
    }

    /// The tables that the options select, for a command with no input to show a board.
    pub fn set(&self) -> TableSet {
        TableSet { rules: self.choice.resolve(None), metric: self.metric }
    }

    /// The tables in the folder. Six men is solved in memory where they lack it.
    pub fn tablebase(&self) -> Tablebase {
        Tablebase::open(&self.folder)
    }

    /// The position in `text`, in our form or a foreign one, or else the start.
    pub fn position(&self, text: Option<&str>) -> anyhow::Result<Position> {
        let Some(text) = text else { return Ok(Position::start(self.choice.resolve(None))) };
        record::read_position(text, self.choice).context("bad position")
    }
}

fn data_folder() -> anyhow::Result<PathBuf> {
    let platform = etcetera::base_strategy::choose_native_strategy();
    Ok(platform.context("there is no home folder; name one for the tables with --tables")?.data_dir().join("merels"))
}
