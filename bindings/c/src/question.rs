//! The game that a call asks about.

use crate::error::{Failure, MerelsStatus};
use merels_probe::{Game, Metric, Position, RuleOptions, Rules, record};
use merels_rules::NamedRules;
use std::ffi::{CStr, c_char, c_int};

/// A position, and the moves played from it. With all fields zero, it is the start of nine men.
#[repr(C)]
pub struct MerelsGame {
    /// A name such as "lasker", or words such as "nine men without flying". If null, nine men or what the position shows.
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
    argument.ok_or_else(|| Failure(MerelsStatus::BadInput, format!("{name} is null")))
}

/// The text of the argument `name`, unless it is null.
///
/// # Safety
/// `start` is null, or leads to text that ends in a zero byte and outlives the result.
pub unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<Option<&'a str>, Failure> {
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    let text = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_str());
    text.transpose()
        .map_err(|_| Failure(MerelsStatus::BadInput, format!("{name} is not UTF-8")))
}

fn options(text: &str) -> Result<RuleOptions, Failure> {
    let is_name = !text.trim().contains(' ');
    Ok(if is_name {
        text.parse::<NamedRules>()?.rules
    } else {
        text.parse::<Rules>()?
    }
    .options())
}

/// The game, and the metric that it is asked about in.
///
/// # Safety
/// `game` is null or valid, and so is each of its texts.
pub unsafe fn read(game: *const MerelsGame) -> Result<(Game, Metric), Failure> {
    // SAFETY: the caller vouches for the pointer.
    let &MerelsGame {
        rules,
        position,
        moves,
        clock,
    } = required(unsafe { game.as_ref() }, "game")?;
    // SAFETY: and for its texts, which are not kept.
    let [rules, position, moves] = unsafe {
        [
            text(rules, "rules")?,
            text(position, "position")?,
            text(moves, "moves")?,
        ]
    };
    let options = rules.map(options).transpose()?.unwrap_or_default();
    let mut game = Game::new(match position {
        None => Position::start(options.resolve(None)?),
        Some(text) => {
            // A command would warn that it has assumed the rules. Here nobody would hear that.
            let (position, doubts) = record::read_position_with_warnings(text, options)?;
            if let Some(doubt) = doubts
                .iter()
                .find(|doubt| matches!(doubt, record::Cause::Assumed { .. }))
            {
                return Err(Failure(
                    MerelsStatus::BadInput,
                    format!("rules must be given, since they are in doubt: {doubt}"),
                ));
            }
            position
        }
    });
    game.play_list(moves.unwrap_or_default())?;
    Ok((
        game,
        if clock == 0 {
            Metric::ToEnd
        } else {
            Metric::ToCapture
        },
    ))
}
