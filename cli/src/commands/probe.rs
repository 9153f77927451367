//! `merels probe`

use crate::context::Context;
use crate::exit::{BadInput, Doing, Failure, Result, Status, printable, warn};
use merels_api::batch::{Answer, ValuedMove};
use merels_api::report::ValueReport;
use merels_probe::Judge;
use merels_research::{Needs, probe_all};
use merels_rules::Position;
use merels_rules::record::{self, TextLine, TextLines};
use rayon::prelude::*;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The most input that is answered in one batch: some 25,000 positions.
const BATCH_BYTES: usize = 1 << 20;
/// A longer line is cut to this length. A position takes under 50 bytes.
const LINE_BYTES: usize = 4096;
const UNREADABLE: &str = "cannot read the positions";

#[derive(clap::Args)]
pub struct Args {
    /// One position a line; anything after a tab is ignored, and so is a line that begins with #
    /// [default: standard input]
    file: Option<PathBuf>,
    /// Add a fourth field: every legal move, best first, as in "d2-d3xa1=win:5 d2-d1=draw"
    #[arg(long)]
    moves: bool,
}

/// The first cell of a line, unless it is empty or a comment.
fn first_cell(line: TextLine) -> Option<String> {
    let mut text = line.text;
    if line.is_cut {
        text += "[cut]";
    }
    record::first_cell(&text).map(str::to_owned)
}

/// A bad line, made safe to repeat in the output. A spreadsheet would run a cell that begins like a
/// formula, so such a cell gets an apostrophe in front, which marks it as text.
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
        let words: Vec<_> = moves.iter().map(word).collect();
        write!(out, "\t{}", words.join(" "))?;
    }
    writeln!(out)
}

/// The cell of an input line that should hold a position.
struct Question {
    line_number: u64,
    text: String,
}

/// A position, or the reason why a cell holds none.
type Parsed = Result<Position, String>;

/// The input, in batches.
struct Batches {
    input: TextLines<Box<dyn Read>>,
    lines_read: u64,
}

impl Batches {
    fn open(file: Option<&Path>) -> Result<Self> {
        let bytes: Box<dyn Read> = match file {
            Some(path) if path.as_os_str() != "-" => {
                let file = File::open(path).doing(format!("cannot read {}", path.display()))?;
                Box::new(file)
            }
            _ => Box::new(io::stdin()),
        };
        let input = TextLines::new(bytes, BATCH_BYTES, LINE_BYTES).doing(UNREADABLE)?;
        Ok(Self {
            input,
            lines_read: 0,
        })
    }

    /// The next batch, which is empty at the end of the input. A batch ends where the next line has
    /// not arrived yet, so that a person or a program gets each answer at once.
    fn read(&mut self) -> Result<Vec<Question>> {
        let mut batch = Vec::new();
        while batch.is_empty() || self.input.is_ready() {
            let Some(line) = self.input.next_line().doing(UNREADABLE)? else {
                break;
            };
            self.lines_read += 1;
            if let Some(text) = first_cell(line) {
                batch.push(Question {
                    line_number: self.lines_read,
                    text,
                });
            }
        }
        Ok(batch)
    }
}

/// Answers batches, and remembers what need be said only once.
struct Session<'a> {
    context: &'a Context,

    lists_moves: bool,
    /// The warnings and missing tables that the user has been told of.
    told: HashSet<String>,
}

impl Session<'_> {
    fn answer_batch(&mut self, out: &mut impl Write, batch: &[Question]) -> io::Result<Status> {
        let positions = self.parse(batch);

        let answers = self.look_up(&positions);
        let mut status = Status::Done;
        for (question, answer) in batch.iter().zip(answers) {
            status = status.and(self.write_answer(out, question, answer)?);
        }
        out.flush()?;
        Ok(status)
    }

    /// Reads the positions, and gives each warning the first time that it comes up.
    fn parse(&mut self, batch: &[Question]) -> Vec<Parsed> {
        let choice = self.context.choice;
        let parse_one =
            |question: &Question| match record::read_position_with_warnings(&question.text, choice)
            {
                Ok((position, warnings)) => (Ok(position), warnings),
                Err(cause) => (Err(cause.to_string()), Vec::new()),
            };
        let (positions, warnings): (Vec<Parsed>, Vec<_>) = batch.par_iter().map(parse_one).unzip();
        for (question, warnings) in batch.iter().zip(warnings) {
            let number = question.line_number;
            for warning in warnings {
                if self.told.insert(warning.to_string()) {
                    warn(format_args!(
                        "line {number}, and any like it: warning: {warning}"
                    ));
                }
            }
        }
        positions
    }

    fn look_up(&self, positions: &[Parsed]) -> Vec<Result<Answer, BadInput>> {
        let lists_moves = self.lists_moves;
        let position_of = |parsed: &Parsed| parsed.clone().ok();
        let answer = |judge: &mut Judge, parsed: &Parsed| match parsed {
            Ok(position) => Ok(Answer::new(judge, position, lists_moves)),
            Err(cause) => Err(BadInput(cause.clone())),
        };
        let needs = if lists_moves {
            Needs::Moves
        } else {
            Needs::Position
        };
        let games = positions.iter().flatten().map(Position::rules);
        probe_all(
            &self.context.tables.of_all(games),
            self.context.metric,
            positions,
            needs,
            position_of,
            answer,
        )
    }

    /// Writes one line of output, reports its fault if it has one, and gives its status.
    fn write_answer(
        &mut self,
        out: &mut impl Write,
        question: &Question,
        answer: Result<Answer, BadInput>,
    ) -> io::Result<Status> {
        let (value, moves, fault) = match answer {
            Ok(answer) => (answer.value, answer.moves, answer.fault.map(Failure::from)),
            Err(bad) => (None, Vec::new(), Some(Failure::from(bad))),
        };
        let status = fault.as_ref().map_or(Status::Done, |fault| fault.status);

        let first_field = if status == Status::BadInput {
            echo(&question.text)
        } else {
            printable(&question.text)
        };
        write!(out, "{first_field}")?;
        if matches!(status, Status::Failed | Status::BadInput) {
            let error = ValueReport {
                value: "error",
                plies: None,
            };
            write_fields(out, error, self.lists_moves.then_some(&[]))?;
        } else {
            write_fields(out, value.into(), self.lists_moves.then_some(&moves))?;
        }

        if let Some(fault) = fault {
            // A missing table is named once, however many positions need it.
            let is_news = status != Status::Uncovered || self.told.insert(fault.to_string());
            if is_news {
                warn(format_args!("line {}: {fault}", question.line_number));
            }
        }
        Ok(status)
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let mut batches = Batches::open(args.file.as_deref())?;

    let mut session = Session {
        context,
        lists_moves: args.moves,
        told: HashSet::new(),
    };
    let mut out = io::BufWriter::new(io::stdout());
    let mut status = Status::Done;
    loop {
        let batch = batches.read()?;
        if batch.is_empty() {
            return Ok(status);
        }
        status = status.and(session.answer_batch(&mut out, &batch)?);
    }
}
