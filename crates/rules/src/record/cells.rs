//! The position in a row of a table.

use super::words;
use crate::text::is_blank;

const SEPARATORS: [char; 2] = [',', ';'];

/// The first cell of a row of a table, or `None` for a row that is empty or a `#` comment.
///
/// A tab ends any cell. Foreign positions may hold commas and semicolons. So those end only a cell
/// that is quoted, or that holds our own position text.
///
/// ```
/// # use merels_rules::record::first_cell;
/// assert_eq!(first_cell("\"startpos\",draw"), Some("startpos"));
/// assert_eq!(first_cell("# position, value"), None);
/// ```
pub fn first_cell(row: &str) -> Option<&str> {
    let before_tab = row.trim_start_matches(is_blank).split('\t').next()?;
    let cell = quoted_cell(before_tab)
        .or_else(|| own_cell(before_tab))
        .unwrap_or(before_tab);
    let is_empty = cell.chars().all(|c| words::is_gap(c) || c == ';');
    if is_empty || cell.starts_with('#') {
        return None;
    }
    Some(cell.trim())
}

/// The first cell without its quotes, if it has them.
fn quoted_cell(row: &str) -> Option<&str> {
    let (inside, after) = row.strip_prefix('"')?.split_once('"')?;
    let is_whole_cell = after.trim().is_empty() || after.starts_with(SEPARATORS);
    is_whole_cell.then_some(inside)
}

/// The text before the first separator, if it is our own position text.
fn own_cell(row: &str) -> Option<&str> {
    let (cell, _) = row.split_once(SEPARATORS)?;
    let is_own = words::is_our_board(words::first(cell)) && cell.trim().contains(' ');
    is_own.then_some(cell)
}
