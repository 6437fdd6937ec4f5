//! What the threads of one search share beside the tables: its nodes and its checkpoint.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock};

use super::checkpoint::Checkpoint;
use super::error::SolveError;
use super::numbers::NodeVerdict;
use super::progress::{Monitor, SolveStage};
use crate::threads::lock;
use crate::{Board, Position};

pub(super) struct Session<'a> {
    monitor: &'a Monitor,
    pub(super) is_shared: bool,
    /// The count of nodes at which the threads come back.
    pub(super) node_goal: u64,
    /// The nodes that a thread takes between looks at the clock and at the other threads.
    batch: u64,
    pub(super) checkpoint: Option<Mutex<Checkpoint>>,
    pub(super) failure: OnceLock<SolveError>,
    nodes: AtomicU64,
    is_halted: AtomicBool,
    root_moves: u64,
}

impl<'a> Session<'a> {
    pub(super) fn new(root: &Position, node_goal: u64, monitor: &'a Monitor) -> Self {
        let area = root.size().area() as u64;
        Self {
            monitor,
            is_shared: false,
            node_goal,
            // Every thread finishes its batch after the time is up, and a node of a large board is slow.
            batch: if area <= 64 { 256 } else { 1024 / area },
            checkpoint: None,
            failure: OnceLock::new(),
            nodes: AtomicU64::new(0),
            is_halted: AtomicBool::new(false),
            root_moves: root.count_moves(root.side_to_move()) as u64,
        }
    }

    /// Adds a verdict to the checkpoint, if there is one.
    #[cold]
    pub(super) fn record(&self, position: &dyn Fn() -> Position, verdict: NodeVerdict) {
        if let Some(checkpoint) = &self.checkpoint
            && let Err(error) = lock(checkpoint).append(position(), verdict, self.nodes())
        {
            self.failure.get_or_init(|| error.into());
            self.halt();
        }
    }

    #[cold]
    pub(super) fn set_open_moves(&self, moves: usize) {
        self.monitor.advance(
            SolveStage::Search,
            self.root_moves.saturating_sub(moves as u64),
            self.root_moves,
        );
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    pub(super) fn goes_on(&self) -> bool {
        !self.is_halted.load(Relaxed) && self.monitor.goes_on()
    }
}

/// One thread's share of the nodes, taken in batches so that the limit is exact and cheap.
pub(super) struct NodeBudget<'a> {
    session: &'a Session<'a>,
    granted: u64,
    left: u64,
}

impl<'a> NodeBudget<'a> {
    pub(super) fn new(session: &'a Session<'a>) -> Self {
        Self { session, granted: 0, left: 0 }
    }

    /// The nodes that this thread has taken.
    #[inline(always)]
    pub(super) fn nodes(&self) -> u64 {
        self.granted - self.left
    }

    /// Takes a node, unless the batch is used up.
    #[inline(always)]
    pub(super) fn take_node(&mut self) -> bool {
        self.left.checked_sub(1).map(|left| self.left = left).is_some()
    }

    /// Asks for another batch, which a limit or a halt refuses.
    pub(super) fn next_batch(&mut self) -> bool {
        let batch_after = |nodes| self.session.batch.min(self.session.node_goal.saturating_sub(nodes));
        if self.session.goes_on() {
            let taken =
                self.session.nodes.fetch_update(Relaxed, Relaxed, |nodes| Some(nodes + batch_after(nodes)));
            self.left = taken.map_or(0, batch_after);
            self.granted += self.left;
            self.session.monitor.nodes.fetch_add(self.left, Relaxed);
        }
        self.left > 0
    }
}

impl Drop for NodeBudget<'_> {
    fn drop(&mut self) {
        self.session.nodes.fetch_sub(self.left, Relaxed);
        self.session.monitor.nodes.fetch_sub(self.left, Relaxed);
    }
}
