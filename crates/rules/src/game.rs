//! A game: a position with its history, which the clock and repetition need.

use crate::quote::excerpt;
use crate::text::split_moves;
use crate::{Ending, Move, MoveError, MoveListError, Position, Rules};
use std::fmt;

/// The moves played from some position.
///
/// ```
/// use merels_rules::{Ending, Game, Position, Rules};
///
/// let start = Position::parse("W../W.W/W../....../B../B.B/B.. w 0 0", Rules::NINE)?;
/// let mut game = Game::new(start);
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

    /// The positions since the last capture or placement, the present one last. No earlier one can
    /// occur again.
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

    /// Why the position now ends the game, if it does. A blockade on the clock's last ply still
    /// wins.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        if let Some(ending) = position.ending() {
            Some(ending)
        } else if self.occurrences(&position) >= 3 {
            Some(Ending::Repetition)
        } else if !position.has_time_for(1) {
            Some(Ending::Clock)
        } else {
            None
        }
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

    /// Plays a move even after a draw by repetition or the clock, as players do who have not
    /// noticed it.
    ///
    /// # Errors
    /// If the move is illegal. The game is then as it was.
    pub fn play_on(&mut self, wanted: Move) -> Result<(), MoveError> {
        let legal = self.position().legal(wanted)?;
        self.positions.push(self.position().after(legal));
        self.moves.push(legal);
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
