//! The board with its men and marks. Every mark is a character of its own, so colour only
//! decorates.

use super::pick::Pick;
use merels_coach::listing::Listed;
use merels_probe::Outcome;
use merels_rules::{Board, Colour, Game, Move, Point, Points};
use ratatui::layout::{Position as Cell, Rect};
use ratatui::prelude::{Buffer, Color, Style};
use std::cmp::Ordering;

const WOOD: Style = Style::new().fg(Color::Indexed(94)).bg(Color::Indexed(180));
const WHITE_MAN: Style = Style::new()
    .fg(Color::Indexed(16))
    .bg(Color::Indexed(231))
    .bold();
const BLACK_MAN: Style = Style::new()
    .fg(Color::Indexed(231))
    .bg(Color::Indexed(16))
    .bold();
const PLAIN_MARK: Style = WOOD.fg(Color::Indexed(16)).bold();
const GOOD: Style = WHITE_MAN.bg(Color::Indexed(114));
const BAD: Style = BLACK_MAN.bg(Color::Indexed(160));
const NOTED: Style = WHITE_MAN.bg(Color::Indexed(117));
/// The columns left and right of the outer files.
const LEFT_MARGIN: u16 = 4;
const RIGHT_MARGIN: u16 = 3;

/// All that a board shows.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub pick: Pick,
    pub cursor: Option<Point>,
    pub hint: Option<Move>,
    pub values: &'a [Listed],
    /// The points that an explanation speaks of.
    pub noted: Points,
}

impl<'a> Scene<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self {
            game,
            pick: Pick::Nothing,
            cursor: None,
            hint: None,
            values: &[],
            noted: Points::EMPTY,
        }
    }
}

/// Where the points lie on the screen.
pub struct Grid {
    board: Board,
    pub area: Rect,
    /// The rows from one rank to the next. Files are twice as many columns apart, which looks
    /// square.
    step: u16,
}

impl Grid {
    /// The largest grid that fits the top left of `room`, if one does.
    pub fn fit(board: Board, room: Rect) -> Option<Self> {
        let gaps = board.width() as u16 - 1;
        let sized = |step| {
            let area = Rect {
                width: LEFT_MARGIN + 2 * step * gaps + 1 + RIGHT_MARGIN,
                height: step * gaps + 2,
                ..room
            };
            Self { board, area, step }
        };
        (2..=5)
            .rev()
            .map(sized)
            .find(|grid| grid.area.width <= room.width && grid.area.height <= room.height)
    }

    pub fn cell(&self, point: Point) -> Cell {
        let (file, rank) = self.board.coordinates(point);
        let rows = (self.board.width() - 1 - rank) as u16;
        Cell::new(
            self.area.x + LEFT_MARGIN + 2 * self.step * file as u16,
            self.area.y + self.step * rows,
        )
    }

    /// The point that a click on `cell` is meant for.
    pub fn point_near(&self, cell: Cell) -> Option<Point> {
        let is_near =
            |at: Cell| at.x.abs_diff(cell.x) < self.step && 2 * at.y.abs_diff(cell.y) < self.step;
        self.board.points().find(|&point| is_near(self.cell(point)))
    }

    fn draw_lines(&self, buffer: &mut Buffer) {
        buffer.set_style(self.area, WOOD);
        for from in self.board.points() {
            let Cell { x, y } = self.cell(from);
            for to in self.board.neighbours(from).map(|to| self.cell(to)) {
                // Each line is drawn once: from its left end if it is level, else from its top.
                if to.y == y {
                    for column in x..to.x {
                        buffer[(column, y)].set_char('─');
                    }
                }
                for row in y..to.y {
                    let shift = 2 * (row - y);
                    match to.x.cmp(&x) {
                        Ordering::Equal => buffer[(x, row)].set_char('│'),
                        Ordering::Greater => buffer[(x + shift, row)].set_char('╲'),
                        Ordering::Less => buffer[(x - shift, row)].set_char('╱'),
                    };
                }
            }
            let name = self.board.name(from);
            buffer.set_string(x, self.area.bottom() - 1, &name[..1], WOOD);
            buffer.set_string(self.area.x + 1, y, &name[1..], WOOD);
        }
    }

