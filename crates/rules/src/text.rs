//! Positions and moves as text, read as people type them.

use crate::quote::excerpt;
use crate::{
    Board, CLOCK_LIMIT, Colour, Move, MoveError, Point, Points, Position, PositionError,
    RuleOptions, Side, Swing,
};
use std::fmt::{self, Write};
use std::iter::Peekable;

/// What a ban begins with in the text of a position.
pub(crate) const BAN: &str = "ban:";

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether a terminal would obey `c` instead of showing it: controls, the separators of lines and
/// paragraphs, and Unicode's controls of direction.
pub fn is_obeyed(c: char) -> bool {
    let is_mark = matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}');
    let is_layout = matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    c.is_control() || is_mark || is_layout
}

/// Makes a user's text one line that is safe for a terminal. What it would obey is shown as `�`.
pub fn printable(text: impl fmt::Display) -> String {
    text.to_string().replace(is_obeyed, "\u{FFFD}")
}

fn is_cross(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

/// Reads a number from 0 to `most`. An error calls it `what`.
fn number(what: &'static str, text: &str, most: usize) -> Result<u8, PositionError> {
    match text.parse::<u8>() {
        Ok(number) if usize::from(number) <= most => Ok(number),
        _ => Err(PositionError::Number {
            what,
            text: excerpt(text),
            most,
        }),
    }
}

/// The colour on each point, in the order of the text.
fn cells(diagram: &str) -> Result<Vec<Option<Colour>>, PositionError> {
    let cell = |c| match c {
        'W' | 'w' => Ok(Some(Colour::White)),
        'B' | 'b' => Ok(Some(Colour::Black)),
        '.' => Ok(None),
        _ => Err(PositionError::Cell(c)),
    };
    diagram.chars().filter(|&c| c != '/').map(cell).collect()
}

fn check_ranks(board: Board, diagram: &str, found: usize) -> Result<(), PositionError> {
    let expected = board.points().len();
    let lengths = board.ranks().iter().map(|rank| rank.len());
    if found != expected {
        return Err(PositionError::PointCount {
            found,
            expected,
            men: board.men(),
        });
    }
    if diagram.contains('/') && !diagram.split('/').map(str::len).eq(lengths.clone()) {
        let lengths: Vec<String> = lengths.map(|length| length.to_string()).collect();
        return Err(PositionError::Ranks(lengths.join("/")));
    }
    Ok(())
}

/// Takes the board off the front of `fields`. It is several fields if blanks stand around its
/// slashes.
fn take_diagram<'a>(fields: &mut Peekable<impl Iterator<Item = &'a str>>) -> String {
    let mut diagram = String::new();
    while let Some(part) =
        fields.next_if(|part| diagram.is_empty() || diagram.ends_with('/') || part.starts_with('/'))
    {
        diagram.push_str(part);
    }
    diagram
}

/// The board that a text shows: six men by its 16 points, or twelve by over nine men on a side.
fn board_shown(cells: &[Option<Colour>], hands: [u8; 2]) -> Option<Board> {
    let total = |colour: Colour| {
        let on_board = cells.iter().filter(|&&cell| cell == Some(colour)).count();
        on_board + usize::from(hands[colour as usize])
    };
    if cells.len() == 16 {
        Some(Board::Six)
    } else if total(Colour::White) > 9 || total(Colour::Black) > 9 {
        Some(Board::Twelve)
    } else {
        None
    }
}

/// The points of `board` whose `cells` hold a man of `colour`.
fn men_of(colour: Colour, board: Board, cells: &[Option<Colour>]) -> Points {
    let points = board.ranks().iter().copied().flatten();
    let own = points.zip(cells).filter(|(_, cell)| **cell == Some(colour));
    own.map(|(&point, _)| point).collect()
}

/// Cuts `text` into what stands before its first ban, and the bans.
fn split_at_bans(text: &str) -> (&str, &str) {
    let name = text
        .find(':')
        .and_then(|colon| (colon + 1).checked_sub(BAN.len()));
    match name.and_then(|name| text.split_at_checked(name)) {
        Some((own, bans)) if bans[..BAN.len()].eq_ignore_ascii_case(BAN) => (own, bans),
        _ => (text, ""),
    }
}

