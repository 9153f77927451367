//! The game that a call asks about.

use crate::error::Failure;
use merels_probe::{Game, Metric, Position, RuleOptions, Rules, record};
use merels_rules::NamedRules;
use std::ffi::{CStr, c_char, c_int};

/// A position, and the moves played from it. With all fields zero, it is the start of nine men.
#[repr(C)]
pub struct MerelsGame {
    /// A name such as "lasker", or words such as "nine men without flying". If null, nine men or
    /// what the position shows.
    pub rules: *const c_char,
    /// Such as ".BB/.W./.WW/....../.../.../B.. w 0 0", or Sanmill's FEN. If null, the start.
    pub position: *const c_char,
    /// Such as "d2 d6 f4", or null.
    pub moves: *const c_char,
    /// If not 0, depths count to the next capture or placement, and not to the end.
    pub clock: c_int,
}

/// The argument `name`, unless it was null.
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| Failure::bad_input(format!("{name} is null")))
}

/// The text of the argument `name`, unless it is null.
///
/// # Safety
/// `start` is null, or leads to text that ends in a zero byte and outlives the result.
pub unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<Option<&'a str>, Failure> {
    if start.is_null() {
        return Ok(None);
    }
    // SAFETY: the pointer is not null, and the caller promises the rest.
    match unsafe { CStr::from_ptr(start) }.to_str() {
        Ok(text) => Ok(Some(text)),
        Err(_) => Err(Failure::bad_input(format!("{name} is not UTF-8"))),
    }
}

/// Reads rules that are given by a name, or in words.
fn read_rules(text: &str) -> Result<Rules, Failure> {
    let is_name = !text.trim().contains(' ');
    if is_name {
        Ok(text.parse::<NamedRules>()?.rules)
    } else {
        Ok(text.parse()?)
    }
}

/// Reads a position, and refuses one whose rules would have to be assumed. A command would warn of
/// that, but this library has no way to warn.
fn read_position(text: &str, options: RuleOptions) -> Result<Position, Failure> {
    let read = record::read_position_with_warnings(text, options);

    let (position, warnings) = read?;
    for warning in warnings {
        if let record::Cause::Assumed { .. } = warning {
            let message = format!("rules must be given, since they are in doubt: {warning}");
            return Err(Failure::bad_input(message));
        }
    }
    Ok(position)
}

/// The game, and the metric that it is asked about in.
///
/// # Safety
/// `game` is null or valid, and so is each of its texts.
pub unsafe fn read(game: *const MerelsGame) -> Result<(Game, Metric), Failure> {
    // SAFETY: the caller promises that the pointer is null or valid.
    let given = required(unsafe { game.as_ref() }, "game")?;
    // SAFETY: the same holds for its texts, which are not kept.
    let rules = unsafe { text(given.rules, "rules") }?;
    // SAFETY: as above.
    let position = unsafe { text(given.position, "position") }?;
    // SAFETY: as above.
    let moves = unsafe { text(given.moves, "moves") }?;

    let options = match rules {
        Some(text) => read_rules(text)?.options(),
        None => RuleOptions::default(),
    };
    let start = match position {
        Some(text) => read_position(text, options)?,
        None => Position::start(options.resolve(None)?),
    };
    let mut game = Game::new(start);
    game.play_list(moves.unwrap_or_default())?;
    let metric = if given.clock == 0 {
        Metric::ToEnd
    } else {
        Metric::ToCapture
    };
    Ok((game, metric))
}
