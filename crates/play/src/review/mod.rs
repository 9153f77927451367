//! Where a game was won and lost.

mod annotate;
mod appraisal;
mod appraiser;
mod ply;

pub use appraisal::Appraisal;
pub use ply::ReviewedPly;

use appraiser::Appraiser;
use merels_probe::{Metric, TableError, Tablebase};
use merels_rules::record::Record;
use merels_rules::{Colour, Ending, Game, Move, Position};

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
/// # let job = merels_solver::Job::new(Rules::NINE, Metric::ToEnd).up_to(3);
/// # let files = job.solve_in_memory()?;
/// let tables = Tablebase::from_bytes(files)?;
/// let start = Position::parse(".BB/.W./.WW/....../.../.../B.. w 0 0", Rules::NINE)?;
/// let mut game = Game::new(start);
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
    pub const LINE_PLIES: usize = ply::LINE_PLIES;

    /// Reviews `game` by `metric`, and by the other metric where that alone can tell the result
    /// under the clock.
    ///
    /// Where a game goes on after a draw, the ply that drew it is valued as a draw, and the later
    /// ones as if a new game had begun there.
    ///
    /// # Errors
    /// If a table is damaged. A missing one only leaves values unknown.
    pub fn new(tables: &Tablebase, game: &Game, metric: Metric) -> Result<Self, TableError> {
        Self::paced(tables, game, metric, || Ok(()))
    }

    /// As [`Review::new`], for the game of a `record`. If that has an
    /// [unknown rule](Record::unknown_rule), no ply gets a value.
    ///
    /// # Errors
    /// As [`Review::new`].
    pub fn of_record(
        tables: &Tablebase,
        record: &Record,
        metric: Metric,
    ) -> Result<Self, TableError> {
        match record.unknown_rule() {
            Some(_) => Ok(Self::without_values(&record.game, metric)),
            None => Self::new(tables, &record.game, metric),
        }
    }

    /// The plies of `game`, none of which has a value.
    pub fn without_values(game: &Game, metric: Metric) -> Self {
        let ply = |(position, &play): (&Position, &Move)| ReviewedPly {
            side: position.turn(),
            play,
            before: None,
            after: None,
            best: None,
            line: Vec::new(),
        };
        Self {
            metric,
            start: None,
            plies: game.positions().iter().zip(game.moves()).map(ply).collect(),
            missing: None,
        }
    }

    /// As [`Review::new`], but calls `proceed` before each ply, so that the caller can stop a long
    /// review.
    ///
    /// # Errors
    /// The first error of `proceed`, or a damaged table.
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
            let side = position.turn();
            if let Some(draw) = so_far.ending() {
                let fresh = if draw == Ending::Clock {
                    position.without_clock()
                } else {
                    position
                };
                so_far = Game::new(fresh);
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
        let mut summary = Summary::default();
        for (number, ply) in (1..).zip(&self.plies) {
            if ply.side != side {
                continue;
            }
            summary.plies += 1;
            if ply.before.is_some() && ply.after.is_some() {
                summary.valued += 1;
            }
            if ply.mistake().is_some() {
                summary.mistakes.push(number);
            }
        }
        summary
    }

    /// The number of the last ply that changed the result, from 1.
    pub fn last_mistake(&self) -> Option<usize> {
        self.plies
            .iter()
            .rposition(|ply| ply.mistake().is_some())
            .map(|place| place + 1)
    }
}
