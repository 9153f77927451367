//! Puzzles: positions from plausible games in which one move, and only one, wins or holds.

mod difficulty;
mod filter;
mod solution;
mod stock;
mod themes;

pub use difficulty::Difficulty;
pub use filter::Filter;
pub use themes::Theme;

use crate::dice::{pick, shuffle};
use crate::error::go_on;
use crate::why::Idea;
use crate::{Coach, CoachError, Goal, Phase, words};
use fastrand::Rng;
use merels_language::{Message, message};
use merels_play::{Level, Player};
use merels_probe::{Outcome, TableError};
use merels_rules::{Game, Move, Position, Rules, Symmetry};
use std::collections::HashSet;

/// The games that are played for one puzzle before the search gives up.
const MOST_GAMES: usize = 2000;
/// For this many games the search insists on a goal and a phase that it has drawn. After that it
/// takes any that the filter allows.
const CHOOSY_GAMES: usize = 25;
/// If the tables cover none of this many games, the search gives up early.
const UNCOVERED_GAMES: usize = 40;
/// A longer game goes in circles.
const MOST_PLIES: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    pub goal: Goal,
    /// Both sides' moves. It begins and ends with the solver's, and each of those is the only one
    /// that keeps the goal.
    pub solution: Vec<Move>,
    pub difficulty: Difficulty,
    pub themes: Vec<Theme>,
}

impl Puzzle {
    /// The other side's moves in the solution.
    pub fn replies(&self) -> Vec<Move> {
        self.solution.iter().copied().skip(1).step_by(2).collect()
    }
}

impl Coach<'_> {
    /// The same puzzle, with the themes and the difficulty that the coach gives it now, unless
    /// it hangs on a draw rule.
    pub fn judged_anew(&mut self, puzzle: Puzzle) -> Result<Option<Puzzle>, TableError> {
        self.puzzle_of(puzzle.position, puzzle.goal, puzzle.solution)
    }

    /// The puzzle with this `solution`, if each of the solver's moves is the only one to reach
    /// `goal`, with the draw rules and without.
    pub(crate) fn puzzle_of(
        &mut self,
        position: Position,
        goal: Goal,
        solution: Vec<Move>,
    ) -> Result<Option<Puzzle>, TableError> {
        let ends_with_reply = solution.len().is_multiple_of(2);
        if ends_with_reply || !self.stands_under_rules(&position, goal, &solution)? {
            return Ok(None);
        }
        Ok(Some(Puzzle {
            themes: self.themes(&position, goal, &solution)?,
            difficulty: self.difficulty(&position, &solution),
            position,
            goal,
            solution,
        }))
    }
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

    /// Keeps the run from giving `puzzle` again.
    pub fn leave_out(&mut self, puzzle: &Puzzle) {
        self.seen.insert(Symmetry::least_image(&puzzle.position));
        self.captures += usize::from(puzzle.solution[0].capture.is_some());
    }

    /// Has the run go on with another `filter`.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
    }

    /// The next puzzle. Before each position that it tries, `proceed` may give up.
    pub fn next(
        &mut self,
        coach: &mut Coach,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Puzzle, CoachError> {
        if self.filter.theme == Some(Theme::Idea(Idea::FlyingTooSoon)) && !self.rules.flying() {
            return Err(CoachError::NotFound(message!(
                "lack-flying",
                rules = words::rules(self.rules)
            )));
        }
        let choosy = self.with_drawn_goal_and_phase();
        let mut missing = None;
        let mut is_covered = false;
        for games in 0..MOST_GAMES {
            let is_choosy =
                games < CHOOSY_GAMES && self.filter.theme.is_none() && missing.is_none();
            let filter = if is_choosy { choosy } else { self.filter };
            for position in self.positions_of_game(coach, filter.phase) {
                go_on(&mut proceed)?;
                match self.puzzle_at(coach, position, filter) {
                    Ok(Some(puzzle)) => return Ok(puzzle),
                    Ok(None) => {
                        // Only a draw shows that there are tables: a game that is about to end has
                        // its value without them.
                        if !is_covered {
                            is_covered = matches!(coach.outcome(&position), Ok(Outcome::Draw));
                        }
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
        let theme = self.filter.theme;
        Err(CoachError::NotFound(message!(
            "lack-puzzle",
            games = MOST_GAMES,
            themed = theme.is_some(),
            theme = theme.map_or(Message::verbatim(""), Theme::title),
        )))
    }

    /// The filter, with a goal and a phase drawn by lot where it has none. Without that, most
    /// puzzles would be defences in the opening.
    fn with_drawn_goal_and_phase(&mut self) -> Filter {
        use Phase::{Ending, Placing, Sliding};
        let goal = pick(&mut self.dice, &[Goal::Win, Goal::Win, Goal::Draw]);
        let phase = pick(
            &mut self.dice,
            &[Placing, Placing, Sliding, Sliding, Ending],
        );
        Filter {
            goal: self.filter.goal.or(Some(goal)),
            phase: self.filter.phase.or(Some(phase)),
            ..self.filter
        }
    }

    fn fallible_player(&mut self) -> Player {
        let level = pick(&mut self.dice, &[Level::Easy, Level::Strong]);
        Player::new(level).with_seed(self.dice.u64(..))
    }

    /// The positions of one game between fallible players, in random order.
    fn positions_of_game(&mut self, coach: &Coach, phase: Option<Phase>) -> Vec<Position> {
        let players = [self.fallible_player(), self.fallible_player()];
        let mut game = Game::new(Position::start(self.rules));
        let goes_on = |game: &Game| {
            game.moves().len() < MOST_PLIES
                && (phase != Some(Phase::Placing) || game.position().is_placing())
        };
        while goes_on(&game) {
            let player = players[game.moves().len() % 2];
            let Some(play) = coach.move_of(player, &game) else {
                break;
            };
            if game.play(play).is_err() {
                break;
            }
        }
        let is_wanted =
            |position: &&Position| phase.is_none_or(|phase| Phase::of(position) == phase);
        let mut positions: Vec<_> = game
            .positions()
            .iter()
            .filter(is_wanted)
            .map(|at| at.without_clock())
            .collect();
        shuffle(&mut self.dice, &mut positions);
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
        // Captures are the first moves that anyone tries, so they begin a third of the puzzles at
        // most.
        let wants_captures = filter.theme.is_some_and(Theme::begins_with_capture);
        let has_quota = self.captures < (self.seen.len() + 1) / 3;
        if (captures && !has_quota && !wants_captures)
            || self.seen.contains(&Symmetry::least_image(&position))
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
        let is_wanted = match filter.difficulty {
            Some(wanted) => difficulty == wanted,
            None => !is_dull,
        };
        if !is_wanted {
            return Ok(None);
        }
        let puzzle = Puzzle {
            position,
            goal,
            solution,
            difficulty,
            themes,
        };
        self.leave_out(&puzzle);
        Ok(Some(puzzle))
    }
}
