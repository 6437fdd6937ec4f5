//! The threads that help the caller's. They live as long as the engine, so a search starts none.

use core::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::entry::Assignment;
use super::scratch::Scratch;
use super::worker::{Job, Role, Shared};
use crate::eval::Evaluator;
use crate::search::SearchStats;
use crate::threads;
use crate::threads::lock;

#[derive(Debug, Default)]
pub(super) struct Helpers {
    mailbox: Arc<Mailbox>,
    threads: Vec<JoinHandle<()>>,
}

/// Where jobs are handed out and results handed in.
#[derive(Debug, Default)]
struct Mailbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// The search in progress. A helper that wakes too late for one finds none.
    job: Option<Job>,
    jobs_posted: u64,
    busy: usize,
    stats: SearchStats,
    is_closed: bool,
}

impl Mailbox {
    /// The state, once `is_ready` holds of it. It stays consistent even if an evaluator panics.
    fn wait(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = lock(&self.state);
        self.changed.wait_while(state, |state| !is_ready(state)).unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.wait(|_| true));
        self.changed.notify_all();
    }

    fn serve<E: Evaluator>(&self, shared: &Shared, evaluator: &E, scratch: &mut Scratch) {
        let mut jobs_seen = 0;
        loop {
            let mut state =
                self.wait(|state| state.is_closed || (state.job.is_some() && state.jobs_posted > jobs_seen));
            let Some(job) = state.job.clone().filter(|_| !state.is_closed) else { return };
            jobs_seen = state.jobs_posted;
            state.busy += 1;
            drop(state);
            let mut busy = Busy { mailbox: self, stats: SearchStats::default() };
            let assignment =
                Assignment { job: &job, role: Role::Helper, shared, scratch, report: &mut |_| {} };
            busy.stats = assignment.run(evaluator).stats;
        }
    }
}

/// Counts a helper as busy until this is dropped, by a panic too.
struct Busy<'a> {
    mailbox: &'a Mailbox,
    stats: SearchStats,
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.mailbox.update(|state| (state.busy, state.stats) = (state.busy - 1, state.stats + self.stats));
    }
}

impl Helpers {
    /// Starts `count` threads, or as many as the system gives.
    pub(super) fn new<E: Evaluator + Send + Sync + 'static>(
        count: usize,
        shared: &Arc<Shared>,
        evaluator: &Arc<E>,
    ) -> Self {
        let mailbox = Arc::<Mailbox>::default();
        let spawn = |_| {
            let (mailbox, shared, evaluator) =
                (Arc::clone(&mailbox), Arc::clone(shared), Arc::clone(evaluator));
            let mut scratch = Scratch::new();
            threads::spawn(move || mailbox.serve(&shared, &*evaluator, &mut scratch)).ok()
        };
        let threads = (0..count).map_while(spawn).collect();
        Self { mailbox, threads }
    }

    pub(super) fn len(&self) -> usize {
        self.threads.len()
    }

    /// Sets the helpers to work on `job` until the returned guard is finished or dropped.
    pub(super) fn start<'a>(&'a self, job: &Job, shared: &'a Shared) -> Searching<'a> {
        shared.halt.store(false, Relaxed);
        shared.helper_nodes.store(0, Relaxed);
        self.mailbox.update(|state| {
            (state.job, state.stats) = (Some(job.clone()), SearchStats::default());
            state.jobs_posted += 1;
        });
        Searching { mailbox: &self.mailbox, shared }
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.mailbox.update(|state| state.is_closed = true);
        // A helper's panic has been printed already, and cost the search only its help.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Helpers that are searching.
pub(super) struct Searching<'a> {
    mailbox: &'a Mailbox,
    shared: &'a Shared,
}

impl Searching<'_> {
    /// Halts the helpers, waits for them, and returns their work.
    pub(super) fn finish(&self) -> SearchStats {
        self.mailbox.wait(|_| true).job = None;
        self.shared.halt.store(true, Relaxed);
        self.mailbox.wait(|state| state.busy == 0).stats
    }
}

impl Drop for Searching<'_> {
    fn drop(&mut self) {
        self.finish();
    }
}
