//! Where a game was won and lost.

mod annotate;
mod appraisal;
mod appraiser;

pub use appraisal::Appraisal;
use appraiser::Appraiser;
use merels_probe::{Metric, Outcome, TableError, Tablebase};
use merels_rules::{Colour, Ending, Game, Move};

/// One ply of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The side that moved.
    pub side: Colour,
    /// Its move.
    pub play: Move,
    /// What the position before was worth to that side, if the tables can tell.
    pub before: Option<Appraisal>,
    /// What the position after is worth to that side, if the tables can tell.
    pub after: Option<Appraisal>,
    /// A best move, if the tables cover the position. It is the move that was played, unless another is better.
    pub best: Option<Move>,
    /// For a mistake, the best move and then best play by both sides, up to [`Review::LINE_PLIES`]. Otherwise empty.
    pub line: Vec<Move>,
}

impl ReviewedPly {
    /// The outcome that the mover had and the worse one that is left, if this ply is certain to have changed the result.
    pub fn mistake(&self) -> Option<(Outcome, Outcome)> {
        let had = self.before?.outcome();
        let left = self.after?.outcome();
        (left < had).then_some((had, left))
    }

    /// A mistake in words, such as `turns a win into a draw`.
    pub fn mistake_in_words(&self) -> Option<String> {
        self.mistake()
            .map(|(had, left)| format!("turns a {had} into a {left}"))
    }
}

/// How one side played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The plies that it played.
    pub plies: usize,
    /// Those of them whose values before and after are both known.
    pub valued: usize,
    /// Those of them that changed the result, numbered from 1 in the game.
    pub mistakes: Vec<usize>,
}

/// The value of every ply of a game.
///
/// ```
/// use merels_play::Review;
/// use merels_probe::{Game, Metric, Position, Rules, Tablebase};
///
/// # let files = merels_solver::Job::new(Rules::NINE, Metric::ToEnd).up_to(3).solve_in_memory()?;
/// let tables = Tablebase::from_bytes(files)?;
/// let mut game = Game::new(Position::parse(".BB/.W./.WW/....../.../.../B.. w 0 0", Rules::NINE)?);
/// game.play_list("d6-b6")?;
/// let review = Review::new(&tables, &game, Metric::ToEnd)?;
/// assert_eq!(review.plies[0].mistake_in_words().as_deref(), Some("turns a win into a loss"));
/// assert_eq!(review.plies[0].line.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// What its depths count, wherever those tables are at hand.
    pub metric: Metric,
    /// The value of the game's first position, if the tables cover it.
    pub start: Option<Appraisal>,
    /// One for each move of the game.
    pub plies: Vec<ReviewedPly>,
    /// Why some values are unknown: the first table that was missing.
    pub missing: Option<TableError>,
}

impl Review {
    /// The most plies in [`ReviewedPly::line`].
    pub const LINE_PLIES: usize = 8;

    /// Reviews `game` by `metric`, and by the other metric where that alone can tell the result under the clock.
    ///
    /// Where a game goes on after a draw, the ply that drew it is valued as a draw, and the later ones as if a new
    /// game had begun there.
    ///
    /// # Errors
    /// If a table is damaged. A missing one only leaves values unknown.
    pub fn new(tables: &Tablebase, game: &Game, metric: Metric) -> Result<Self, TableError> {
        Self::paced(tables, game, metric, || Ok(()))
    }

    /// As [`Review::new`], but asks `proceed` before each ply, and gives up with its error.
    #[doc(hidden)]
    pub fn paced<E: From<TableError>>(
        tables: &Tablebase,
        game: &Game,
        metric: Metric,
        mut proceed: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut appraiser = Appraiser::new(tables, metric);
        let mut so_far = Game::new(game.start());
        let start = appraiser.appraise(&so_far)?;
        let mut before = start;
        let mut plies = Vec::with_capacity(game.moves().len());
        for &play in game.moves() {
            proceed()?;
            let position = so_far.position();
            let side = so_far.position().turn();
            if let Some(draw) = so_far.ending() {
                so_far = Game::new(if draw == Ending::Clock {
                    position.without_clock()
                } else {
                    position
                });
                before = appraiser.appraise(&so_far)?;
            }
            let earlier = so_far.clone();
            so_far.play_on(play).expect("a game's moves are legal");
            let next = appraiser.appraise(&so_far)?;
            let after = next.map(|next| next.for_side(side));
            let mut ply = ReviewedPly {
                side,
                play,
                before,
                after,
                best: None,
                line: Vec::new(),
            };
            appraiser.advise(earlier, &mut ply)?;
            plies.push(ply);
            before = next;
        }
        Ok(Self {
            metric,
            start,
            plies,
            missing: appraiser.missing,
        })
    }

    /// How `side` played.
    pub fn summary(&self, side: Colour) -> Summary {
        let own = || (1..).zip(&self.plies).filter(|(_, ply)| ply.side == side);
        Summary {
            plies: own().count(),
            valued: own()
                .filter(|(_, ply)| ply.before.is_some() && ply.after.is_some())
                .count(),
            mistakes: own()
                .filter(|(_, ply)| ply.mistake().is_some())
                .map(|(number, _)| number)
                .collect(),
        }
    }

    /// The number of the last ply that changed the result, from 1.
    pub fn last_mistake(&self) -> Option<usize> {
        self.plies
            .iter()
            .rposition(|ply| ply.mistake().is_some())
            .map(|place| place + 1)
    }
}
