//! The ways to ask for a verdict.

use super::ranking::{JudgedMove, conclude};
use super::{Case, Verdict};
use crate::{Analysis, Prober, Tablebase};
use merels_rules::{Game, Move};
use merels_tables::{Metric, TableError};

/// All that can be said of a game as it stands. See [`Tablebase::judgement`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The result under every rule, for the side to move.
    pub verdict: Verdict,
    /// Every legal move, best first; none if the game is over.
    pub moves: Vec<JudgedMove>,
    /// Best play that keeps the outcome at every ply. For a win or loss it ends the game that way.
    /// It is empty if the outcome is not certain.
    pub line: Vec<Move>,
    /// What the tables of the preferred metric say by themselves, or the one of them that is missing.
    pub analysis: Result<Analysis, TableError>,
}

/// Gives verdicts, for one thread. It remembers its searches of the placement phase, so keep it for related games.
///
/// It asks the tables of its preferred metric, and the others only where those are missing or leave a doubt. What
/// both leave open it searches, with an effort that is counted and not timed. Every method fails with a
/// [`TableError`] if a table that it reads is damaged.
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
    probers: [Prober<'a>; 2],
}

impl<'a> Judge<'a> {
    /// The verdict for the side to move. This is the cheapest question: most often, it is one value from the tables.
    ///
    /// # Errors
    /// Also if neither metric covers the position.
    pub fn verdict(&mut self, game: &Game) -> Result<Verdict, TableError> {
        Case::new(&mut self.probers, game).verdict()
    }

    /// Every legal move with its verdict, best first; none if the game is over.
    ///
    /// # Errors
    /// Also if neither metric covers the moves.
    pub fn moves(&mut self, game: &Game) -> Result<Vec<JudgedMove>, TableError> {
        if game.ending().is_some() { Ok(Vec::new()) } else { Case::new(&mut self.probers, game).moves() }
    }

    /// A best move, unless the game is over. In placement this is several times cheaper than [`Judge::moves`].
    ///
    /// # Errors
    /// Also if neither metric covers the position.
    pub fn best_move(&mut self, game: &Game) -> Result<Option<Move>, TableError> {
        if game.ending().is_some() { Ok(None) } else { Case::new(&mut self.probers, game).best_move() }
    }

    /// As [`Tablebase::judgement`].
    pub fn judgement(&mut self, game: &Game) -> Result<Judgement, TableError> {
        if game.ending().is_some() {
            let analysis = Ok(self.probers[0].analyse(game)?);
            return Ok(Judgement { verdict: self.verdict(game)?, moves: Vec::new(), line: Vec::new(), analysis });
        }
        let ranked = self.probers[0].moves(&game.position());
        let analysis = ranked.clone().and_then(|ranked| self.probers[0].analyse_moves(game, ranked));
        let mut case = Case::new(&mut self.probers, game);
        let moves = match (&ranked, &analysis) {
            (_, Err(error)) if !error.is_missing() => return Err(error.clone()),
            (Ok(ranked), _) => case.judge_all(ranked, 0)?,
            (Err(_), _) => case.judge_each()?,
        };
        let verdict = conclude(&moves);
        let known = analysis.as_ref().map_or(&[][..], |analysis| &analysis.line);
        let line = if verdict.outcome().is_some() { case.line(&moves[0], known)? } else { Vec::new() };
        Ok(Judgement { verdict, moves, line, analysis })
    }

    /// Its prober for `metric`, with all that it remembers.
    pub fn prober(&mut self, metric: Metric) -> &mut Prober<'a> {
        &mut self.probers[usize::from(self.probers[0].metric() != metric)]
    }
}

impl Tablebase {
    /// The result of `game` under every rule, for the position and for each move, with a line that keeps it.
    ///
    /// It uses whatever tables there are, or none, and never guesses: see [`Verdict`].
    ///
    /// ```
    /// use merels_probe::{Game, Position, Rules, Tablebase};
    ///
    /// // Even without tables, it sees a move that ends the game.
    /// let game = Game::new(Position::parse(".BB/.W./.WW/....../.../.../B.. w 0 0", Rules::NINE)?);
    /// let judgement = Tablebase::open("no tables").judgement(&game)?;
    /// assert_eq!(judgement.verdict.to_string(), "win in 1 ply");
    /// assert_eq!(judgement.line.len(), 1);
    /// assert!(judgement.analysis.is_err());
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
        let other = if metric == Metric::ToEnd { Metric::ToCapture } else { Metric::ToEnd };
        Judge { probers: [metric, other].map(|metric| self.prober(metric)) }
    }
}
