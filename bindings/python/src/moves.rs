//! `merels.Move`, and the other ways to write one.

use crate::errors::{bad_move, bad_rules};
use merels_probe::{Board, Position};
use merels_research::numbering::{self, Action};
use merels_rules::excerpt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

/// One player's whole turn, capture included, such as "d2-d3xa1".
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    play: merels_probe::Move,
    /// The nine-men board stands for that of twelve too, which has the same points.
    board: Board,
}

impl Move {
    pub fn on(board: Board, play: merels_probe::Move) -> Self {
        let board = match board {
            Board::Six => Board::Six,
            Board::Nine | Board::Twelve => Board::Nine,
        };
        Self { play, board }
    }

    pub fn list(board: Board, moves: &[merels_probe::Move]) -> Vec<Self> {
        moves.iter().map(|&play| Self::on(board, play)).collect()
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (text, board = 9))]
    fn new(text: &str, board: usize) -> PyResult<Self> {
        let board = Board::with_men(board).ok_or_else(|| bad_rules("board must be 6, 9 or 12"))?;
        let play = merels_probe::Move::parse(text, board).map_err(bad_move)?;
        Ok(Self::on(board, play))
    }

    /// The point that the man leaves, or None for a placement.
    #[getter]
    fn origin(&self) -> Option<String> {
        self.play.from.map(|from| self.board.name(from))
    }

    /// The point that he lands on.
    #[getter]
    fn target(&self) -> String {
        self.board.name(self.play.to)
    }

    /// The point of the first man that is taken, or None.
    #[getter]
    fn capture(&self) -> Option<String> {
        self.play.capture.map(|victim| self.board.name(victim))
    }

    /// The points of all the men that are taken, which are several only after a double mill.
    #[getter]
    fn captures(&self) -> Vec<String> {
        self.play
            .captures()
            .map(|victim| self.board.name(victim))
            .collect()
    }

    /// Its action in OpenSpiel's numbers, and that of each capture.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let mut numbers = vec![Action::of(self.board, self.play).number()];
        for victim in self.play.captures() {
            numbers.push(Action::capture(self.board, victim).number());
        }
        PyTuple::new(py, numbers)
    }

    fn __str__(&self) -> String {
        self.play.text(self.board)
    }

    fn __repr__(&self) -> String {
        let text = self.__str__();
        if self.board == Board::Six {
            format!("Move('{text}', board=6)")
        } else {
            format!("Move('{text}')")
        }
    }

    fn __getnewargs__(&self) -> (String, usize) {
        (self.__str__(), self.board.men())
    }
}

/// The number of an action, unless it is out of all range.
fn number(given: &Bound<PyAny>) -> PyResult<Option<usize>> {
    match given.extract::<usize>() {
        Err(error) if error.is_instance_of::<PyTypeError>(given.py()) => {
            let found = given.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "a move is a Move, its text, or its actions, and no {found}"
            )))
        }
        number => Ok(number.ok()),
    }
}

/// The move of one action, or of an action and its captures.
pub fn of_actions(board: Board, given: &Bound<PyAny>) -> PyResult<Option<merels_probe::Move>> {
    let numbers = if given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyList>() {
        // One more than the most is enough to see that there are too many.
        let actions = given
            .try_iter()?
            .take(merels_probe::Move::MOST_CAPTURES + 2);
        actions
            .map(|action| number(&action?))
            .collect::<PyResult<_>>()?
    } else {
        vec![number(given)?]
    };
    let numbers: Option<Vec<usize>> = numbers.into_iter().collect();
    Ok(match numbers.as_deref() {
        Some([first, captures @ ..]) => numbering::move_of(board, *first, captures),
        _ => None,
    })
}

/// The move that is `given` as a `Move`, as text, or as actions. It need not be legal in
/// `position`.
pub fn read(position: &Position, given: &Bound<PyAny>) -> PyResult<merels_probe::Move> {
    let board = position.board();
    if let Ok(Move { play, board: own }) = given.extract() {
        if own.points() != board.points() {
            let text = play.text(own);
            return Err(bad_move(format_args!("{text} is a move on another board")));
        }
        return Ok(play);
    }
    if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_string_lossy();
        return position
            .parse_move(&text)
            .map_err(|cause| bad_move(format_args!("{:?}: {cause}", excerpt(&text))));
    }
    let actions = Action::count(board) - 1;
    let points = board.points().len() - 1;
    let refusal = || {
        bad_move(format_args!(
            "a move is an action from 0 to {actions}, and perhaps captures from 0 to {points}"
        ))
    };
    of_actions(board, given)?.ok_or_else(refusal)
}

/// The exception for a move that is illegal.
pub fn refused(
    position: &Position,
    play: merels_probe::Move,
    cause: &merels_probe::MoveError,
) -> PyErr {
    bad_move(format_args!("{}: {cause}", play.text(position.board())))
}
