//! The solver's options and its answer.

use core::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::SolveError;
use super::checkpoint::Checkpoint;
use super::numbers::Verdict;
use super::session::{Observer, Session};
use super::stages::{self, Schedule};
use crate::{Board, MAX_THREADS, Move, Position, Side};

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
    pub(super) threads: usize,
    pub(super) table_mb: Option<usize>,
    pub(super) node_limit: u64,
    pub(super) time_limit: Duration,
    pub(super) safe_moves: bool,
    pub(super) symmetry: bool,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) schedule: Schedule,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// One thread, no limits, every shortcut, and a table that suits the position and the free memory.
    pub fn new() -> Self {
        Self {
            threads: 1,
            table_mb: None,
            node_limit: u64::MAX,
            time_limit: Duration::MAX,
            safe_moves: true,
            symmetry: true,
            checkpoint: None,
            schedule: Schedule::STANDARD,
        }
    }

    /// Searches on this many threads, at least one and at most [`MAX_THREADS`].
    ///
    /// On one thread a solve is repeatable, node for node.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Keeps proofs in a table of this many MiB. Any size gives the right answer, 0 included.
    ///
    /// The proof numbers take an eighth as much again, and the guide 2 MiB for each 4x4 window of the board.
    pub fn with_table_mb(self, table_mb: usize) -> Self {
        Self { table_mb: Some(table_mb), ..self }
    }

    /// Gives up after this many [nodes](Solution::nodes).
    pub fn with_node_limit(self, node_limit: u64) -> Self {
        Self { node_limit, ..self }
    }

    /// Gives up after this long.
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Whether a side wins without search once it has more moves that cannot be prevented than its opponent
    /// can ever make.
    pub fn with_safe_moves(self, safe_moves: bool) -> Self {
        Self { safe_moves, ..self }
    }

    /// Whether symmetric positions near the start of the game share a proof.
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// Appends each large sub-proof to this file as it is finished, and starts from those already there.
    ///
    /// The file belongs to one position and one choice of shortcuts. Threads, table and limits may change.
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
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
        progress: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Solution, SolveError> {
        self.run(position, Box::new(progress))
    }

    fn run(&self, position: &Position, observer: Observer<'_>) -> Result<Solution, SolveError> {
        let mut session = Session::new(self, position, observer)?;
        let (mut restored, mut earlier_nodes) = (0, 0);
        if let Some(path) = &self.checkpoint {
            let checkpoint = Checkpoint::open(path, position, self, |position, verdict| {
                session.restore(position, verdict);
                restored += usize::from(matches!(verdict, Verdict::Proved(_)));
            })?;
            earlier_nodes = checkpoint.earlier_nodes();
            session.checkpoint = Some(Mutex::new(checkpoint));
        }
        let answer = stages::solve(self, &mut session, position, earlier_nodes)?;
        if let Some(error) = session.failure.take() {
            return Err(error);
        }
        Ok(Solution {
            winner: answer.map(|(wins, _)| winner_of(position, wins)),
            best: answer.and_then(|(_, best)| best),
            nodes: session.nodes(),
            elapsed: session.elapsed(),
            restored,
        })
    }
}

pub(super) fn winner_of(position: &Position, mover_wins: bool) -> Side {
    if mover_wins { position.side_to_move() } else { position.side_to_move().opponent() }
}

/// What a [`Solver`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    winner: Option<Side>,
    best: Option<Move>,
    nodes: u64,
    elapsed: Duration,
    restored: usize,
}

impl Solution {
    /// The side that wins with best play, or `None` if a limit came first.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// A move that wins, if the side to move is the winner.
    pub fn best_move(&self) -> Option<Move> {
        self.best
    }

    /// How often this run listed the moves of a position to search it, on all threads together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long this run took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How many sub-proofs came from the checkpoint.
    pub fn restored(&self) -> usize {
        self.restored
    }
}

/// How far a solve has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) moves: usize,
    pub(super) open_moves: usize,
}

impl Progress {
    /// The [nodes](Solution::nodes) so far. On one thread they stand still while the solver trains its guide.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The number of legal moves in the position being solved.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// How many of them are neither proved to lose nor a mirror image of another.
    pub fn open_moves(&self) -> usize {
        self.open_moves
    }
}
