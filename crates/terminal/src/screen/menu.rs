//! The choices for a new game.

use crate::contest::{Contest, Seat};
use merels_coach::words;
use merels_language::{Language, Message, message, say};
use merels_play::{Level, Rating};
use merels_rules::{Colour, Game, Hands, NamedRules, Position, RuleOptions, Rules};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::prelude::{Buffer, Line as TextLine, Span, Stylize, Widget};

const SEATS: [Seat; 3] = [Seat::White, Seat::Black, Seat::Both];
const FEWEST_MEN: usize = 3;
const LABEL_WIDTH: u16 = 14;
/// How far below the menu's top the start button and the explanation stand.
const START_TOP: u16 = 11;
const EXPLANATION_TOP: u16 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Game,
    Men(Colour),
    Flying,
    Level,
    Seat,
}

/// Each question with what the entry `terminal-label` calls it, and how far below the menu's top it stands. The games need
/// three lines, and the levels two.
const QUESTIONS: [(Question, &str, u16); 6] = [
    (Question::Game, "game", 0),
    (Question::Men(Colour::White), "white", 3),
    (Question::Men(Colour::Black), "black", 4),
    (Question::Flying, "flying", 5),
    (Question::Level, "level", 7),
    (Question::Seat, "seat", 9),
];

pub struct Menu {
    /// They start as the last game's, so that the options which the menu does not offer carry over.
    pub rules: Rules,
    level: Level,
    seat: Seat,
    /// That of the player, if he has finished any games.
    pub rating: Option<Rating>,
    /// The place in [`QUESTIONS`] of the question that has the keys.
    focus: usize,
    language: Language,
}

