//! The facts that another program's text gives about a position, and the position that they make.

use super::error::Cause;
use super::snapshot::Snapshot;
use crate::{
    Board, Colour, DoubleMills, Move, MoveError, Point, Points, Position, PositionError,
    RuleOptions, Rules, Side, Swing, SwingBack,
};

/// The facts that every foreign form of a position gives.
pub struct Diagram {
    /// White's, then Black's.
    pub sides: [Side; 2],
    pub turn: Colour,
    pub captures_owed: usize,
    pub clock: usize,
    /// For White and for Black: the way back, if his last move was a slide that closed a mill.
    pub ways_back: [Option<Swing>; 2],
}

impl Diagram {
    /// The men of both colours, from the colour on each point of the large board.
    pub fn men(cells: impl IntoIterator<Item = (usize, Option<Colour>)>) -> [Points; 2] {
        let mut men = [Points::EMPTY; 2];
        for (index, colour) in cells {
            if let Some(point) = Point::new(index)
                && let Some(colour) = colour
            {
                men[colour as usize] = men[colour as usize] | point;
            }
        }
        men
    }

    /// The men of both colours, if `board` is 24 of `W`, `B` and `.`. They go ring by ring, the
    /// outer first, and each clockwise from its top left corner, as our points are numbered.
    pub fn men_by_ring(board: &str) -> Option<[Points; 2]> {
        let cell = |c| match c {
            'W' => Some(Some(Colour::White)),
            'B' => Some(Some(Colour::Black)),
            '.' => Some(None),
            _ => None,
        };
        let cells: Vec<_> = board.chars().map(cell).collect::<Option<_>>()?;
        let is_whole = cells.len() == Board::Nine.points().len();
        is_whole.then(|| Self::men(cells.into_iter().enumerate()))
    }

    /// The rules for a position on the large board whose stronger side has `most_men`.
    pub fn rules(choice: RuleOptions, most_men: usize) -> Result<Rules, PositionError> {
        let rules = choice.resolve((most_men > 9).then_some(Board::Twelve))?;
        match rules.board() {
            Board::Six => Err(PositionError::PointCount {
                found: 24,
                expected: 16,
                men: 6,
            }),
            _ => Ok(rules),
        }
    }

    /// The position that these facts describe, if it is possible under `rules`.
    pub fn snapshot(&self, rules: Rules) -> Result<Snapshot, Cause> {
        let mover = self.sides[self.turn as usize];
        let waiter = self.sides[!self.turn as usize];
        if self.captures_owed > 0 {
            return self.before_mill(rules, mover, waiter);
        }
        let mut position = Position::new(rules, self.turn, mover, waiter)?;
        for colour in [Colour::White, Colour::Black] {
            position = self.with_ban_of(colour, position);
        }
        match position.with_clock(self.clock) {
            Ok(timed) => Ok(timed.into()),
            // Other programs need not keep their clock at 0 while nobody can slide.
            Err(PositionError::ClockWhilePlacing) => Ok(position.into()),
            Err(error) => Err(error.into()),
        }
    }

    /// `position` with the ban of `colour`, if the rules and his last move give him one.
    fn with_ban_of(&self, colour: Colour, position: Position) -> Position {
        match self.ways_back[colour as usize] {
            Some(way) if position.man_at(way.from) == Some(colour) => {
                position.with_ban(way).unwrap_or(position)
            }
            _ => position,
        }
    }

    /// Finds a move with which `mover` can just have closed a mill, and the position before it.
    /// Slides are tried before placements.
    fn before_mill(&self, rules: Rules, mover: Side, waiter: Side) -> Result<Snapshot, Cause> {
        if self.captures_owed > 1 && rules.double_mills() == DoubleMills::One {
            return Err(Cause::other_variant(
                "several captures are owed, which needs --double-mills each",
            ));
        }
        let board = rules.board();
        let empty = board.points() - mover.men - waiter.men;
        let is_placing = mover.hand + waiter.hand > 0;
        let is_ban = |way: &Swing| {
            rules.swing_back() == SwingBack::Banned && board.has_swing(mover.men, *way)
        };
        let ban = self.ways_back[self.turn as usize].filter(is_ban);
        let mut refusal =
            Cause::other_variant("a capture is owed, but no move can have closed a mill");
        for from in empty.map(Some).chain([None]) {
            for to in board.mills(mover.men) {
                let mill = Move::new(board, from, to);
                let brings_ban = from.map(|from| Swing { from: to, to: from }).filter(is_ban);
                let mills = board.mills_closed(mover.men - to, to);
                if brings_ban != ban
                    || (rules.double_mills() == DoubleMills::Each && mills != self.captures_owed)
                {
                    continue;
                }
                match Position::new(rules, self.turn, side_before(mover, from, to), waiter) {
                    Ok(position)
                        if matches!(position.play(mill), Err(MoveError::CaptureOwed(_))) =>
                    {
                        return Ok(Snapshot {
                            position: self.with_ban_of(!self.turn, position),
                            mill: Some(mill),
                        });
                    }
                    // The move must have been a placement, so this error says best what is wrong.
                    Err(error) if from.is_none() && is_placing => refusal = error.into(),
                    _ => {}
                }
            }
        }
        Err(refusal)
    }
}

/// What `side` was before it moved a man to `to`, from a point or else from its hand.
pub fn side_before(side: Side, from: Option<Point>, to: Point) -> Side {
    match from {
        Some(from) => Side {
            men: (side.men - to) | from,
            hand: side.hand,
        },
        None => Side {
            men: side.men - to,
            hand: side.hand + 1,
        },
    }
}
