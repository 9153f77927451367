//! The position that a client has set, in a protocol where a capture is a move of its own.

use crate::fault::Fault;
use crate::referee::Referee;
use crate::rule_options::EngineRules;

use merels_play::Level;
use merels_rules::record::{Cause, MOST_PLIES, Snapshot};
use merels_rules::{Colour, Ending, Game, Move, MoveError, Point, Position};

/// One action of the client's list.
#[derive(Clone)]
struct Step {
    before: Snapshot,
    /// The whole plies before it.
    plies: usize,
    action: String,
}

/// A game as the client has listed it, which may stand between a mill and its capture.
#[derive(Clone)]
pub struct Board {
    /// The whole plies.
    pub game: Game,
    pub referee: Referee,
    /// The client's rules that the game is not played by.
    pub unplayed: Vec<String>,
    /// Whether it began at a FEN.
    pub is_set_up: bool,
    now: Snapshot,
    steps: Vec<Step>,
    /// The move number of the game's start.
    first_move: usize,
}

/// The move number in the `fields` of a FEN: the last number after its first ten fields, or else 1.
fn move_number(fields: &[&str]) -> usize {
    let mut from_the_end = fields.iter().skip(10).rev();
    let number = from_the_end.find_map(|field| field.parse::<u16>().ok());
    number.map_or(1, usize::from)
}

impl Board {
    /// Reads what follows `position`. A `strict` client may not play on after a draw.
    pub fn parse(text: &str, rules: &EngineRules, strict: bool) -> Result<Self, Fault> {
        let words: Vec<_> = text.split_whitespace().collect();
        let moves_at = words.iter().position(|&word| word == "moves");
        let (start, listed) = words.split_at(moves_at.unwrap_or(words.len()));
        let fields = match start {
            ["fen", fields @ ..] => fields,
            ["startpos"] => start,
            _ => return Err(Fault::position_command()),
        };
        let now = Snapshot::parse(&fields.join(" "), rules.chosen()).map_err(Fault::fen)?;
        let mut board = Self {
            game: Game::new(now.position),
            referee: rules.referee,
            unplayed: rules.unplayed(now.position.rules()),
            is_set_up: fields != ["startpos"],
            now,
            steps: Vec::new(),
            first_move: move_number(fields),
        };
        if strict && listed == ["moves"] {
            return Err(Fault::no_actions());
        }
        for (index, &word) in listed.iter().skip(1).enumerate() {
            if board.game.moves().len() == MOST_PLIES {
                return Err(Fault::illegal_action(index, word, Cause::TooManyPlies));
            }
            if strict && let Some(ending) = board.ending() {
                return Err(Fault::bad_action(index, word, MoveError::GameOver(ending)));
            }
            board
                .play(word)
                .map_err(|cause| Fault::bad_action(index, word, cause))?;
        }
        Ok(board)
    }

    /// Plays an action, or a move together with its captures.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let text = text.to_ascii_lowercase().replace('x', " x");
        for action in text.split_whitespace() {
            let step = Step {
                before: self.now,
                plies: self.game.moves().len(),
                action: action.to_owned(),
            };
            if let Some(ply) = self.now.play(action)? {
                self.game.play_on(ply)?;
            }
            self.steps.push(step);
        }
        Ok(())
    }

    /// The game with the repetitions that the client counts.
    pub fn counted(&self) -> Game {
        self.referee.counted(&self.game)
    }

    /// How the game has ended, by the repetitions that the client counts.
    pub fn ending(&self) -> Option<Ending> {
        // The client counts no more repetitions than we do, so most games need no second look.
        self.game.ending()?;
        self.counted().ending()
    }

    /// The best level that can play here. Master needs tables, and none fit rules that we lack.
    pub fn best_level(&self) -> Level {
        if self.unplayed.is_empty() {
            Level::Master
        } else {
            Level::Hard
        }
    }

    pub fn owes_capture(&self) -> bool {
        self.now.mill.is_some()
    }

    pub fn captures_owed(&self) -> usize {
        self.now.captures_owed()
    }

    /// The next action of the ply `legal`: its landing, or a capture if its mill is closed.
    ///
    /// There is none if the actions so far lead to other plies.
    pub fn action(&self, legal: Move) -> Option<String> {
        let Some(mill) = self.now.mill else {
            return Some(legal.without_captures().to_string());
        };
        if legal.without_captures() != mill.without_captures() {
            return None;
        }
        let completions = self.now.position.completions(mill);
        let whole = completions.iter().find(|&&whole| whole == legal)?;
        Some(self.capture(whole.captures().nth(mill.captures().count())?))
    }

    fn capture(&self, victim: Point) -> String {
        format!("x{}", self.game.rules().board().name(victim))
    }

    /// Every legal action.
    pub fn actions(&self) -> Vec<String> {
        if self.ending().is_some() {
            return Vec::new();
        }
        if let Some(mill) = self.now.mill {
            return self
                .now
                .position
                .victims(mill)
                .map(|victim| self.capture(victim))
                .collect();
        }
        let moves = self.game.position().moves();
        let mut actions: Vec<_> = moves
            .iter()
            .filter_map(|&legal| self.action(legal))
            .collect();
        actions.dedup();
        actions
    }

    /// Each action so far, after the FEN that it was played in.
    pub fn history(&self) -> impl ExactSizeIterator<Item = (String, &str)> {
        self.steps
            .iter()
            .map(|step| (self.fen_of(step.before, step.plies), step.action.as_str()))
    }

    /// The draw clock. A move that has closed a mill counts, though its capture is still owed.
    pub fn clock(&self) -> usize {
        self.on_the_board().clock()
    }

    /// Sanmill's FEN, or our own text on the six-men board, which has none.
    pub fn fen(&self) -> String {
        self.fen_of(self.now, self.game.moves().len())
    }

    fn fen_of(&self, snapshot: Snapshot, plies: usize) -> String {
        let plies = plies + usize::from(self.game.start().turn() == Colour::Black);
        snapshot
            .to_engine_fen(self.first_move + plies / 2)
            .unwrap_or_else(|| snapshot.position.to_string())
    }

    /// The men as they stand, with the one that has just closed a mill on his new point.
    fn on_the_board(&self) -> Position {
        match self.now.mill {
            Some(mill) => self.now.position.after(mill),
            None => self.now.position,
        }
    }

    pub fn diagram(&self) -> String {
        self.on_the_board().diagram().join("\n")
    }
}
