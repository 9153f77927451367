//! `merels analyze`

use crate::context::Context;
use crate::diagram;
use crate::exit::{Status, warn};
use anstyle::{AnsiColor, Style};
use anyhow::Context as _;
use merels_api::report::{MoveReport, Report, Traps, in_words};
use merels_probe::{Metric, Outcome, TableError, Tablebase, Value};
use merels_rules::{CLOCK_LIMIT, Colour, Game, Position};
use std::io::{self, Write};

const LINE_WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// Such as ".../.../.../....../.../.../... w 9 9" [default: the start]
    position: Option<String>,
    /// Moves to play first, such as "d2 d6"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Status> {
    let mut game = Game::new(context.position(args.position.as_deref())?);
    game.play_list(&args.moves).context("bad move")?;
    let tables = context.tablebase();
    let report = Report::new(&tables, &game, context.metric)?;
    let mut out = io::BufWriter::new(anstream::stdout());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        write_board(&mut out, &game.position())?;
        for line in summary(&tables, &game, &report, context.metric)? {
            writeln!(out, "{line}")?;
        }
        write_moves(&mut out, &report, context.metric)?;
    }
    out.flush()?;
    Ok(report.missing.map_or(Status::Done, |error| {
        warn(error);
        Status::Uncovered
    }))
}

fn write_board(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let men = |colour: Colour| {
        let side = position.side(colour);
        let hand = if side.hand > 0 { format!(", {} in hand", side.hand) } else { String::new() };
        format!("{colour}: {} on the board{hand}", side.men.len())
    };
    let clock = if position.clock() > 0 {
        format!("Clock: {} of {CLOCK_LIMIT} plies", position.clock())
    } else {
        String::new()
    };
    let notes = [
        position.rules().to_string(),
        position.to_string(),
        String::new(),
        men(Colour::White),
        men(Colour::Black),
        clock,
    ];
    let (board, mut notes) = (diagram::draw(position), notes.into_iter());
    let width = board.iter().map(String::len).max().unwrap_or(0);
    for line in board {
        writeln!(out, "{}", format!("{line:width$}    {}", notes.next().unwrap_or_default()).trim_end())?;
    }
    writeln!(out)
}

/// The value in each metric that is at hand, and what the clock makes of it.
fn summary(tables: &Tablebase, game: &Game, report: &Report, metric: Metric) -> Result<Vec<String>, TableError> {
    let position = game.position();
    if let Some(ending) = game.ending() {
        let result = ending.winner().map_or("a draw".to_owned(), |winner| format!("{winner} has won"));
        return Ok(vec![format!("The game is over: {result} ({ending}).")]);
    }
    let Some(value) = report.verdict.known else { return Ok(vec![format!("{} to move: unknown.", position.turn())]) };
    let mut lines = vec![format!("{} to move: {}.", position.turn(), in_words(value, metric))];
    if metric == Metric::ToEnd && value == Value::Draw {
        return Ok(lines);
    }
    let other_metric = if metric == Metric::ToEnd { Metric::ToCapture } else { Metric::ToEnd };
    let other = match tables.prober(other_metric).game_value(game) {
        Err(error) if error.is_missing() => Err(error),
        other => Ok(other?),
    };
    match (&other, metric) {
        (Ok(other), Metric::ToEnd) => {
            lines.push(format!("Under the 100-ply rule: {}.", in_words(*other, other_metric)))
        }
        (Ok(other), Metric::ToCapture) => lines.push(format!("Without the clock: {other}.")),
        (Err(_), _) => {}
    }
    let needed = position.clock() + value.depth().map_or(0, |depth| depth.plies());
    let (to_end, to_capture) = if metric == Metric::ToEnd { (Ok(value), other) } else { (other, Ok(value)) };
    match (to_end.map(Value::outcome), to_capture) {
        (Ok(Outcome::Win), Ok(Value::Draw)) => {
            lines.push("The clock spoils the win: with best defence it is a draw.".into())
        }
        (Ok(Outcome::Loss), Ok(Value::Draw)) => {
            lines.push("The clock saves the loss: with best defence it is a draw.".into())
        }
        (_, Err(missing)) if needed > CLOCK_LIMIT => {
            lines.push(format!(
                "Clock and depth add up to {needed} plies, past {CLOCK_LIMIT}, so the result may not stand."
            ));
            lines.push(format!("`{}` builds the tables that settle it.", missing.cure()));
        }
        _ if report.stands.is_none() => {
            lines.push("A position has occurred twice, so a repetition may yet draw.".into())
        }
        _ => {}
    }
    Ok(lines)
}

fn write_moves(out: &mut impl Write, report: &Report, metric: Metric) -> io::Result<()> {
    let width = report.moves.iter().map(|ranked| ranked.text.len()).max().unwrap_or(0);
    if width > 0 {
        writeln!(out)?;
    }
    for MoveReport { text, verdict, traps } in &report.moves {
        let style = verdict.known.map_or(Style::new(), |value| match value.outcome() {
            Outcome::Win => AnsiColor::Green.on_default(),
            Outcome::Draw => Style::new(),
            Outcome::Loss => AnsiColor::Red.on_default(),
        });
        let value = verdict.known.map_or("unknown".to_owned(), |value| in_words(value, metric));
        let traps =
            traps.map(|Traps { replies, losing_replies }| format!("  {losing_replies:2} of {replies} replies lose"));
        writeln!(out, "  {text:width$}  {style}{value}{style:#}{}", traps.unwrap_or_default())?;
    }
    let mut line = String::from("\nBest line:");
    for text in &report.line {
        if line.len() + text.len() >= LINE_WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line = format!("{line} {text}");
    }
    if report.line.is_empty() { Ok(()) } else { writeln!(out, "{line}") }
}