impl Position {
    /// The same position with the `bans` that this text names.
    fn with_bans_in(mut self, bans: &str) -> Result<Self, PositionError> {
        for text in bans.to_ascii_lowercase().split(BAN).skip(1) {
            let malformed = || PositionError::Ban(excerpt(text.trim()));
            let Ok(Move {
                from: Some(from),
                to,
                capture: None,
                ..
            }) = Move::parse(text, self.board())
            else {
                return Err(malformed());
            };
            if self
                .man_at(from)
                .is_some_and(|colour| self.ban(colour).is_some())
            {
                return Err(malformed());
            }
            self = self.with_ban(Swing { from, to })?;
        }
        Ok(self)
    }

    /// Reads `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [CLOCK]`, in either case and with any blanks.
    /// Each side's [ban](Position::ban) may follow, as in `ban:d6-d7`.
    ///
    /// `rules` is a [`Rules`](crate::Rules), or [`RuleOptions`] that let the text show its board:
    /// 16 points mean six men, and more than nine men a side mean twelve.
    ///
    /// ```
    /// # use merels_rules::{Position, RuleOptions, Rules};
    /// let position = Position::parse(" w../.../..../.../...  B 5 6", RuleOptions::default())?;
    /// assert_eq!(position.rules(), Rules::SIX);
    /// assert_eq!(position.to_string(), "W../.../..../.../... b 5 6");
    /// # Ok::<(), merels_rules::PositionError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed or the position impossible.
    pub fn parse(text: &str, rules: impl Into<RuleOptions>) -> Result<Self, PositionError> {
        // Word processors turn three dots into one character.
        let text = text.replace('…', "...");
        let (text, bans) = split_at_bans(&text);
        let mut fields = text
            .split(is_blank)
            .filter(|field| !field.is_empty())
            .peekable();
        let diagram = take_diagram(&mut fields);
        let [Some(turn), Some(white_hand), Some(black_hand), clock, None] =
            std::array::from_fn(|_| fields.next())
        else {
            return Err(PositionError::Shape);
        };
        let cells = cells(&diagram)?;
        let turn = match turn {
            "w" | "W" => Colour::White,
            "b" | "B" => Colour::Black,
            _ => return Err(PositionError::Turn(excerpt(turn))),
        };
        let hands = [
            number("White's hand", white_hand, 12)?,
            number("Black's hand", black_hand, 12)?,
        ];
        let clock = match clock {
            Some(clock) => number("the clock", clock, CLOCK_LIMIT)?,
            None => 0,
        };

        let rules = rules.into().resolve(board_shown(&cells, hands))?;
        check_ranks(rules.board(), &diagram, cells.len())?;
        let side = |colour| Side {
            men: men_of(colour, rules.board(), &cells),
            hand: hands[colour as usize],
        };
        let position = Self::new(rules, turn, side(turn), side(!turn))?.with_clock(clock.into())?;
        position.with_bans_in(bans)
    }

    /// As [`Move::parse`], but also reads Bologna's `f6f4`: a man placed on f6, who takes the one
    /// on f4. Only the position can tell that from a slide.
    ///
    /// # Errors
    /// As [`Move::parse`].
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let parsed = Move::parse(text, self.board())?;
        if let Some(first) = parsed.from
            && parsed.capture.is_none()
            && !text.contains(is_dash)
            && self.empty().contains(first)
            && self.waiter().men.contains(parsed.to)
        {
            return Ok(Move::new(self.board(), None, first).taking(parsed.to));
        }
        Ok(parsed)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, rank) in self.board().ranks().iter().enumerate() {
            if number > 0 {
                f.write_char('/')?;
            }
            for &point in *rank {
                f.write_char(match self.man_at(point) {
                    Some(Colour::White) => 'W',
                    Some(Colour::Black) => 'B',
                    None => '.',
                })?;
            }
        }
        let turn = match self.turn {
            Colour::White => 'w',
            Colour::Black => 'b',
        };
        let white = self.side(Colour::White).hand;
        let black = self.side(Colour::Black).hand;
        write!(f, " {turn} {white} {black}")?;
        if self.clock > 0 {
            write!(f, " {}", self.clock)?;
        }
        for ban in [Colour::White, Colour::Black]
            .map(|colour| self.ban(colour))
            .into_iter()
            .flatten()
        {
            write!(f, " {BAN}{}", ban.on(self.board()))?;
        }
        Ok(())
    }
}

