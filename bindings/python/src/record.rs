//! `Record`.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use konane::Side;
use konane::files::Overwrite;
use konane::notation::{self, Reader, read_text};
use konane::play::Game;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use crate::arguments::{self, bad, os_error, parse_optional, side_name, value_error};
use crate::moves;
use crate::position::Position;

/// A game, finished or not: the history of `position`, and who played it.
///
/// `str` gives the record format of the command line, and `read` and `load` take it back.
#[pyclass(module = "konane", eq)]
#[derive(PartialEq)]
pub struct Record(pub notation::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (position = None, *, black = None, white = None))]
    fn new(position: Option<&Position>, black: Option<&str>, white: Option<&str>) -> Self {
        let mut record =
            position.map_or_else(|| notation::Record::new(Default::default()), |at| at.0.clone());
        record.set_player(Side::Black, black.unwrap_or_default());
        record.set_player(Side::White, white.unwrap_or_default());
        Self(record)
    }

    /// The game in `text`, which is a record, a list of moves, or a board drawn in any usual way.
    ///
    /// `size`, `rules` and `turn` supply what the text leaves out. Anything ambiguous raises ValueError.
    #[staticmethod]
    #[pyo3(signature = (text, *, size = None, rules = None, turn = None))]
    fn read(
        text: &str,
        size: Option<&Bound<'_, PyAny>>,
        rules: Option<&str>,
        turn: Option<&str>,
    ) -> PyResult<Self> {
        reader(size, rules, turn)?.read(text).map(Self).map_err(value_error)
    }

    /// As `read`, from a file.
    #[staticmethod]
    #[pyo3(signature = (path, *, size = None, rules = None, turn = None))]
    fn load(
        py: Python<'_>,
        path: PathBuf,
        size: Option<&Bound<'_, PyAny>>,
        rules: Option<&str>,
        turn: Option<&str>,
    ) -> PyResult<Self> {
        let reader = reader(size, rules, turn)?;
        py.detach(|| {
            let file = File::open(&path).map_err(|error| os_error(&path, &error))?;
            let record = read_text(file).and_then(|text| reader.read(&text));
            record.map(Self).map_err(|error| bad(&path.to_string_lossy(), error))
        })
    }

    /// Write the record, atomically.
    ///
    /// A file that holds anything but this game, or an earlier state of it, raises FileExistsError unless
    /// `force` is true.
    #[pyo3(signature = (path, *, force = false))]
    fn save(&self, py: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        let overwrite = if force { Overwrite::Force } else { Overwrite::Refuse };
        py.detach(|| Game::new(self.0.clone()).claim_file(path, overwrite)?.write(self.0.to_string()))
            .map_err(|error| io::Error::from(error).into())
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        self.0.start().clone().into()
    }

    /// A copy of the position after the last move, with the moves as its history.
    #[getter]
    fn position(&self) -> PyResult<Position> {
        let mut position = Position::from(self.0.start().clone());
        self.0.moves().iter().try_for_each(|&mv| position.0.play(mv)).map_err(value_error)?;
        Ok(position)
    }

    /// The moves, in the order played.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, self.0.moves())
    }

    /// The name of Black's player, or None.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.player(Side::Black)
    }

    /// The name of White's player, or None.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.player(Side::White)
    }

    /// "x" or "o" once the game is won, on the board or by forfeit, else None.
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.winner().map(|side| side_name(py, side))
    }

    /// Why the loser forfeited, or None if it did not.
    #[getter]
    fn forfeit(&self) -> Option<&str> {
        self.0.forfeit().map(|(_, reason)| reason)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        Position::svg(&Bound::new(py, self.position()?)?)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let result = self.0.winner().map_or("unfinished".to_owned(), |winner| format!("{winner} wins"));
        format!("<Record of {} moves, {result}>", self.0.moves().len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>, String) {
        (py.get_type::<Self>(), PyTuple::empty(py), self.__str__())
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        self.0 = state.parse().map_err(value_error)?;
        Ok(())
    }
}

fn reader(size: Option<&Bound<'_, PyAny>>, rules: Option<&str>, turn: Option<&str>) -> PyResult<Reader> {
    Ok(Reader::new()
        .with_size(size.map(arguments::size).transpose()?)
        .with_rules(parse_optional("rules", rules)?)
        .with_side(parse_optional("turn", turn)?))
}
