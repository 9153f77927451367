//! Malom's clipboard: one position a line, in 38 fields.

use super::diagram::Diagram;
use super::error::Cause;
use super::snapshot::Snapshot;
use super::words;
use crate::{Colour, RuleOptions, Side};

const FIELDS: usize = 38;
/// The points come first. The constants below are the indices of the other fields.
const POINTS: usize = 24;
const TURN: usize = 24;
const PHASE: usize = 27;
const PLACED: [usize; 2] = [28, 29];
const CAPTURE_OWED: usize = 32;
const ACTIONS: usize = 33;
const CLOCK: usize = 34;
/// The phase once all men are placed.
const MOVING: &str = "2";

/// Our number for each of Malom's points: the outer ring first, each clockwise from its left
/// middle.
fn point_index(field: usize) -> usize {
    field / 8 * 8 + (field + 7) % 8
}

fn fields(text: &str) -> Vec<String> {
    let text = text.trim_matches(words::is_gap);
    text.split([',', ';', '\t'])
        .map(|field| words::plain(field.trim_matches(words::is_gap)))
        .collect()
}

/// Whether the line is Malom's, or near enough to be refused as such.
pub fn is_malom(text: &str) -> bool {
    if !(2 * POINTS..400).contains(&text.len()) {
        return false;
    }
    let is_cell = |field: &&String| matches!(field.as_str(), "-1" | "0" | "1");
    let cells = fields(text).iter().take(POINTS).filter(is_cell).count();
    cells >= POINTS - 2
}

/// How many actions the game has had, if the line is Malom's.
fn actions(text: &str) -> Option<u32> {
    if !is_malom(text) {
        return None;
    }
    fields(text).get(ACTIONS)?.parse().ok()
}

/// Whether two positions are Malom's, and can be of one game.
pub fn follows(earlier: &str, later: &str) -> bool {
    match (actions(earlier), actions(later)) {
        (Some(earlier), Some(later)) => earlier <= later,
        _ => false,
    }
}

/// How far the placing has come.
pub struct Placing {
    /// The men that White has placed.
    pub white: usize,
    /// The men that Black has placed.
    pub black: usize,
    /// Whether the line's phase says that all men have been placed.
    pub is_over: bool,
    /// Whether a capture is owed. The phase changes only after the last placement's capture, so
    /// all men may then have been placed although `is_over` is false.
    pub capture_owed: bool,
}

pub fn placing(text: &str) -> Option<Placing> {
    let fields = fields(text);
    if fields.len() != FIELDS {
        return None;
    }
    Some(Placing {
        white: fields[PLACED[0]].parse().ok()?,
        black: fields[PLACED[1]].parse().ok()?,
        is_over: fields[PHASE] == MOVING,
        capture_owed: fields[CAPTURE_OWED] == "true",
    })
}

/// The colour of the man on a point, if there is one.
fn cell(field: &str) -> Result<Option<Colour>, Cause> {
    match field {
        "-1" => Ok(None),
        "0" => Ok(Some(Colour::White)),
        "1" => Ok(Some(Colour::Black)),
        _ => Err(Cause::field("a point", field, "-1, 0 or 1")),
    }
}

fn number(what: &'static str, field: &str) -> Result<usize, Cause> {
    field
        .parse()
        .map_err(|_| Cause::field(what, field, "a number"))
}

pub fn parse(text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
    let fields = fields(text);
    if fields.len() != FIELDS {
        return Err(Cause::FieldCount {
            format: "a line of Malom's",
            expected: "38",
            found: fields.len(),
        });
    }
    let mut cells = Vec::with_capacity(POINTS);
    for (index, field) in fields[..POINTS].iter().enumerate() {
        cells.push((point_index(index), cell(field)?));
    }
    let men = Diagram::men(cells);
    let turn = match fields[TURN].as_str() {
        "0" => Colour::White,
        "1" => Colour::Black,
        other => return Err(Cause::field("the side to move", other, "0 or 1")),
    };
    let white_placed = number("the men placed", &fields[PLACED[0]])?;
    let black_placed = number("the men placed", &fields[PLACED[1]])?;
    let capture_owed = match fields[CAPTURE_OWED].as_str() {
        "true" => true,
        "false" => false,
        other => return Err(Cause::field("the pending removal", other, "True or False")),
    };
    let rules = Diagram::rules(choice, white_placed.max(black_placed))?;
    // Malom's clock may be negative, which means 0.
    let clock = if fields[CLOCK].parse::<i64>().is_ok_and(i64::is_negative) {
        0
    } else {
        number("the clock", &fields[CLOCK])?
    };
    let side = |colour: Colour, placed: usize| {
        let Some(unplaced) = rules.men(colour).checked_sub(placed) else {
            let field = &fields[PLACED[colour as usize]];
            return Err(Cause::field(
                "the men placed",
                field,
                "at most the men of a side",
            ));
        };
        let hand = if fields[PHASE] == MOVING {
            0
        } else {
            unplaced as u8
        };
        Ok(Side {
            men: men[colour as usize],
            hand,
        })
    };
    let white = side(Colour::White, white_placed)?;
    let black = side(Colour::Black, black_placed)?;
    let diagram = Diagram {
        sides: [white, black],
        turn,
        captures_owed: capture_owed.into(),
        clock,
        ways_back: [None; 2],
    };
    diagram.snapshot(rules)
}
