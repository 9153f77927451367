//! `merels play`: a full-screen board on a terminal, and a line protocol in a pipe.

mod board;
mod pipe;

use super::screen;
use crate::context::Context;
use crate::exit::{Result, Status, warn};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use merels_play::{Level, Limits};
use merels_rules::{Game, record::Notation};
use merels_terminal::contest::{Computer, Contest, Seat};
use merels_terminal::{file, screen::App};
use std::{io, path::PathBuf, time::Duration};

#[derive(clap::Args)]
pub struct Args {
    /// Where the game begins [default: the start]
    #[arg(conflicts_with = "from")]
    position: Option<String>,
    /// How well the computer plays [default: master]
    #[arg(long, ignore_case = true, value_parser = levels())]
    level: Option<Level>,
    /// Your colour [default: white]
    #[arg(long = "as", value_name = "COLOUR", ignore_case = true)]
    seat: Option<SeatName>,
    /// Makes the same moves of yours get the same replies, on any machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The seconds that Hard thinks for [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,
    /// Resume a saved game, or go on from any game record
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Play ply N of the record again, against Master; `review` gives the numbers
    #[arg(long, value_name = "N", requires = "from")]
    ply: Option<usize>,
    /// Which of the file's games [default: 1]
    #[arg(
        long,
        value_name = "N",
        requires = "from",
        value_parser = clap::value_parser!(u32).range(1..)
    )]
    game: Option<u32>,
    /// How bare numbers in the record count the points, as for `review` [default: as they show]
    #[arg(long, value_name = "openspiel|playok", requires = "from")]
    notation: Option<Notation>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SeatName {
    /// You move first
    White,
    /// The computer moves first
    Black,
    /// Two players at one screen
    Both,
}

impl From<SeatName> for Seat {
    fn from(name: SeatName) -> Self {
        match name {
            SeatName::White => Self::White,
            SeatName::Black => Self::Black,
            SeatName::Both => Self::Both,
        }
    }
}

fn levels() -> impl TypedValueParser<Value = Level> {
    let names = Level::ALL.iter().map(|level| {
        let value = PossibleValue::new(level.name()).help(format!(
            "{}: {}",
            level.number(),
            level.summary()
        ));
        value.alias(level.number().to_string())
    });
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

fn parse_time(seconds: &str) -> Result<Duration, &'static str> {
    match seconds.parse() {
        Ok(seconds) if (0.001..=3600.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("the time is in seconds, from 0.001 to 3600"),
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (mut contest, warnings) = match &args.from {
        Some(path) => {
            let number = args.game.map_or(1, |number| number as usize);
            file::open(path, context.choice, args.notation, number, args.ply)?
        }
        None => {
            // The board hides standard error, so it must show the warnings itself.
            let (start, warnings) = context.position_with_warnings(args.position.as_deref())?;
            let contest = Contest::new(Game::new(start), Level::Master, Seat::White);
            (contest, warnings)
        }
    };
    contest.level = args.level.unwrap_or(contest.level);
    contest.seat = args.seat.map_or(contest.seat, Seat::from);
    warnings.iter().for_each(warn);
    let limits = args.time.map(Limits::time).unwrap_or_default();
    let computer = Computer {
        tables: context.tables.clone(),
        seed: args.seed,
        limits,
    };
    if screen::is_at_hand() {
        let is_set_up = args.position.is_some()
            || args.from.is_some()
            || args.level.is_some()
            || args.seat.is_some();
        board::run(App::new(
            contest,
            computer,
            !is_set_up,
            warnings.join(" "),
            context.language,
        ))?;
    } else {
        pipe::run(contest, &computer, io::stdout().lock())?;
    }
    Ok(Status::Done)
}
