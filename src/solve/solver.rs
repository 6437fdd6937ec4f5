//! The solver as its users see it.

use core::ops::ControlFlow;
use core::time::Duration;
use std::path::PathBuf;

use super::error::SolveError;
use super::extraction::{self, Extracted};
use super::schedule;
use super::session::Observer;
use super::settings::Settings;
use super::solution::{Progress, Solution};
use super::tables::Tables;
use crate::cpu::memory::{check_room, default_megabytes};
use crate::{MAX_THREADS, MemoryError, Position};

/// Proves who wins a position.
///
/// ```
/// use konane::solve::Solver;
/// use konane::{Position, Side};
///
/// let position: Position = "xoxox/oxoxo/x..ox/oxoxo/xoxox x".parse()?;
/// let solution = Solver::new().solve(&position)?;
/// assert_eq!(solution.winner(), Some(Side::Black));
/// assert!(solution.best_move().is_some());
///
/// // A limit ends in "unknown".
/// assert_eq!(Solver::new().with_node_limit(1000).solve(&Position::default())?.winner(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solver {
    pub(crate) settings: Settings,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// One thread, no limits, every shortcut, and a table that suits the position and the free memory.
    pub fn new() -> Self {
        Self { settings: Settings::DEFAULT }
    }

    /// Searches on this many threads, at least one and at most [`MAX_THREADS`].
    ///
    /// On one thread a solve is repeatable, node for node.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { settings: Settings { threads: threads.clamp(1, MAX_THREADS), ..self.settings } }
    }

    /// Keeps proofs in a table of at most this many MiB. Any size gives the right answer, 0 included.
    ///
    /// The table grows with the search, and the part that it has not reached costs address space alone.
    /// The proof numbers take an eighth as much again.
    pub fn with_table_mb(self, table_mb: usize) -> Self {
        Self { settings: Settings { table_mb: Some(table_mb), ..self.settings } }
    }

    /// Gives up after this many [nodes](Solution::nodes).
    pub fn with_node_limit(self, node_limit: u64) -> Self {
        Self { settings: Settings { node_limit, ..self.settings } }
    }

    /// Gives up after this long.
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { settings: Settings { time_limit, ..self.settings } }
    }

    /// Whether a side wins without search once it has more moves that cannot be prevented than its opponent
    /// can ever make.
    pub fn with_safe_moves(self, safe_moves: bool) -> Self {
        Self { settings: Settings { safe_moves, ..self.settings } }
    }

    /// Whether symmetric positions near the start of the game share a proof.
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { settings: Settings { symmetry, ..self.settings } }
    }

    /// Appends each large sub-proof to this file as it is finished, and starts from those already there.
    ///
    /// The file belongs to one position and one choice of shortcuts. Threads, table and limits may change.
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { settings: Settings { checkpoint: Some(path.into()), ..self.settings } }
    }

    /// Proves who wins, unless a limit comes first.
    ///
    /// # Errors
    /// If the table does not fit in memory, or the checkpoint is damaged, foreign, in use or not writable.
    pub fn solve(&self, position: &Position) -> Result<Solution, SolveError> {
        self.solve_with(position, |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), and calls `progress` about twenty times a second. A break acts as a limit.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_with(
        &self,
        position: &Position,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Solution, SolveError> {
        self.run(position, &mut progress)
    }

    fn run(&self, position: &Position, observer: Observer<'_>) -> Result<Solution, SolveError> {
        schedule::solve(
            &self.settings,
            &mut Tables::for_position(&self.settings, position)?,
            position,
            observer,
        )
    }

    /// Solves `position`, and finds a strategy whose entries in a proof take at most `budget` bytes.
    pub(crate) fn find_strategy(
        &self,
        position: &Position,
        budget: usize,
        observer: Observer<'_>,
    ) -> Result<Extracted, SolveError> {
        extraction::solve(&self.settings, position, budget, observer)
    }

    /// Shares out the threads and the memory among at most `parts` solvers, which have no checkpoint or clock.
    /// Gives one of them, and their number.
    pub(crate) fn share(&self, parts: usize) -> Result<(Self, usize), SolveError> {
        let megabytes = self.settings.table_mb.unwrap_or_else(|| default_megabytes(usize::MAX));
        check_room(megabytes, megabytes / 8)?;
        let parts = parts.clamp(1, self.settings.threads);
        let whole =
            Self { settings: Settings { checkpoint: None, time_limit: Duration::MAX, ..self.settings } };
        Ok((whole.with_threads(self.settings.threads / parts).with_table_mb(megabytes / parts), parts))
    }
}

/// Solves one position after another, and keeps its tables in between.
///
/// Each position gets the solver's limits anew. The tables start afresh when the size, the rules or the
/// colouring of the board changes.
///
/// ```
/// use konane::Position;
/// use konane::solve::{BatchSolver, Solver};
///
/// let position: Position = "xoxox/oxoxo/x..ox/oxoxo/xoxox x".parse()?;
/// let mut batch = BatchSolver::new(Solver::new());
/// let (first, again) = (batch.solve(&position)?, batch.solve(&position)?);
/// assert_eq!((again.winner(), again.nodes()), (first.winner(), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BatchSolver {
    pub(super) settings: Settings,
    tables: Option<Tables>,
}

impl BatchSolver {
    /// With the options of `solver`. A checkpoint belongs to one position, and so refuses any other.
    pub fn new(solver: Solver) -> Self {
        Self { settings: solver.settings, tables: None }
    }

    /// As [`Solver::solve`].
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve(&mut self, position: &Position) -> Result<Solution, SolveError> {
        self.solve_with(position, |_| ControlFlow::Continue(()))
    }

    /// As [`Solver::solve_with`].
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve_with(
        &mut self,
        position: &Position,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Solution, SolveError> {
        self.run(position, &mut progress)
    }

    fn run(&mut self, position: &Position, observer: Observer<'_>) -> Result<Solution, SolveError> {
        let (settings, tables) = self.prepare(position)?;
        schedule::solve(settings, tables, position, observer)
    }

    /// The options, and tables that suit `position`.
    pub(super) fn prepare(&mut self, position: &Position) -> Result<(&Settings, &mut Tables), MemoryError> {
        // Old tables go first, so that their memory counts as free.
        let kept = self.tables.take().filter(|tables| tables.suit(position));
        let tables = kept.map_or_else(|| Tables::for_board(&self.settings, position), Ok)?;
        Ok((&self.settings, self.tables.insert(tables)))
    }
}
