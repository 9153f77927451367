//! A game: a position with its history, which the clock and repetition need.

use crate::error::excerpt;
use crate::text::split_moves;
use crate::{Colour, Move, MoveError, MoveListError, Position, Rules};
use std::fmt;

/// Why a game is over under the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A side is down to two men.
    TwoMen {
        /// That side.
        loser: Colour,
    },
    /// The side to move has no legal move.
    Blockade {
        /// That side.
        loser: Colour,
    },
    /// Drawn: a position has occurred for the third time.
    Repetition,
    /// Drawn: [`Rules::clock_limit`] plies have passed without a capture or placement.
    Clock,
    /// Drawn: every point of the board is taken.
    FullBoard,
}

impl Ending {
    /// Who has won, or `None` for a draw.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::TwoMen { loser } | Self::Blockade { loser } => Some(!loser),
            Self::Repetition | Self::Clock | Self::FullBoard => None,
        }
    }

    /// Why the game ended, in words that name the clock's limit under these `rules`.
    pub fn reason(self, rules: Rules) -> String {
        match self {
            Self::Clock => format!(
                "{} plies have passed without a capture or placement",
                rules.clock_limit()
            ),
            other => other.to_string(),
        }
    }

    /// The result as records write it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn score(self) -> &'static str {
        match self.winner() {
            Some(Colour::White) => "1-0",
            Some(Colour::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TwoMen { loser } => write!(f, "{loser} is down to two men"),
            Self::Blockade { loser } => write!(f, "{loser} has no legal move"),
            Self::Repetition => f.write_str("the same position has occurred three times"),
            Self::Clock => f.write_str("too many plies have passed without a capture or placement"),
            Self::FullBoard => f.write_str("the board is full"),
        }
    }
}

/// The moves played from some position.
///
/// ```
/// use merels_rules::{Ending, Game, Position, Rules};
///
/// let mut game = Game::new(Position::parse("W../W.W/W../....../B../B.B/B.. w 0 0", Rules::NINE)?);
/// game.play_list(&"a7-d7 a1-d1 d7-a7 d1-a1 ".repeat(2))?;
/// assert_eq!(game.ending(), Some(Ending::Repetition));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than `moves`: the start comes first.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game that begins at `start`.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
        }
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.start().rules()
    }

    /// The position that it began at.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The positions since the last capture or placement, the present one last. No earlier one can occur again.
    pub fn recent_positions(&self) -> &[Position] {
        let first = self.positions.iter().rposition(|past| past.clock() == 0);
        &self.positions[first.unwrap_or(0)..]
    }

    /// How often `position` has occurred since the last capture or placement, whatever its clock.
    pub fn occurrences(&self, position: &Position) -> usize {
        self.recent_positions()
            .iter()
            .filter(|past| past.without_clock() == position.without_clock())
            .count()
    }

    /// Why the position now ends the game, if it does. A blockade on the clock's last ply still wins.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        (position.ending())
            .or_else(|| (self.occurrences(&position) >= 3).then_some(Ending::Repetition))
            .or_else(|| (!position.has_time_for(1)).then_some(Ending::Clock))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is illegal or the game is over. The game is then as it was.
    pub fn play(&mut self, wanted: Move) -> Result<(), MoveError> {
        match self.ending() {
            Some(ending) => Err(MoveError::GameOver(ending)),
            None => self.play_on(wanted),
        }
    }

    /// Plays a move even after a draw by repetition or the clock, as players do who have not noticed it.
    ///
    /// # Errors
    /// If the move is illegal. The game is then as it was.
    pub fn play_on(&mut self, wanted: Move) -> Result<(), MoveError> {
        self.positions.push(self.position().play(wanted)?);
        self.moves.push(wanted);
        Ok(())
    }

    /// Plays a list of moves, such as `d2 d6, f4`. Move numbers with a dot are passed over.
    ///
    /// # Errors
    /// At the first malformed or illegal move. The moves before it have been played.
    pub fn play_list(&mut self, list: &str) -> Result<(), MoveListError> {
        for (ply, text) in (1..).zip(split_moves(list)) {
            let played = self
                .position()
                .parse_move(&text)
                .and_then(|wanted| self.play(wanted));
            played.map_err(|cause| MoveListError {
                ply,
                text: excerpt(&text),
                cause,
            })?;
        }
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self::new(start)
    }
}

impl fmt::Display for Game {
    /// Its moves, as [`Game::play_list`] reads them.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let moves: Vec<String> = self.moves.iter().map(Move::to_string).collect();
        f.pad(&moves.join(" "))
    }
}

impl From<&Self> for Game {
    fn from(game: &Self) -> Self {
        game.clone()
    }
}

impl From<&Position> for Game {
    fn from(start: &Position) -> Self {
        Self::new(*start)
    }
}
