//! Malom's clipboard: one position a line, in 38 fields.

use super::diagram::Diagram;
use super::snapshot::Snapshot;
use super::{Cause, words};
use crate::{Colour, RuleOptions, Side};

const FIELDS: usize = 38;
const TURN: usize = 24;
const PHASE: usize = 27;
const PLACED: [usize; 2] = [28, 29];
const CAPTURE_OWED: usize = 32;
const ACTIONS: usize = 33;
const CLOCK: usize = 34;
/// The phase once all men are placed.
const MOVING: &str = "2";

/// Our number for each of Malom's points: the outer ring first, each clockwise from its left middle.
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
    let is_cell = |field: &&String| matches!(field.as_str(), "-1" | "0" | "1");
    (2 * TURN..400).contains(&text.len())
        && fields(text).iter().take(TURN).filter(is_cell).count() >= TURN - 2
}

/// Whether two positions are Malom's, and can be of one game.
pub fn follows(earlier: &str, later: &str) -> bool {
    let actions = |text| {
        is_malom(text)
            .then(|| fields(text).get(ACTIONS)?.parse::<u32>().ok())
            .flatten()
    };
    actions(earlier)
        .zip(actions(later))
        .is_some_and(|(earlier, later)| earlier <= later)
}

/// How far the placing has come.
pub struct Progress {
    /// White's men, then Black's.
    pub placed: [usize; 2],
    /// Whether all men have been placed.
    pub is_moving: bool,
    /// Whether they may have been all the same: the phase changes only after the last placement's capture.
    pub may_be_all: bool,
}

pub fn progress(text: &str) -> Option<Progress> {
    let fields = Some(fields(text)).filter(|fields| fields.len() == FIELDS)?;
    let placed = [
        fields[PLACED[0]].parse().ok()?,
        fields[PLACED[1]].parse().ok()?,
    ];
    Some(Progress {
        placed,
        is_moving: fields[PHASE] == MOVING,
        may_be_all: fields[CAPTURE_OWED] == "true",
    })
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
    let colour = |field: &str| {
        [("0", Colour::White), ("1", Colour::Black)]
            .into_iter()
            .find(|(text, _)| *text == field)
    };
    let cell = |field: usize| match colour(&fields[field]) {
        None if fields[field] != "-1" => Err(Cause::field("a point", &fields[field], "-1, 0 or 1")),
        found => Ok((point_index(field), found.map(|(_, colour)| colour))),
    };
    let men = Diagram::men((0..TURN).map(cell).collect::<Result<Vec<_>, _>>()?);
    let (_, turn) = colour(&fields[TURN])
        .ok_or_else(|| Cause::field("the side to move", &fields[TURN], "0 or 1"))?;
    let number = |what, field: usize| {
        fields[field]
            .parse()
            .map_err(|_| Cause::field(what, &fields[field], "a number"))
    };
    let placed: [usize; 2] = [
        number("the men placed", PLACED[0])?,
        number("the men placed", PLACED[1])?,
    ];
    let capture_owed = match fields[CAPTURE_OWED].as_str() {
        owed @ ("true" | "false") => owed == "true",
        other => return Err(Cause::field("the pending removal", other, "True or False")),
    };
    let rules = Diagram::rules(choice, placed[0].max(placed[1]))?;
    let side = |colour: usize| match rules
        .men([Colour::White, Colour::Black][colour])
        .checked_sub(placed[colour])
    {
        Some(hand) => Ok(Side {
            men: men[colour],
            hand: if fields[PHASE] == MOVING {
                0
            } else {
                hand as u8
            },
        }),
        None => Err(Cause::field(
            "the men placed",
            &fields[PLACED[colour]],
            "at most the men of a side",
        )),
    };
    // Malom's clock may be negative, which means 0.
    let clock = if fields[CLOCK].parse::<i64>().is_ok_and(i64::is_negative) {
        0
    } else {
        number("the clock", CLOCK)?
    };
    Diagram {
        sides: [side(0)?, side(1)?],
        turn,
        capture_owed,
        clock,
    }
    .snapshot(rules)
}
