//! The board with its men and marks. Every mark is a character of its own, so colour only decorates.

use super::pick::Pick;
use merels_coach::listing::Listed;
use merels_rules::{Board, Colour, Game, Move, Point, Points};
use ratatui::layout::{Position as Cell, Rect};
use ratatui::prelude::{Buffer, Color, Style};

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
const MARGINS: (u16, u16) = (4, 3);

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
    /// The rows from one rank to the next. Files are twice as many columns apart, which looks square.
    step: u16,
}

impl Grid {
    /// The largest grid that fits the top left of `room`, if one does.
    pub fn fit(board: Board, room: Rect) -> Option<Self> {
        let gaps = board.width() as u16 - 1;
        let sized = |step| {
            let area = Rect {
                width: MARGINS.0 + 2 * step * gaps + 1 + MARGINS.1,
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
            self.area.x + MARGINS.0 + 2 * self.step * file as u16,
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
                let mut put = |x, y, symbol| _ = buffer[(x, y)].set_char(symbol);
                match to.x.cmp(&x) {
                    _ if to.y == y => (x..to.x).for_each(|x| put(x, y, '─')),
                    std::cmp::Ordering::Equal => (y..to.y).for_each(|y| put(x, y, '│')),
                    std::cmp::Ordering::Greater => {
                        (y..to.y).for_each(|row| put(x + 2 * (row - y), row, '╲'))
                    }
                    std::cmp::Ordering::Less => {
                        (y..to.y).for_each(|row| put(x - 2 * (row - y), row, '╱'))
                    }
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
            let blank = (style != WOOD).then_some(([' ', ' '], style));
            let sides = frame(scene, point, style);
            buffer[(x, y)].set_char(centre).set_style(style);
            let mut enclose = |reach, [left, right]: [char; 2], style| {
                buffer[(x - reach, y)].set_char(left).set_style(style);
                buffer[(x + reach, y)].set_char(right).set_style(style);
            };
            sides
                .or(blank)
                .into_iter()
                .for_each(|(sides, style)| enclose(1, sides, style));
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
    let goes_on = |listed: &&Listed| {
        listed
            .moves()
            .any(|play| scene.pick.next_point(play) == Some(point))
    };
    let verdict = scene.values.iter().find(goes_on)?.verdict;
    let marks = [('-', BAD), ('=', NOTED), ('+', GOOD)];
    Some(
        verdict
            .outcome()
            .map_or(('?', NOTED), |outcome| marks[outcome as usize]),
    )
}

/// What stands on `point`. A move that awaits its capture is shown as made.
fn centre(scene: &Scene, point: Point) -> (char, Style) {
    let position = scene.game.position();
    let man = match scene.pick {
        Pick::Mill(mill) if mill.to == point => Some(position.turn()),
        Pick::Mill(mill) if mill.from == Some(point) => None,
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
        _ if last_move(scene).is_some_and(|last| last.capture == Some(point)) => ('x', PLAIN_MARK),
        _ => ('o', WOOD),
    }
}

/// The marks left and right of `point`, whose own style is `own`.
fn frame(scene: &Scene, point: Point, own: Style) -> Option<([char; 2], Style)> {
    let position = scene.game.position();
    let touches = |play: Move| [play.from, Some(play.to), play.capture].contains(&Some(point));
    let value = value_mark(scene, point).filter(|_| position.man_at(point).is_some());
    match scene.pick {
        Pick::Man(man) | Pick::Mill(Move { to: man, .. }) if man == point => {
            Some((['<', '>'], GOOD))
        }
        _ if scene.noted.contains(point) => Some((['!', '!'], NOTED)),
        _ if scene
            .hint
            .is_some_and(|hint| touches(hint) && scene.pick.leads_to(hint)) =>
        {
            Some((['{', '}'], NOTED))
        }
        Pick::Mill(_) if scene.pick.options(&position).contains(point) => {
            Some(value.map_or((['x', 'x'], BAD), |(mark, style)| (['x', mark], style)))
        }
        _ if last_move(scene).is_some_and(touches) => {
            Some((['(', ')'], if own == WOOD { PLAIN_MARK } else { own }))
        }
        _ => value.map(|(mark, style)| ([mark; 2], style)),
    }
}
