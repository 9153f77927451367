//! What every command works with: the rules, the metric, the tables and the threads.

use crate::exit::{BadInput, Doing, Failure, Result, warn};
use crate::options::Options;
use merels_language::Language;
use merels_local::{Folder, Tables};
use merels_probe::Metric;
use merels_rules::{Position, RuleOptions, Rules, record};
use merels_tables::TableSet;

pub struct Context {
    /// What the user has said about the rules. An input may show the rest.
    pub choice: RuleOptions,
    /// The rules where there is no input.
    pub rules: Rules,
    pub metric: Metric,
    /// Of what people read. JSON, PGN and the lines for programs are in English.
    pub language: Language,
    pub folder: Folder,
    /// The tables of the folder, and those of quick games.
    pub tables: Tables,
    threads: Option<u16>,
}

/// The one that was `chosen`, or else the first of the locale's that merels has.
fn language(chosen: Option<String>) -> Language {
    let mut tags = chosen.into_iter().chain(sys_locale::get_locales());
    // The locale C asks for no translation, whatever the variables after it say.
    let known = tags.find_map(|tag| match &tag[..] {
        "C" | "POSIX" => Some(Language::english()),
        _ => Language::named(&tag),
    });
    known.unwrap_or_else(Language::english)
}

impl Context {
    pub fn new(options: Options) -> Result<Self> {
        if let Some(threads) = options.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .map_err(Failure::other)?;
        }
        let choice = options.rules.0;
        let rules = choice.resolve(None).doing("impossible rules")?;
        if options.clock && !rules.has_clock() {
            let fault = "--clock counts the plies of the draw clock, \
                         but --clock-limit none has no clock; leave out one";
            return Err(BadInput(fault.into()).into());
        }
        let folder = Folder::find(options.tables)?;
        Ok(Self {
            choice,
            rules,
            metric: if options.clock {
                Metric::ToCapture
            } else {
                Metric::ToEnd
            },
            language: language(options.language),
            tables: Tables::new(folder.clone()),
            folder,
            threads: options.threads,
        })
    }

    /// How many threads to work on. This does not ask `rayon`, which would start all its threads,
    /// and that takes longer than most answers do.
    pub fn threads(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }

    /// Whether the user has said how many threads to work on.
    pub fn has_chosen_threads(&self) -> bool {
        self.threads.is_some()
    }

    /// The tables that the options select, for a command with no input to show a board.
    pub fn set(&self) -> TableSet {
        TableSet {
            rules: self.rules,
            metric: self.metric,
        }
    }

    /// The position in `text`, in our form or a foreign one, or else the start.
    pub fn position(&self, text: Option<&str>) -> Result<Position> {
        let (position, warnings) = self.position_with_warnings(text)?;
        warnings.iter().for_each(warn);
        Ok(position)
    }

    /// As [`Context::position`], but leaves it to the caller to say what was assumed.
    pub fn position_with_warnings(&self, text: Option<&str>) -> Result<(Position, Vec<String>)> {
        let Some(text) = text else {
            return Ok((Position::start(self.rules), Vec::new()));
        };
        let (position, warnings) =
            record::read_position_with_warnings(text, self.choice).doing("bad position")?;
        let warnings = warnings.iter().map(|warning| format!("warning: {warning}"));
        Ok((position, warnings.collect()))
    }
}
