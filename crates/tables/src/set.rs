//! What tables are called, and which games share them.

use crate::graph::Graph;
use crate::{Material, Men, Metric, Score, Value};
use merels_rules::{Board, ClockLimit, Rules};
use std::{fmt, path::PathBuf};

/// The tables of one rule set in one metric.
///
/// ```
/// use merels_tables::{Material, Metric, TableSet};
///
/// let rules = "ten men with flying (Lasker morris)".parse()?;
/// let lasker = TableSet { rules, metric: Metric::ToEnd };
/// assert_eq!(lasker.stored().count(), 2482);
/// assert_eq!(lasker.options(), " --lasker");
/// // With empty hands it is played as nine men is, so those tables are the same files.
/// assert!(lasker.table(Material::movement(7, 6)).path().starts_with("nine"));
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableSet {
    /// The rules.
    pub rules: Rules,
    /// What its depths count.
    pub metric: Metric,
}

impl TableSet {
    /// The name of its folder, such as `nine` or `twelve-no-flying-clock`.
    ///
    /// A table on which one of its options has no bearing lies in the folder without that option:
    /// see [`TableId::path`].
    pub fn name(self) -> String {
        self.rules.folder() + self.if_clock("-clock")
    }

    /// The command-line options that select it, each after a blank.
    pub fn options(self) -> String {
        self.rules.flags() + self.if_clock(" --clock")
    }

    fn if_clock(self, text: &str) -> &str {
        if self.metric == Metric::ToCapture {
            text
        } else {
            ""
        }
    }

    /// Its table of `material`.
    pub const fn table(self, material: Material) -> TableId {
        TableId {
            set: self,
            material,
        }
    }

    /// The tables that a whole solve leaves: movement first, and then by the men in hand.
    pub fn stored(self) -> impl Iterator<Item = TableId> {
        let graph = self.graph();
        graph
            .materials()
            .filter(move |&material| graph.is_stored(material))
            .map(move |material| self.table(material))
    }

    /// Which tables the game has, and which follow from which.
    #[inline]
    pub const fn graph(self) -> Graph {
        Graph::new(self.rules)
    }

    /// Whether its tables have clock tables beside them.
    pub fn has_clock_tables(self) -> bool {
        self.metric == Metric::ToEnd && self.rules.has_clock()
    }

    /// What a move is worth at clock 0, if it is made under this `limit` and leads to a position of
    /// the value `reply`.
    #[inline]
    pub fn before_move(self, reply: Value, restarts_clock: bool, limit: ClockLimit) -> Value {
        let worth = reply.before_move(self.metric, restarts_clock);
        worth.before_limit(self.metric, 0, limit)
    }

    /// The plies of [`Rules::shortest_clock`]. Only a result that takes more can be spoiled.
    ///
    /// # Panics
    /// If the game has no clock.
    pub fn shortest_clock_plies(self) -> usize {
        plies_of(self.rules.shortest_clock())
    }
}

fn plies_of(limit: ClockLimit) -> usize {
    limit
        .plies()
        .expect("only a game with a clock is solved by depth to capture")
}

impl fmt::Display for TableSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.rules, self.metric)
    }
}

/// Names one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId {
    /// Its rules and metric.
    pub set: TableSet,
    /// Its men.
    pub material: Material,
}

impl TableId {
    /// Where its file lies within a folder of tables. Games in which it has the same values have
    /// the same path.
    pub fn path(self) -> PathBuf {
        let folder = PathBuf::from(self.shared().set.name());
        folder.join(format!("{}.merels", self.material))
    }

    /// The clock's limit in its positions.
    #[inline]
    pub fn clock_limit(self) -> ClockLimit {
        let Material { board, hand } = self.material;
        let men = [0, 1].map(|side| usize::from(board[side] + hand[side]));
        self.set.rules.clock_limit_with(men)
    }

    /// The plies of that limit, which a table by depth to capture must have.
    ///
    /// # Panics
    /// If the game has no clock.
    pub fn clock_plies(self) -> usize {
        plies_of(self.clock_limit())
    }

    /// The table of the same men and rules in this `metric`.
    #[inline]
    #[must_use]
    pub const fn in_metric(self, metric: Metric) -> Self {
        TableSet {
            rules: self.set.rules,
            metric,
        }
        .table(self.material)
    }

    /// The one name that it has in all the games that share it.
    #[inline]
    #[must_use]
    pub fn shared(self) -> Self {
        let Self {
            set: TableSet { rules, metric },
            material,
        } = self;
        let rules = rules.bearing_on(material.board, material.hand, metric == Metric::ToCapture);
        TableSet { rules, metric }.table(material)
    }

    /// The best score that its file stores; a better one is stored as this. A table with cycles
    /// leaves out its wins, because they are quickly found from the losses.
    pub fn least_stored(self) -> Score {
        if self.set.graph().has_cycles(self.material) {
            Score::DRAW
        } else {
            Score::WIN_IN_ONE
        }
    }

    /// Whether `men` are those of one of its positions.
    #[inline]
    pub(crate) fn holds(self, men: Men) -> bool {
        let fits = (men.mover & men.waiter).is_empty()
            && ((men.mover | men.waiter) - self.board().points()).is_empty();
        fits && [men.mover.len(), men.waiter.len()] == self.material.men()
    }

    pub(crate) fn board(self) -> Board {
        self.set.rules.board()
    }
}