fn strip(top: u16, area: Rect) -> Rect {
    Rect {
        y: area.y + top,
        height: 1,
        ..area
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
    pub fn new(last: &Contest, language: Language) -> Self {
        let focus = QUESTIONS
            .iter()
            .position(|&(question, ..)| question == Question::Level)
            .unwrap_or(0);
        Self {
            rules: last.game.rules(),
            level: last.level,
            seat: last.seat,
            rating: None,
            focus,
            language,
        }
    }

    /// The button that starts the game, and its place.
    fn start_button(&self, area: Rect) -> (String, Rect) {
        let text = format!("[ {} ]", say!(self.language, "terminal-start"));
        let place = Rect {
            x: area.x + LABEL_WIDTH,
            width: text.chars().count() as u16,
            ..strip(START_TOP, area)
        };
        (text, place)
    }

    pub fn contest(&self) -> Contest {
        Contest::new(
            Game::new(Position::start(self.rules)),
            self.level,
            self.seat,
        )
    }

    /// The place in [`NamedRules::ALL`] of the game that the rules amount to, apart from flying and
    /// the clock. If none has these men, the men are ignored too.
    fn game(&self) -> Option<usize> {
        let is_like = |known: Rules, men: Hands| {
            let alike = |options: &mut RuleOptions| {
                options.men = Some(men);
                options.flying = Some(known.flying());
                options.clock_limit = Some(known.clock_limit());
                if !has_own_clock(known) {
                    options.endgame_clock = Some(known.endgame_clock());
                }
            };
            changed(self.rules, alike) == known
        };
        let games = || NamedRules::ALL.iter().map(|named| named.rules);
        let with_these_men = games().position(|known| is_like(known, self.rules.hands()));
        with_these_men.or_else(|| games().position(|known| is_like(known, known.hands())))
    }

    fn options(&self, question: Question) -> Vec<String> {
        let options = match question {
            Question::Game => {
                let games = NamedRules::ALL.iter();
                games
                    .map(|named| message!("terminal-game", name = named.name))
                    .collect()
            }
            Question::Men(_) => (FEWEST_MEN..=self.rules.board().points().len() / 2)
                .map(Message::verbatim)
                .collect(),
            Question::Flying => [false, true]
                .map(|on| message!("terminal-switch", on = on))
                .to_vec(),
            Question::Level => Level::ALL.iter().copied().map(short_name).collect(),
            Question::Seat => vec![
                message!("white"),
                message!("black"),
                message!("terminal-both-sides"),
            ],
        };
        options
            .iter()
            .map(|option| self.language.say(option))
            .collect()
    }

    fn chosen(&self, question: Question) -> Option<usize> {
        match question {
            Question::Game => self.game(),
            Question::Men(colour) => Some(self.rules.men(colour) - FEWEST_MEN),
            Question::Flying => Some(self.rules.flying().into()),
            Question::Level => Some(self.level as usize),
            Question::Seat => Some(self.seat as usize),
        }
    }

    fn choose(&mut self, option: usize) {
        let rules = self.rules;
        match QUESTIONS[self.focus].0 {
            Question::Game => {
                let known = NamedRules::ALL[option].rules;
                let old = self.game().map(|old| NamedRules::ALL[old].rules);
                let keeps_endgame_clock = !has_own_clock(known) && !old.is_some_and(has_own_clock);
                self.rules = changed(known, |game| {
                    game.clock_limit = Some(rules.clock_limit());
                    if keeps_endgame_clock {
                        game.endgame_clock = Some(rules.endgame_clock());
                    }
                });
            }
            Question::Men(colour) => {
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
            Question::Flying => self.rules = changed(rules, |game| game.flying = Some(option == 1)),
            Question::Level => self.level = Level::ALL[option],
            Question::Seat => self.seat = SEATS[option],
        }
    }

    /// Each option of a question with its place, which leaves room for brackets.
    fn option_areas(&self, question: Question, top: u16, area: Rect) -> Vec<(Rect, String)> {
        let first = Rect {
            x: area.x + LABEL_WIDTH,
            width: 0,
            ..strip(top, area)
        };
        let mut areas = Vec::new();
        let mut place = first;
        for option in self.options(question) {
            place.x = place.right();
            place.width = option.chars().count() as u16 + 2;
            if place.right() > area.right() {
                place.x = first.x;
                place.y += 1;
            }
            areas.push((place, option));
        }
        areas
    }

    pub fn press(&mut self, key: KeyCode) {
        let question = QUESTIONS[self.focus].0;
        let count = self.options(question).len();
        let chosen = self.chosen(question);
        match key {
            KeyCode::Up | KeyCode::BackTab => {
                self.focus = (self.focus + QUESTIONS.len() - 1) % QUESTIONS.len()
            }
            KeyCode::Down | KeyCode::Tab => self.focus = (self.focus + 1) % QUESTIONS.len(),
            KeyCode::Left => self.choose((chosen.unwrap_or(0) + count - 1) % count),
            KeyCode::Right => self.choose(chosen.map_or(0, |chosen| (chosen + 1) % count)),
            _ => {}
        }
    }

    /// Takes a click on the menu in `area`. Says whether it starts the game.
    pub fn click(&mut self, cell: Cell, area: Rect) -> bool {
        for (focus, (question, _, top)) in QUESTIONS.into_iter().enumerate() {
            if let Some(option) = self
                .option_areas(question, top, area)
                .iter()
                .position(|(place, _)| place.contains(cell))
            {
                self.focus = focus;
                self.choose(option);
            }
        }
        let (_, start) = self.start_button(area);
        start.contains(cell)
    }

    fn explanation(&self) -> Message {
        match (
            QUESTIONS[self.focus].0,
            self.game().map(|game| NamedRules::ALL[game]),
        ) {
            (Question::Game, Some(named)) => message!(
                "terminal-about-game",
                title = Message::of_family("variant", named.name),
                difference = Message::of_family("terminal-difference", named.name)
            ),
            (Question::Game, None) => message!("terminal-about-unnamed"),
            (Question::Men(_), _) => message!("terminal-about-men"),
            (Question::Flying, _) => {
                message!("terminal-about-flying")
            }
            (Question::Level, _) => message!("level-described", number = self.level.number()),
            (Question::Seat, _) => message!("terminal-about-seat"),
        }
    }
}

impl Widget for &Menu {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (focus, (question, label, top)) in QUESTIONS.into_iter().enumerate() {
            let label = say!(self.language, "terminal-label", question = label);
            let label = if focus == self.focus {
                format!("> {label}").bold()
            } else {
                format!("  {label}").into()
            };
            label.render(strip(top, area), buffer);
            for (nth, (place, option)) in self
                .option_areas(question, top, area)
                .into_iter()
                .enumerate()
            {
                let is_chosen = Some(nth) == self.chosen(question);
                let text = if is_chosen {
                    format!("[{option}]").reversed()
                } else {
                    Span::from(format!(" {option}"))
                };
                text.render(place.intersection(area), buffer);
            }
        }
        let (start, place) = self.start_button(area);
        start.bold().render(place, buffer);
        TextLine::from(self.language.say(&self.explanation()))
            .render(strip(EXPLANATION_TOP, area), buffer);
        if let Some(rating) = self.rating {
            let advice = say!(
                self.language,
                "terminal-rating",
                rating = rating.points(),
                number = rating.next_opponent().number()
            );
            TextLine::from(advice).render(strip(EXPLANATION_TOP + 1, area), buffer);
        }
    }
}

/// Whether a known game has an endgame clock. That comes and goes with the game, where one that the
/// user has asked for stays.
fn has_own_clock(known: Rules) -> bool {
    known.endgame_clock().plies().is_some()
}

/// A level that has no name goes by its number alone.
fn short_name(level: Level) -> Message {
    if level.name() == level.number().to_string() {
        Message::verbatim(level.number())
    } else {
        words::level(level)
    }
}
