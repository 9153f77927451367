//! `merels probe`

use crate::context::Context;
use crate::exit::{BadInput, Doing, Failure, Result, Status, printable, warn};
use merels_api::batch::{Answer, ValuedMove};
use merels_api::report::ValueReport;
use merels_probe::{Judge, TableSet};
use merels_research::probe_all;
use merels_rules::Position;
use merels_rules::record::{self, TextLine, TextLines};
use rayon::prelude::*;
use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::{fs::File, path::PathBuf};

/// The input that is answered at a time, when so much is there: some 25,000 positions.
const BATCH_BYTES: usize = 1 << 20;
/// A position takes under 50 bytes. The rest of a longer line than this is not looked at.
const LINE_BYTES: usize = 4096;
const UNREADABLE: &str = "cannot read the positions";

#[derive(clap::Args)]
pub struct Args {
    /// One position a line; anything after a tab is ignored, and so is a line that begins with # [default: standard input]
    file: Option<PathBuf>,
    /// Add a fourth field: every legal move, best first, as in "d2-d3xa1=win:5 d2-d1=draw"
    #[arg(long)]
    moves: bool,
}

/// The first cell of a line, unless it is empty or a comment.
fn first_cell(line: TextLine) -> Option<String> {
    record::first_cell(&if line.is_cut {
        line.text + "[cut]"
    } else {
        line.text
    })
    .map(str::to_owned)
}

/// A bad line as it is repeated in the table. A spreadsheet takes a cell after an apostrophe as text, and no formula.
fn echo(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '"']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", printable(text))
}

/// Writes the fields of a line that follow its position.
fn write_fields(
    out: &mut impl Write,
    valued: ValueReport,
    moves: Option<&[ValuedMove]>,
) -> io::Result<()> {
    write!(out, "\t{}\t{}", valued.value, valued.plies_cell())?;
    if let Some(moves) = moves {
        let word = |ValuedMove { text, valued }: &ValuedMove| match valued.plies {
            Some(plies) => format!("{text}={}:{plies}", valued.value),
            None => format!("{text}={}", valued.value),
        };
        write!(
            out,
            "\t{}",
            moves.iter().map(word).collect::<Vec<_>>().join(" ")
        )?;
    }
    writeln!(out)
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let input: Box<dyn Read> = match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => Box::new(File::open(path).doing(format!("cannot read {}", path.display()))?),
        None => Box::new(io::stdin()),
    };
    let mut input = TextLines::new(input, BATCH_BYTES, LINE_BYTES).doing(UNREADABLE)?;
    // A file comes to its end soon, so its tables may be mapped, which is faster. A pipe may stay open for days.
    let is_file = args.file.as_ref().is_some_and(|path| path.is_file());
    let tables = if is_file {
        context.tablebase().with_mapped_files()
    } else {
        context.tablebase()
    };
    let mut out = io::BufWriter::new(io::stdout());
    let mut status = Status::Done;
    let mut number = 0u64;
    let mut told = HashSet::new();
    let mut met = HashSet::new();
    loop {
        // A batch ends where the next line has not arrived yet, so a person or a program gets each answer at once.
        let mut lines = Vec::new();
        while (lines.is_empty() || input.is_ready())
            && let Some(line) = input.next_line().doing(UNREADABLE)?
        {
            number += 1;
            lines.extend(first_cell(line).map(|cell| (number, cell)));
        }
        if lines.is_empty() {
            return Ok(status);
        }
        let read = |(_, text): &(u64, String)| match record::read_position_with_warnings(
            text,
            context.choice,
        ) {
            Ok((position, warnings)) => (Ok(position), warnings),
            Err(cause) => (Err(cause.to_string()), Vec::new()),
        };
        let (positions, warnings): (Vec<Result<Position, String>>, Vec<_>) =
            lines.par_iter().map(read).unzip();
        for ((number, _), warnings) in lines.iter().zip(warnings) {
            for warning in warnings
                .into_iter()
                .filter(|warning| told.insert(warning.to_string()))
            {
                warn(format_args!(
                    "line {number}, and any like it: warning: {warning}"
                ));
            }
        }
        // A quick game is solved now, with every thread, and not by the first worker that misses a table.
        for rules in positions
            .iter()
            .flatten()
            .map(Position::rules)
            .filter(|&rules| met.insert(rules))
        {
            let set = TableSet {
                rules,
                metric: context.metric,
            };
            if context.folder.needs_solving(set) {
                tables.fall_back(set);
            }
        }
        let answer = |judge: &mut Judge, position: &Result<Position, String>| match position {
            Ok(position) => Ok(Answer::new(judge, position, args.moves)),
            Err(cause) => Err(BadInput(cause.clone())),
        };
        let answers = probe_all(
            &tables,
            context.metric,
            &positions,
            |position| position.clone().ok(),
            answer,
        );
        for ((number, text), answer) in lines.iter().zip(answers) {
            let (value, moves, fault) = match answer {
                Ok(Answer {
                    value,
                    moves,
                    fault,
                }) => (value, moves, fault.map(Failure::from)),
                Err(bad) => (None, Vec::new(), Some(bad.into())),
            };
            let line_status = fault.as_ref().map_or(Status::Done, |fault| fault.status);
            let (valued, moves) = match line_status {
                Status::Failed | Status::BadInput => (
                    ValueReport {
                        value: "error",
                        ..None.into()
                    },
                    Vec::new(),
                ),
                _ => (value.into(), moves),
            };
            write!(
                out,
                "{}",
                if line_status == Status::BadInput {
                    echo(text)
                } else {
                    printable(text)
                }
            )?;
            write_fields(&mut out, valued, args.moves.then_some(&moves))?;
            // A missing table is named once, however many positions need it.
            if let Some(error) = fault
                && (line_status != Status::Uncovered || told.insert(error.to_string()))
            {
                warn(format_args!("line {number}: {error}"));
            }
            status = status.and(line_status);
        }
        out.flush()?;
    }
}
