//! Sanmill's FEN.

use super::diagram::Diagram;
use super::error::Cause;
use super::point_order::FEN_ORDER;
use super::snapshot::Snapshot;
use super::words;
use crate::{Board, CLOCK_LIMIT, Colour, Point, RuleOptions, Side};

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

/// Whether the side to act owes a capture, by the counts of White and Black.
fn owes_capture(removals: [&str; 2], turn: Colour) -> Result<bool, Cause> {
    let count = |text: &str| {
        text.parse::<i32>()
            .map_err(|_| Cause::field("a count of removals", text, "a number"))
    };
    match (
        count(removals[turn as usize])?,
        count(removals[!turn as usize])?,
    ) {
        (owed @ (0 | 1), 0) => Ok(owed == 1),
        (..0, _) | (_, ..0) => Err(Cause::other_variant("a side must remove its own men")),
        (_, 0) => Err(Cause::other_variant(
            "a side may capture several men at once",
        )),
        _ => Err(Cause::other_variant("the side that waits owes a capture")),
    }
}

pub fn parse(text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
    let text = words::plain(text);
    let (states, fields): (Vec<_>, Vec<_>) = text
        .split(words::is_gap)
        .filter(|field| !field.is_empty())
        .partition(|field| field.contains(':'));
    if !matches!(fields.len(), 11 | 12 | 17) {
        return Err(Cause::FieldCount {
            format: "a FEN",
            expected: "17, 12 or 11",
            found: fields.len(),
        });
    }
    if states.iter().any(|&state| state != "ids:nodes") {
        return Err(Cause::other_variant(
            "the FEN holds the state of a special capture or stalemate",
        ));
    }
    let men = Diagram::men(FEN_ORDER.into_iter().zip(cells(fields[0])?));
    let turn = match fields[1] {
        "w" => Colour::White,
        "b" => Colour::Black,
        other => return Err(Cause::field("the side to act", other, "w or b")),
    };
    let phase = fields[2];
    let action = fields[3];
    if !matches!(phase, "p" | "m" | "o" | "r" | "n") {
        return Err(Cause::field("the phase", phase, "p, m or o"));
    } else if !matches!(action, "p" | "s" | "r" | "?") {
        return Err(Cause::field("the next action", action, "p, s, r or ?"));
    }
    // Sanmill does not keep the counts of men on the board in step with it, so only the board is
    // believed.
    let side = |men, what, hand: &str| match hand.parse() {
        Ok(hand @ 0..=12) => Ok(Side { men, hand }),
        _ => Err(Cause::field(what, hand, "a number from 0 to 12")),
    };
    let sides = [
        side(men[0], "White's hand", fields[5])?,
        side(men[1], "Black's hand", fields[7])?,
    ];
    let rules = Diagram::rules(choice, sides[0].total().max(sides[1].total()))?;
    if phase == "m"
        && sides.iter().any(|side| side.hand > 0)
        && !rules.lasker()
        && rules.hands().are_equal()
    {
        return Err(Cause::other_variant(
            "men move while a hand still holds some",
        ));
    }
    let mut removals = [fields[8], fields[9]];
    if fields.len() == 11 {
        removals = if turn == Colour::White {
            [fields[8], "0"]
        } else {
            ["0", fields[8]]
        };
    }
    let capture_owed = phase != "o" && (owes_capture(removals, turn)? || action == "r");
    let clock = fields[fields.len() - 2];
    let clock = match clock
        .parse()
        .map_err(|_| Cause::field("the clock", clock, "a number"))?
    {
        // The older forms did not always restart it.
        clock if fields.len() < 17 && clock >= CLOCK_LIMIT => 0,
        clock => clock,
    };

    let as_written = Diagram {
        sides,
        turn,
        capture_owed,
        clock,
    };
    let is_over = |snapshot: &Snapshot| snapshot.position.ending().is_some();
    match as_written.snapshot(rules) {
        Ok(snapshot) if phase != "o" || is_over(&snapshot) => Ok(snapshot),
        // A finished game may still show the winner as the side to act.
        first if phase == "o" => Diagram {
            turn: !turn,
            ..as_written
        }
        .snapshot(rules)
        .ok()
        .filter(is_over)
        .map_or(first, Ok),
        refused => refused,
    }
}

impl Snapshot {
    /// The FEN that every Sanmill since mid 2024 reads. The six-men board has none.
    pub fn to_fen(&self) -> Option<String> {
        self.fen("0 0 0 0", "1")
    }

    /// The FEN as today's Sanmill engine prints it, at this move number. The six-men board has
    /// none.
    pub fn to_engine_fen(&self, move_number: usize) -> Option<String> {
        self.fen("-1 -1 -1 -1", &format!("{move_number} ids:nodes"))
    }

    fn fen(&self, last_mills: &str, tail: &str) -> Option<String> {
        if self.position.board() == Board::Six {
            return None;
        }
        let [white, black] = [Colour::White, Colour::Black].map(|colour| self.side(colour));
        let turn = self.position.turn();
        let cell = |&index: &usize| match Point::new(index) {
            Some(point) if white.men.contains(point) => 'O',
            Some(point) if black.men.contains(point) => '@',
            _ => '*',
        };
        let board = FEN_ORDER
            .chunks(8)
            .map(|ring| ring.iter().map(cell).collect())
            .collect::<Vec<String>>()
            .join("/");
        let (phase, action) = if self.position.is_placing() {
            ('p', 'p')
        } else {
            ('m', 's')
        };
        let (action, removals, clock) = match self.mill {
            Some(mill) => (
                'r',
                ["1 0", "0 1"][turn as usize],
                self.position.after(mill).clock(),
            ),
            None => (action, "0 0", self.position.clock()),
        };
        let men = [white, black]
            .map(|side| format!("{} {}", side.men.len(), side.hand))
            .join(" ");
        let turn = ['w', 'b'][turn as usize];
        Some(format!(
            "{board} {turn} {phase} {action} {men} {removals} {last_mills} 0 {clock} {tail}"
        ))
    }
}
