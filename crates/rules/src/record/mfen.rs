//! MFEN, the position of the Mill Interchange Format:
//! `MFEN/1.0 PROFILE BOARD SIDE PHASE ACTION HANDS OBLIGATIONS CLOCK PLY OUTCOME [KEY=VALUE ...]`.

use super::diagram::Diagram;
use super::error::Cause;
use super::snapshot::Snapshot;
use super::words;
use crate::text::{is_blank, is_dash};
use crate::{Board, Colour, RuleOptions, Rules, Side, Swing, SwingBack};

const FIELDS: usize = 11;
const VERSION: &str = "MFEN/1.0";
const PROFILE: &str = "mill24-state-v1";
const LAST_MILLS: &str = "lm=";
/// The other is the count of placements, which changes nothing under our rules.
const KNOWN_EXTENSIONS: [&str; 2] = [LAST_MILLS, "pc="];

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

/// The ways back from White's and Black's last mills, which are written as `d7,d6;-,-`.
fn ways_back(last_mills: &str) -> Result<[Option<Swing>; 2], Cause> {
    let malformed = || {
        Cause::field(
            "the last mills",
            last_mills,
            "two pairs of points, as in d7,d6;-,-",
        )
    };
    let way_back = |pair: &str| {
        let (from, to) = pair.split_once(',')?;
        if from == "-" {
            return Some(None);
        }
        let [from, to] = [from, to].map(|name| Board::Nine.point_named(name));
        Some(Some(
            Swing {
                from: from?,
                to: to?,
            }
            .back(),
        ))
    };
    let (white, black) = last_mills.split_once(';').ok_or_else(malformed)?;
    let both = way_back(white).zip(way_back(black)).ok_or_else(malformed)?;
    Ok(both.into())
}

/// How many captures `turn` owes for its mills. Any other obligation is refused.
fn captures_owed(obligations: &str, turn: Colour) -> Result<usize, Cause> {
    let parts: Vec<&str> = obligations.split(':').collect();
    match parts[..] {
        ["-"] => Ok(0),
        [actor, "mill", "b", victim, count, _, next]
            if let Ok(count @ 1..=3) = count.parse()
                && words::colour(actor) == Some(turn)
                && words::colour(victim) == Some(!turn)
                && next == victim =>
        {
            Ok(count)
        }
        _ => Err(Cause::other_variant(
            "something else is owed than the captures for a mill",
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
        captures_owed: 0,
        clock,
        ways_back: [None; 2],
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
    let is_known = |extension: &&str| {
        KNOWN_EXTENSIONS
            .iter()
            .any(|key| extension.starts_with(key))
    };
    if !extensions.iter().all(is_known) {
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
    let last_mills = extensions
        .iter()
        .find_map(|extension| extension.strip_prefix(LAST_MILLS));
    let diagram = Diagram {
        sides,
        turn,
        captures_owed: captures_owed(obligations, turn)?.max(usize::from(action == "r")),
        clock,
        ways_back: match last_mills {
            Some(last_mills) if rules.swing_back() == SwingBack::Banned => ways_back(last_mills)?,
            _ => [None; 2],
        },
    };
    diagram.snapshot(rules)
}
