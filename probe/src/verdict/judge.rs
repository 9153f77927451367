//! The ways to ask for the verdict on a game.

use super::case::{Case, Detail};
use super::judged::JudgedMove;
use super::probers::Probers;
use super::ranking::conclude;
use super::result::Verdict;
use crate::prober::Prober;
use crate::tablebase::Tablebase;
use merels_rules::{Game, Move, Position};
use merels_tables::{Metric, TableError, Value};
use rustc_hash::FxHashMap;

/// All that can be said of a game as it stands. See [`Tablebase::judgement`].
///
/// ```
/// use merels_probe::{Game, Position, Tablebase, Value};
///
/// let position: Position = ".B./.../.../W....W/.../.../WBB b 0 0".parse()?;
/// let late = Game::new(position.with_clock(80)?);
/// let judgement = Tablebase::open("data").judgement(&late)?;
/// assert_eq!(judgement.verdict.to_string(), "draw by the 100-ply rule");
/// assert_eq!(judgement.value, Some(Value::Draw));
/// assert_eq!(judgement.spoiled.unwrap().to_string(), "win in 25 plies");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The result under every rule, for the side to move.
    pub verdict: Verdict,
    /// The same as [`Judge::game_value`] gives it, if it is certain.
    pub value: Option<Value>,
    /// The win or loss in the tables, if a draw rule spoils it and they have its depth to the end.
    pub spoiled: Option<Value>,
    /// Every legal move, best first; none if the game is over.
    pub moves: Vec<JudgedMove>,
    /// Best play that keeps the outcome at every ply. For a win or loss it ends the game that way,
    /// but from pocket tables it stops after eight plies. It is empty if the outcome is not
    /// certain.
    pub line: Vec<Move>,
    /// Why the outcome of the position, or of some move, is not certain.
    pub missing: Option<TableError>,
}

/// Gives results under every rule, for one thread. It remembers its searches, so keep it for
/// related games.
///
/// It asks the tables of its preferred metric, and the others only where those are missing or leave
/// a doubt. What both leave open it searches, with an effort that is counted and not timed. Every
/// method fails with a [`TableError`] if a table that it reads is damaged.
///
/// ```
/// use merels_probe::{Game, Metric, Outcome, Position, Rules, Tablebase};
///
/// let tables = Tablebase::from_bytes([include_bytes!("../../data/nine/3v3.merels")])?;
/// let mut judge = tables.judge(Metric::ToEnd);
/// let position = Position::parse("W../.W./..B/B...../.W./.../..B w 0 0", Rules::NINE)?;
/// let game = Game::new(position.with_clock(99)?);
/// assert_eq!(judge.verdict(&game)?.outcome(), Some(Outcome::Draw));
/// assert_eq!(judge.moves(&game)?[0].verdict.to_string(), "draw by the 100-ply rule");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Judge<'a> {
    pub(super) probers: Probers<'a>,
    /// What [`Judge::read_ahead`] has found.
    pub(super) read_results: FxHashMap<Position, Value>,
}

impl<'a> Judge<'a> {
    /// The metric that it prefers to count depths in.
    pub fn metric(&self) -> Metric {
        self.probers.preferred
    }

    /// The verdict for the side to move. Most often, it is one value from the tables.
    ///
    /// # Errors
    /// Also if neither metric covers the position.
    pub fn verdict(&mut self, game: &Game) -> Result<Verdict, TableError> {
        Case::new(&mut self.probers, game, Detail::Depth).verdict()
    }

    /// As [`Judge::verdict`], but an outcome that is in doubt is an error.
    ///
    /// # Errors
    /// Also if the tables at hand cannot tell. The error names the table that is missing.
    pub fn certain_verdict(&mut self, game: &Game) -> Result<Verdict, TableError> {
        let mut case = Case::new(&mut self.probers, game, Detail::Depth);
        let verdict = case.verdict()?;
        if verdict.outcome().is_some() {
            Ok(verdict)
        } else {
            Err(case.doubt())
        }
    }

    /// The result for the side to move, with the depth that the tables give it. The draw rules may
    /// make the game longer.
    ///
    /// # Errors
    /// As [`Judge::certain_verdict`].
    pub fn game_value(&mut self, game: &Game) -> Result<Value, TableError> {
        let mut case = Case::new(&mut self.probers, game, Detail::Outcome);
        let verdict = case.verdict()?;
        case.value(verdict)?.ok_or_else(|| case.doubt())
    }

    /// Every legal move with its verdict, best first; none if the game is over.
    ///
    /// # Errors
    /// Also if neither metric covers the moves.
    pub fn moves(&mut self, game: &Game) -> Result<Vec<JudgedMove>, TableError> {
        if game.ending().is_some() {
            return Ok(Vec::new());
        }
        Case::new(&mut self.probers, game, Detail::Depth).moves()
    }

