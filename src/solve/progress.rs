//! How far a long call has come, and whether it is to go on.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};
use core::time::Duration;
use std::sync::Mutex;

use super::Solver;
use crate::Watch;
use crate::clock::Instant;
use crate::threads::lock;

const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// What the [watch](Solver::with_watch) of a solver hears, in a solve and in any call that is given that solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveProgress {
    /// The [nodes](super::Solution::nodes) of the call so far.
    pub nodes: u64,
    /// Its time so far.
    pub elapsed: Duration,
    /// What it is doing, and so what `done` and `total` count.
    pub stage: SolveStage,
    /// How much of the stage is done.
    pub done: u64,
    /// How much there is.
    pub total: u64,
}

/// A part of a long call. The call never goes back to an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SolveStage {
    /// Solving: the first moves that are proved to lose or are mirror images, of all the first moves.
    #[default]
    Search,
    /// Writing a proof: its bytes, of the budget.
    Writing,
    /// Working through a plan: the nodes of all runs, of those that the proof is expected to take.
    Units,
    /// Checking the top of a proof: its bytes.
    Top,
    /// Checking its leaves: those of this run.
    Leaves,
}

/// The clock and the watch of one call, shared by all its searches and threads.
pub(crate) struct Monitor {
    pub(super) watch: Watch<SolveProgress>,
    start: Instant,
    pub(super) time_limit: Duration,
    pub(super) nodes: AtomicU64,
    has_failed: AtomicBool,
    /// Its time is that at which the next report is due.
    progress: Mutex<SolveProgress>,
}

impl Monitor {
    pub(crate) fn new(solver: &Solver) -> Self {
        Self {
            watch: solver.watch.clone(),
            start: Instant::now(),
            time_limit: solver.time_limit,
            nodes: AtomicU64::new(0),
            has_failed: AtomicBool::new(false),
            progress: Mutex::default(),
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Notes how far a stage is. A search within a later stage thus leaves that one's figures alone.
    pub(crate) fn advance(&self, stage: SolveStage, done: u64, total: u64) {
        let mut progress = lock(&self.progress);
        if stage >= progress.stage {
            (progress.stage, progress.done, progress.total) = (stage, done, total);
        }
    }

    pub(super) fn report(&self) {
        let progress = *lock(&self.progress);
        self.watch.report(&SolveProgress { nodes: self.nodes(), elapsed: self.elapsed(), ..progress });
    }

    /// Looks at the clock and the watch, and reports if that is due. Whether the call is to go on.
    pub(crate) fn goes_on(&self) -> bool {
        let elapsed = self.elapsed();
        let due = self.progress.try_lock().ok().filter(|progress| elapsed >= progress.elapsed);
        if due.map(|mut progress| progress.elapsed = elapsed + REPORT_INTERVAL).is_some() {
            self.report();
        }
        elapsed < self.time_limit && !self.watch.is_stopped() && !self.has_failed.load(Relaxed)
    }

    /// Runs `work` on each of `threads`. The first error stops them all.
    pub(crate) fn on_threads<E: Send>(
        &self,
        threads: usize,
        work: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let failure = Mutex::new(None);
        let work = || {
            if let Err(error) = work() {
                lock(&failure).get_or_insert(error);
                self.has_failed.store(true, Relaxed);
            }
        };
        crate::threads::work_together(threads, work, work);
        lock(&failure).take().map_or(Ok(()), Err)
    }
}
