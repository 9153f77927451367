//! The board as lines of plain text.

use crate::{Board, Colour, Point, Position};

/// The columns from one file to the next.
const FILE_WIDTH: usize = 4;
/// The columns to the left of the board, for the names of the ranks.
const MARGIN: usize = 3;

/// The column and the line at which `point` is drawn.
fn spot(board: Board, point: Point) -> (usize, usize) {
    let (file, rank) = board.coordinates(point);
    (MARGIN + FILE_WIDTH * file, 2 * (board.width() - 1 - rank))
}

/// Draws the line between two neighbours, if it runs to the right or down from the first.
fn draw_line(canvas: &mut [Vec<char>], (x, y): (usize, usize), (to_x, to_y): (usize, usize)) {
    if y == to_y {
        if x < to_x {
            canvas[y][x..to_x].fill('-');
        }
    } else if x == to_x {
        for line in canvas.iter_mut().take(to_y).skip(y) {
            line[x] = '|';
        }
    } else if y < to_y {
        canvas[y + 1][x.midpoint(to_x)] = if x < to_x { '\\' } else { '/' };
    }
}

impl Position {
    /// The lines of a picture of the board, with its ranks, files and men: `W`, `B`, and `.` for an
    /// empty point.
    pub fn diagram(&self) -> Vec<String> {
        let board = self.board();
        let width = board.width();
        let mut canvas = vec![vec![' '; MARGIN + FILE_WIDTH * (width - 1) + 1]; 2 * width];
        for from in board.points() {
            for to in board.neighbours(from) {
                draw_line(&mut canvas, spot(board, from), spot(board, to));
            }
        }
        for point in board.points() {
            let (x, y) = spot(board, point);
            canvas[y][x] = match self.man_at(point) {
                Some(Colour::White) => 'W',
                Some(Colour::Black) => 'B',
                None => '.',
            };
        }
        for (nth, (file, rank)) in ('a'..).zip('1'..).take(width).enumerate() {
            canvas[2 * width - 1][MARGIN + FILE_WIDTH * nth] = file;
            canvas[2 * (width - 1 - nth)][0] = rank;
        }
        let trimmed = |line| String::from_iter(line).trim_end().to_owned();
        canvas.into_iter().map(trimmed).collect()
    }
}
