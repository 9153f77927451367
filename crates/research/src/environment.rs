//! Many games side by side, which an agent plays one action at a time.
//!
//! A step must cost far less than the agent's own thought, so a game keeps no list of its moves. It
//! has only the keys that repetition needs.

use crate::Decision;
use crate::numbering::{self, Action, Actions};
use merels_rules::{Colour, Move, Position, Rules};

/// The most games of one batch. Their masks then take 600 MB.
pub const MOST_GAMES: usize = 1_000_000;

/// Why a step is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// There is not one action for each game.
    #[error("there are {games} games, but {actions} actions")]
    Count {
        /// The games of the batch.
        games: usize,
        /// The actions that were given.
        actions: usize,
    },
    /// An action is not in its game's mask.
    #[error("row {row}: the action {action} is not legal")]
    Illegal {
        /// The first such game.
        row: usize,
        /// Its action.
        action: i64,
    },
}

merels_rules::bad_input!(StepError);

/// One game.
#[derive(Clone)]
struct Episode {
    /// Where the present turn began.
    position: Position,
    /// The move so far, if a capture is still to be chosen.
    begun: Option<Move>,
    /// The keys of the earlier positions since the last capture or placement.
    earlier: Vec<u64>,
    legal: Actions,
    /// Whether the last action ended a game, after which this one began.
    is_done: bool,
    has_won: bool,
}

impl Episode {
    fn new(rules: Rules) -> Self {
        let position = Position::start(rules);
        Self {
            position,
            begun: None,
            earlier: Vec::new(),
            legal: Actions::that_begin(&position),
            is_done: false,
            has_won: false,
        }
    }

    /// The move so far, with a legal `action` added.
    fn with(&self, action: usize) -> Move {
        let board = self.position.board();
        let play = numbering::move_of(board, action, &[]).expect("the action is legal");
        // The action that takes a man has the number of a placement on his point.
        self.begun.map_or(play, |begun| begun.taking(play.to))
    }

    fn is_drawn_by_a_rule(&self) -> bool {
        let key = self.position.key();
        // Only every other one has the same side to move.
        let own_turns = self.earlier.iter().rev().skip(1).step_by(2);
        let occurred = own_turns.filter(|&&past| past == key).count();
        occurred >= 2 || !self.position.has_time_for(1)
    }

    fn step(&mut self, action: usize) {
        let play = self.with(action);
        let victims = self.position.victims(play);
        self.is_done = false;
        self.has_won = false;
        if !victims.is_empty() {
            self.begun = Some(play);
            self.legal = Actions::that_take(play.board, victims);
            return;
        }

        self.begun = None;
        if play.restarts_clock() {
            self.earlier.clear();
        } else {
            self.earlier.push(self.position.key());
        }
        self.position = self.position.after(play);
        let ending = self.position.ending();
        // Only the side to move can have lost.
        self.has_won = ending.is_some_and(|ending| ending.winner().is_some());
        self.is_done = ending.is_some() || self.is_drawn_by_a_rule();
        if self.is_done {
            self.position = Position::start(self.position.rules());
            self.earlier.clear();
        }
        self.legal.set_to_those_of(&self.position);
    }

    fn clock(&self) -> u8 {
        match self.begun {
            Some(_) => 0,
            None => self.position.clock() as u8,
        }
    }

    fn decision(&self) -> Decision {
        match self.begun {
            Some(begun) => Decision::after_mill(&self.position, begun),
            None => Decision::Move(self.position),
        }
    }
}

/// What the agent sees of each game, row after row. The first five are as in a dataset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    /// A cell for each point.
    pub boards: Vec<i8>,
    /// Two for each game.
    pub hands: Vec<u8>,
    /// The captures that are still to be chosen.
    pub owed: Vec<u8>,
    /// Two for each game.
    pub bans: Vec<i16>,
    /// A flag for each action.
    pub legal: Vec<bool>,
    /// The plies since the last capture or placement.
    pub clock: Vec<u8>,
    /// 0 if White chooses, and 1 if Black.
    pub turn: Vec<u8>,
    /// 1 if the last action has won its game, and else 0.
    pub reward: Vec<i8>,
    /// Whether the last action has ended its game. The row then shows the start of the next.
    pub done: Vec<bool>,
}

/// A batch of games under the same rules.
#[derive(Clone)]
pub struct Games {
    rules: Rules,
    episodes: Vec<Episode>,
}

impl Games {
    /// So many games, each at the start.
    pub fn new(rules: Rules, count: usize) -> Self {
        Self {
            rules,
            episodes: vec![Episode::new(rules); count],
        }
    }

