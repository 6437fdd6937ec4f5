//! `Coach`, `hint` and `review`.

use std::path::{Path, PathBuf};

use konane::coach::{self, Outlook, RatedMove};
use konane::notation;
use konane::proof::{Book, ProofError};
use konane::{Board, Side};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString};

use crate::arguments::{bad, os_error, side_name, within};
use crate::moves::{self, Move};
use crate::position::Position;
use crate::record::Record;
use crate::results::result;
use crate::worker;

/// The best move, who wins or is likely to, and the line behind that, as a Hint.
///
/// `nodes` is as for `Coach`.
#[pyfunction]
#[pyo3(signature = (position, *, nodes = None))]
pub fn hint<'py>(position: &Bound<'py, Position>, nodes: Option<i128>) -> PyResult<Bound<'py, PyAny>> {
    Coach::new(position.py(), nodes, None)?.hint(position)
}

/// Give a verdict on each move of a Record, or of a Position's history, and return a Review.
///
/// `nodes` is as for `Coach`.
#[pyfunction]
#[pyo3(signature = (game, *, nodes = None))]
pub fn review<'py>(game: &Bound<'py, PyAny>, nodes: Option<i128>) -> PyResult<Bound<'py, PyAny>> {
    Coach::new(game.py(), nodes, None)?.review(game)
}

/// Gives hints, rates moves and reviews games, and keeps what it has found from one call to the next.
///
/// It proves who wins where that is quick, as on any board of up to 36 squares, and otherwise estimates a
/// winning chance. The engine gets `nodes` for a position, by default 200,000. `book` is a proof file, whose
/// word is taken. The same calls give the same results on every machine.
#[pyclass(module = "konane")]
pub struct Coach(coach::Coach);

#[pymethods]
impl Coach {
    #[new]
    #[pyo3(signature = (*, nodes = None, book = None))]
    fn new(py: Python<'_>, nodes: Option<i128>, book: Option<PathBuf>) -> PyResult<Self> {
        let nodes = nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?;
        py.detach(|| {
            let mut coach = coach::Coach::new().map_err(|error| PyMemoryError::new_err(error.to_string()))?;
            coach.set_nodes(nodes.unwrap_or(coach::Coach::DEFAULT_NODES));
            coach.set_book(book.as_deref().map(load_book).transpose()?);
            Ok(Self(coach))
        })
    }

    /// The best move, who wins or is likely to, and the line behind that, as a Hint.
    fn hint<'py>(&mut self, position: &Bound<'py, Position>) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (position.py(), history(position)?);
        let hint = worker::run(py, |stop, _| self.0.hint_with(game.position(), stop))?;
        let moves_left = Side::BOTH.map(|side| (side_name(py, side), hint.moves_left(side)));
        result!(
            py,
            Hint {
                best: moves::optional(py, hint.best_move())?,
                winner: winner(py, hint.outlook()),
                chance: hint.outlook().chance(game.position().side_to_move()),
                line: moves::list(py, hint.line())?,
                moves_left: moves_left.into_py_dict(py)?,
                report: hint.display(game.notation()).to_string(),
            }
        )
    }

    /// Every legal move as a RatedMove, the best first.
    fn rate_moves<'py>(&mut self, position: &Bound<'py, Position>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, game) = (position.py(), history(position)?);
        let ranking = worker::run(py, |stop, _| self.0.rate_moves_with(game.position(), stop))?;
        ranking.iter().map(|rated| rated_move(py, rated, game.moves().len())).collect()
    }

    /// Give a verdict on each move of a Record, or of a Position's history, and return a Review.
    fn review<'py>(&mut self, game: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (game.py(), record_of(game)?);
        let review = worker::run(py, |stop, _| self.0.review_with(&game, stop, |_, _| {}))?;
        let review = review.expect("only an exception stops a review");
        let moves = review.moves().iter().enumerate().map(|(ply, rated)| rated_move(py, rated, ply));
        let moves = moves.collect::<PyResult<Vec<_>>>()?;
        result!(
            py,
            Review {
                turning_point: review.turning_point().map(|ply| &moves[ply]),
                moves: moves,
                chances: Vec::from_iter(review.outlooks().iter().map(|outlook| outlook.chance(Side::Black))),
                svg: review.svg(game.notation()),
                report: review.display(game.notation()).to_string(),
            }
        )
    }
}

fn load_book(path: &Path) -> PyResult<Book> {
    Book::load(path).map_err(|error| match error {
        ProofError::Io(error) => os_error(path, &error),
        error => bad(&path.to_string_lossy(), error),
    })
}

/// A copy, since another thread may change the position during the call.
fn history(position: &Bound<'_, Position>) -> PyResult<notation::Record> {
    Ok(position.try_borrow()?.0.clone())
}

fn record_of(game: &Bound<'_, PyAny>) -> PyResult<notation::Record> {
    if let Ok(record) = game.cast::<Record>() {
        return Ok(record.try_borrow()?.0.clone());
    }
    let refusal = |_| PyTypeError::new_err("a game is a Record, as from Record.load, or a Position");
    history(game.cast().map_err(refusal)?)
}

fn winner(py: Python<'_>, outlook: Outlook) -> Option<Bound<'_, PyString>> {
    outlook.winner().map(|side| side_name(py, side))
}

fn rated_move<'py>(py: Python<'py>, rated: &RatedMove, earlier_moves: usize) -> PyResult<Bound<'py, PyAny>> {
    result!(
        py,
        RatedMove {
            ply: earlier_moves + 1,
            side: side_name(py, rated.side()),
            move: Move(rated.played()),
            best: Move(rated.best_move()),
            verdict: rated.verdict().to_string(),
            chance_before: rated.before().chance(rated.side()),
            chance_after: rated.after().chance(rated.side()),
            change: rated.change(),
            winner_before: winner(py, rated.before()),
            winner_after: winner(py, rated.after()),
            line: moves::list(py, rated.line())?,
            best_line: moves::list(py, rated.best_line())?,
        }
    )
}
