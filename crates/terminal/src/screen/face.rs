//! What the screen shows of a game.

use super::app::{App, Dialog};
use super::keys;
use super::layout::{Areas, areas_or_plea, title, wrapped};
use super::pick::Pick;
use super::view::View;
use crate::contest::Seat;
use crate::wording;
use merels_coach::words;
use merels_language::{Language, Message, message, say};
use merels_rules::printable;
use merels_rules::{Colour, MoveError, Rules};
use ratatui::crossterm::event::Event;
use ratatui::prelude::{Frame, Line as TextLine, Margin, Rect, Stylize, Text};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

impl View for App {
    fn tick(&mut self) -> Result<bool, MoveError> {
        match &mut self.tour {
            Some(tour) => tour.tick(),
            None => self.take_thoughts(),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        match &self.tour {
            Some(tour) => tour.draw(frame),
            None => draw(self, frame),
        }
    }

    fn take(&mut self, event: Event, screen: Rect) {
        match &mut self.tour {
            Some(tour) if !keys::is_interrupt(&event) => tour.take(event, screen),
            _ => self.handle(event, screen),
        }
        self.tour.take_if(|tour| tour.quits());
    }

    fn quits(&self) -> bool {
        self.quits
    }
}

pub fn draw(app: &App, frame: &mut Frame) {
    let Some(areas) = areas_or_plea(frame, app.contest.game.rules(), app.language) else {
        return;
    };
    let dialog_box = areas.dialog.outer(Margin::new(2, 1));
    let boxed = |title: Message| Block::bordered().title(format!(" {} ", app.language.say(&title)));
    match &app.dialog {
        Some(Dialog::Menu(menu)) => {
            frame.render_widget(boxed(message!("terminal-new-game")), dialog_box);
            frame.render_widget(menu, areas.dialog);
        }
        Some(Dialog::Help) => {
            frame.render_widget(boxed(message!("how-to-play")), dialog_box);
            let help = help(app.contest.game.rules(), app.language);
            frame.render_widget(Text::from(help), areas.dialog);
        }
        _ => {
            areas.grid.draw(&app.scene(), frame.buffer_mut());
            frame.render_widget(players(app, areas.players.width), areas.players);
            draw_list(app, frame, &areas);
        }
    }
    draw_status(app, status(app), frame, areas.status);
    frame.render_widget(
        Paragraph::new(printable(notice(app))).wrap(Wrap { trim: true }),
        areas.notice,
    );
    keys::draw(&labels(app), frame, areas.keys);
}

/// Four lines on how to play, and below them the keys and the marks.
fn help(rules: Rules, language: Language) -> String {
    let in_brief = message!(
        "terminal-rules",
        lasker = rules.lasker(),
        mills = rules.from_mills().name(),
        flying = rules.flying(),
    );
    let parts = [
        in_brief,
        message!("terminal-keys"),
        message!("terminal-marks", hint = "{o}"),
    ];
    parts.map(|part| language.say(&part)).join("\n\n")
}

/// The notice below the status. The menu and the help do not show every rule, so below them it
/// names a variant in full.
fn notice(app: &App) -> String {
    let rules = match &app.dialog {
        Some(Dialog::Menu(menu)) => Some(menu.rules),
        Some(Dialog::Help) => Some(app.contest.game.rules()),
        _ => None,
    };
    let is_variant = |rules: Rules| rules != Rules::new(rules.board(), rules.flying());
    match rules {
        Some(rules) if is_variant(rules) => say!(
            app.language,
            "terminal-variant",
            rules = words::rules(rules)
        ),
        _ => app.notice.clone(),
    }
}

fn draw_list(app: &App, frame: &mut Frame, areas: &Areas) {
    let entries = list(app, areas);
    let most = most_scroll(app, areas);
    let first = if app.shows_values {
        app.scroll.min(most)
    } else {
        most.saturating_sub(app.scroll)
    };
    let title = say!(
        app.language,
        "terminal-list",
        values = app.shows_values,
        more = first < most
    );
    let block = Block::new().borders(Borders::TOP).title(title);
    let shown = Text::from_iter(entries.into_iter().skip(first));
    frame.render_widget(Paragraph::new(shown).block(block), areas.lists);
}

/// The keys along the bottom.
pub fn labels(app: &App) -> Vec<String> {
    let hint = if app.hint().is_some() {
        ("p", "play")
    } else {
        ("h", "hint")
    };
    let end = if app.contest.is_over() {
        ("w", "review")
    } else {
        ("r", "resign")
    };
    let open = ("o", "open");
    let quit = ("q", "quit");
    let keys: &[_] = match app.dialog {
        None => &[
            hint,
            ("u", "undo"),
            ("v", "values"),
            end,
            ("n", "new"),
            ("s", "save"),
            open,
            ("?", "help"),
            quit,
        ],
        Some(Dialog::Menu(_)) => &[("Enter", "start"), ("Esc", "back"), open, quit],
        Some(Dialog::Help) => &[("Esc", "back")],
        Some(Dialog::Save { .. } | Dialog::Open) => &[("Enter", "confirm"), ("Esc", "cancel")],
    };
    keys::labels(keys, app.language)
}

fn player_name(app: &App, colour: Colour) -> String {
    let contest = &app.contest;
    if contest.seat == Seat::Both {
        String::new()
    } else if contest.seat.plays(colour) {
        say!(app.language, "terminal-you")
    } else if contest.hard_stands_in {
        say!(app.language, "terminal-stand-in")
    } else {
        app.language.say(&words::level(contest.level))
    }
}

fn players(app: &App, width: u16) -> Text<'static> {
    let game = &app.contest.game;
    let position = game.position();
    let mut text = Text::default();
    for part in title(game.rules(), width, app.language) {
        text.push_line(TextLine::from(part).bold());
    }
    for colour in [Colour::White, Colour::Black] {
        let side = wording::side(colour, app.language);
        let name = player_name(app, colour);
        if position.turn() == colour && !app.contest.is_over() {
            text.push_line(TextLine::from(format!("> {side}  {name}")).bold());
        } else {
            text.push_line(format!("  {side}  {name}"));
        }
        let hand = position.side(colour).hand;
        let men = position.side(colour).men.len();
        let lost = position.lost(colour);
        let counts = say!(
            app.language,
            "terminal-men",
            hand = hand,
            men = men,
            lost = lost
        );
        text.push_line(format!("  {counts}"));
    }
    if let Some(&last) = game.moves().last() {
        text.push_line(say!(app.language, "terminal-last-move", move = last));
    }
    if game.occurrences(&position) == 2 {
        text.push_line(say!(app.language, "terminal-repeated"));
    } else if let Some(limit) = position.clock_limit().plies()
        && position.clock() * 10 >= limit
    {
        text.push_line(say!(
            app.language,
            "terminal-draw-clock",
            clock = position.clock(),
            limit = limit
        ));
    }
    text
}

