//! `match`, between named players and Python functions.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use konane::play::{Clock, Match, Player, PlayerDefaults, PlayerError, PlayerSpec, Referee, Turn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{self, bad, parse, unsigned, within};
use crate::moves;
use crate::position::{Position, snapshot};
use crate::record::Record;
use crate::results::result;
use crate::worker::{self, Caller};

/// The time for a move where nothing else limits a player, as on the command line.
const MOVE_TIME: Duration = Duration::from_millis(20);

/// Play a match between two players, and return a MatchResult for the first.
///
/// Each of `pairs` seeded random openings, of `opening_plies` moves from `start`, is played with both colours.
/// `start` is by default the board of the players' course, or else 8x8. `clock` is each side's seconds for a
/// game, and `threads` games run at once.
///
/// A player is named as on the command line, such as "R", "A:4", "E:nodes=10000" or "team.py", or is a
/// function from a Position to its move. An illegal move forfeits a game. Functions run on the caller's thread,
/// and an exception in one ends the match and is raised.
#[pyfunction(name = "match")]
#[pyo3(signature = (first, second, *, pairs = 50, start = None, opening_plies = 6, seed = 1, clock = None, threads = 1))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn play_match<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
    pairs: i128,
    start: Option<&Bound<'py, Position>>,
    opening_plies: i128,
    seed: i128,
    clock: Option<f64>,
    threads: i128,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, entrants) = (first.py(), [Entrant::new(first)?, Entrant::new(second)?]);
    let specs = Vec::from_iter(entrants.iter().filter_map(Entrant::spec));
    let start = start.map(snapshot).transpose()?;
    let start = start.or_else(|| PlayerSpec::usual_start(specs.iter().copied())).unwrap_or_default();
    let (seed, pairs) = (unsigned("seed", seed)?, within("pairs", pairs, 1..=u32::MAX)?);
    let opening_plies = within("opening_plies", opening_plies, 0..=konane::MAX_DEPTH)?;
    let threads = arguments::threads(threads)?.min(pairs as usize);
    let clock = clock.map(|total| arguments::seconds("clock", total)).transpose()?;
    if clock.is_some() && threads > 1 && specs.len() < entrants.len() {
        return Err(bad("threads", "a function's clock would run while it thinks for another game"));
    }
    let defaults = PlayerDefaults::new()
        .with_clock(clock.is_some())
        .with_move_time(clock.is_none().then_some(MOVE_TIME));
    for spec in specs {
        admit(py, spec, defaults, &start, opening_plies)?;
    }
    let referee = clock.map(|total| Referee::new().with_clock(Clock::new(total, Duration::ZERO)));
    let contest = Match::new()
        .with_start(start)
        .with_opening_plies(opening_plies)
        .with_seed(seed)
        .with_pairs(pairs)
        .with_referee(referee.unwrap_or_default());

    let mut games = Vec::new();
    let report = worker::run(py, |stop, caller| {
        let build = |index: usize| {
            entrants[index].build(defaults.with_seed(seed.wrapping_add((index as u64) << 32)), caller)
        };
        let tables = (0..threads).map(|_| Ok([build(0)?, build(1)?])).collect::<PyResult<Vec<_>>>()?;
        PyResult::Ok(contest.report_with(tables, stop, |pair, _| {
            games.extend(pair.iter().map(|game| Record(game.record().clone())));
        }))
    })??;
    let score = report.score();
    result!(
        py,
        MatchResult {
            wins: score.wins(),
            losses: score.losses(),
            elo: score.elo(),
            elo_interval: score.elo_interval().into_inner(),
            games: games,
            report: report.to_string(),
        }
    )
}

/// Refuses a player that cannot play on from `start`, and warns of its options that will have no effect.
pub fn admit(
    py: Python<'_>,
    spec: &PlayerSpec,
    defaults: PlayerDefaults,
    start: &konane::Position,
    random_plies: u32,
) -> PyResult<()> {
    spec.check_start(start, random_plies).map_err(|error| bad(&spec.name(), error))?;
    for warning in spec.warnings(defaults, start) {
        py.import("warnings")?.call_method1("warn", (format!("{spec}: {warning}"),))?;
    }
    Ok(())
}

enum Entrant {
    Named(Box<PlayerSpec>),
    Function { name: String, function: Arc<Py<PyAny>> },
}

impl Entrant {
    fn new(player: &Bound<'_, PyAny>) -> PyResult<Self> {
        if player.is_callable() {
            let name = player.getattr("__name__").or_else(|_| player.get_type().getattr("__name__"))?;
            return Ok(Self::Function { name: name.to_string(), function: player.clone().unbind().into() });
        }
        let text = player.extract::<PathBuf>();
        let text = text.map_err(|_| PyTypeError::new_err("a player is a name or a function"))?;
        let text = text.to_string_lossy();
        parse(&text, &text).map(|spec| Self::Named(Box::new(spec)))
    }

    fn spec(&self) -> Option<&PlayerSpec> {
        match self {
            Self::Named(spec) => Some(spec),
            Self::Function { .. } => None,
        }
    }

    fn build(&self, defaults: PlayerDefaults, caller: &Caller) -> PyResult<Box<dyn Player>> {
        match self {
            Self::Named(spec) => spec.build(defaults).map_err(|error| bad(&spec.name(), error)),
            Self::Function { name, function } => {
                let (name, function, caller) = (name.clone(), Arc::clone(function), caller.clone());
                Ok(Box::new(FunctionPlayer { name, function, caller }))
            }
        }
    }
}

struct FunctionPlayer {
    name: String,
    function: Arc<Py<PyAny>>,
    caller: Caller,
}

impl Player for FunctionPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose_move(&mut self, turn: &Turn<'_>) -> Result<Option<konane::Move>, PlayerError> {
        let (function, position) = (Arc::clone(&self.function), turn.position().clone());
        let choose = move |py: Python<'_>| {
            let answer = function.bind(py).call1((Position::from(position.clone()),))?;
            (!answer.is_none()).then(|| moves::named(&answer, &position)).transpose()
        };
        self.caller.ask(choose).ok_or(PlayerError::Stopped)
    }
}
