//! What the screen shows of a game.

use super::app::{App, Dialog};
use super::keys;
use super::layout::{Areas, areas_or_plea, title, wrapped};
use super::pick::Pick;
use super::view::View;
use crate::contest::Seat;
use crate::wording;
use merels_rules::printable;
use merels_rules::{Colour, FromMills, MoveError, Rules};
use ratatui::crossterm::event::Event;
use ratatui::prelude::{Frame, Line as TextLine, Margin, Rect, Stylize, Text};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

const KEYS: &str = "\
Click or drag; or use the arrows or Tab, then Enter; or type
d2, d2-d3 or d2-d3xa1, then Enter. Esc drops a half-made move.
The wheel, PgUp and PgDn scroll the lists.

<W> chosen man   * where he can go   xBx can be taken   # banned
(W) last move   (x) taken by it      {o} hint: p plays it
With values on:  + wins   = draws   - loses   ? not certain";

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
    let Some(areas) = areas_or_plea(frame, app.contest.game.rules()) else {
        return;
    };
    let dialog_box = areas.dialog.outer(Margin::new(2, 1));
    match &app.dialog {
        Some(Dialog::Menu(menu)) => {
            frame.render_widget(Block::bordered().title(" merels: new game "), dialog_box);
            frame.render_widget(menu, areas.dialog);
        }
        Some(Dialog::Help) => {
            frame.render_widget(Block::bordered().title(" How to play "), dialog_box);
            let rules = rules_in_brief(app.contest.game.rules());
            frame.render_widget(Text::from(format!("{rules}\n\n{KEYS}")), areas.dialog);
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

/// Four lines on how to play.
fn rules_in_brief(rules: Rules) -> String {
    let turn = if rules.lasker() {
        "On each turn, place a man or slide one along a line."
    } else {
        "Place your men in turn, then slide them along the lines."
    };
    let victim = match rules.from_mills() {
        FromMills::Always => "Any man may be taken.",
        FromMills::Never => "A man in a mill is never taken.",
        _ => "A man in a mill is taken only if all are in mills.",
    };
    let flying = if rules.flying() {
        " Your last three may fly."
    } else {
        ""
    };
    let mills = "Three in a line are a mill, and take an enemy man.";
    format!("{turn}\n{mills}\n{victim}\nYou lose with two men, or no move.{flying}")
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
        Some(rules) if is_variant(rules) => format!("This game is {rules}."),
        _ => app.notice.clone(),
    }
}

fn draw_list(app: &App, frame: &mut Frame, areas: &Areas) {
    let title = if app.shows_values { "Values" } else { "Moves" };
    let entries = list(app, areas);
    let most = most_scroll(app, areas);
    let first = if app.shows_values {
        app.scroll.min(most)
    } else {
        most.saturating_sub(app.scroll)
    };
    let more = if first < most { "(PgDn: more) " } else { "" };
    let block = Block::new()
        .borders(Borders::TOP)
        .title(format!("{title} {more}"));
    let shown = Text::from_iter(entries.into_iter().skip(first));
    frame.render_widget(Paragraph::new(shown).block(block), areas.lists);
}

/// The keys along the bottom.
pub fn labels(app: &App) -> Vec<&'static str> {
    let hint = if app.hint().is_some() {
        "p play"
    } else {
        "h hint"
    };
    let end = if app.contest.is_over() {
        "w review"
    } else {
        "r resign"
    };
    match app.dialog {
        None => vec![
            hint, "u undo", "v values", end, "n new", "s save", "o open", "? help", "q quit",
        ],
        Some(Dialog::Menu(_)) => vec!["Enter start", "Esc back", "o open", "q quit"],
        Some(Dialog::Help) => vec!["Esc back"],
        Some(Dialog::Save { .. } | Dialog::Open) => vec!["Enter confirm", "Esc cancel"],
    }
}

fn player_name(app: &App, colour: Colour) -> String {
    let contest = &app.contest;
    if contest.seat == Seat::Both {
        String::new()
    } else if contest.seat.plays(colour) {
        "you".into()
    } else if contest.hard_stands_in {
        "Hard, for Master".into()
    } else {
        contest.level.to_string()
    }
}

fn players(app: &App, width: u16) -> Text<'static> {
    let game = &app.contest.game;
    let position = game.position();
    let mut text = Text::default();
    for part in title(game.rules(), width) {
        text.push_line(TextLine::from(part).bold());
    }
    for colour in [Colour::White, Colour::Black] {
        let name = player_name(app, colour);
        if position.turn() == colour && !app.contest.is_over() {
            text.push_line(TextLine::from(format!("> {colour}  {name}")).bold());
        } else {
            text.push_line(format!("  {colour}  {name}"));
        }
        let hand = position.side(colour).hand;
        let men = position.side(colour).men.len();
        let lost = position.lost(colour);
        text.push_line(format!("  {hand} in hand, {men} on board, {lost} lost"));
    }
    if let Some(&last) = game.moves().last() {
        text.push_line(format!("Last move: {}", app.contest.text(last)));
    }
    if game.occurrences(&position) == 2 {
        text.push_line("Repeated: a third time draws");
    } else if let Some(limit) = position.clock_limit().plies()
        && position.clock() * 10 >= limit
    {
        text.push_line(format!("Draw clock: {} of {limit} plies", position.clock()));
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
                .map(|(score, texts)| format!("{score}: {texts}"))
                .collect()
        }
        Some(Err(error)) => vec![printable(wording::lack(error))],
        None if app.contest.awaits_person() => vec!["Looking up...".into()],
        None => Vec::new(),
    }
}

/// How far the list can be scrolled: by as much of it as does not fit below its title.
pub fn most_scroll(app: &App, areas: &Areas) -> usize {
    (list(app, areas).len() + 1).saturating_sub(areas.lists.height.into())
}

pub fn status(app: &App) -> String {
    let position = app.contest.game.position();
    let turn = position.turn();
    match (&app.dialog, app.contest.conclusion(), app.pick) {
        (Some(Dialog::Save { .. }), ..) => "Save as:".into(),
        (Some(Dialog::Open), ..) => "Open:".into(),
        (Some(Dialog::Menu(_)), ..) => "Choose with the arrow keys or the mouse.".into(),
        (_, Some(end), _) => match end.winner {
            Some(winner) => format!("{winner} wins, {}: {}.", end.score, end.reason),
            None => format!("Draw: {}.", end.reason),
        },
        _ if app.contest.awaits_computer() => format!("{turn} is thinking..."),
        (.., Pick::Mill(mill)) if mill.capture.is_some() => {
            format!("{turn} takes another man: choose one marked x.")
        }
        (.., Pick::Mill(mill)) if position.captures_owed(mill) > 1 => {
            format!("{turn} takes a man for each mill: choose one marked x.")
        }
        (.., Pick::Mill(_)) => format!("{turn} has a mill: take a man marked x."),
        (.., Pick::Man(man)) => format!(
            "{turn} to move {}: choose a marked point.",
            position.board().name(man)
        ),
        _ if let Some(ban) = position.ban(turn) => format!(
            "{turn} to move, but not straight back with {}.",
            ban.on(position.board())
        ),
        _ if position.is_placing() && position.can_slide() && !position.mover().men.is_empty() => {
            format!("{turn} to place a man, or to move one.")
        }
        _ if position.is_placing() => format!("{turn} to place a man."),
        _ if position.is_flying() => format!("{turn} to fly a man to any empty point."),
        _ => format!("{turn} to move a man."),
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