    /// Takes one action in each game.
    ///
    /// # Errors
    /// If any is illegal. All games are then as they were.
    pub fn step(&mut self, actions: &[i64]) -> Result<(), StepError> {
        if actions.len() != self.episodes.len() {
            return Err(StepError::Count {
                games: self.episodes.len(),
                actions: actions.len(),
            });
        }
        for (row, (episode, &action)) in self.episodes.iter().zip(actions).enumerate() {
            if !usize::try_from(action).is_ok_and(|number| episode.legal.has_number(number)) {
                return Err(StepError::Illegal { row, action });
            }
        }
        for (episode, &action) in self.episodes.iter_mut().zip(actions) {
            episode.step(action as usize);
        }
        Ok(())
    }

    /// The games as they stand.
    pub fn sight(&self) -> Sight {
        let count = self.episodes.len();
        let board = self.rules.board();
        let mut masks = Vec::with_capacity((count + 1) * Action::count(board) / 8);
        let mut boards = Vec::with_capacity(count * board.points().len());
        let mut hands = Vec::with_capacity(count);
        let mut owed = Vec::with_capacity(count);
        let mut bans = Vec::with_capacity(count);
        for episode in &self.episodes {
            let decision = episode.decision();
            episode.legal.append_flags(board, &mut masks);
            boards.extend(decision.cells());
            hands.push(decision.hands());
            owed.push(decision.owed());
            bans.push(decision.ban_actions());
        }
        Sight {
            boards,
            hands: hands.into_flattened(),
            owed,
            bans: bans.into_flattened(),
            legal: masks.into_flattened(),
            clock: self.column(Episode::clock),
            turn: self.column(|episode| (episode.position.turn() == Colour::Black).into()),
            reward: self.column(|episode| episode.has_won.into()),
            done: self.column(|episode| episode.is_done),
        }
    }

    fn column<T>(&self, item: impl Fn(&Episode) -> T) -> Vec<T> {
        self.episodes.iter().map(item).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_rules::{Ending, Game};
    use std::collections::HashSet;

    /// Plays random games both ways, and adds how they end to `endings`.
    fn compare(rules: Rules, endings: &mut HashSet<Ending>) {
        let board = rules.board();
        let mut dice = fastrand::Rng::with_seed(1);
        let mut batch = Games::new(rules, 1);
        let mut game = Game::new(Position::start(rules));
        for _ in 0..20_000 {
            let position = game.position();
            let moves = position.moves();
            let sight = batch.sight();
            let mut legal = vec![false; Action::count(board)];
            for &play in moves.iter() {
                legal[Action::of(board, play).number()] = true;
            }
            assert_eq!(sight.legal, legal, "{position}");
            assert_eq!(
                sight.boards,
                Vec::from_iter(Decision::Move(position).cells())
            );
            assert_eq!(usize::from(sight.clock[0]), position.clock());

            let play = moves[dice.usize(..moves.len())];
            let captures = play.captures().map(|man| Action::capture(board, man));
            for action in [Action::of(board, play)].into_iter().chain(captures) {
                assert_eq!(batch.sight().turn, sight.turn);
                batch.step(&[action.number() as i64]).unwrap();
            }
            game.play(play).unwrap();
            let Sight { done, reward, .. } = batch.sight();
            assert_eq!(done[0], game.ending().is_some(), "{game}");
            if let Some(ending) = game.ending() {
                assert_eq!(reward[0] == 1, ending.winner() == Some(position.turn()));
                endings.insert(ending);
                game = Game::new(Position::start(rules));
            }
        }
    }

    #[test]
    fn its_games_are_those_of_the_rules() {
        let mut endings = HashSet::new();
        for rules in [
            "nine men with flying",
            "six men without flying",
            "three men without flying",
            "eight men without flying (on the six-men board)",
            "twelve men with flying (a capture for each mill)",
            "twelve men with flying (no swinging back, 20-ply rule with three men)",
            "six men with flying (Lasker morris, men in mills are never taken)",
        ] {
            compare(rules.parse().unwrap(), &mut endings);
        }
        // Either side may lose in two ways, and there are three draws.
        assert_eq!(endings.len(), 7, "{endings:?}");
    }

    #[test]
    fn one_illegal_action_leaves_all_games_as_they_were() {
        let mut games = Games::new(Rules::NINE, 2);
        games.step(&[0, 1]).unwrap();
        let before = games.sight();
        for action in [1, 24, 600, 640, -1, i64::MAX] {
            let refusal = StepError::Illegal { row: 1, action };
            assert_eq!(games.step(&[1, action]), Err(refusal));
        }
        assert!(games.step(&[1]).is_err());
        assert_eq!(games.sight(), before);
    }
}
