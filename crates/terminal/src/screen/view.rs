//! The screen: the board on the left, the players and moves on the right, and the status and keys below.

use super::app::{App, Dialog};
use super::board::Grid;
use super::keys;
use super::pick::Pick;
use crate::wording::{self, printable};
use merels_rules::{Colour, FromMills, Rules};
use ratatui::prelude::{Constraint, Frame, Layout, Line, Margin, Rect, Stylize, Text};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

const SIDE_WIDTH: u16 = 33;
/// The rows of the players, the last move and the clock.
const PLAYERS_HEIGHT: u16 = 7;
/// The smallest terminal that has room for everything.
const LEAST: (u16, u16) = (73, 18);
const KEYS: &str = "\
Click or drag; or use the arrows or Tab, then Enter; or type
d2, d2-d3 or d2-d3xa1, then Enter. Esc drops a half-made move.
The wheel, PgUp and PgDn scroll the lists.

<W> chosen man   * where he can go   xBx can be taken
(W) last move   (x) taken by it      {o} hint: p plays it
With values on:  + wins   = draws   - loses   ? not certain";

pub struct Areas {
    pub grid: Grid,
    /// The inside of a dialog's box.
    pub dialog: Rect,
    players: Rect,
    lists: Rect,
    /// Both of those.
    pub side: Rect,
    pub status: Rect,
    pub notice: Rect,
    pub keys: Rect,
}

impl Areas {
    /// The layout for `screen`, unless that is too small.
    pub fn new(screen: Rect, rules: Rules) -> Option<Self> {
        let [top, status, notice, keys] =
            Layout::vertical([Constraint::Fill(1), 1.into(), 2.into(), 1.into()]).areas(screen);
        let room = Rect {
            width: top.width.saturating_sub(SIDE_WIDTH + 2),
            ..top
        };
        let grid = Grid::fit(rules.board(), room)
            .filter(|_| screen.width >= LEAST.0 && screen.height >= LEAST.1)?;
        let x = grid.area.right() + 2;
        let side = Rect {
            x,
            width: (top.right() - x).min(2 * SIDE_WIDTH),
            ..top
        };
        let players = PLAYERS_HEIGHT + title(rules, side.width).len() as u16;
        let [players, lists] = Layout::vertical([players.into(), Constraint::Fill(1)]).areas(side);
        let dialog = top.centered(63.into(), 12.into());
        Some(Self {
            grid,
            dialog,
            players,
            lists,
            side,
            status,
            notice,
            keys,
        })
    }
}

/// The layout of `frame`. If that is too small, it says so instead.
pub fn areas_or_plea(frame: &mut Frame, rules: Rules) -> Option<Areas> {
    let areas = Areas::new(frame.area(), rules);
    if areas.is_none() {
        let plea = format!(
            "The board needs {} columns and {} rows. Press q to quit.",
            LEAST.0, LEAST.1
        );
        frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), frame.area());
    }
    areas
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
            frame.render_widget(
                Text::from(format!(
                    "{}\n\n{KEYS}",
                    rules_in_brief(app.contest.game.rules())
                )),
                areas.dialog,
            );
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
    format!(
        "{turn}\nThree in a line are a mill, and take an enemy man.\n{victim}\nYou lose with two men, or no move.{flying}"
    )
}

/// The menu and the help do not show every rule, so under them a variant is named.
fn notice(app: &App) -> String {
    let rules = match &app.dialog {
        Some(Dialog::Menu(menu)) => Some(menu.rules),
        Some(Dialog::Help) => Some(app.contest.game.rules()),
        _ => None,
    };
    let variant = rules.filter(|&rules| rules != Rules::new(rules.board(), rules.flying()));
    variant.map_or_else(
        || app.notice.clone(),
        |rules| format!("This game is {rules}."),
    )
}

fn draw_list(app: &App, frame: &mut Frame, areas: &Areas) {
    let (title, rows) = list(app, areas);
    let most = most_scroll(app, areas);
    let first = if app.shows_values {
        app.scroll.min(most)
    } else {
        most.saturating_sub(app.scroll)
    };
    let block = Block::new().borders(Borders::TOP).title(format!(
        "{title} {}",
        if first < most { "(PgDn: more) " } else { "" }
    ));
    frame.render_widget(
        Paragraph::new(Text::from_iter(rows.into_iter().skip(first))).block(block),
        areas.lists,
    );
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
    match (
        app.contest.seat.plays(colour),
        app.contest.seat.plays(!colour),
    ) {
        (true, true) => String::new(),
        (true, false) => "you".into(),
        _ if app.contest.hard_stands_in => "Hard, for Master".into(),
        _ => app.contest.level.to_string(),
    }
}

