//! The board as lines of plain text, or as a picture.

use crate::{advice, context::Context, exit::Status};
use merels_rules::{Colour, Game, Point, Position};
use std::io::{self, Write};

/// The columns from one file to the next.
const FILE_WIDTH: usize = 4;
const MARGIN: usize = 3;

/// The board with its ranks, files and men: `W`, `B`, and `.` for an empty point.
pub fn draw(position: &Position) -> Vec<String> {
    let board = position.board();
    let width = position.board().width();
    let mut canvas = vec![vec![' '; MARGIN + FILE_WIDTH * (width - 1) + 1]; 2 * width];
    let spot = |point: Point| {
        let (file, rank) = board.coordinates(point);
        (MARGIN + FILE_WIDTH * file, 2 * (width - 1 - rank))
    };
    for from in board.points() {
        for to in board.neighbours(from) {
            let (x, y) = spot(from);
            let (to_x, to_y) = spot(to);
            if y == to_y {
                (x..to_x).for_each(|x| canvas[y][x] = '-');
            } else if x == to_x {
                (y..to_y).for_each(|y| canvas[y][x] = '|');
            } else if y < to_y {
                canvas[y + 1][x.midpoint(to_x)] = if x < to_x { '\\' } else { '/' };
            }
        }
    }
    for point in board.points() {
        let (x, y) = spot(point);
        canvas[y][x] =
            position.man_at(point).map_or(
                '.',
                |colour| if colour == Colour::White { 'W' } else { 'B' },
            );
    }
    for (nth, (file, rank)) in ('a'..).zip('1'..).take(width).enumerate() {
        canvas[2 * width - 1][MARGIN + FILE_WIDTH * nth] = file;
        canvas[2 * (width - 1 - nth)][0] = rank;
    }
    canvas
        .into_iter()
        .map(|line| String::from_iter(line).trim_end().to_owned())
        .collect()
}

/// Prints the SVG diagram of `game`, with the values that the tables have.
pub fn print_svg(game: &Game, context: &Context) -> anyhow::Result<Status> {
    let judgement = context.tablebase().judge(context.metric).judgement(game)?;
    write!(
        io::stdout(),
        "{}",
        merels_api::svg::diagram(&game.position(), Some((&judgement, context.metric)))
    )?;
    Ok(advice::conclude(
        judgement.value.is_some(),
        judgement.missing.as_ref(),
        context,
    ))
}