/// The list beside the board: the game's moves, or the values of the legal ones.
fn list(app: &App, areas: &Areas) -> Vec<String> {
    if !app.shows_values {
        let pairs = (1..).zip(wording::move_pairs(&app.contest.game));
        return pairs
            .map(|(number, [white, black])| format!("{number:3}. {white:10}{black}"))
            .collect();
    }
    value_paragraphs(app)
        .iter()
        .flat_map(|text| wrapped(text, areas.lists.width))
        .collect()
}

/// The values of the moves that go on from what has been picked, or why there are none.
fn value_paragraphs(app: &App) -> Vec<String> {
    match app.values() {
        Some(Ok(moves)) => {
            let mut picked = moves.clone();
            picked.retain(|listed| listed.moves().any(|play| app.pick.leads_to(play)));
            let groups = wording::value_groups(&picked, app.contest.game.rules().board());
            groups
                .map(|(verdict, texts)| {
                    format!("{}: {texts}", app.language.say(&words::verdict(verdict)))
                })
                .collect()
        }
        Some(Err(error)) => vec![printable(wording::lack(error, app.language))],
        None if app.contest.awaits_person() => vec![say!(app.language, "terminal-looking-up")],
        None => Vec::new(),
    }
}

/// How far the list can be scrolled: by as much of it as does not fit below its title.
pub fn most_scroll(app: &App, areas: &Areas) -> usize {
    (list(app, areas).len() + 1).saturating_sub(areas.lists.height.into())
}

pub fn status(app: &App) -> String {
    let entry = match (&app.dialog, app.contest.conclusion()) {
        (Some(Dialog::Save { .. }), _) => message!("terminal-save-as"),
        (Some(Dialog::Open), _) => message!("terminal-open"),
        (Some(Dialog::Menu(_)), _) => message!("terminal-choose"),
        (_, Some(end)) => match end.winner {
            Some(side) => message!(
                "terminal-won",
                side = side,
                score = end.score,
                ending = end.ending
            ),
            None => message!("terminal-drawn", ending = end.ending),
        },
        _ => awaited(app).with("side", app.contest.game.position().turn()),
    };
    app.language.say(&entry)
}

/// What the side to move has to do.
fn awaited(app: &App) -> Message {
    let position = app.contest.game.position();
    let board = position.board();
    match app.pick {
        _ if app.contest.awaits_computer() => message!("terminal-thinks"),
        Pick::Mill(mill) if mill.capture.is_some() => message!("terminal-take-another"),
        Pick::Mill(mill) if position.captures_owed(mill) > 1 => message!("terminal-take-each"),
        Pick::Mill(_) => message!("terminal-take"),
        Pick::Man(man) => message!("terminal-move-man", point = board.name(man)),
        _ if let Some(ban) = position.ban(position.turn()) => {
            message!("terminal-move-banned", move = ban.on(board).to_string())
        }
        _ if position.is_placing() && position.can_slide() && !position.mover().men.is_empty() => {
            message!("terminal-place-or-move")
        }
        _ if position.is_placing() => message!("terminal-place"),
        _ if position.is_flying() => message!("terminal-fly"),
        _ => message!("terminal-move"),
    }
}

/// The status, and after it the end of what is being typed.
pub fn draw_status(app: &App, status: String, frame: &mut Frame, area: Rect) {
    let mut text = TextLine::from_iter([status.bold(), " ".into()]);
    let room = usize::from(area.width).saturating_sub(text.width() + 1);
    let hidden = app.typed.len().saturating_sub(room);
    let first_shown = app.typed.ceil_char_boundary(hidden);
    text.push_span(printable(&app.typed[first_shown..]));
    if !app.typed.is_empty() || matches!(app.dialog, Some(Dialog::Save { .. } | Dialog::Open)) {
        frame.set_cursor_position((area.x + text.width() as u16, area.y));
    }
    frame.render_widget(text, area);
}
