//! The opening lines that a player has chosen, which come back at growing intervals.

use super::day::Day;
use super::exercise::{Challenge, Exercise};
use crate::coach::game_before;
use crate::error::go_on;
use crate::words::line_text;
use crate::{Coach, CoachError, Goal, Named, Setting};
use merels_language::{Message, message};
use merels_rules::record::{Note, Record};
use merels_rules::{Colour, Game, Move, Position, Rules};
use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 1000;
/// A longer line is cut here, so that a whole game can be given for its opening.
pub const MOST_PLIES: usize = 24;
/// The days until a line comes back, by how often in a row it has been played right. The last is
/// repeated.
const INTERVALS: [u32; 5] = [1, 3, 7, 21, 60];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnLine {
    /// The start of its game.
    #[serde(flatten)]
    setting: Setting,
    /// Whether it is a line for Black.
    black: bool,
    pub moves: Vec<String>,
    streak: u8,
    pub due: Day,
}

impl OwnLine {
    fn is_for(&self, rules: Rules, owner: Colour) -> bool {
        self.setting.0.rules() == rules && self.black == (owner == Colour::Black)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Repertoire(Vec<OwnLine>);

/// What has come of adding lines.
#[derive(Default)]
pub struct Additions {
    pub added: usize,
    /// For each line that was left out, the reason.
    pub refusals: Vec<Message>,
}

fn texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

/// Tells a `fault` which line it is about.
fn about(game: &Game, fault: Message) -> Message {
    fault.with("line", line_text(game.rules().board(), game.moves()))
}

/// The game of `record`, and that of each of its variations.
pub fn lines_of(record: &Record) -> Vec<Game> {
    fn add<'a>(mut game: Game, line: impl Iterator<Item = (Move, &'a Note)>, all: &mut Vec<Game>) {
        for (play, note) in line {
            for variation in &note.variations {
                let steps: Vec<_> = variation.iter().map(|(play, note)| (*play, note)).collect();
                add(game.clone(), steps.into_iter(), all);
            }
            if game.moves().len() == MOST_PLIES || game.play(play).is_err() {
                break;
            }
        }
        all.push(game);
    }
    let mut all = Vec::new();
    let main_line = record.game.moves().iter().copied().zip(&record.notes);
    add(Game::new(record.game.start()), main_line, &mut all);
    all
}

impl Repertoire {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn all(&self) -> &[OwnLine] {
        &self.0
    }

    pub fn lines(&self, rules: Rules, owner: Colour) -> impl Iterator<Item = &OwnLine> {
        self.0.iter().filter(move |line| line.is_for(rules, owner))
    }

    /// Removes every line that begins with the moves of `game`, and says how many.
    pub fn forget(&mut self, game: &Game, owner: Colour) -> usize {
        let moves = texts(game.moves());
        let before = self.0.len();
        self.0
            .retain(|line| !(line.is_for(game.rules(), owner) && line.moves.starts_with(&moves)));
        before - self.0.len()
    }

    /// Adds the line of `game`, in place of any that it goes on from. Says whether it is new.
    fn add(&mut self, game: &Game, owner: Colour, today: Day) -> bool {
        let rules = game.rules();
        let moves = texts(game.moves());
        if self
            .lines(rules, owner)
            .any(|line| line.moves.starts_with(&moves))
        {
            return false;
        }
        self.0
            .retain(|line| !(line.is_for(rules, owner) && moves.starts_with(&line.moves)));
        self.0.push(OwnLine {
            setting: Setting(game.start()),
            black: owner == Colour::Black,
            moves,
            streak: 0,
            due: today,
        });
        true
    }

    /// The moves of one of the lines that have been due the longest. The `nth` of those, counting
    /// round and round.
    pub(super) fn next_due(
        &self,
        rules: Rules,
        owner: Colour,
        today: Day,
        nth: u32,
    ) -> Option<&[String]> {
        let earliest = self.lines(rules, owner).map(|line| line.due).min()?;
        let due: Vec<_> = self
            .lines(rules, owner)
            .filter(|line| line.due == earliest)
            .collect();
        (earliest <= today).then(|| &due[nth as usize % due.len()].moves[..])
    }

    /// Notes how the drill of a line went.
    pub(super) fn reschedule(&mut self, exercise: &Exercise, solved: bool, today: Day) {
        let Challenge::Opening { line: moves } = &exercise.challenge else {
            return;
        };
        let start = exercise.start();
        let is_drilled =
            |line: &&mut OwnLine| line.is_for(start.rules(), start.turn()) && line.moves == *moves;
        let Some(line) = self.0.iter_mut().find(is_drilled) else {
            return;
        };
        if !solved {
            line.due = today;
            line.streak = 0;
        } else if line.due <= today {
            line.due = today.plus(INTERVALS[usize::from(line.streak).min(INTERVALS.len() - 1)]);
            line.streak = line.streak.saturating_add(1);
        }
    }
}

impl Coach<'_> {
    /// Adds the lines of some `games` to the repertoire of `owner`, but none in which a move of his
    /// gives away the result.
    pub fn add_lines(
        &mut self,
        repertoire: &mut Repertoire,
        owner: Colour,
        games: &[Game],
        today: Day,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Additions, CoachError> {
        let mut additions = Additions::default();
        for game in games {
            go_on(&mut proceed)?;
            let game = game_before(game, game.moves().len().min(MOST_PLIES));
            let fault = if repertoire.0.len() >= MOST_LINES {
                Some(about(&game, message!("line-too-many", most = MOST_LINES)))
            } else {
                self.fault_of_line(&game, owner)?
            };
            match fault {
                Some(fault) => additions.refusals.push(fault),
                None => additions.added += usize::from(repertoire.add(&game, owner, today)),
            }
        }
        Ok(additions)
    }

    pub(super) fn fault_of_line(
        &mut self,
        game: &Game,
        owner: Colour,
    ) -> Result<Option<Message>, CoachError> {
        if game.start() != Position::start(game.rules()) {
            return Ok(Some(about(game, message!("line-no-start"))));
        }
        let mut has_own_move = false;
        for (position, &play) in game.positions().iter().zip(game.moves()) {
            if position.turn() != owner {
                continue;
            }
            has_own_move = true;
            if let Some(goal) = Goal::of(self.outcome(position)?)
                && !self.keeps(position, play, goal)?
            {
                let fault = message!("line-unsound", move = play, goal = goal.name());
                return Ok(Some(about(game, fault)));
            }
        }
        Ok((!has_own_move).then(|| about(game, message!("line-no-move", side = owner))))
    }
}
