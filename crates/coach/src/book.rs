//! An opening repertoire: one move for its owner in each position, and every distinct reply.

use crate::coach::extended;
use crate::facts::{defences, room};
use crate::listing::{Listed, Traps};
use crate::symmetry::{images, least_image, to_least};
use crate::{Coach, Goal};
use merels_probe::{Outcome, TableError, Value};
use merels_rules::{Colour, Game, Move, Position};
use std::cmp::Reverse;
use std::collections::HashSet;

/// The most plies of a book. Each pair of them makes it some seventeen times as large.
pub const MOST_PLIES: usize = 8;
/// The plies of a refutation, where the tables know the fastest.
const REFUTATION_PLIES: usize = 5;

/// A move of the opponent's.
#[derive(Clone, Debug)]
pub struct Reply {
    pub listed: Listed,
    /// If it throws away a draw or a win and loses: how the win begins. Otherwise empty.
    pub refutation: Vec<Move>,
}

/// A position in which the book's owner is to move.
#[derive(Debug)]
pub struct Entry {
    pub position: Position,
    pub play: Move,
    /// Whether the position, or an image of it, has come earlier in the book. It then has no branches here.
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
        let next = || {
            waiting
                .pop()
                .inspect(|entry| waiting.extend(below(&entry.branches).rev()))
        };
        std::iter::from_fn(next).collect()
    }
}

impl Coach<'_> {
    /// The book's move, unless the game is over: the fastest win, or the draw after which most of the plausible replies lose.
    ///
    /// Every image of a position gets the image of one move, so a book can be learned up to symmetry.
    pub fn book_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let symmetry = to_least(position);
        let chosen = self.most_testing(&symmetry.of_position(position))?;
        Ok(position
            .moves()
            .iter()
            .copied()
            .find(|&legal| Some(symmetry.of_move(legal)) == chosen))
    }

    fn most_testing(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        if self.outcome(position)? != Outcome::Draw {
            return self.judge.best_move(&Game::new(*position));
        }
        let mut rated = Vec::new();
        for play in self.keepers(position, Goal::Draw, usize::MAX)? {
            let after = position.after(play);
            // Where no reply loses yet, as in the first plies, room is what makes trouble later.
            let lead = room(&after, after.waiter().men).cast_signed()
                - room(&after, after.mover().men).cast_signed();
            // Anyone blocks a plain threat, so only the replies that do are counted.
            let replies = Some(defences(&after))
                .filter(|all| !all.is_empty())
                .unwrap_or_else(|| after.moves().to_vec());
            let traps = Traps::among(&mut self.judge, &after, &replies)?;
            rated.push((Reverse((traps.trouble(), lead)), play));
        }
        Ok(rated.into_iter().min().map(|(_, play)| play))
    }

    /// Whether `play` is the book's move, or its mirror image.
    pub(crate) fn is_book_move(
        &mut self,
        position: &Position,
        play: Move,
    ) -> Result<bool, TableError> {
        Ok(self
            .book_move(position)?
            .is_some_and(|book| images(position, book).any(|image| image == play)))
    }

    /// Every distinct move of `game`, the most testing first.
    pub fn replies(&mut self, game: &Game) -> Result<Vec<Reply>, TableError> {
        let listing = self.listing(game)?;
        let can_hold = listing
            .first()
            .is_some_and(|best| best.verdict.outcome() > Some(Outcome::Loss));
        let reply = |listed: Listed| {
            let is_mistake = can_hold && listed.verdict.outcome() == Some(Outcome::Loss);
            Ok(Reply {
                refutation: if is_mistake {
                    self.refutation(game, listed.play)?
                } else {
                    Vec::new()
                },
                listed,
            })
        };
        listing.into_iter().map(reply).collect()
    }

    fn refutation(&mut self, game: &Game, losing: Move) -> Result<Vec<Move>, TableError> {
        let mut game = extended(game, losing);
        let first = game.moves().len();
        let mut next = self.book_move(&game.position())?;
        while next.is_some_and(|best| game.play(best).is_ok())
            && game.moves().len() < first + REFUTATION_PLIES
        {
            let has_depth = self
                .judge
                .certain_verdict(&game)?
                .value()
                .and_then(Value::depth)
                .is_some();
            next = if has_depth {
                self.judge.best_move(&game)?
            } else {
                None
            };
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
        Ok(
            match if start.turn() == owner {
                self.entry(&game, plies, seen)?
            } else {
                None
            } {
                Some(entry) => Book::Moving(entry),
                None => Book::Waiting(self.branches(&game, plies, seen)?),
            },
        )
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
        let transposes = !seen.insert(least_image(&position));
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
        let replies = if game.moves().len() < plies {
            self.replies(game)?
        } else {
            Vec::new()
        };
        let branch = |reply: Reply| {
            Ok(Branch {
                entry: self.entry(&extended(game, reply.listed.play), plies, seen)?,
                reply,
            })
        };
        replies.into_iter().map(branch).collect()
    }
}
