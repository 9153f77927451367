//! What the coach's commands share: their options, and explanations as text.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use merels_coach::puzzle::{Difficulty, Filter, Theme};
use merels_coach::why::{Explanation, line_text, points_text};
use merels_coach::{Goal, Named, Phase};
use merels_rules::Colour;
use std::io::{self, Write};

const LINE_WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Only wins, or only draws to hold
    #[arg(long, ignore_case = true, value_parser = names::<Goal>())]
    goal: Option<Goal>,
    /// Only puzzles from this part of the game
    #[arg(long, ignore_case = true, value_parser = names::<Phase>())]
    phase: Option<Phase>,
    /// Only puzzles with this theme
    #[arg(long, ignore_case = true, value_parser = names::<Theme>())]
    theme: Option<Theme>,
    /// Only puzzles of this difficulty
    #[arg(long, value_name = "1..5", value_parser = clap::value_parser!(u8).try_map(Difficulty::try_from))]
    difficulty: Option<Difficulty>,
}

impl FilterArgs {
    pub fn filter(&self) -> Filter {
        Filter {
            goal: self.goal,
            phase: self.phase,
            theme: self.theme,
            difficulty: self.difficulty,
        }
    }
}

fn names<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|each| each.name())).try_map(|name| T::named(&name))
}

pub fn colours() -> impl TypedValueParser<Value = Colour> {
    let colour = |name: String| {
        if name.eq_ignore_ascii_case("white") {
            Colour::White
        } else {
            Colour::Black
        }
    };
    PossibleValuesParser::new(["white", "black"]).map(colour)
}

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
pub fn write_why(out: &mut impl Write, why: &Explanation) -> io::Result<()> {
    let board = why.position.board();
    let (way, points) = why.turning_point();
    write_wrapped(out, &why.text(), [0, 0])?;
    if !way.is_empty() && !points.is_empty() {
        writeln!(out)?;
        let heading = format!(
            "The turning point, after {}; look at {}:",
            line_text(board, way),
            points_text(board, points)
        );
        write_wrapped(out, &heading, [0, 2])?;
        writeln!(out, "\n{}", why.turning_position().diagram().join("\n"))?;
    }
    let better = why.better.as_ref().map_or(&[][..], |better| &better.line);
    let own = if why.finish.is_some() {
        "Refutation"
    } else {
        "Line"
    };
    for (heading, line) in [(own, &why.line[..]), ("Better", better)]
        .into_iter()
        .filter(|(_, line)| line.len() > 1)
    {
        writeln!(out)?;
        write_wrapped(
            out,
            &format!("{heading}: {}", line_text(board, line)),
            [0, 2],
        )?;
    }
    Ok(())
}
