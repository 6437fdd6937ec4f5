//! The options of a solve.

use core::time::Duration;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) threads: usize,
    pub(super) table_mb: Option<usize>,
    pub(super) node_limit: u64,
    pub(crate) time_limit: Duration,
    pub(super) safe_moves: bool,
    pub(super) symmetry: bool,
    pub(crate) checkpoint: Option<PathBuf>,
    /// The nodes searched before any other thread starts. Tests lower this.
    pub(super) solo_nodes: u64,
    /// A plan's unit that is expected to take more nodes is cut further. Tests lower this too.
    pub(super) unit_nodes: u64,
}

impl Settings {
    pub(super) const DEFAULT: Self = Self {
        threads: 1,
        table_mb: None,
        node_limit: u64::MAX,
        time_limit: Duration::MAX,
        safe_moves: true,
        symmetry: true,
        checkpoint: None,
        solo_nodes: 10_000,
        unit_nodes: 10_000_000,
    };

    /// As a checkpoint's header has them. A run that confirms a result without shortcuts must not inherit proofs
    /// made with them.
    pub(crate) fn shortcuts(&self) -> String {
        let state = |is_on| if is_on { "on" } else { "off" };
        format!("safe-moves={} symmetry={}", state(self.safe_moves), state(self.symmetry))
    }
}
