//! An opening repertoire: one move for its owner in each position, and every distinct reply.

use crate::coach::extended;
use crate::listing::Listed;

use crate::Coach;
use merels_probe::{Outcome, TableError, Value};
use merels_rules::{Colour, Game, Move, Position, Symmetry};

use std::collections::HashSet;

/// The most plies of a book. Each pair of them makes it some seventeen times as large.
pub const MOST_PLIES: usize = 8;
/// The plies of a refutation, where the tables know the fastest.
const REFUTATION_PLIES: usize = 5;

/// A move of the opponent's.
#[derive(Clone, Debug)]
pub struct Reply {
    pub listed: Listed,
    /// How the owner's win begins, if the reply loses where another would not. Otherwise empty.
    pub refutation: Vec<Move>,
}

/// A position in which the book's owner is to move.
#[derive(Debug)]
pub struct Entry {
    pub position: Position,
    pub play: Move,
    /// Whether the position, or an image of it, has come earlier in the book. It then has no
    /// branches here.
    pub transposes: bool,
    pub branches: Vec<Branch>,
}

#[derive(Debug)]
pub struct Branch {
    pub reply: Reply,
    /// None where the book or the game ends.
    pub entry: Option<Entry>,
}

/// The owner's first move, or the opponent's first moves.
#[derive(Debug)]
pub enum Book {
    Moving(Entry),
    Waiting(Vec<Branch>),
}

impl Book {
    /// Each position once up to symmetry, in the order of the tree.
    pub fn entries(&self) -> Vec<&Entry> {
        fn below(branches: &[Branch]) -> impl DoubleEndedIterator<Item = &Entry> {
            branches
                .iter()
                .filter_map(|branch| branch.entry.as_ref())
                .filter(|entry| !entry.transposes)
        }
        let mut waiting = match self {
            Self::Moving(entry) => vec![entry],
            Self::Waiting(branches) => below(branches).rev().collect(),
        };
        let mut entries = Vec::new();
        while let Some(entry) = waiting.pop() {
            entries.push(entry);
            waiting.extend(below(&entry.branches).rev());
        }
        entries
    }
}

impl Coach<'_> {
    /// The book's move, unless the game is over: the fastest win, or the draw with the best grade.
    pub fn book_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let game = Game::new(*position);
        if game.ending().is_some() || self.outcome(position)? != Outcome::Draw {
            return self.judge.best_move(&game);
        }
        Ok(self.graded_draws(&game)?.first().map(|&(play, _)| play))
    }

    /// Every distinct move of `game`, the best first.
    pub fn replies(&mut self, game: &Game) -> Result<Vec<Reply>, TableError> {
        let listing = self.listing(game)?;
        let can_hold = listing
            .first()
            .is_some_and(|best| best.verdict.outcome() > Some(Outcome::Loss));
        let mut replies = Vec::new();
        for listed in listing {
            let is_mistake = can_hold && listed.verdict.outcome() == Some(Outcome::Loss);
            let refutation = if is_mistake {
                self.refutation(game, listed.play)?
            } else {
                Vec::new()
            };
            replies.push(Reply { listed, refutation });
        }
        Ok(replies)
    }

    fn refutation(&mut self, game: &Game, losing: Move) -> Result<Vec<Move>, TableError> {
        let mut game = extended(game, losing);
        let first = game.moves().len();
        let mut next = self.book_move(&game.position())?;
        while let Some(best) = next {
            if game.play(best).is_err() || game.moves().len() >= first + REFUTATION_PLIES {
                break;
            }
            let verdict = self.judge.certain_verdict(&game)?;
            if verdict.value().and_then(Value::depth).is_none() {
                break;
            }
            next = self.judge.best_move(&game)?;
        }
        Ok(game.moves()[first..].to_vec())
    }

    /// The repertoire of `owner` for so many `plies` from `start`.
    pub fn book(
        &mut self,
        start: Position,
        owner: Colour,
        plies: usize,
    ) -> Result<Book, TableError> {
        let game = Game::new(start);
        let seen = &mut HashSet::new();
        if start.turn() == owner
            && let Some(entry) = self.entry(&game, plies, seen)?
        {
            return Ok(Book::Moving(entry));
        }
        Ok(Book::Waiting(self.branches(&game, plies, seen)?))
    }

    fn entry(
        &mut self,
        game: &Game,
        plies: usize,
        seen: &mut HashSet<Position>,
    ) -> Result<Option<Entry>, TableError> {
        let position = game.position();
        if game.moves().len() >= plies || game.ending().is_some() {
            return Ok(None);
        }
        let Some(play) = self.book_move(&position)? else {
            return Ok(None);
        };
        let transposes = !seen.insert(Symmetry::least_image(&position));
        let branches = if transposes {
            Vec::new()
        } else {
            self.branches(&extended(game, play), plies, seen)?
        };
        Ok(Some(Entry {
            position,
            play,
            transposes,
            branches,
        }))
    }

    fn branches(
        &mut self,
        game: &Game,
        plies: usize,
        seen: &mut HashSet<Position>,
    ) -> Result<Vec<Branch>, TableError> {
        let mut branches = Vec::new();
        if game.moves().len() < plies {
            for reply in self.replies(game)? {
                let entry = self.entry(&extended(game, reply.listed.play), plies, seen)?;
                branches.push(Branch { reply, entry });
            }
        }
        Ok(branches)
    }
}
