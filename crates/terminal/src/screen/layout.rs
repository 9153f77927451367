//! Where things stand on the screen: the board on the left, the players and moves on the right, and
//! the status and keys below.

use super::board::Grid;
use crate::wording;
use merels_coach::words;
use merels_language::{Language, say};
use merels_rules::Rules;
use ratatui::prelude::{Constraint, Frame, Layout, Rect};
use ratatui::widgets::{Paragraph, Wrap};
use textwrap::{Options, WordSplitter};

const SIDE_WIDTH: u16 = 33;
/// The height of the players, the last move and the clock.
const PLAYERS_HEIGHT: u16 = 7;
/// The smallest terminal that has room for everything.
const LEAST_WIDTH: u16 = 73;
const LEAST_HEIGHT: u16 = 18;

pub struct Areas {
    pub grid: Grid,
    /// The inside of a dialog's box.
    pub dialog: Rect,
    pub players: Rect,
    pub lists: Rect,
    /// The players and the lists together.
    pub side: Rect,
    pub status: Rect,
    pub notice: Rect,
    pub keys: Rect,
}

impl Areas {
    /// The layout for `screen`, unless that is too small.
    pub fn new(screen: Rect, rules: Rules, language: Language) -> Option<Self> {
        if screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT {
            return None;
        }
        let [top, status, notice, keys] =
            Layout::vertical([Constraint::Fill(1), 1.into(), 2.into(), 1.into()]).areas(screen);
        let room = Rect {
            width: top.width.saturating_sub(SIDE_WIDTH + 2),
            ..top
        };
        let grid = Grid::fit(rules.board(), room)?;
        let x = grid.area.right() + 2;
        let side = Rect {
            x,
            width: (top.right() - x).min(2 * SIDE_WIDTH),
            ..top
        };
        let height = PLAYERS_HEIGHT + title(rules, side.width, language).len() as u16;
        let [players, lists] = Layout::vertical([height.into(), Constraint::Fill(1)]).areas(side);
        let dialog = top.centered(63.into(), 13.into());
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
pub fn areas_or_plea(frame: &mut Frame, rules: Rules, language: Language) -> Option<Areas> {
    let areas = Areas::new(frame.area(), rules, language);
    if areas.is_none() {
        let plea = say!(
            language,
            "terminal-too-small",
            columns = usize::from(LEAST_WIDTH),
            rows = usize::from(LEAST_HEIGHT)
        );
        frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), frame.area());
    }
    areas
}

/// The name of the rules, wrapped to `width`.
pub fn title(rules: Rules, width: u16, language: Language) -> Vec<String> {
    let name = language.say(&words::rules(rules));
    wrapped(wording::sentence(name).trim_end_matches('.'), width)
}

/// Breaks `text` at its blanks, and indents all parts but the first. A move such as `d2-d3` stays
/// whole.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let options = Options::new(width.into())
        .subsequent_indent("  ")
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}
