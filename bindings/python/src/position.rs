//! `merels.Position`

use crate::errors::{bad_position, warn};
use crate::moves::{self, Move};
use crate::rules::{self, Keywords, Rules};
use merels_language::Language;
use merels_probe::{Colour, MoveError, record};
use merels_research::Decision;
use merels_research::numbering::{self, Actions};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

pub fn colour_name(colour: Colour) -> &'static str {
    if colour == Colour::White {
        "white"
    } else {
        "black"
    }
}

/// The small numbers in `row`. At most 100 are read, so that an endless row ends. No board has that
/// many points, so a row that is cut short is still refused.
fn numbers<T: TryFrom<i64>>(row: &Bound<PyAny>) -> PyResult<Vec<T>> {
    let number = |item: PyResult<Bound<PyAny>>| {
        let number: i64 = item?.extract()?;
        number
            .try_into()
            .map_err(|_| bad_position(format_args!("{number} is out of range")))
    };
    row.try_iter()?.take(100).map(number).collect()
}

/// A row of `boards`, `hands`, `owed` and `bans`.
type Row = (Vec<i8>, (u8, u8), u8, [i16; 2]);

/// A position under some rules: that of the text, or else the start. It never changes.
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub merels_probe::Position);

impl Position {
    /// The legal move that is `given`, and the position after it.
    fn step(&self, given: &Bound<PyAny>) -> PyResult<(Move, Self)> {
        let play = moves::read(&self.0, given)?;
        let after = self
            .0
            .play(play)
            .map_err(|cause| moves::refused(&self.0, play, &cause))?;
        Ok((Move::on(self.0.board(), play), Self(after)))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = None, **rules))]
    pub fn new(py: Python, text: Option<&str>, rules: Option<&Keywords>) -> PyResult<Self> {
        match text {
            Some(text) => Self::parse(py, text, rules),
            None => Self::start(rules),
        }
    }

    /// The empty board, with White to place.
    #[staticmethod]
    #[pyo3(signature = (**rules))]
    fn start(rules: Option<&Keywords>) -> PyResult<Self> {
        let rules = rules::resolve(rules, None)?;
        Ok(Self(merels_probe::Position::start(rules)))
    }

    /// Reads a position in any form that `merels probe` does. What the rules leave open, the text
    /// may show.
    #[staticmethod]
    #[pyo3(signature = (text, **rules))]
    fn parse(py: Python, text: &str, rules: Option<&Keywords>) -> PyResult<Self> {
        let options = rules::options(rules)?;
        let (position, warnings) =
            record::read_position_with_warnings(text, options).map_err(bad_position)?;
        for warning in &warnings {
            warn(py, warning)?;
        }
        Ok(Self(position))
    }

    /// The position of one row of `boards`, `hands` and perhaps `bans`. Where the colours are open, White is to
    /// move.
    #[staticmethod]
    #[pyo3(signature = (cells, hands, /, *, bans = None, **rules))]
    fn from_arrays(
        cells: &Bound<PyAny>,
        hands: &Bound<PyAny>,
        bans: Option<&Bound<PyAny>>,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        let cells: Vec<i8> = numbers(cells)?;
        let hands: Vec<u8> = numbers(hands)?;
        let hands = hands
            .try_into()
            .map_err(|_| bad_position("there are two hands, the mover's first"))?;
        let bans: Vec<i16> = bans.map_or(Ok(vec![-1; 2]), numbers)?;
        let bans = bans
            .try_into()
            .map_err(|_| bad_position("there are two bans, the mover's first"))?;
        let rules = rules::resolve(rules, Some(cells.len()))?;
        let decision = Decision::from_numbers(rules, cells.into_iter(), hands, 0, bans)
            .map_err(bad_position)?;
        Ok(Self(decision.position().expect("no capture is owed")))
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        colour_name(self.0.turn())
    }

    /// For each point by its number: 1 for the mover's man, -1 for the other side's, and else 0.
    #[getter]
    fn board(&self) -> Vec<i8> {
        Decision::Move(self.0).cells().collect()
    }

    /// The men in hand, the mover's first.
    #[getter]
    fn hands(&self) -> (u8, u8) {
        (self.0.mover().hand, self.0.waiter().hand)
    }

    /// The action that the mover may not take, and that which the other side may not on its next turn,
    /// or -1.
    #[getter]
    fn bans(&self) -> (i16, i16) {
        Decision::Move(self.0).ban_actions().into()
    }

    /// The plies since the last capture or placement.
    #[getter]
    fn clock(&self) -> usize {
        self.0.clock()
    }

    /// The mover's phase: "placement" while he has men in hand, and then "movement" or "flying".
    #[getter]
    fn phase(&self) -> &'static str {
        if self.0.is_placing() {
            "placement"
        } else if self.0.is_flying() {
            "flying"
        } else {
            "movement"
        }
    }

    /// How the position itself ends the game, or None. Only a Game knows of the clock and
    /// repetition.
    #[getter]
    fn ending<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        crate::ending::of(py, self.0.ending(), self.0.rules())
    }

    /// Every legal move.
    pub fn moves(&self) -> Vec<Move> {
        Move::list(self.0.board(), &self.0.moves())
    }

    /// The legal actions in order: those that begin a move, or the captures that may come next `after`
    /// an action, or after an action and some of its captures.
    #[pyo3(signature = (after = None))]
    fn actions(&self, after: Option<&Bound<PyAny>>) -> PyResult<Vec<usize>> {
        let board = self.0.board();
        let Some(after) = after else {
            return Ok(Actions::that_begin(&self.0).numbers());
        };
        if let Some(begun) = moves::of_actions(board, after)?
            && let Err(MoveError::CaptureOwed(_)) = self.0.play(begun)
        {
            return Ok(Actions::that_take(board, self.0.victims(begun)).numbers());
        }
        Ok(Vec::new())
    }

    /// What the mover sees once he has `begun` his turn with these legal actions, which may be none.
    fn _decision(&self, begun: Vec<usize>) -> Row {
        let play = begun
            .split_first()
            .and_then(|(&first, captures)| numbering::move_of(self.0.board(), first, captures));
        let decision = match play {
            Some(play) => Decision::after_mill(&self.0, play),
            None => Decision::Move(self.0),
        };
        let cells = decision.cells().collect();
        (
            cells,
            decision.hands().into(),
            decision.owed(),
            decision.ban_actions(),
        )
    }

    fn _diagram(&self) -> Vec<String> {
        self.0.diagram()
    }

    /// The legal move that is given as a Move, as its text, or as its actions.
    #[pyo3(name = "move", signature = (given, /))]
    fn legal(&self, given: &Bound<PyAny>) -> PyResult<Move> {
        Ok(self.step(given)?.0)
    }

    /// The position after a move, which is given as for `move`.
    #[pyo3(signature = (given, /))]
    fn play(&self, given: &Bound<PyAny>) -> PyResult<Self> {
        Ok(self.step(given)?.1)
    }

    /// Its diagram.
    pub fn svg(&self) -> String {
        merels_api::svg::diagram(&self.0, None, Language::english())
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', rules='{}')", self.0, self.0.rules())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String,), Bound<'py, PyDict>)> {
        let arguments = (self.__str__(),);
        let keywords = [("rules", self.rules())].into_py_dict(py)?;
        Ok((arguments, keywords))
    }
}
