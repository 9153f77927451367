//! Reads Sanmill's FEN.

use super::diagram::Diagram;
use super::error::Cause;
use super::point_order::{FEN_ORDER, FIRST_OLD_POINT};
use super::snapshot::Snapshot;
use super::words;
use crate::{
    CLOCK_LIMIT, Colour, DoubleMills, Move, Point, Points, RuleOptions, Rules, Side, Swing,
    SwingBack,
};

const BOARD: &str = "three rings of eight of O, @ and *, split by /";

fn cells(board: &str) -> Result<Vec<Option<Colour>>, Cause> {
    if !board.split('/').map(str::len).eq([8; 3]) {
        return Err(Cause::field("the board", board, BOARD));
    }
    let cell = |c| match c {
        'o' => Ok(Some(Colour::White)),
        '@' => Ok(Some(Colour::Black)),
        '*' => Ok(None),
        'x' => Err(Cause::other_variant("X bars a point")),
        _ => Err(Cause::field("the board", board, BOARD)),
    };
    board.chars().filter(|&c| c != '/').map(cell).collect()
}

/// How many captures the side to act owes, by the counts of removals in `fields`.
fn captures_owed(fields: &[&str], turn: Colour) -> Result<usize, Cause> {
    let count = |text: &str| {
        text.parse::<i32>()
            .map_err(|_| Cause::field("a count of removals", text, "a number"))
    };
    // The oldest form has one count, for the side to act. The others have White's and Black's.
    let counts = if fields.len() == 11 {
        (count(fields[8])?, 0)
    } else {
        (
            count(fields[8 + turn as usize])?,
            count(fields[8 + (!turn) as usize])?,
        )
    };
    match counts {
        (..0, _) | (_, ..0) => Err(Cause::other_variant("a side must remove its own men")),
        (owed, 0) if owed as usize <= Move::MOST_CAPTURES => Ok(owed as usize),
        (_, 0) => Err(Cause::other_variant(
            "more captures are owed than a move can close mills",
        )),
        _ => Err(Cause::other_variant("the side that waits owes a capture")),
    }
}

/// The ways back from White's and Black's last mills. The FEN in `text` has these `fields`.
fn ways_back(text: &str, fields: &[&str]) -> Result<[Option<Swing>; 2], Cause> {
    let Some(&[white_from, white_to, black_from, black_to]) = fields.get(10..14) else {
        return Ok([None; 2]);
    };
    let first = if text.contains("ids:nodes") {
        0
    } else {
        FIRST_OLD_POINT
    };
    let point = |field: &str| {
        let malformed = || Cause::field("a point of a last mill", field, "the number of a point");
        if field == "-1" || (field == "0" && first > 0) {
            return Ok(None);
        }
        let nth = field
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(first));
        let index = nth
            .and_then(|nth| FEN_ORDER.get(nth))
            .ok_or_else(malformed)?;
        Ok::<_, Cause>(Point::new(*index))
    };
    let way_back = |from, to| {
        let slide = point(from)?.zip(point(to)?);
        Ok::<_, Cause>(slide.map(|(from, to)| Swing { from, to }.back()))
    };
    Ok([
        way_back(white_from, white_to)?,
        way_back(black_from, black_to)?,
    ])
}

/// The fields of a FEN in plain text, without the states at its end, such as `ids:nodes`.
fn fields(text: &str) -> Result<Vec<&str>, Cause> {
    let mut fields = Vec::new();
    let mut has_special_state = false;
    for word in text.split(words::is_gap) {
        match word {
            "" | "ids:nodes" => {}
            _ if word.contains(':') => has_special_state = true,
            _ => fields.push(word),
        }
    }
    if !matches!(fields.len(), 11 | 12 | 17) {
        return Err(Cause::FieldCount {
            format: "a FEN",
            expected: "17, 12 or 11",
            found: fields.len(),
        });
    }
    if has_special_state {
        return Err(Cause::other_variant(
            "the FEN holds the state of a special capture or stalemate",
        ));
    }
    Ok(fields)
}

/// The side with these men, and with the hand in the field `hand`, whose name is `what`.
fn side(men: Points, what: &'static str, hand: &str) -> Result<Side, Cause> {
    match hand.parse() {
        Ok(hand @ 0..=12) => Ok(Side { men, hand }),
        _ => Err(Cause::field(what, hand, "a number from 0 to 12")),
    }
}

