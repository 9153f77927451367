//! `merels puzzles`

use super::coaching::FilterArgs;
use crate::context::Context;
use crate::exit::{BadInput, Failure, Result, Status, warn};
use merels_api::coaching::puzzles::PuzzleReport;
use merels_api::limits;
use merels_api::sheet::Sheet;
use merels_coach::puzzle::{Puzzle, Puzzles};
use merels_coach::{Coach, CoachError, Named, words};
use merels_language::{Language, message, say};
use merels_rules::Colour;
use merels_server::WebAddress;
use std::io::{self, Write};
use std::str::FromStr;

#[derive(clap::Args)]
pub struct Args {
    /// How many
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10,
        default_value_if("sheet", "true", "6"),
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
    /// Print HTML to open and print: A4, six diagrams a page, and the solutions on their own page
    #[arg(long, conflicts_with = "json")]
    sheet: bool,
    /// The page on which the sheet's link opens the puzzles as homework
    #[arg(long, value_name = "URL", requires = "sheet", default_value = "http://127.0.0.1:9624", value_parser = WebAddress::from_str)]
    site: WebAddress,
}

fn write_puzzle(
    out: &mut impl Write,
    number: u32,
    puzzle: &Puzzle,
    language: Language,
) -> io::Result<()> {
    let position = puzzle.position;
    let white = position.side(Colour::White).hand;
    let black = position.side(Colour::Black).hand;
    let heading = message!(
        "terminal-puzzle",
        number = number,
        side = position.turn(),
        goal = puzzle.goal.name(),
        placing = white + black > 0,
        white = white,
        black = black,
        difficulty = puzzle.difficulty.get(),
    );
    writeln!(out, "{}", language.say(&heading))?;
    writeln!(out, "   {position}\n\n{}\n", position.diagram().join("\n"))
}

/// The solution of a puzzle, and its themes. Beside the puzzle, they would give too much away.
fn solution(number: u32, puzzle: &Puzzle, language: Language) -> String {
    let themes = words::list(puzzle.themes.iter().map(|theme| theme.title()));
    let line = words::line_text(puzzle.position.board(), &puzzle.solution);
    format!("{number}. {line}  ({})\n", language.say(&themes))
}

fn print_list(args: &Args, seed: u64, context: &Context) -> Result<()> {
    let tables = context.tables.of(context.rules);
    let language = context.language;
    let mut out = io::stdout().lock();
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
            write_puzzle(&mut out, number, &puzzle, language)?;
            solutions += &solution(number, &puzzle, language);
        }
        printed = number;
        out.flush().map_err(Failure::from)
    });
    // The output is finished even after a fault, since the puzzles before it are still of use.
    if printed > 0 {
        if args.json {
            writeln!(out, "]")?;
        } else {
            write!(out, "{}\n{solutions}", say!(language, "sheet-solutions"))?;
        }
    }
    drawn
}

/// Those that the list would have. Without tables, they come from the stock.
fn puzzles_for_sheet(args: &Args, seed: u64, context: &Context) -> Result<Vec<Puzzle>> {
    let count = args.count as usize;
    let filter = args.filter.filter();
    if count > limits::SHEET_PUZZLES {
        return Err(BadInput(say!(
            context.language,
            "sheet-count",
            most = limits::SHEET_PUZZLES
        ))
        .into());
    }
    let tables = context.tables.of(context.rules);
    let mut coach = Coach::new(&tables);
    let mut run = Puzzles::new(context.rules, filter, seed);
    let made: Result<_, _> = (0..count).map(|_| run.next(&mut coach, || true)).collect();
    if let Err(CoachError::Table(error)) = &made
        && error.is_missing()
        && Puzzle::has_stock(context.rules)
    {
        let stock = Puzzle::set_from_stock(filter, count, seed);
        if stock.len() == count {
            warn(say!(context.language, "terminal-from-stock"));
            return Ok(stock);
        }
    }
    Ok(made?)
}

fn print_sheet(args: &Args, seed: u64, context: &Context) -> Result<()> {
    let sheet = Sheet {
        puzzles: &puzzles_for_sheet(args, seed, context)?,
        site: &args.site.page(),
        language: context.language,
    };
    write!(io::stdout(), "{}", sheet.document())?;
    warn(say!(
        context.language,
        "terminal-homework",
        link = sheet.link()
    ));
    Ok(())
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    if args.sheet {
        print_sheet(args, seed, context)?;
    } else {
        print_list(args, seed, context)?;
    }
    if args.seed.is_none() {
        warn(say!(
            context.language,
            "terminal-seed",
            seed = seed.to_string()
        ));
    }
    Ok(Status::Done)
}
