//! Puzzles: positions from plausible games in which one move, and only one, wins or holds.

mod difficulty;
mod solution;
mod themes;

pub use difficulty::Difficulty;
pub use themes::Theme;

use crate::symmetry::least_image;
use crate::why::Idea;
use crate::{Coach, CoachError, Goal, Named, Phase};
use fastrand::Rng;
use merels_play::{Level, Player};
use merels_probe::{Outcome, TableError};
use merels_rules::{Game, Move, Position, Rules};
use serde::Deserialize;
use std::collections::HashSet;

/// The games that are played for one puzzle before the search gives up.
const MOST_GAMES: usize = 2000;
/// The games after which a puzzle of any goal and phase that the filter allows will do.
const CHOOSY_GAMES: usize = 25;
/// The games after which it is plain that the tables cover none of them.
const UNCOVERED_GAMES: usize = 40;
/// A longer game goes in circles.
const MOST_PLIES: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    pub goal: Goal,
    /// Both sides' moves. It begins and ends with the solver's, and each of those is the only one that keeps the goal.
    pub solution: Vec<Move>,
    pub difficulty: Difficulty,
    pub themes: Vec<Theme>,
}

/// Which puzzles are wanted.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Filter {
    pub goal: Option<Goal>,
    pub phase: Option<Phase>,
    pub theme: Option<Theme>,
    pub difficulty: Option<Difficulty>,
}

/// A seeded run of puzzles, each position once up to symmetry.
pub struct Puzzles {
    rules: Rules,
    filter: Filter,
    dice: Rng,
    seen: HashSet<Position>,
    /// How many of them have begun with a capture.
    captures: usize,
}

/// One of `items`, alike on machines of any word size.
pub(crate) fn pick<T: Copy>(dice: &mut Rng, items: &[T]) -> T {
    items[dice.u32(..items.len() as u32) as usize]
}

impl Puzzles {
    pub fn new(rules: Rules, filter: Filter, seed: u64) -> Self {
        Self {
            rules,
            filter,
            dice: Rng::with_seed(seed).fork(),
            seen: HashSet::new(),
            captures: 0,
        }
    }

    /// The next puzzle. Before each position that it tries, `proceed` may give up.
    pub fn next(
        &mut self,
        coach: &mut Coach,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Puzzle, CoachError> {
        if self.filter.theme == Some(Theme::Idea(Idea::FlyingTooSoon)) && !self.rules.flying() {
            return Err(CoachError::NotFound(format!(
                "no men fly in {}",
                self.rules
            )));
        }
        // Left to itself, play gives mostly defences in the opening.
        let goal = pick(&mut self.dice, &[Goal::Win, Goal::Win, Goal::Draw]);
        let phase = pick(
            &mut self.dice,
            &[
                Phase::Placing,
                Phase::Placing,
                Phase::Sliding,
                Phase::Sliding,
                Phase::Ending,
            ],
        );
        let choosy = Filter {
            goal: self.filter.goal.or(Some(goal)),
            phase: self.filter.phase.or(Some(phase)),
            ..self.filter
        };
        let mut missing = None;
        let mut is_covered = false;
        for games in 0..MOST_GAMES {
            let is_choosy =
                games < CHOOSY_GAMES && self.filter.theme.is_none() && missing.is_none();
            let filter = if is_choosy { choosy } else { self.filter };
            for position in self.positions_of_game(coach, filter.phase) {
                if !proceed() {
                    return Err(CoachError::Stopped);
                }
                match self.puzzle_at(coach, position, filter) {
                    Ok(Some(puzzle)) => return Ok(puzzle),
                    // A game that is about to end has its value without tables, but no draw has.
                    Ok(None) => {
                        is_covered =
                            is_covered || matches!(coach.outcome(&position), Ok(Outcome::Draw))
                    }
                    Err(error) if error.is_missing() => missing = missing.or(Some(error)),
                    Err(error) => return Err(error.into()),
                }
            }
            if games >= UNCOVERED_GAMES && missing.is_some() && !is_covered {
                break;
            }
        }
        if let Some(error) = missing {
            return Err(error.into());
        }
        let theme = self
            .filter
            .theme
            .map(|theme| format!(" with the theme {}", theme.name()))
            .unwrap_or_default();
        Err(CoachError::NotFound(format!(
            "{MOST_GAMES} games gave no further such puzzle{theme}; ask for another kind"
        )))
    }

    /// The positions of one game between fallible players, in random order.
    fn positions_of_game(&mut self, coach: &Coach, phase: Option<Phase>) -> Vec<Position> {
        let levels = [Level::Easy, Level::Strong];
        let players = [(); 2]
            .map(|()| Player::new(pick(&mut self.dice, &levels)).with_seed(self.dice.u64(..)));
        let mut game = Game::new(Position::start(self.rules));
        let goes_on = |game: &Game| {
            game.moves().len() < MOST_PLIES
                && (phase != Some(Phase::Placing) || game.position().is_placing())
        };
        while goes_on(&game)
            && let Some(play) = coach.move_of(players[game.moves().len() % 2], &game)
            && game.play(play).is_ok()
        {}
        let is_wanted =
            |position: &&Position| phase.is_none_or(|phase| Phase::of(position) == phase);
        let mut positions: Vec<_> = game
            .positions()
            .iter()
            .filter(is_wanted)
            .map(|at| at.without_clock())
            .collect();
        positions.sort_by_cached_key(|_| self.dice.u32(..));
        positions
    }

    fn puzzle_at(
        &mut self,
        coach: &mut Coach,
        position: Position,
        filter: Filter,
    ) -> Result<Option<Puzzle>, TableError> {
        if filter.theme.is_some_and(|theme| !theme.may_suit(&position)) {
            return Ok(None);
        }
        let Some((goal, solution)) = coach.solution(&position, filter)? else {
            return Ok(None);
        };
        let captures = solution[0].capture.is_some();
        // Captures are the first moves that anyone tries, so they begin a third of the puzzles at most.
        let wants_captures = filter.theme.is_some_and(Theme::begins_with_capture);
        let has_quota = self.captures < (self.seen.len() + 1) / 3;
        if (captures && !has_quota && !wants_captures)
            || self.seen.contains(&least_image(&position))
        {
            return Ok(None);
        }
        let themes = coach.themes(&position, goal, &solution)?;
        if filter.theme.is_some_and(|theme| !themes.contains(&theme)) {
            return Ok(None);
        }
        let difficulty = coach.difficulty(&position, &solution);
        // A plain block is in every game, and teaches only a beginner.
        let is_dull =
            difficulty == Difficulty::EASIEST && goal == Goal::Draw && self.dice.u32(..4) > 0;
        if filter
            .difficulty
            .map_or(is_dull, |wanted| wanted != difficulty)
        {
            return Ok(None);
        }
        self.seen.insert(least_image(&position));
        self.captures += usize::from(captures);
        Ok(Some(Puzzle {
            position,
            goal,
            solution,
            difficulty,
            themes,
        }))
    }
}
