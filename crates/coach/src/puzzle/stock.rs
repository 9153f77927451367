//! The puzzles of nine men that come with merels. Setting one reads no table.
//!
//! `examples/stock.rs` makes the file. Each of its lines has a difficulty, a goal, a phase, the
//! themes, the position and the solution, with tabs between them.

use super::{Difficulty, Filter, Puzzle, Theme};
use crate::dice::{pick, shuffle};
use crate::{Goal, Named, Phase};
use fastrand::Rng;
use merels_rules::{Move, Position, Rules, Symmetry};

const LINES: &str = include_str!("../../data/puzzles.tsv");

/// A line of the file. Its position and moves are read only if it is chosen.
#[derive(Clone, Copy)]
struct Entry([&'static str; 6]);

impl Entry {
    fn all() -> impl Iterator<Item = Self> {
        LINES.lines().map(|line| {
            let mut fields = line.split('\t');
            Self(std::array::from_fn(|_| fields.next().unwrap_or_default()))
        })
    }

    fn suits(self, filter: Filter) -> bool {
        let [difficulty, goal, phase, themes, ..] = self.0;
        filter
            .difficulty
            .is_none_or(|wanted| difficulty.parse() == Ok(wanted.get()))
            && filter.goal.is_none_or(|wanted| wanted.name() == goal)
            && filter.phase.is_none_or(|wanted| wanted.name() == phase)
            && filter
                .theme
                .is_none_or(|wanted| themes.split(' ').any(|name| name == wanted.name()))
    }

    fn puzzle(self) -> Option<Puzzle> {
        let [difficulty, goal, _, themes, position, solution] = self.0;
        let position = Position::parse(position, Rules::NINE).ok()?;
        let moves = solution
            .split(' ')
            .map(|text| Move::parse(text, position.board()).ok());
        let themes = themes
            .split_whitespace()
            .map(|name| Theme::named(name).ok());
        Some(Puzzle {
            position,
            goal: Goal::named(goal).ok()?,
            solution: moves.collect::<Option<_>>()?,
            difficulty: Difficulty::try_from(difficulty.parse::<u8>().ok()?).ok()?,
            themes: themes.collect::<Option<_>>()?,
        })
    }
}

impl Puzzle {
    /// Whether puzzles of these `rules` come with merels.
    pub fn has_stock(rules: Rules) -> bool {
        rules == Rules::NINE
    }

    /// All that come with merels.
    pub fn stock() -> impl Iterator<Item = Self> {
        Entry::all().filter_map(Entry::puzzle)
    }

    /// The `nth` of the stock that `filter` allows, counting round and round. It is turned by the
    /// `dice`, so that it looks new when it comes again.
    pub(crate) fn from_stock(filter: Filter, nth: u32, dice: &mut Rng) -> Option<Self> {
        let suitable: Vec<_> = Entry::all().filter(|entry| entry.suits(filter)).collect();
        let puzzle = suitable[(nth as usize).checked_rem(suitable.len())?].puzzle()?;
        Some(puzzle.turned(dice))
    }

    /// One of the `plainest` of the stock that `filter` allows: the easiest, and of those the ones
    /// with the fewest men and moves.
    pub(crate) fn plain_from_stock(
        filter: Filter,
        plainest: usize,
        dice: &mut Rng,
    ) -> Option<Self> {
        let suitable = Entry::all().filter(|entry| entry.suits(filter));
        let mut puzzles: Vec<_> = suitable.filter_map(Entry::puzzle).collect();
        puzzles.sort_by_key(|puzzle| {
            let men = puzzle.position.mover().men | puzzle.position.waiter().men;
            (puzzle.difficulty, men.len() + puzzle.solution.len())
        });
        puzzles.truncate(plainest);
        shuffle(dice, &mut puzzles);
        Some(puzzles.pop()?.turned(dice))
    }

    /// Up to `count` of the stock that `filter` allows, each once.
    pub fn set_from_stock(filter: Filter, count: usize, seed: u64) -> Vec<Self> {
        let dice = &mut Rng::with_seed(seed).fork();
        let mut suitable: Vec<_> = Entry::all().filter(|entry| entry.suits(filter)).collect();
        shuffle(dice, &mut suitable);
        let chosen = suitable.into_iter().take(count).filter_map(Entry::puzzle);
        chosen.map(|puzzle| puzzle.turned(dice)).collect()
    }

    /// The one of the stock that can be turned into this `position` with these `replies`.
    pub(crate) fn in_stock(position: Position, replies: &[Move]) -> Option<Self> {
        let images = Symmetry::all().map(|symmetry| symmetry.of_position(&position).to_string());
        let images: Vec<_> = images.collect();
        let is_image = |&Entry([.., text, _]): &Entry| images.iter().any(|image| image == text);
        let puzzle = Entry::all().find(is_image)?.puzzle()?;
        Symmetry::all()
            .map(|symmetry| puzzle.clone().turned_by(symmetry))
            .find(|turned| turned.position == position && turned.replies() == replies)
    }

    fn turned(self, dice: &mut Rng) -> Self {
        self.turned_by(pick(dice, &Symmetry::all().collect::<Vec<_>>()))
    }

    fn turned_by(self, symmetry: Symmetry) -> Self {
        let solution = self.solution.iter().map(|&play| symmetry.of_move(play));
        Self {
            position: symmetry.of_position(&self.position),
            solution: solution.collect(),
            ..self
        }
    }

    /// Its line in the stock's file.
    pub fn stock_line(&self) -> String {
        let themes: Vec<_> = self.themes.iter().map(|theme| theme.name()).collect();
        let solution: Vec<_> = self.solution.iter().map(Move::to_string).collect();
        let fields = [
            self.difficulty.to_string(),
            self.goal.name().to_owned(),
            Phase::of(&self.position).name().to_owned(),
            themes.join(" "),
            self.position.to_string(),
            solution.join(" "),
        ];
        fields.join("\t")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_line_is_another_puzzle_whose_solution_can_be_played() {
        let mut seen = HashSet::new();
        for (puzzle, line) in Puzzle::stock().zip(LINES.lines()) {
            assert_eq!(puzzle.stock_line(), line);
            assert!(
                seen.insert(Symmetry::least_image(&puzzle.position)),
                "{line}"
            );
            let end = puzzle
                .solution
                .iter()
                .try_fold(puzzle.position, |at, &play| at.play(play));
            assert!(end.is_ok() && puzzle.solution.len() % 2 == 1, "{line}");
        }
        assert_eq!(seen.len(), LINES.lines().count());
        assert!(seen.len() >= 3000);
    }

    #[test]
    #[ignore = "needs the whole tables of nine men, in MERELS_TABLES"]
    fn each_move_of_each_solution_is_the_only_one_that_keeps_the_goal() {
        let tables = merels_probe::Tablebase::open(std::env::var_os("MERELS_TABLES").unwrap());
        let mut coach = crate::Coach::new(&tables);
        for puzzle in Puzzle::stock() {
            let Puzzle { position, goal, .. } = puzzle;
            let outcome = coach.outcome(&position).unwrap();
            assert_eq!(outcome, goal.outcome(), "{position}");
            let stands = coach.stands_under_rules(&position, goal, &puzzle.solution);
            assert!(stands.unwrap(), "{position}");
        }
    }

    #[test]
    fn each_theme_and_each_difficulty_has_puzzles_to_choose_from() {
        let count = |filter| Entry::all().filter(|entry| entry.suits(filter)).count();
        for &theme in Theme::ALL {
            let filter = Filter {
                theme: Some(theme),
                ..Filter::default()
            };
            assert!(count(filter) >= 30, "{}", theme.name());
        }
        for difficulty in Difficulty::ALL {
            let filter = Filter {
                difficulty: Some(difficulty),
                ..Filter::default()
            };
            assert!(count(filter) >= 400, "{difficulty}");
        }
    }
}
