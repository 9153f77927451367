//! `merels.Game`

use crate::errors::bad_move;
use crate::moves::{self, Move};
use crate::position::{Position, colour_name};
use crate::rules::{self, Keywords, Rules};
use merels_probe::record::{MOST_PLIES, Record};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

/// The moves played from a position, which may be given as text. It ends by the clock and by
/// repetition too.
///
/// With play_on, the moves that it is made with may go on after such a draw, as they do in some
/// records.
#[pyclass(module = "merels", eq, skip_from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Game(pub merels_probe::Game);

/// What a game is made from: its start, and its moves.
type Arguments = (Position, Vec<Move>);

/// The game that is `given`, or one that begins at that position.
pub fn read(given: &Bound<PyAny>) -> PyResult<merels_probe::Game> {
    if let Ok(Position(position)) = given.extract() {
        return Ok(merels_probe::Game::new(position));
    }
    match given.cast::<Game>() {
        Ok(game) => Ok(game.try_borrow()?.0.clone()),
        Err(_) => Err(PyTypeError::new_err(format!(
            "expected a Game or a Position, and no {}",
            given.get_type().name()?
        ))),
    }
}

/// The start of a game: the Position or the text that is `given`, or else the empty board.
fn start(
    py: Python,
    given: Option<&Bound<PyAny>>,
    keywords: Option<&Keywords>,
) -> PyResult<merels_probe::Position> {
    let Some(given) = given else {
        return Ok(Position::new(py, None, keywords)?.0);
    };
    let Ok(Position(position)) = given.extract() else {
        let text: String = given.extract()?;
        return Ok(Position::new(py, Some(&text), keywords)?.0);
    };
    if rules::options(keywords)? != Default::default() {
        return Err(PyTypeError::new_err(
            "a Position has its own rules, so none may be given beside it",
        ));
    }
    Ok(position)
}

impl Game {
    fn step(&mut self, given: &Bound<PyAny>, plays_on: bool) -> PyResult<()> {
        let position = self.0.position();
        let play = moves::read(&position, given)?;
        let played = if plays_on {
            self.0.play_on(play)
        } else {
            self.0.play(play)
        };
        played.map_err(|cause| moves::refused(&position, play, &cause))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None, moves = None, *, play_on = false, **rules))]
    fn new(
        py: Python,
        start: Option<&Bound<PyAny>>,
        moves: Option<&Bound<PyAny>>,
        play_on: bool,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        let mut game = Self(merels_probe::Game::new(self::start(py, start, rules)?));
        let Some(moves) = moves else { return Ok(game) };
        let moves = match moves.cast::<PyString>() {
            Ok(list) => merels_rules::split_moves(&list.to_string_lossy())
                .into_pyobject(py)?
                .try_iter()?,
            Err(_) => moves.try_iter()?,
        };
        for (ply, given) in (1..).zip(moves) {
            if ply > MOST_PLIES {
                return Err(bad_move(format_args!(
                    "a game may have at most {MOST_PLIES} plies"
                )));
            }
            let at_ply = |error: PyErr| {
                let message = format!("ply {ply}, {}", error.value(py));
                PyErr::from_type(error.get_type(py), message)
            };
            game.step(&given?, play_on).map_err(at_ply)?;
        }
        Ok(game)
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The position now.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// The first position, and the one after each move.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0.positions().iter().copied().map(Position).collect()
    }

    /// The moves so far.
    #[getter]
    fn history(&self) -> Vec<Move> {
        Move::list(self.0.rules().board(), self.0.moves())
    }

    /// How the game has ended, or None.
    #[getter]
    fn ending<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        crate::ending::of(py, self.0.ending(), self.0.rules())
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while it goes on.
    #[getter]
    fn result(&self) -> &'static str {
        self.0.ending().map_or("*", |ending| ending.score())
    }

    /// "white", "black" or None.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.ending()?.winner().map(colour_name)
    }

    /// Every legal move. A game that is over has none.
    fn moves(&self) -> Vec<Move> {
        if self.0.ending().is_some() {
            Vec::new()
        } else {
            self.position().moves()
        }
    }

    /// Plays a move, given as a Move, as its text, or as its actions. If it is refused, the game is
    /// as it was.
    #[pyo3(signature = (given, /))]
    fn play(&mut self, given: &Bound<PyAny>) -> PyResult<()> {
        self.step(given, false)
    }

    /// Takes back the last move and gives it, if there is one.
    fn undo(&mut self) -> Option<Move> {
        let play = self.0.undo()?;
        Some(Move::on(self.0.rules().board(), play))
    }

    /// The game as PGN, with these tags, such as White="Ann".
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<&Keywords>) -> PyResult<String> {
        let mut record = Record::from(self.0.clone());
        for (name, value) in tags.into_iter().flatten() {
            record.set_tag(&name.extract::<String>()?, value.str()?.to_string_lossy());
        }
        Ok(record.to_pgn())
    }

    fn _repr_svg_(&self) -> String {
        self.position().svg()
    }

    fn __repr__(&self) -> String {
        let start = self.0.start();
        let rules = self.0.rules();
        let moves = self.0.moves().iter().map(|play| play.text(rules.board()));
        let moves = moves.collect::<Vec<_>>().join(" ");
        format!("Game('{start}', '{moves}', rules='{rules}')")
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Arguments, Bound<'py, PyDict>)> {
        let arguments = (Position(self.0.start()), self.history());
        let keywords = [("play_on", true)].into_py_dict(py)?;
        Ok((arguments, keywords))
    }
}
