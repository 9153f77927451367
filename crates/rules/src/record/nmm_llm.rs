//! NMM_LLM's position, such as `.........B.WW..B........|W|2|2`.
//!
//! Its board has the letters of ours, but goes ring by ring, and its numbers are the men placed so
//! far. Only the bars tell it from our own text.

use super::diagram::Diagram;
use super::error::Cause;
use super::snapshot::Snapshot;
use super::words;
use crate::text::is_blank;
use crate::{Colour, RuleOptions, Side};

const FIELDS: usize = 4;
/// The fewest points of a board that is refused as one, and not passed over as a word.
const FEWEST_POINTS: usize = 12;

/// Splits `text` after the position that it begins with, if it does, or nearly does.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let is_cell = |c| matches!(c, 'W' | 'w' | 'B' | 'b' | '.' | '…');
    let mut rest = text.trim_start_matches(is_cell);
    if text.len() - rest.len() < FEWEST_POINTS {
        return None;
    }
    let mut fields = 1;
    while fields < FIELDS
        && let Some(after_bar) = rest.trim_start_matches(is_blank).strip_prefix('|')
    {
        let field = after_bar.trim_start_matches(is_blank);
        rest = field.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        fields += 1;
    }
    (fields > 1).then(|| text.split_at(text.len() - rest.len()))
}

fn placed(field: &str) -> Result<usize, Cause> {
    field
        .parse()
        .map_err(|_| Cause::field("the men placed", field, "a number"))
}

pub fn parse(text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
    let text = text.trim_matches(words::is_gap).replace('…', "...");
    let fields: Vec<&str> = text.split('|').map(str::trim).collect();
    let [board, turn, white_placed, black_placed] = fields[..] else {
        return Err(Cause::FieldCount {
            format: "a position of NMM_LLM's",
            expected: "4",
            found: fields.len(),
        });
    };
    // NMM_LLM writes neither blanks nor a small letter, but a table of our own positions has both.
    if text.contains(is_blank) && matches!(turn, "w" | "b") {
        return Err(Cause::BarsBetweenFields);
    }
    let Some(men) = Diagram::men_by_ring(&board.to_ascii_uppercase()) else {
        return Err(Cause::field("the board", board, "24 of W, B and ."));
    };
    let Some(turn) = words::colour(turn) else {
        return Err(Cause::field("the side to move", turn, "W or B"));
    };
    let placed = [placed(white_placed)?, placed(black_placed)?];
    let rules = Diagram::rules(choice, placed[0].max(placed[1]))?;
    let side = |colour: Colour| {
        let placed = placed[colour as usize];
        let Some(hand) = rules.men(colour).checked_sub(placed) else {
            let expected = "at most the men of a side";
            return Err(Cause::field(
                "the men placed",
                &placed.to_string(),
                expected,
            ));
        };
        Ok(Side {
            men: men[colour as usize],
            hand: hand as u8,
        })
    };
    let diagram = Diagram {
        sides: [side(Colour::White)?, side(Colour::Black)?],
        turn,
        captures_owed: 0,
        ways_back: [None; 2],
        clock: 0,
    };
    diagram.snapshot(rules)
}