impl std::str::FromStr for Position {
    type Err = PositionError;

    /// As [`Position::parse`], under the usual rules of the board that the text shows.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse(text, RuleOptions::default())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self} ({})", self.rules)
    }
}

/// Takes a point's name off the front of `text`.
fn take_point(board: Board, text: &mut &str) -> Result<Point, MoveError> {
    let (name, rest) = text.split_at_checked(2).ok_or(MoveError::Shape)?;
    if !matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']) {
        return Err(MoveError::Shape);
    }
    *text = rest.trim_start_matches(is_blank);
    board
        .point_named(name)
        .ok_or_else(|| MoveError::NoSuchPoint(name.to_ascii_lowercase()))
}

/// Takes a sign off the front of `text`, if it is there.
fn take_sign(text: &mut &str, is_sign: fn(char) -> bool) -> bool {
    let Some(rest) = text.strip_prefix(is_sign) else {
        return false;
    };
    *text = rest.trim_start_matches(is_blank);
    true
}

impl Move {
    /// Reads `d2`, `d2-d3` or `d2-d3xa1`, in either case, with any blanks, and without the signs:
    /// `d2d3a1`. Each further capture has a cross of its own: `d2xa1xb4`.
    ///
    /// # Errors
    /// If the text is no move on this board. Whether it is legal is for [`Position::play`] to say.
    pub fn parse(text: &str, board: Board) -> Result<Self, MoveError> {
        let rest = &mut text.trim_matches(is_blank);
        let mut from = None;
        let mut to = take_point(board, rest)?;
        let has_dash = take_sign(rest, is_dash);
        if has_dash || !(rest.is_empty() || rest.starts_with(is_cross)) {
            from = Some(to);
            to = take_point(board, rest)?;
        }
        // A capture needs no cross in a move that has neither a dash nor a blank.
        let is_glued = !rest.is_empty() && !text.contains(|c| is_dash(c) || c == ' ');
        let mut parsed = Self::new(board, from, to);
        if is_glued && !rest.starts_with(is_cross) {
            parsed = parsed.taking(take_point(board, rest)?);
        }
        while parsed.captures().count() < Self::MOST_CAPTURES && take_sign(rest, is_cross) {
            parsed = parsed.taking(take_point(board, rest)?);
        }
        if !rest.is_empty() {
            return Err(MoveError::Shape);
        }
        Ok(parsed)
    }

    /// The move's text on `board`, such as `d2-d3xa1`.
    pub fn text(self, board: Board) -> String {
        let from = self
            .from
            .map(|from| board.name(from) + "-")
            .unwrap_or_default();
        let captures: String = self
            .captures()
            .map(|victim| format!("x{}", board.name(victim)))
            .collect();
        format!("{from}{}{captures}", board.name(self.to))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text(self.board))
    }
}

/// Splits a list at blanks and commas, but keeps together a move with blanks around its dash or
/// cross.
pub fn split_moves(list: &str) -> Vec<String> {
    let joins = |c| is_dash(c) || is_cross(c);
    let is_move_number = |word: &str| {
        word.strip_suffix('.')
            .is_some_and(|number| number.parse::<u16>().is_ok())
    };
    let mut moves: Vec<String> = Vec::new();
    for word in list.split(|c| is_blank(c) || c == ',') {
        if word.is_empty() || is_move_number(word) {
            continue;
        }
        match moves.last_mut() {
            Some(last) if last.ends_with(joins) || word.starts_with(joins) => last.push_str(word),
            _ => moves.push(word.to_owned()),
        }
    }
    moves
}
