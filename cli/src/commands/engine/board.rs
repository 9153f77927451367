//! The position that a client has set, in a protocol where a capture is a move of its own.

use super::fault::Fault;
use crate::diagram;
use merels_rules::record::{Cause, MOST_PLIES, Snapshot};
use merels_rules::{Colour, Game, Move, RuleOptions};

const USAGE: &str = "a position reads `position startpos [moves ..]` or `position fen FEN [moves ..]`";

pub struct Board {
    /// The whole plies.
    pub game: Game,
    now: Snapshot,
    /// The move number of the game's start.
    first_move: usize,
}

impl Board {
    /// Reads what follows `position`.
    pub fn parse(text: &str, rules: RuleOptions) -> Result<Self, Fault> {
        let mut words = text.split_whitespace();
        let start: Vec<_> = words.by_ref().take_while(|&word| word != "moves").collect();
        let (["fen", fields @ ..] | fields @ ["startpos"]) = start.as_slice() else {
            return Err(Fault::position(USAGE));
        };
        let now = Snapshot::parse(&fields.join(" "), rules).map_err(Fault::position)?;
        let first_move =
            fields.iter().skip(10).rev().find_map(|field| field.parse::<u16>().ok()).map_or(1, usize::from);
        let mut board = Self { game: Game::new(now.position), now, first_move };
        for (number, action) in (1..).zip(words) {
            if board.game.moves().len() == MOST_PLIES {
                return Err(Fault::illegal_move(number, action, Cause::TooManyPlies));
            }
            // Sanmill counts repetitions a little differently, so its clients may play on after our draw.
            let played = board.now.play(action).and_then(|ply| ply.map_or(Ok(()), |ply| board.game.play_on(ply)));
            played.map_err(|cause| Fault::illegal_move(number, action, cause))?;
        }
        Ok(board)
    }

    pub fn owes_capture(&self) -> bool {
        self.now.mill.is_some()
    }

    /// The next action toward the ply `legal`, unless another mill has been closed.
    pub fn action(&self, legal: Move) -> Option<String> {
        let (board, landing) = (self.game.rules().board(), Move { capture: None, ..legal });
        match self.now.mill {
            None => Some(landing.text(board)),
            Some(mill) => legal.capture.filter(|_| mill == landing).map(|victim| format!("x{}", board.name(victim))),
        }
    }

    /// Every legal action.
    pub fn actions(&self) -> Vec<String> {
        let moves = if self.game.ending().is_some() { Default::default() } else { self.game.position().moves() };
        let mut actions: Vec<_> = moves.iter().filter_map(|&legal| self.action(legal)).collect();
        actions.dedup();
        actions
    }

    /// Sanmill's FEN, or our own text on the six-men board, which has none.
    pub fn fen(&self) -> String {
        let plies = self.game.moves().len() + usize::from(self.game.start().turn() == Colour::Black);
        self.now.to_engine_fen(self.first_move + plies / 2).unwrap_or_else(|| self.now.position.to_string())
    }

    pub fn diagram(&self) -> String {
        let position = self.now.position;
        diagram::draw(&self.now.mill.map_or(position, |mill| position.after(mill))).join("\n")
    }

    pub fn state(&self) -> serde_json::Value {
        let (position, ending) = (self.now.position, self.game.ending());
        let name = |colour: Colour| colour.to_string().to_lowercase();
        serde_json::json!({
            "fen": self.fen(),
            "side_to_move": name(position.turn()),
            "removal_pending": self.owes_capture(),
            "legal_actions": self.actions(),
            "terminal": ending.is_some(),
            "winner": ending.and_then(|ending| ending.winner()).map(name),
            "ending": ending.map(|ending| ending.reason(position.rules())),
        })
    }
}
