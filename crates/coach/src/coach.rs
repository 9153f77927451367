//! The coach, and the questions that all its parts put to the tables.

use crate::Goal;
use merels_play::{Limits, Player};
use merels_probe::{Judge, Metric, Outcome, TableError, Tablebase, Verdict};
use merels_rules::{Ending, Game, Move, Position};
use std::sync::atomic::AtomicBool;

/// A coach for one thread. It remembers its searches of the placement phase, so keep it for related
/// questions.
pub struct Coach<'a> {
    pub(crate) tables: &'a Tablebase,
    pub(crate) judge: Judge<'a>,
}

/// The outcome of a verdict that is certain. The coach asks the judge for no others.
pub fn outcome_of(verdict: Verdict) -> Outcome {
    verdict
        .outcome()
        .expect("the coach asks only for certain verdicts")
}

/// `game` after a legal move.
pub fn extended(game: &Game, legal: Move) -> Game {
    let mut game = game.clone();
    game.play_on(legal).expect("the move is legal");
    game
}

/// `game` after so many `plies`. As in a review, it starts afresh after a draw that the players
/// have missed.
pub fn game_before(game: &Game, plies: usize) -> Game {
    let mut so_far = Game::new(game.start());
    for &play in &game.moves()[..plies] {
        so_far.play_on(play).expect("a game's moves are legal");
        match so_far.ending() {
            Some(Ending::Clock) => so_far = Game::new(so_far.position().without_clock()),
            Some(Ending::Repetition) => so_far = Game::new(so_far.position()),
            _ => {}
        }
    }
    so_far
}

impl<'a> Coach<'a> {
    pub fn new(tables: &'a Tablebase) -> Self {
        Self {
            tables,
            judge: tables.judge(Metric::ToEnd),
        }
    }

    /// The outcome of `position` under its clock.
    pub(crate) fn outcome(&mut self, position: &Position) -> Result<Outcome, TableError> {
        self.judge.outcome(position)
    }

    /// Whether a legal move reaches `goal` under the clock, with no regard to repetition.
    pub(crate) fn keeps(
        &mut self,
        position: &Position,
        legal: Move,
        goal: Goal,
    ) -> Result<bool, TableError> {
        self.judge.keeps(&position.after(legal), goal.outcome())
    }

    /// The first `most` of the moves that reach `goal`, as [`Coach::keeps`] judges them.
    pub(crate) fn keepers(
        &mut self,
        position: &Position,
        goal: Goal,
        most: usize,
    ) -> Result<Vec<Move>, TableError> {
        let mut keepers = Vec::new();
        for &legal in position.moves().iter() {
            if keepers.len() == most {
                break;
            }
            if self.keeps(position, legal, goal)? {
                keepers.push(legal);
            }
        }
        Ok(keepers)
    }

    /// The moves that reach `goal` under every rule. Faster wins come first.
    pub(crate) fn sound_moves(&mut self, game: &Game, goal: Goal) -> Result<Vec<Move>, TableError> {
        // A placement cannot repeat a position, so its outcome is enough. Its depth would cost a
        // long search.
        if goal == Goal::Draw && !game.position().can_slide() {
            return self.keepers(&game.position(), goal, usize::MAX);
        }
        let moves = self.judge.certain_moves(game)?.into_iter();
        Ok(moves
            .filter(|judged| outcome_of(judged.verdict) >= goal.outcome())
            .map(|judged| judged.play)
            .collect())
    }

    /// What a legal move comes to under every rule, for the side that makes it and with the move
    /// itself counted.
    pub(crate) fn verdict_on(&mut self, game: &Game, legal: Move) -> Result<Verdict, TableError> {
        let for_opponent = self.judge.certain_verdict(&extended(game, legal))?;
        Ok(for_opponent.before_move(legal.restarts_clock()))
    }

    /// The move of a `player`, unless the game is over.
    pub(crate) fn move_of(&self, player: Player, game: &Game) -> Option<Move> {
        player
            .choose(self.tables, game, &AtomicBool::new(false))
            .map(|choice| choice.play)
    }

    /// The most appealing move of `position` among the `candidates`.
    pub(crate) fn most_appealing(&self, position: &Position, candidates: &[Move]) -> Option<Move> {
        self.by_appeal(position)
            .into_iter()
            .find(|play| candidates.contains(play))
    }

    /// The legal moves in the order in which they appeal to a player who looks four plies ahead.
    pub(crate) fn by_appeal(&self, position: &Position) -> Vec<Move> {
        let player = searcher(4).with_top(usize::MAX);
        let choice = player.choose(self.tables, &Game::new(*position), &AtomicBool::new(false));
        match choice {
            Some(choice) => choice.top.iter().map(|scored| scored.play).collect(),
            None => Vec::new(),
        }
    }
}

/// A player without tables who looks so many `plies` ahead, and always plays alike.
pub fn searcher(plies: usize) -> Player {
    let mut limits = Limits::default();
    // This also sizes the search's table, which is cleared for each move.
    limits.nodes = Some(2000 << plies);
    Player::looking_ahead(plies as u8)
        .with_seed(0)
        .with_limits(limits)
}