    /// The first of [`Judge::moves`], and all that are as good. It reads far less of the tables.
    ///
    /// # Errors
    /// As [`Judge::moves`].
    pub fn best_moves(&mut self, game: &Game) -> Result<Vec<JudgedMove>, TableError> {
        if game.ending().is_some() {
            return Ok(Vec::new());
        }
        Case::new(&mut self.probers, game, Detail::Depth).best_moves()
    }

    /// As [`Judge::moves`], if the outcome of each is certain.
    ///
    /// # Errors
    /// As [`Judge::certain_verdict`].
    pub fn certain_moves(&mut self, game: &Game) -> Result<Vec<JudgedMove>, TableError> {
        if game.ending().is_some() {
            return Ok(Vec::new());
        }
        let mut case = Case::new(&mut self.probers, game, Detail::Depth);
        let moves = case.moves()?;
        if moves.iter().all(JudgedMove::is_certain) {
            Ok(moves)
        } else {
            Err(case.doubt())
        }
    }

    /// A move that keeps the result, unless the game is over. Whoever follows it wins every won
    /// game, except from a pocket in a game without a clock, which knows no distance at all. In
    /// placement this is several times cheaper than [`Judge::moves`].
    ///
    /// # Errors
    /// As [`Judge::certain_verdict`].
    pub fn best_move(&mut self, game: &Game) -> Result<Option<Move>, TableError> {
        if game.ending().is_some() {
            return Ok(None);
        }
        let mut case = Case::new(&mut self.probers, game, Detail::Order);
        match case.best_move()? {
            Some(best) if best.is_certain => Ok(Some(best.play)),
            Some(_) => Err(case.doubt()),
            None => Ok(None),
        }
    }

    /// As [`Tablebase::judgement`].
    pub fn judgement(&mut self, game: &Game) -> Result<Judgement, TableError> {
        let mut case = Case::new(&mut self.probers, game, Detail::Depth);
        let is_over = game.ending().is_some();
        let moves = if is_over {
            Vec::new()
        } else {
            case.moves_by_any_means()?
        };
        let verdict = if is_over {
            case.verdict()?
        } else {
            conclude(&moves)
        };
        let value = case.value(verdict)?;
        let spoiled = match verdict {
            Verdict::Drawn(_) => decided_to_end(&moves),
            _ => None,
        };
        let missing = if moves.iter().all(JudgedMove::is_certain) {
            None
        } else {
            Some(case.doubt())
        };
        let line = match moves.first() {
            Some(best) if value.is_some() => case.line(best)?,
            _ => Vec::new(),
        };
        Ok(Judgement {
            verdict,
            value,
            spoiled,
            moves,
            line,
            missing,
        })
    }

    /// Its prober for `metric`, with all that it remembers.
    pub fn prober(&mut self, metric: Metric) -> &mut Prober<'a> {
        self.probers.of(metric)
    }
}

/// The win or loss that a position with these `moves` has by depth to end, if its depth is known.
fn decided_to_end(moves: &[JudgedMove]) -> Option<Value> {
    let to_end = |judged: &JudgedMove| match judged.in_tables {
        Some((value, Metric::ToEnd)) => Some(value),
        _ => None,
    };
    let best = moves.iter().filter_map(to_end).reduce(Value::or)?;
    best.depth().is_some().then_some(best)
}

impl Tablebase {
    /// A move that keeps the result under every rule, unless the game is over. `game` may be a
    /// position.
    ///
    /// ```
    /// use merels_probe::{Position, Tablebase};
    ///
    /// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
    /// let best = Tablebase::open("data").best_move(position)?.expect("the game goes on");
    /// assert!(best.to_string().starts_with("d6-c5x"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Tablebase::result`].
    pub fn best_move(&self, game: impl Into<Game>) -> Result<Option<Move>, TableError> {
        self.judge(Metric::ToEnd).best_move(&game.into())
    }

    /// The result of `game` under every rule, for the position and for each move, with a line that
    /// keeps it.
    ///
    /// It uses whatever tables there are, or none, and never guesses: see [`Verdict`].
    ///
    /// ```
    /// use merels_probe::{Game, Position, Tablebase};
    ///
    /// // Even without tables, it sees a move that ends the game.
    /// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
    /// let game = Game::new(position);
    /// let judgement = Tablebase::open("no tables").judgement(&game)?;
    /// assert_eq!(judgement.verdict.to_string(), "win in 1 ply");
    /// assert_eq!(judgement.line.len(), 1);
    /// assert!(judgement.missing.is_some()); // for the other moves
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a table is damaged. A missing one is no error.
    pub fn judgement(&self, game: &Game) -> Result<Judgement, TableError> {
        self.judge(Metric::ToEnd).judgement(game)
    }

    /// A judge for one thread, which prefers to give its depths in `metric`.
    pub fn judge(&self, metric: Metric) -> Judge<'_> {
        Judge {
            probers: Probers::new(self, metric),
            read_results: FxHashMap::default(),
        }
    }
}
