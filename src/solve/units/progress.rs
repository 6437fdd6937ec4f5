//! How far the work on a plan has come.

use core::time::Duration;

/// What a [`PlanSolver`](super::PlanSolver) reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlanProgress {
    pub(super) units: usize,
    pub(super) earlier_nodes: u64,
    /// Of this run.
    pub(super) nodes: u64,
    pub(super) nodes_left: u64,
    pub(super) elapsed: Duration,
}

impl PlanProgress {
    /// The units that are solved, by this run and all before it.
    pub fn solved_units(&self) -> usize {
        self.units
    }

    /// The nodes of this run and of all the results before it.
    pub fn nodes(&self) -> u64 {
        self.earlier_nodes.saturating_add(self.nodes)
    }

    /// Their share of all that the proof is expected to take, from 0 to 1. It falls when a guess turns out wrong.
    pub fn share_done(&self) -> f64 {
        1.0 - self.nodes_left as f64 / (self.nodes() as f64 + self.nodes_left as f64).max(1.0)
    }

    /// The time that the rest is expected to take at the speed of this run, once that is known.
    pub fn time_left(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.elapsed.as_secs_f64() * self.nodes_left as f64 / self.nodes as f64)
            .ok()
    }
}
