//! MFEN, the position of the Mill Interchange Format:
//! `MFEN/1.0 PROFILE BOARD SIDE PHASE ACTION HANDS OBLIGATIONS CLOCK PLY OUTCOME [KEY=VALUE ...]`.

use super::diagram::Diagram;
use super::error::Cause;
use super::snapshot::Snapshot;
use super::words;
use crate::text::{is_blank, is_dash};
use crate::{Colour, RuleOptions, Rules, Side};

const FIELDS: usize = 11;
const VERSION: &str = "MFEN/1.0";
const PROFILE: &str = "mill24-state-v1";
/// The last mill and the count of placements. They change nothing under our rules.
const IDLE_EXTENSIONS: [&str; 2] = ["lm=", "pc="];

/// Whether `text` begins with an MFEN of any version, or with that format's key of a position.
pub fn is_mfen(text: &str) -> bool {
    ["MFEN/", "MPK/"].into_iter().any(|name| {
        text.get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name))
    })
}

/// Splits `text` after the MFEN that it begins with, if it does.
pub fn split(text: &str) -> Option<(&str, &str)> {
    if !is_mfen(text) {
        return None;
    }
    let mut rest = text;
    for fields in 0.. {
        let next = rest.trim_start_matches(is_blank);
        let after = next.trim_start_matches(|c| !is_blank(c) && c != '"');
        let field = &next[..next.len() - after.len()];
        if field.is_empty() || (fields >= FIELDS && !field.contains('=')) {
            break;
        }
        rest = after;
    }
    Some(text.split_at(text.len() - rest.len()))
}

/// The men in White's hand and in Black's.
fn hands(field: &str) -> Option<[u8; 2]> {
    let (white, black) = field.split_once(',')?;
    let hands = [white.parse().ok()?, black.parse().ok()?];
    hands.iter().all(|&hand| hand <= 12).then_some(hands)
}

fn sides(board: &str, in_hand: &str) -> Result<[Side; 2], Cause> {
    if board.contains(['w', 'b']) {
        return Err(Cause::other_variant("a small letter bars a point"));
    }
    let Some(men) = Diagram::men_by_ring(&board.replace('/', "")) else {
        let expected = "three rings of eight of W, B and ., split by /";
        return Err(Cause::field("the board", board, expected));
    };
    let Some(hands) = hands(in_hand) else {
        let expected = "two numbers from 0 to 12, as in 9,9";
        return Err(Cause::field("the field of the hands", in_hand, expected));
    };
    Ok([0, 1].map(|colour| Side {
        men: men[colour],
        hand: hands[colour],
    }))
}

/// Whether `turn` owes the one capture of a mill. Any other obligation is refused.
fn owes_capture(obligations: &str, turn: Colour) -> Result<bool, Cause> {
    let parts: Vec<&str> = obligations.split(':').collect();
    match parts[..] {
        ["-"] => Ok(false),
        [actor, "mill", "b", victim, "1", _, next]
            if words::colour(actor) == Some(turn)
                && words::colour(victim) == Some(!turn)
                && next == victim =>
        {
            Ok(true)
        }
        _ => Err(Cause::other_variant(
            "something else is owed than one capture for a mill",
        )),
    }
}

/// The position of a game that is over. It names no side to move, so the board must show one.
fn finished(
    sides: [Side; 2],
    clock: usize,
    outcome: &str,
    rules: Rules,
) -> Result<Snapshot, Cause> {
    let winner = outcome.split(':').next().and_then(words::colour);
    let diagram = Diagram {
        sides,
        turn: winner.map_or(Colour::White, |winner| !winner),
        capture_owed: false,
        clock,
    };
    let snapshot = diagram.snapshot(rules)?;
    if snapshot.position.ending().is_none() {
        let expected = "w or b, since the board does not show how the game ended";
        return Err(Cause::field("the side to move", "-", expected));
    }
    Ok(snapshot)
}

pub fn parse(text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
    let text = text
        .trim_matches(words::is_gap)
        .replace('…', "...")
        .replace(is_dash, "-");
    let fields: Vec<&str> = text.split_whitespace().collect();
    let version = fields.first().copied().unwrap_or_default();
    if !version.eq_ignore_ascii_case(VERSION) {
        return Err(Cause::field("the format", version, VERSION));
    }
    let Some((fields, extensions)) = fields.split_first_chunk::<FIELDS>() else {
        return Err(Cause::FieldCount {
            format: "an MFEN",
            expected: "11",
            found: fields.len(),
        });
    };
    let [
        _,
        profile,
        board,
        turn,
        _,
        action,
        hands,
        obligations,
        clock,
        _,
        outcome,
    ] = *fields;
    if !profile.eq_ignore_ascii_case(PROFILE) {
        return Err(Cause::field("the profile", profile, PROFILE));
    }
    let is_idle = |extension: &&str| IDLE_EXTENSIONS.iter().any(|key| extension.starts_with(key));
    if !extensions.iter().all(is_idle) {
        return Err(Cause::other_variant(
            "the MFEN holds a state of its own, such as the mills that are used up",
        ));
    }
    let sides = sides(board, hands)?;
    let rules = Diagram::rules(choice, sides[0].total().max(sides[1].total()))?;
    let clock = clock
        .parse()
        .map_err(|_| Cause::field("the clock", clock, "a number"))?;
    if turn == "-" {
        return finished(sides, clock, outcome, rules);
    }
    let Some(turn) = words::colour(turn) else {
        return Err(Cause::field("the side to move", turn, "w or b"));
    };
    let diagram = Diagram {
        sides,
        turn,
        capture_owed: owes_capture(obligations, turn)? || action == "r",
        clock,
    };
    diagram.snapshot(rules)
}
