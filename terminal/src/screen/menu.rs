//! The choices for a new game.

use crate::contest::{Contest, Seat};
use merels_play::Level;
use merels_rules::{Board, Game, Hands, Position, Rules};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::prelude::{Buffer, Line, Span, Stylize, Widget};

const LABELS: [&str; 4] = ["Board", "Flying", "Level", "You play"];
const BOARD: usize = 0;
const FLYING: usize = 1;
const LEVEL: usize = 2;
const SEAT: usize = 3;
const SEATS: [Seat; 3] = [Seat::White, Seat::Black, Seat::Both];
const LABEL_WIDTH: u16 = 12;
const START: &str = "[ Start ]";

pub struct Menu {
    /// By row, the option that is chosen.
    chosen: [usize; LABELS.len()],
    row: usize,
    /// The rules of the game before, which hold in all that the menu does not ask.
    last: Rules,
}

fn options(row: usize) -> Vec<String> {
    match row {
        BOARD => Board::ALL.iter().map(|board| format!("{} men", board.men())).collect(),
        FLYING => vec!["off".into(), "on".into()],
        LEVEL => Level::ALL.iter().map(Level::to_string).collect(),
        _ => vec!["White".into(), "Black".into(), "both sides".into()],
    }
}

/// The line of `area` for a row of options; the start button has the one after them.
fn row_area(row: usize, area: Rect) -> Rect {
    Rect { y: area.y + 1 + 2 * row as u16, height: 1, ..area }
}

/// Each option of a row with its place, which leaves room for brackets.
fn option_areas(row: usize, area: Rect) -> impl Iterator<Item = (Rect, String)> {
    options(row).into_iter().scan(area.x + LABEL_WIDTH, move |x, option| {
        let place = Rect { x: *x, width: option.len() as u16 + 2, ..row_area(row, area) };
        *x = place.right();
        Some((place, option))
    })
}

fn start_area(area: Rect) -> Rect {
    Rect { x: area.x + LABEL_WIDTH, width: START.len() as u16, ..row_area(LABELS.len(), area) }
}

impl Menu {
    /// A menu that offers the same again as `last`.
    pub fn new(last: &Contest) -> Self {
        let rules = last.game.rules();
        Self {
            chosen: [rules.board() as usize, rules.flying().into(), last.level as usize, last.seat as usize],
            row: LEVEL,
            last: rules,
        }
    }

    pub fn rules(&self) -> Rules {
        let board = Board::ALL[self.chosen[BOARD]];
        let mut options = self.last.options();
        options.board = Some(board);
        options.flying = Some(self.chosen[FLYING] == 1);
        if board != self.last.board() {
            options.men = Some(Hands::usual(board));
        }
        // Either way the men are known to fit on the board.
        options.resolve(None).unwrap_or(self.last)
    }

    pub fn contest(&self) -> Contest {
        Contest::new(Game::new(Position::start(self.rules())), Level::ALL[self.chosen[LEVEL]], SEATS[self.chosen[SEAT]])
    }

    fn choose(&mut self, option: usize) {
        if self.row == BOARD && option != self.chosen[BOARD] {
            self.chosen[FLYING] = Rules::usual(Board::ALL[option]).flying().into();
        }
        self.chosen[self.row] = option;
    }

    pub fn press(&mut self, key: KeyCode) {
        let (rows, count, chosen) = (LABELS.len(), options(self.row).len(), self.chosen[self.row]);
        match key {
            KeyCode::Up | KeyCode::BackTab => self.row = (self.row + rows - 1) % rows,
            KeyCode::Down | KeyCode::Tab => self.row = (self.row + 1) % rows,
            KeyCode::Left => self.choose((chosen + count - 1) % count),
            KeyCode::Right => self.choose((chosen + 1) % count),
            _ => {}
        }
    }

    /// Takes a click on the menu in `area`. Says whether it starts the game.
    pub fn click(&mut self, cell: Cell, area: Rect) -> bool {
        for row in 0..LABELS.len() {
            if let Some(option) = option_areas(row, area).position(|(place, _)| place.contains(cell)) {
                self.row = row;
                self.choose(option);
            }
        }
        start_area(area).contains(cell)
    }

    fn explanation(&self) -> String {
        let level = Level::ALL[self.chosen[LEVEL]];
        match self.row {
            BOARD => "Six men is quick, nine the classic; twelve adds diagonals.".into(),
            FLYING => "With flying, your last three men may go to any empty point.".into(),
            LEVEL => format!("{level}: {}.", level.summary()),
            _ => "White moves first. Both sides is for two at one screen.".into(),
        }
    }
}

impl Widget for &Menu {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (row, label) in LABELS.into_iter().enumerate() {
            let label = if row == self.row { format!("> {label}").bold() } else { format!("  {label}").into() };
            label.render(row_area(row, area), buffer);
            for (nth, (place, option)) in option_areas(row, area).enumerate() {
                let is_chosen = nth == self.chosen[row];
                let text = if is_chosen { format!("[{option}]").reversed() } else { Span::from(format!(" {option}")) };
                text.render(place.intersection(area), buffer);
            }
        }
        START.bold().render(start_area(area), buffer);
        Line::from(self.explanation()).render(row_area(LABELS.len() + 1, area), buffer);
    }
}
