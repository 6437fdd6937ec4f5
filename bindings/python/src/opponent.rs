//! `Opponent`.

use std::sync::{Mutex, PoisonError};

use konane::Board;
use konane::play::{self, PlayerDefaults, PlayerSpec, Turn};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;

use crate::arguments::{bad, unsigned, warn};
use crate::entrants::spec_of;
use crate::moves::Move;
use crate::position::{Position, snapshot};
use crate::worker::{self, exclusive};

/// A computer player to ask for one move at a time, in any position.
///
/// `player` is a level from 1 to 10, or a name as on the command line, such as "easy", "medium", "hard", "perfect",
/// "A:4" or "E:book=7x7.proof". With a `seed`, a player that draws lots makes the same moves again.
#[pyclass(module = "konane")]
pub struct Opponent {
    spec: PlayerSpec,
    /// Python may share the object between threads, which a player need not allow.
    opponent: Mutex<play::Opponent>,
}

#[pymethods]
impl Opponent {
    #[new]
    #[pyo3(signature = (player, *, seed = None))]
    fn new(player: &Bound<'_, PyAny>, seed: Option<i128>) -> PyResult<Self> {
        let spec = spec_of(player)?.ok_or_else(|| PyTypeError::new_err("a player is a level or a name"))?;
        let defaults = PlayerDefaults::new().with_seed(seed.map(|seed| unsigned("seed", seed)).transpose()?);
        player.py().detach(|| {
            let player = spec.build(defaults).map_err(|error| bad(&spec.to_string(), error))?;
            Ok(Self { spec, opponent: Mutex::new(play::Opponent::new(player)) })
        })
    }

    /// Its move, or None if the game is over. The position is left as it is.
    ///
    /// An outside program that fails, or names an illegal move, raises RuntimeError.
    fn choose_move(slf: &Bound<'_, Self>, position: &Bound<'_, Position>) -> PyResult<Option<Move>> {
        let (py, position) = (position.py(), snapshot(position)?);
        if position.winner().is_some() {
            return Ok(None);
        }
        let Self { spec, opponent } = &mut *exclusive(slf)?;
        for warning in spec.admit(&position, 0).map_err(|error| bad(&spec.name(), error))? {
            warn(py, &format!("{spec}: {warning}"))?;
        }
        let opponent = opponent.get_mut().unwrap_or_else(PoisonError::into_inner);
        let answer =
            worker::run(py, |watch, _| opponent.choose_move(&Turn::new(&position).with_watch(watch)))?;
        let mv = answer.map_err(|cause| PyRuntimeError::new_err(format!("{}: {cause}", spec.name())))?;
        Ok(Some(Move(mv)))
    }

    /// What reports call it.
    #[getter]
    fn name(&self) -> String {
        self.spec.name()
    }

    fn __repr__(&self) -> String {
        format!("<Opponent {}>", self.spec)
    }
}
