//! The choices for a new game.

use crate::contest::{Contest, Seat};
use merels_play::Level;
use merels_rules::{Colour, Game, Hands, NamedRules, Position, RuleOptions, Rules};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::prelude::{Buffer, Line, Span, Stylize, Widget};

const SEATS: [Seat; 3] = [Seat::White, Seat::Black, Seat::Both];
const FEWEST_MEN: usize = 3;
const LABEL_WIDTH: u16 = 14;
const START: &str = "[ Start ]";
/// The lines of the menu below its rows.
const START_LINE: u16 = 9;
const EXPLANATION_LINE: u16 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    Men(Colour),
    Flying,
    Level,
    Seat,
}

/// Each row with its label and its line. The games take two lines.
const ROWS: [(Row, &str, u16); 6] = [
    (Row::Game, "Game", 0),
    (Row::Men(Colour::White), "White's men", 2),
    (Row::Men(Colour::Black), "Black's men", 3),
    (Row::Flying, "Flying", 4),
    (Row::Level, "Level", 6),
    (Row::Seat, "You play", 7),
];

pub struct Menu {
    /// At first those of the game before, so that they hold in all that the menu does not ask.
    pub rules: Rules,
    level: Level,
    seat: Seat,
    /// The place in [`ROWS`] of the row that has the keys.
    focus: usize,
}

fn line_area(line: u16, area: Rect) -> Rect {
    Rect {
        y: area.y + line,
        height: 1,
        ..area
    }
}

fn start_area(area: Rect) -> Rect {
    Rect {
        x: area.x + LABEL_WIDTH,
        width: START.len() as u16,
        ..line_area(START_LINE, area)
    }
}

/// `rules` with a `change`, unless the men then do not fit on the board.
fn changed(rules: Rules, change: impl FnOnce(&mut RuleOptions)) -> Rules {
    let mut options = rules.options();
    change(&mut options);
    options.resolve(None).unwrap_or(rules)
}

impl Menu {
    /// A menu that offers the same again as `last`.
    pub fn new(last: &Contest) -> Self {
        let focus = ROWS
            .iter()
            .position(|&(row, ..)| row == Row::Level)
            .unwrap_or(0);
        Self {
            rules: last.game.rules(),
            level: last.level,
            seat: last.seat,
            focus,
        }
    }

    pub fn contest(&self) -> Contest {
        Contest::new(
            Game::new(Position::start(self.rules)),
            self.level,
            self.seat,
        )
    }

    /// The place of the known game that the rules are, but for flying, the clock and perhaps the men.
    fn game(&self) -> Option<usize> {
        let is_like = |known: Rules, men: Hands| {
            let alike = |options: &mut RuleOptions| {
                options.men = Some(men);
                options.flying = Some(known.flying());
                options.clock_limit = Some(known.clock_limit());
            };
            changed(self.rules, alike) == known
        };
        let games = || NamedRules::ALL.iter().map(|named| named.rules);
        let with_these_men = games().position(|known| is_like(known, self.rules.hands()));
        with_these_men.or_else(|| games().position(|known| is_like(known, known.hands())))
    }

    fn options(&self, row: Row) -> Vec<String> {
        match row {
            Row::Game => NamedRules::ALL.iter().map(NamedRules::to_string).collect(),
            Row::Men(_) => (FEWEST_MEN..=self.rules.board().points().len() / 2)
                .map(|men| men.to_string())
                .collect(),
            Row::Flying => vec!["off".into(), "on".into()],
            Row::Level => Level::ALL.iter().map(Level::to_string).collect(),
            Row::Seat => vec!["White".into(), "Black".into(), "both sides".into()],
        }
    }

    fn chosen(&self, row: Row) -> Option<usize> {
        match row {
            Row::Game => self.game(),
            Row::Men(colour) => Some(self.rules.men(colour) - FEWEST_MEN),
            Row::Flying => Some(self.rules.flying().into()),
            Row::Level => Some(self.level as usize),
            Row::Seat => Some(self.seat as usize),
        }
    }