    pub fn draw(&self, scene: &Scene, buffer: &mut Buffer) {
        self.draw_lines(buffer);
        for point in self.board.points() {
            let Cell { x, y } = self.cell(point);
            let (centre, style) = centre(scene, point);

            buffer[(x, y)].set_char(centre).set_style(style);
            let mut enclose = |reach, [left, right]: [char; 2], style| {
                buffer[(x - reach, y)].set_char(left).set_style(style);
                buffer[(x + reach, y)].set_char(right).set_style(style);
            };
            if let Some((sides, style)) = frame(scene, point, style) {
                enclose(1, sides, style);
            } else if style != WOOD {
                enclose(1, [' ', ' '], style);
            }
            if scene.cursor == Some(point) {
                enclose(2, ['[', ']'], NOTED);
            }
        }
    }
}

fn last_move(scene: &Scene) -> Option<Move> {
    scene.game.moves().last().copied()
}

/// The mark of the best among the moves that go on by `point`, if values are shown.
fn value_mark(scene: &Scene, point: Point) -> Option<(char, Style)> {
    let position = scene.game.position();
    let goes_on = |listed: &&Listed| {
        listed
            .moves()
            .any(|play| scene.pick.next_points(play, &position).contains(point))
    };
    let verdict = scene.values.iter().find(goes_on)?.verdict;
    Some(match verdict.outcome() {
        Some(Outcome::Win) => ('+', GOOD),
        Some(Outcome::Draw) => ('=', NOTED),
        Some(Outcome::Loss) => ('-', BAD),
        None => ('?', NOTED),
    })
}

/// What stands on `point`. A move that awaits its capture is shown as made.
fn centre(scene: &Scene, point: Point) -> (char, Style) {
    let position = scene.game.position();
    let man = match scene.pick {
        Pick::Mill(mill) if mill.to == point => Some(position.turn()),
        Pick::Mill(mill) if mill.from == Some(point) || mill.taken().contains(point) => None,
        _ => position.man_at(point),
    };
    match (man, value_mark(scene, point)) {
        (Some(Colour::White), _) => ('W', WHITE_MAN),
        (Some(Colour::Black), _) => ('B', BLACK_MAN),
        (None, Some(mark)) => mark,
        _ if matches!(scene.pick, Pick::Man(_))
            && scene.pick.options(&position).contains(point) =>
        {
            ('*', GOOD)
        }
        _ if last_move(scene).is_some_and(|last| last.taken().contains(point)) => ('x', PLAIN_MARK),
        _ if position
            .bans()
            .into_iter()
            .flatten()
            .any(|ban| ban.to == point) =>
        {
            ('#', BAD)
        }
        _ => ('o', WOOD),
    }
}

/// The marks left and right of `point`, whose own style is `own`.
fn frame(scene: &Scene, point: Point, own: Style) -> Option<([char; 2], Style)> {
    let position = scene.game.position();
    let touches = |play: Move| play.from == Some(point) || (play.taken() | play.to).contains(point);
    // An empty point shows its value in the centre instead.
    let value = match position.man_at(point) {
        Some(_) => value_mark(scene, point),
        None => None,
    };
    let is_hinted = scene
        .hint
        .is_some_and(|hint| touches(hint) && scene.pick.leads_to(hint));
    match scene.pick {
        Pick::Man(man) | Pick::Mill(Move { to: man, .. }) if man == point => {
            Some((['<', '>'], GOOD))
        }
        _ if scene.noted.contains(point) => Some((['!', '!'], NOTED)),
        _ if is_hinted => Some((['{', '}'], NOTED)),
        Pick::Mill(_) if scene.pick.options(&position).contains(point) => {
            Some(value.map_or((['x', 'x'], BAD), |(mark, style)| (['x', mark], style)))
        }
        _ if last_move(scene).is_some_and(touches) => {
            Some((['(', ')'], if own == WOOD { PLAIN_MARK } else { own }))
        }
        _ => value.map(|(mark, style)| ([mark; 2], style)),
    }
}