/// The plies since the last placement or capture.
fn clock(fields: &[&str]) -> Result<usize, Cause> {
    let text = fields[fields.len() - 2];
    let clock = text
        .parse()
        .map_err(|_| Cause::field("the clock", text, "a number"))?;
    // The older forms did not always restart the clock, so a clock that has run out means nothing.
    if fields.len() < 17 && clock >= CLOCK_LIMIT {
        return Ok(0);
    }
    Ok(clock)
}

/// The position of a game that the FEN says is over. Sanmill may still show the winner as the side
/// to act, so the other side is tried too.
fn finished(diagram: Diagram, rules: Rules) -> Result<Snapshot, Cause> {
    let is_over = |snapshot: &Snapshot| snapshot.position.ending().is_some();
    let as_written = diagram.snapshot(rules);
    if as_written.as_ref().is_ok_and(is_over) {
        return as_written;
    }
    let turned = Diagram {
        turn: !diagram.turn,
        ..diagram
    };
    match turned.snapshot(rules) {
        Ok(snapshot) if is_over(&snapshot) => Ok(snapshot),
        _ => as_written,
    }
}

/// Splits a line of Sanmill's training data into its FEN and its move. The score between them and
/// the result after them are dropped.
pub fn split_label(text: &str) -> Option<(String, &str)> {
    if !words::is_fen_board(words::first(text)) {
        return None;
    }
    let is_separator = |c| words::is_gap(c) || c == ';';
    let fields: Vec<&str> = text
        .split(is_separator)
        .filter(|field| !field.is_empty())
        .collect();
    let is_figure = |field: &&str| field.parse::<f64>().is_ok() || words::result(field).is_some();
    let is_score = |field: &&str| is_figure(field) && field.trim_end_matches('.').contains('.');
    let (fen, [_, played, results @ ..]) = fields.split_at(fields.iter().position(is_score)?)
    else {
        return None;
    };
    let is_field = |field: &&str| words::is_position_field(&words::plain(field));
    let is_label = words::is_move(&words::plain(played)) && results.iter().all(is_figure);
    (is_label && fen.iter().skip(1).all(is_field)).then(|| (fen.join(" "), *played))
}

pub fn parse(text: &str, mut choice: RuleOptions) -> Result<Snapshot, Cause> {
    let text = words::plain(text);
    let fields = fields(&text)?;
    let men = Diagram::men(FEN_ORDER.into_iter().zip(cells(fields[0])?));
    let turn = match fields[1] {
        "w" => Colour::White,
        "b" => Colour::Black,
        other => return Err(Cause::field("the side to act", other, "w or b")),
    };
    let phase = fields[2];
    if !matches!(phase, "p" | "m" | "o" | "r" | "n") {
        return Err(Cause::field("the phase", phase, "p, m or o"));
    }
    let action = fields[3];
    if !matches!(action, "p" | "s" | "r" | "?") {
        return Err(Cause::field("the next action", action, "p, s, r or ?"));
    }
    // Fields 4 and 6 count the men on the board. Sanmill lets them go wrong, so they are not read.
    let white = side(men[0], "White's hand", fields[5])?;
    let black = side(men[1], "Black's hand", fields[7])?;
    let is_over = phase == "o";
    let owed = if is_over {
        0
    } else {
        captures_owed(&fields, turn)?.max(usize::from(action == "r"))
    };
    if owed > 1 {
        choice.double_mills.get_or_insert(DoubleMills::Each);
    }
    let rules = Diagram::rules(choice, white.total().max(black.total()))?;
    let has_men_in_hand = white.hand > 0 || black.hand > 0;
    if phase == "m" && has_men_in_hand && !rules.lasker() && rules.hands().are_equal() {
        return Err(Cause::other_variant(
            "men move while a hand still holds some",
        ));
    }
    let has_bans = rules.swing_back() == SwingBack::Banned;
    let diagram = Diagram {
        sides: [white, black],
        turn,
        captures_owed: owed,
        clock: clock(&fields)?,
        ways_back: if has_bans {
            ways_back(&text, &fields)?
        } else {
            [None; 2]
        },
    };
    if is_over {
        finished(diagram, rules)
    } else {
        diagram.snapshot(rules)
    }
}
