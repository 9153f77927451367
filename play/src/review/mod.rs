//! Where a game was won and lost.

mod annotate;
mod appraiser;

use appraiser::Appraiser;
use merels_probe::{Metric, Outcome, TableError, Tablebase, Value};
use merels_rules::{Colour, Ending, Game, Move};
use std::fmt;

/// What a position is worth to one side, with the clock and the game's repetitions.
///
/// It is displayed as a result, such as `White wins in 7 plies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The side that it is for.
    pub side: Colour,
    /// The value for that side.
    pub value: Value,
    /// What the depth counts. It is depth to capture where only those tables could tell the result under the clock.
    pub metric: Metric,
    /// False where the clock or a repetition may yet turn a win or loss into a draw.
    pub certain: bool,
}

impl Appraisal {
    /// The same position, for `side`.
    #[must_use]
    pub fn for_side(self, side: Colour) -> Self {
        let value = match self.value {
            Value::Win(depth) if side != self.side => Value::Loss(depth),
            Value::Loss(depth) if side != self.side => Value::Win(depth),
            same => same,
        };
        Self { side, value, ..self }
    }

    /// Who wins with perfect play, if anyone does.
    pub fn winner(self) -> Option<Colour> {
        [Some(!self.side), None, Some(self.side)][self.value.outcome() as usize]
    }
}

impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some((winner, depth)) = self.winner().zip(self.value.depth()) else { return f.pad("draw") };
        let doubt = if self.certain { "" } else { ", unless the clock or a repetition draws" };
        f.pad(&match self.metric {
            _ if depth.plies() == 0 => format!("{winner} has won"),
            Metric::ToEnd => format!("{winner} wins in {depth}{doubt}"),
            Metric::ToCapture => format!("{winner} wins, {depth} to the next capture or placement{doubt}"),
        })
    }
}

/// One ply of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The side that moved.
    pub side: Colour,
    /// Its move.
    pub play: Move,
    /// What the position before was worth to that side, if the tables cover it.
    pub before: Option<Appraisal>,
    /// What the position after is worth to that side, if the tables cover it.
    pub after: Option<Appraisal>,
    /// A best move, if the tables cover the position. It is the move that was played, unless another is better.
    pub best: Option<Move>,
    /// For a mistake, the best move and then best play by both sides, up to [`Review::LINE_PLIES`]. Otherwise empty.
    pub line: Vec<Move>,
}

impl ReviewedPly {
    /// The outcome that the mover had and the worse one that is left, if this ply changed the result.
    pub fn mistake(&self) -> Option<(Outcome, Outcome)> {
        let (had, left) = (self.before?.value.outcome(), self.after?.value.outcome());
        (left < had).then_some((had, left))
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
/// # use merels_play::Review;
/// # use merels_probe::{Game, Metric, Position, Rules, Tablebase};
/// let mut game = Game::new(Position::start(Rules::NINE));
/// game.play_list("d2 d6 f4")?;
/// let review = Review::new(&Tablebase::open("tables"), &game, Metric::ToEnd)?;
/// for (number, ply) in (1..).zip(&review.plies) {
///     if let Some((had, left)) = ply.mistake() {
///         println!("ply {number} turned a {had} into a {left}");
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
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
        let (mut appraiser, mut so_far) = (Appraiser::new(tables, metric), Game::new(game.start()));
        let start = appraiser.appraise(&so_far)?;
        let (mut before, mut plies) = (start, Vec::with_capacity(game.moves().len()));
        for &play in game.moves() {
            let (position, side) = (so_far.position(), so_far.position().turn());
            if let Some(draw) = so_far.ending() {
                so_far = Game::new(if draw == Ending::Clock { position.without_clock() } else { position });
                before = appraiser.appraise(&so_far)?;
            }
            let earlier = so_far.clone();
            so_far.play_on(play).expect("a game's moves are legal");
            let next = appraiser.appraise(&so_far)?;
            let after = next.map(|next| next.for_side(side));
            let mut ply = ReviewedPly { side, play, before, after, best: None, line: Vec::new() };
            appraiser.advise(earlier, &mut ply)?;
            plies.push(ply);
            before = next;
        }
        Ok(Self { start, plies, missing: appraiser.missing })
    }

    /// How `side` played.
    pub fn summary(&self, side: Colour) -> Summary {
        let own = || (1..).zip(&self.plies).filter(|(_, ply)| ply.side == side);
        Summary {
            plies: own().count(),
            valued: own().filter(|(_, ply)| ply.before.is_some() && ply.after.is_some()).count(),
            mistakes: own().filter(|(_, ply)| ply.mistake().is_some()).map(|(number, _)| number).collect(),
        }
    }

    /// The number of the last ply that changed the result, from 1.
    pub fn last_mistake(&self) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.mistake().is_some()).map(|place| place + 1)
    }
}
