//! `merels probe`

use crate::context::Context;
use crate::exit::{BadInput, Status, printable, warn};
use anyhow::Context as _;
use merels_api::report::ValueReport;
use merels_probe::{Metric, TableSet, Tablebase, Value};
use merels_rules::{Position, record};
use rayon::prelude::*;
use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::{fs::File, path::PathBuf};

/// The input that is answered at a time, when so much is there: some 25,000 positions.
const BATCH_BYTES: usize = 1 << 20;
/// A position takes under 50 bytes. The rest of a longer line than this is not looked at.
const LINE_BYTES: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// One position a line; anything after a tab is ignored [default: standard input]
    file: Option<PathBuf>,
}

/// Reads the first field of a line, and passes over the rest. Gives `None` at the end of the input.
fn read_field(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(LINE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    } else if line.len() == LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.extend("[cut]".bytes());
    }
    let line = String::from_utf8_lossy(&line);
    Ok(line.trim_start_matches('\u{FEFF}').trim().split('\t').next().map(|field| field.trim_end().to_owned()))
}

/// Values the positions on all cores, in an order in which neighbours share their tiles and their searches.
fn values(tables: &Tablebase, metric: Metric, positions: Vec<anyhow::Result<Position>>) -> Vec<anyhow::Result<Value>> {
    let mut jobs: Vec<_> = positions.into_iter().enumerate().collect();
    jobs.par_sort_by_cached_key(|(_, position)| position.as_ref().ok().map(merels_tables::locality));
    let value = |prober: &mut merels_probe::Prober, (nth, position): (usize, anyhow::Result<Position>)| {
        (nth, position.and_then(|position| Ok(prober.value(&position)?)))
    };
    let mut values: Vec<_> = jobs.into_par_iter().with_max_len(64).map_init(|| tables.prober(metric), value).collect();
    values.par_sort_unstable_by_key(|&(nth, _)| nth);
    values.into_iter().map(|(_, value)| value).collect()
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Status> {
    let input: Box<dyn Read> = match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
        None => Box::new(io::stdin()),
    };
    let mut input = BufReader::with_capacity(BATCH_BYTES, input);
    // A file comes to its end soon, so its tables may be mapped, which is faster. A pipe may stay open for days.
    let is_file = args.file.as_ref().is_some_and(|path| path.is_file());
    let tables = if is_file { context.tablebase().with_mapped_files() } else { context.tablebase() };
    let mut out = io::BufWriter::new(io::stdout());
    let (mut status, mut number, mut told) = (Status::Done, 0u64, HashSet::new());
    let mut met = HashSet::new();
    loop {
        // A batch ends where the next line has not arrived yet, so a person or a program gets each answer at once.
        let mut lines = Vec::new();
        while (lines.is_empty() || input.buffer().contains(&b'\n'))
            && let Some(field) = read_field(&mut input).context("cannot read the positions")?
        {
            number += 1;
            lines.extend((!field.is_empty()).then_some((number, field)));
        }
        if lines.is_empty() {
            return Ok(status);
        }
        let read = |(_, text): &(u64, String)| {
            record::read_position(text, context.choice).map_err(|error| BadInput(error.to_string()).into())
        };
        let positions: Vec<anyhow::Result<Position>> = lines.par_iter().map(read).collect();
        // A quick game is solved now, with every thread, and not by the first worker that misses a table.
        for rules in positions.iter().flatten().map(Position::rules).filter(|&rules| met.insert(rules)) {
            let set = TableSet { rules, metric: context.metric };
            if context.needs_solving(set) {
                tables.fall_back(set);
            }
        }
        for ((number, text), value) in lines.iter().zip(values(&tables, context.metric, positions)) {
            let line_status = value.as_ref().map_or_else(Status::of, |_| Status::Done);
            let ValueReport { value: name, plies, .. } = value.as_ref().ok().copied().into();
            let name = if matches!(line_status, Status::Failed | Status::BadInput) { "error" } else { name };
            writeln!(out, "{}\t{name}\t{}", printable(text), plies.map(|plies| plies.to_string()).unwrap_or_default())?;
            // A missing table is named once, however many positions need it.
            if let Err(error) = value
                && (line_status != Status::Uncovered || told.insert(error.to_string()))
            {
                warn(format_args!("line {number}: {error:#}"));
            }
            status = status.and(line_status);
        }
        out.flush()?;
    }
}