    fn choose(&mut self, option: usize) {
        let rules = self.rules;
        match ROWS[self.focus].0 {
            Row::Game => {
                self.rules = changed(NamedRules::ALL[option].rules, |game| {
                    game.clock_limit = Some(rules.clock_limit())
                });
            }
            Row::Men(colour) => {
                let men = |side| {
                    if side == colour {
                        FEWEST_MEN + option
                    } else {
                        rules.men(side)
                    }
                };
                self.rules = changed(rules, |game| {
                    game.men = Hands::new(men(Colour::White), men(Colour::Black)).ok()
                });
            }
            Row::Flying => self.rules = changed(rules, |game| game.flying = Some(option == 1)),
            Row::Level => self.level = Level::ALL[option],
            Row::Seat => self.seat = SEATS[option],
        }
    }

    /// Each option of a row with its place, which leaves room for brackets.
    fn option_areas(
        &self,
        row: Row,
        line: u16,
        area: Rect,
    ) -> impl Iterator<Item = (Rect, String)> + use<> {
        let first = Rect {
            x: area.x + LABEL_WIDTH,
            width: 0,
            ..line_area(line, area)
        };
        self.options(row)
            .into_iter()
            .scan(first, move |place, option| {
                *place = Rect {
                    x: place.right(),
                    width: option.len() as u16 + 2,
                    ..*place
                };
                if place.right() > area.right() {
                    *place = Rect {
                        x: first.x,
                        y: place.y + 1,
                        ..*place
                    };
                }
                Some((*place, option))
            })
    }

    pub fn press(&mut self, key: KeyCode) {
        let row = ROWS[self.focus].0;
        let count = self.options(row).len();
        let chosen = self.chosen(row);
        match key {
            KeyCode::Up | KeyCode::BackTab => {
                self.focus = (self.focus + ROWS.len() - 1) % ROWS.len()
            }
            KeyCode::Down | KeyCode::Tab => self.focus = (self.focus + 1) % ROWS.len(),
            KeyCode::Left => self.choose((chosen.unwrap_or(0) + count - 1) % count),
            KeyCode::Right => self.choose(chosen.map_or(0, |chosen| (chosen + 1) % count)),
            _ => {}
        }
    }

    /// Takes a click on the menu in `area`. Says whether it starts the game.
    pub fn click(&mut self, cell: Cell, area: Rect) -> bool {
        for (focus, (row, _, line)) in ROWS.into_iter().enumerate() {
            if let Some(option) = self
                .option_areas(row, line, area)
                .position(|(place, _)| place.contains(cell))
            {
                self.focus = focus;
                self.choose(option);
            }
        }
        start_area(area).contains(cell)
    }

    fn explanation(&self) -> String {
        match (
            ROWS[self.focus].0,
            self.game().map(|game| NamedRules::ALL[game]),
        ) {
            (Row::Game, Some(named)) => format!("{}: {}.", named.title, named.difference),
            (Row::Game, None) => "These rules have no name.".into(),
            (Row::Men(_), _) => "For a handicap, give the stronger player fewer men.".into(),
            (Row::Flying, _) => {
                "With flying, your last three men may go to any empty point.".into()
            }
            (Row::Level, _) => format!("{}: {}.", self.level, self.level.summary()),
            (Row::Seat, _) => "White moves first. Both sides is for two at one screen.".into(),
        }
    }
}

impl Widget for &Menu {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (focus, (row, label, line)) in ROWS.into_iter().enumerate() {
            let label = if focus == self.focus {
                format!("> {label}").bold()
            } else {
                format!("  {label}").into()
            };
            label.render(line_area(line, area), buffer);
            for (nth, (place, option)) in self.option_areas(row, line, area).enumerate() {
                let is_chosen = Some(nth) == self.chosen(row);
                let text = if is_chosen {
                    format!("[{option}]").reversed()
                } else {
                    Span::from(format!(" {option}"))
                };
                text.render(place.intersection(area), buffer);
            }
        }
        START.bold().render(start_area(area), buffer);
        Line::from(self.explanation()).render(line_area(EXPLANATION_LINE, area), buffer);
    }
}
