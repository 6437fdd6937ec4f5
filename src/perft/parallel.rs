//! Perft with threads, a table, progress and a count for each first move.

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;
use std::sync::Mutex;

use super::error::{PerftError, add};
use super::opening::outlasts_the_stones;
use super::table::Table;
use super::walk::{Cache, NoCache, Walker};
use crate::threads::work_together;
use crate::{Board, DepthError, MAX_THREADS, Move, Position, Steps, Watch};

/// The tree is cut into at most this many subtrees: enough to share out evenly, and about 1 MB.
const MAX_TASKS: usize = 4096;

/// A subtree is not cut to fewer plies than this, below which blocks run part empty.
const LEAST_TASK_DEPTH: u32 = 5;

/// A [`perft`](crate::perft) with options.
///
/// ```
/// use konane::{Perft, Position};
///
/// let report = Perft::new().with_threads(2).with_table_mb(16).run(&Position::default(), 10)?;
/// assert_eq!(report.leaves(), 51_883_544);
/// assert_eq!(report.divide().len(), 4);
/// # Ok::<(), konane::PerftError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Perft {
    threads: usize,
    table_mb: usize,
    symmetry: bool,
    watch: Watch<Steps>,
}

impl Default for Perft {
    fn default() -> Self {
        Self::new()
    }
}

/// The counts that a [`Perft`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerftReport {
    leaves: u64,
    divide: Vec<(Move, u64)>,
}

impl PerftReport {
    /// The number of lines.
    pub fn leaves(&self) -> u64 {
        self.leaves
    }

    /// The lines that start with each legal move, in listing order. Empty at depth 0.
    pub fn divide(&self) -> &[(Move, u64)] {
        &self.divide
    }
}

/// A subtree, and the index of the first move that leads to it.
type Task = (usize, Position);

impl Perft {
    /// One thread and no table.
    pub fn new() -> Self {
        Self { threads: 1, table_mb: 0, symmetry: true, watch: Watch::default() }
    }

    /// Counts on this many threads, at least one and at most [`MAX_THREADS`].
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Remembers subtrees in a table of this many MiB, or in none if 0. Its keys are whole positions.
    pub fn with_table_mb(self, table_mb: usize) -> Self {
        Self { table_mb, ..self }
    }

    /// Whether symmetric positions share an entry of the table. They do by default.
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// Reports the subtrees that are counted to `watch`, and ends in [`PerftError::Stopped`] when that is stopped.
    pub fn with_watch(self, watch: Watch<Steps>) -> Self {
        Self { watch, ..self }
    }

    /// Counts the lines of exactly `depth` plies.
    ///
    /// # Errors
    /// If `depth` is past [`MAX_DEPTH`](crate::MAX_DEPTH), the table does not fit in memory, or the count
    /// does not fit in a `u64`.
    #[inline]
    pub fn run(&self, position: &Position, depth: u32) -> Result<PerftReport, PerftError> {
        DepthError::check(depth, 0)?;
        let table = (self.table_mb > 0).then(|| Table::new(self.table_mb, self.symmetry));
        let table = table.transpose().map_err(PerftError::Memory)?;
        if depth == 0 {
            return Ok(PerftReport { leaves: 1, divide: Vec::new() });
        }
        let (tasks, depth) = split(position, depth);
        let divide = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
        let tally = Tally { report: Ok(PerftReport { leaves: 0, divide }), done: 0 };
        let job = Subtrees {
            tasks,
            depth,
            next: AtomicUsize::new(0),
            tally: Mutex::new(tally),
            watch: &self.watch,
        };
        let work = || match &table {
            Some(table) => job.work(table),
            None => job.work(NoCache),
        };
        work_together(self.threads.min(job.tasks.len()), work, work);
        job.tally.into_inner().expect("a panic has left the scope already").report
    }
}

/// Cuts the tree at least one ply down, and returns the subtrees with their depth.
fn split(position: &Position, mut depth: u32) -> (Vec<Task>, u32) {
    if outlasts_the_stones(position, depth) {
        return (Vec::new(), depth);
    }
    let mut tasks: Vec<Task> = position.children().map(|(_, child)| child).enumerate().collect();
    depth -= 1;
    let width =
        |tasks: &[Task]| tasks.iter().map(|(_, task)| task.count_moves(task.side_to_move())).sum::<usize>();
    while depth > LEAST_TASK_DEPTH && width(&tasks) <= MAX_TASKS {
        tasks = tasks
            .iter()
            .flat_map(|(first, task)| task.children().map(|(_, child)| (*first, child)))
            .collect();
        depth -= 1;
    }
    (tasks, depth)
}

struct Subtrees<'a> {
    tasks: Vec<Task>,
    depth: u32,
    next: AtomicUsize,
    tally: Mutex<Tally>,
    watch: &'a Watch<Steps>,
}

struct Tally {
    report: Result<PerftReport, PerftError>,
    done: usize,
}

impl Subtrees<'_> {
    fn work(&self, cache: impl Cache) {
        let is_stopped = || self.watch.is_stopped();
        let mut walker = Walker::new(cache, &is_stopped);
        while let Some((first, position)) = self.tasks.get(self.next.fetch_add(1, Relaxed)) {
            let leaves = walker.count_position(position, self.depth);
            let Ok(mut tally) = self.tally.lock() else { return };
            let Tally { report: Ok(report), done } = &mut *tally else { return };
            match leaves.and_then(|leaves| add(report.leaves, leaves)) {
                Ok(total) => {
                    report.divide[*first].1 += total - report.leaves;
                    report.leaves = total;
                    *done += 1;
                    self.watch.report(&Steps { done: *done, total: self.tasks.len() });
                }
                Err(error) => tally.report = Err(error),
            }
        }
    }
}

#[cfg(feature = "serde")]
impl crate::notation::Report for PerftReport {
    fn report(&self, notation: &crate::notation::Notation) -> impl serde::Serialize {
        use crate::notation::serde::object;
        let share = |&(mv, leaves)| object! { r#move: notation.name(mv), leaves };
        object! { leaves: self.leaves, divide: Vec::from_iter(self.divide.iter().map(share)) }
    }
}
