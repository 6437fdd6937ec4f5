//! `grade`.

use std::path::PathBuf;

use konane::MAX_DEPTH;
use konane::play::{CheckWeights, Grader};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, optional, parse, unsigned, value_error, within};
use crate::entrants::roster_of;
use crate::results::result;
use crate::worker;

/// Check students' Python players, and return the Grades.
///
/// `path` is a student's file, a notebook, a pattern, or a class's folder or zip. `weights` gives the points for each
/// check by its name. The other options are those of `konane grade`, with `timeout` in seconds.
#[pyfunction]
#[pyo3(signature = (
    path, *, weights = None, require_pruning = false, positions = None, depth = None, size = None, seed = None,
    timeout = None, threads = None
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn grade<'py>(
    py: Python<'py>,
    path: PathBuf,
    weights: Option<&Bound<'py, PyDict>>,
    require_pruning: bool,
    positions: Option<i128>,
    depth: Option<i128>,
    size: Option<&Bound<'py, PyAny>>,
    seed: Option<i128>,
    timeout: Option<f64>,
    threads: Option<i128>,
) -> PyResult<Bound<'py, PyAny>> {
    let grader = Grader::new()
        .with_required_pruning(require_pruning)
        .with_size(optional(size, arguments::size)?)
        .with_weights(optional(weights, check_weights)?)
        .with_positions(optional(positions, |count| within("positions", count, 1..=100_000))?)
        .with_depth(optional(depth, |depth| within("depth", depth, 1..=MAX_DEPTH))?)
        .with_seed(optional(seed, |seed| unsigned("seed", seed))?)
        .with_timeout(optional(timeout, |timeout| arguments::seconds("timeout", timeout))?)
        .with_threads(optional(threads, arguments::threads)?);
    let report = worker::run(py, |watch, _| {
        grader.with_watch(watch.unobserved()).grade_all(&roster_of(&path)?).map_err(value_error)
    })??;
    result!(py, Grades { csv: report.to_csv(), report: report.to_string(), ..&report })
}

fn check_weights(weights: &Bound<'_, PyDict>) -> PyResult<CheckWeights> {
    parse(
        "weights",
        &Vec::from_iter(weights.iter().map(|(check, points)| format!("{check}={points}"))).join(","),
    )
}
