//! `merels book`

use super::coaching::colours;
use crate::context::Context;
use crate::exit::{Failure, Result, Status};
use merels_api::coaching::book::EntryReport;
use merels_coach::Coach;
use merels_coach::book::{Book, Branch, Entry, MOST_PLIES};
use merels_coach::words::{self, effect, line_text};
use merels_language::{Language, message, say};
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
    #[arg(
        long = "as",
        value_name = "COLOUR",
        ignore_case = true,
        default_value = "white",
        value_parser = colours()
    )]
    owner: Colour,
    /// How deep it goes, up to 8. Two more make it some seventeen times as large
    #[arg(
        long,
        value_name = "N",
        default_value_t = 4,
        value_parser = clap::value_parser!(u8).range(1..=MOST_PLIES as i64)
    )]
    plies: u8,
    /// Print a JSON list, with your move for each position
    #[arg(long)]
    json: bool,
    /// Print one PGN game, with a variation for each reply
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

/// What is said of a reply.
fn remark(Branch { reply, entry }: &Branch, board: Board, language: Language) -> String {
    let mut remarks = Vec::new();
    if !reply.refutation.is_empty() {
        remarks.push(effect(reply.listed.verdict));
    }
    if !reply.listed.images.is_empty() {
        remarks.push(message!(
            "terminal-also",
            moves = line_text(board, &reply.listed.images)
        ));
    }
    if entry.as_ref().is_some_and(|entry| entry.transposes) {
        remarks.push(message!("terminal-transposes"));
    }
    let texts: Vec<_> = remarks.iter().map(|remark| language.say(remark)).collect();
    texts.join("; ")
}

/// A row for each reply with its answer, and below it the replies to that.
fn write_branches(
    out: &mut impl Write,
    branches: &[Branch],
    board: Board,
    indent: usize,
    language: Language,
) -> io::Result<()> {
    for branch @ Branch { reply, entry } in branches {
        let is_refuted = !reply.refutation.is_empty();
        let mut row = " ".repeat(indent) + &reply.listed.play.text(board);
        if is_refuted {
            row += &format!("? {}", line_text(board, &reply.refutation));
        } else {
            // The first blank stands in the place of the `?`.
            row += "  ";
            if let Some(entry) = entry {
                row += &entry.play.text(board);
            }
        }
        let remark = remark(branch, board, language);
        if !remark.is_empty() {
            row += &format!("  ({remark})");
        }
        writeln!(out, "{}", row.trim_end())?;
        if !is_refuted && let Some(entry) = entry {
            write_branches(out, &entry.branches, board, indent + 4, language)?;
        }
    }
    Ok(())
}

fn write_tree(
    out: &mut impl Write,
    book: &Book,
    start: Position,
    owner: Colour,
    language: Language,
) -> io::Result<()> {
    let heading = say!(
        language,
        "terminal-book",
        side = owner,
        rules = words::rules(start.rules())
    );
    writeln!(out, "{heading}\n")?;
    match book {
        Book::Moving(entry) => {
            writeln!(
                out,
                "{}",
                say!(language, "terminal-begin-with", move = entry.play)
            )?;
            write_branches(out, &entry.branches, start.board(), 0, language)
        }
        Book::Waiting(branches) => write_branches(out, branches, start.board(), 0, language),
    }
}

fn line_of_entry(entry: &Entry, board: Board) -> Vec<(Move, Note)> {
    let mut line = vec![(entry.play, Note::default())];
    line.extend(line_of_branches(&entry.branches, board));
    line
}

/// A reply, followed by its refutation or else by the book's answer.
fn line_of_branch(branch: &Branch, board: Board) -> Vec<(Move, Note)> {
    let Branch { reply, entry } = branch;
    let is_refuted = !reply.refutation.is_empty();
    let mut note = Note::default();
    note.comment = remark(branch, board, Language::english());
    if is_refuted {
        note.glyphs.push(MISTAKE);
    }
    let mut line = vec![(reply.listed.play, note)];
    if is_refuted {
        line.extend(reply.refutation.iter().map(|&play| (play, Note::default())));
    } else if let Some(entry) = entry {
        line.extend(line_of_entry(entry, board));
    }
    line
}

/// The line of the first branch, with the others as its variations.
fn line_of_branches(branches: &[Branch], board: Board) -> Vec<(Move, Note)> {
    let mut lines = branches.iter().map(|branch| line_of_branch(branch, board));
    let Some(mut first) = lines.next() else {
        return Vec::new();
    };
    let (_, first_note) = &mut first[0];
    first_note.variations = lines.collect();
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
    let tables = context.tables.of(start.rules());
    let book = Coach::new(&tables).book(start, args.owner, args.plies.into())?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let entries: Vec<_> = book
            .entries()
            .into_iter()
            .map(|entry| EntryReport::new(entry, Language::english()))
            .collect();
        let json = serde_json::to_string(&entries).map_err(Failure::other)?;
        writeln!(out, "{json}")?;
    } else if args.pgn {
        write!(out, "{}", pgn(&book, start, args.owner)?)?;
    } else {
        write_tree(&mut out, &book, start, args.owner, context.language)?;
    }
    out.flush()?;
    Ok(Status::Done)
}