/// The name of the rules, in rows.
fn title(rules: Rules, width: u16) -> Vec<String> {
    wrapped(wording::sentence(rules).trim_end_matches('.'), width)
}

fn players(app: &App, width: u16) -> Text<'static> {
    let game = &app.contest.game;
    let position = app.contest.game.position();
    let mut lines = Vec::from_iter(
        title(game.rules(), width)
            .into_iter()
            .map(|row| Line::from(row).bold()),
    );
    for colour in [Colour::White, Colour::Black] {
        let side = position.side(colour);
        let moves = position.turn() == colour && !app.contest.is_over();
        let name = format!(
            "{} {colour}  {}",
            if moves { '>' } else { ' ' },
            player_name(app, colour)
        );
        lines.push(if moves {
            Line::from(name).bold()
        } else {
            name.into()
        });
        lines.push(
            format!(
                "  {} in hand, {} on board, {} lost",
                side.hand,
                side.men.len(),
                position.lost(colour)
            )
            .into(),
        );
    }
    lines.extend(
        game.moves()
            .last()
            .map(|&last| format!("Last move: {}", app.contest.text(last)).into()),
    );
    if game.occurrences(&position) == 2 {
        lines.push("Repeated: a third time draws".into());
    } else if let Some(limit) = game.rules().clock_limit().plies()
        && position.clock() * 10 >= limit
    {
        lines.push(format!("Draw clock: {} of {limit} plies", position.clock()).into());
    }
    lines.into()
}

/// Breaks `text` into rows at its blanks, and indents all but the first.
fn wrapped(text: &str, width: u16) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match rows.last_mut() {
            Some(row) if row.len() + word.len() < width.into() => *row += &format!(" {word}"),
            Some(_) => rows.push(format!("  {word}")),
            None => rows.push(word.into()),
        }
    }
    rows
}

/// The title and rows of the list: the game's moves, or the values of the legal ones.
fn list(app: &App, areas: &Areas) -> (&'static str, Vec<String>) {
    if !app.shows_values {
        let row = |(number, [white, black]): (usize, [String; 2])| {
            format!("{number:3}. {white:10}{black}")
        };
        return (
            "Moves",
            (1..)
                .zip(wording::move_pairs(&app.contest.game))
                .map(row)
                .collect(),
        );
    }
    let paragraphs = match app.values() {
        Some(Ok(moves)) => {
            let picked: Vec<_> = moves
                .iter()
                .filter(|listed| listed.moves().any(|play| app.pick.leads_to(play)))
                .cloned()
                .collect();
            let groups = wording::value_groups(&picked, app.contest.game.rules().board());
            groups
                .map(|(score, texts)| format!("{score}: {texts}"))
                .collect()
        }
        Some(Err(error)) => vec![printable(wording::lack(error))],
        None if app.contest.awaits_person() => vec!["Looking up...".into()],
        None => Vec::new(),
    };
    (
        "Values",
        paragraphs
            .iter()
            .flat_map(|text| wrapped(text, areas.lists.width))
            .collect(),
    )
}

/// How many of the list's rows do not fit.
pub fn most_scroll(app: &App, areas: &Areas) -> usize {
    (list(app, areas).1.len() + 1).saturating_sub(areas.lists.height.into())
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
        (.., Pick::Mill(_)) => format!("{turn} has a mill: take a man marked x."),
        (.., Pick::Man(man)) => format!(
            "{turn} to move {}: choose a marked point.",
            position.board().name(man)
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
    let mut line = Line::from_iter([status.bold(), " ".into()]);
    let room = usize::from(area.width).saturating_sub(line.width() + 1);
    line.push_span(printable(
        &app.typed[app
            .typed
            .ceil_char_boundary(app.typed.len().saturating_sub(room))..],
    ));
    if !app.typed.is_empty() || matches!(app.dialog, Some(Dialog::Save { .. } | Dialog::Open)) {
        frame.set_cursor_position((area.x + line.width() as u16, area.y));
    }
    frame.render_widget(line, area);
}
