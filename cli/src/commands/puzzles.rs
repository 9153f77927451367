//! `merels puzzles`

use super::coaching::FilterArgs;
use crate::context::Context;
use crate::exit::{Failure, Result, Status, warn};
use merels_api::coaching::puzzles::PuzzleReport;
use merels_coach::puzzle::{Puzzle, Puzzles};
use merels_coach::why::line_text;
use merels_coach::{Coach, Named};
use merels_rules::Colour;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// How many
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10,
        value_parser = clap::value_parser!(u32).range(1..=1_000_000)
    )]
    count: u32,
    /// Gives the same puzzles again, on any machine [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    filter: FilterArgs,
    /// Print a JSON list
    #[arg(long)]
    json: bool,
}

fn write_puzzle(out: &mut impl Write, number: u32, puzzle: &Puzzle) -> io::Result<()> {
    let Puzzle {
        position,
        goal,
        difficulty,
        ..
    } = puzzle;
    let white = position.side(Colour::White).hand;
    let black = position.side(Colour::Black).hand;
    let hands = if white + black > 0 {
        format!(" In hand: White {white}, Black {black}.")
    } else {
        String::new()
    };
    writeln!(
        out,
        "{number}. {} to play and {}.{hands} Difficulty {difficulty}.",
        position.turn(),
        goal.verb()
    )?;
    writeln!(out, "   {position}\n\n{}\n", position.diagram().join("\n"))
}

/// The solution of a puzzle, and its themes. Beside the puzzle, they would give too much away.
fn solution(number: u32, puzzle: &Puzzle) -> String {
    let themes: Vec<_> = puzzle.themes.iter().map(|theme| theme.name()).collect();
    format!(
        "{number}. {}  ({})\n",
        line_text(puzzle.position.board(), &puzzle.solution),
        themes.join(", ")
    )
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let tables = context.tables.of(context.rules);
    let mut out = io::stdout().lock();
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let mut puzzles = Puzzles::new(context.rules, args.filter.filter(), seed);
    let mut coach = Coach::new(&tables);
    let mut printed = 0;
    let mut solutions = String::new();
    let drawn = (1..=args.count).try_for_each(|number| {
        let puzzle = puzzles.next(&mut coach, || true)?;
        if args.json {
            let json =
                serde_json::to_string(&PuzzleReport::from(puzzle)).map_err(Failure::other)?;
            let before = if number == 1 { "[" } else { ",\n " };
            write!(out, "{before}{json}")?;
        } else {
            write_puzzle(&mut out, number, &puzzle)?;
            solutions += &solution(number, &puzzle);
        }
        printed = number;
        out.flush().map_err(Failure::from)
    });
    // The output is finished even after a fault, since the puzzles before it are still of use.
    if printed > 0 {
        if args.json {
            writeln!(out, "]")?;
        } else {
            write!(out, "Solutions\n{solutions}")?;
        }
    }
    drawn?;
    if args.seed.is_none() {
        warn(format_args!("--seed {seed} gives these puzzles again"));
    }
    Ok(Status::Done)
}
