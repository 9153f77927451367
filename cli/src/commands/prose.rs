//! Paragraphs for the terminal, and the coach's explanations as such.

use merels_coach::why::Explanation;
use merels_coach::words::{all_of, line_text};
use merels_language::{Language, say};
use merels_probe::Outcome;
use std::io::{self, Write};

const LINE_WIDTH: usize = 80;

/// Writes `text` as a paragraph, with an indent for its first line and one for the others.
pub fn write_wrapped(
    out: &mut impl Write,
    text: &str,
    [first, later]: [usize; 2],
) -> io::Result<()> {
    let first = " ".repeat(first);
    let later = " ".repeat(later);
    // A move has a hyphen, and must not be broken there.
    let options = textwrap::Options::new(LINE_WIDTH)
        .initial_indent(&first)
        .subsequent_indent(&later)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    writeln!(out, "{}", textwrap::fill(text, options))
}

/// The explanation, the board at its turning point, and its lines.
pub fn write_why(out: &mut impl Write, why: &Explanation, language: Language) -> io::Result<()> {
    let board = why.position.board();
    let (way, points) = why.turning_point();
    write_wrapped(out, &language.say(&why.text()), [0, 0])?;
    if !way.is_empty() && !points.is_empty() {
        writeln!(out)?;
        let heading = say!(
            language,
            "terminal-turning-board",
            line = line_text(board, way),
            points = all_of(board, points)
        );
        write_wrapped(out, &heading, [0, 2])?;
        writeln!(out, "\n{}", why.turning_position().diagram().join("\n"))?;
    }
    if why.shown.len() > 1 {
        let loses = why.after.outcome() == Some(Outcome::Loss);
        let line = line_text(board, &why.shown);
        writeln!(out)?;
        write_wrapped(
            out,
            &say!(language, "terminal-why-line", loses = loses, line = line),
            [0, 2],
        )?;
    }
    if let Some(better) = &why.better
        && better.line.len() > 1
    {
        let line = line_text(board, &better.line);
        writeln!(out)?;
        write_wrapped(out, &say!(language, "why-better", move = line), [0, 2])?;
    }
    Ok(())
}
