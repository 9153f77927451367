//! `merels book`

use super::coaching::colours;
use crate::context::Context;
use crate::exit::{Failure, Result, Status};
use merels_api::coaching::book::EntryReport;
use merels_coach::Coach;
use merels_coach::book::{Book, Branch, Entry, MOST_PLIES};
use merels_coach::why::{effect, line_text};
use merels_rules::record::{Note, Record};
use merels_rules::{Board, Colour, Game, Move, Position};
use std::io::{self, BufWriter, Write};

/// The PGN glyph `?`.
const MISTAKE: u8 = 2;

#[derive(clap::Args)]
pub struct Args {
    /// Where the book begins [default: the start]
    position: Option<String>,
    /// Your colour
    #[arg(long = "as", value_name = "COLOUR", ignore_case = true, default_value = "white", value_parser = colours())]
    owner: Colour,
    /// How deep it goes, up to 8. Two more make it some seventeen times as large
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=MOST_PLIES as i64))]
    plies: u8,
    /// Print a JSON list, with your move for each position
    #[arg(long)]
    json: bool,
    /// Print one PGN game, with a variation for each reply
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

/// What is said of a reply.
fn remark(Branch { reply, entry }: &Branch, board: Board) -> String {
    let remarks = [
        (!reply.refutation.is_empty()).then(|| effect(reply.listed.verdict)),
        (!reply.listed.images.is_empty())
            .then(|| format!("also {}", line_text(board, &reply.listed.images))),
        entry
            .as_ref()
            .filter(|entry| entry.transposes)
            .map(|_| "transposes".to_owned()),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// A row for each reply with its answer, and below it the replies to that.
fn write_branches(
    out: &mut impl Write,
    branches: &[Branch],
    board: Board,
    indent: usize,
) -> io::Result<()> {
    for branch @ Branch { reply, entry } in branches {
        let (mark, answer) = match &reply.refutation[..] {
            [] => (
                ' ',
                entry
                    .as_ref()
                    .map(|entry| entry.play.text(board))
                    .unwrap_or_default(),
            ),
            refutation => ('?', line_text(board, refutation)),
        };
        let remark = Some(remark(branch, board))
            .filter(|remark| !remark.is_empty())
            .map(|remark| format!("  ({remark})"));
        let row = format!(
            "{:indent$}{}{mark} {answer}{}",
            "",
            reply.listed.play.text(board),
            remark.unwrap_or_default()
        );
        writeln!(out, "{}", row.trim_end())?;
        if let Some(entry) = entry.as_ref().filter(|_| reply.refutation.is_empty()) {
            write_branches(out, &entry.branches, board, indent + 4)?;
        }
    }
    Ok(())
}

fn write_tree(out: &mut impl Write, book: &Book, start: Position, owner: Colour) -> io::Result<()> {
    writeln!(out, "{owner}'s book, {}.", start.rules())?;
    writeln!(
        out,
        "Each row has a move of {}'s and your answer; after one marked ?, its refutation.\n",
        !owner
    )?;
    match book {
        Book::Moving(entry) => {
            writeln!(out, "Begin with {}.", entry.play.text(start.board()))?;
            write_branches(out, &entry.branches, start.board(), 0)
        }
        Book::Waiting(branches) => write_branches(out, branches, start.board(), 0),
    }
}

fn line_of_entry(entry: &Entry, board: Board) -> Vec<(Move, Note)> {
    [
        vec![(entry.play, Note::default())],
        line_of_branches(&entry.branches, board),
    ]
    .concat()
}

/// The line of the first branch, with the others as its variations.
fn line_of_branches(branches: &[Branch], board: Board) -> Vec<(Move, Note)> {
    let mut lines = branches.iter().map(|branch @ Branch { reply, entry }| {
        let mut note = Note::default();
        note.comment = remark(branch, board);
        note.glyphs
            .extend((!reply.refutation.is_empty()).then_some(MISTAKE));
        let rest = match entry {
            Some(entry) if reply.refutation.is_empty() => line_of_entry(entry, board),
            _ => reply
                .refutation
                .iter()
                .map(|&play| (play, Note::default()))
                .collect(),
        };
        [vec![(reply.listed.play, note)], rest].concat()
    });
    let Some(mut first) = lines.next() else {
        return Vec::new();
    };
    first[0].1.variations = lines.collect();
    first
}

fn pgn(book: &Book, start: Position, owner: Colour) -> Result<String> {
    let line = match book {
        Book::Moving(entry) => line_of_entry(entry, start.board()),
        Book::Waiting(branches) => line_of_branches(branches, start.board()),
    };
    let mut record = Record::from(Game::new(start));
    record.set_tag("Event", format!("{owner}'s book"));
    for (play, note) in line {
        record.game.play(play)?;
        record.notes.push(note);
    }
    Ok(record.to_pgn())
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let start = context.position(args.position.as_deref())?;
    let tables = context.tablebase();
    let book = Coach::new(&tables).book(start, args.owner, args.plies.into())?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let entries: Vec<_> = book.entries().into_iter().map(EntryReport::from).collect();
        writeln!(
            out,
            "{}",
            serde_json::to_string(&entries).map_err(Failure::other)?
        )?;
    } else if args.pgn {
        write!(out, "{}", pgn(&book, start, args.owner)?)?;
    } else {
        write_tree(&mut out, &book, start, args.owner)?;
    }
    out.flush()?;
    Ok(Status::Done)
}
