//! The leaves of a proof: which of them are settled, and settling the rest on all threads.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::builder::{ProofBuilder, prove};
use super::checker::{Certifier, GameState, Rulebook};
use super::error::{ProofError, Reason};
use crate::files::{Journal, OutputError, OutputFile};
use crate::solve::{Extent, Method, Monitor, SolveError, SolveStage, Solver, UnitResult, open_journal};
use crate::threads::lock;
use crate::{Board, Position, Side};

const CHECKPOINT: &str = "konane-verify";
/// A thread takes a run of neighbouring leaves, which share much of their search. There are this many runs for each.
const RUNS_PER_THREAD: usize = 16;

/// Where the proofs of the leaves go, and how far.
#[derive(Clone, Debug)]
pub(super) struct Parts {
    pub(super) folder: PathBuf,
    pub(super) leaf_nodes: u64,
}

impl Parts {
    /// Proves a leaf, which leaves its solve in the tables of `solver`. Gives the nodes.
    fn write(
        &self,
        solver: &Solver,
        monitor: &Monitor,
        index: usize,
        leaf: &Position,
    ) -> Result<u64, ProofError> {
        let extent = Extent { bytes: ProofBuilder::DEFAULT_MAX_BYTES, leaf_nodes: self.leaf_nodes };
        let (solution, part) = prove(solver, monitor, leaf, extent)?;
        let Some(part) = part else { return Ok(solution.nodes()) };
        // A file of this name is this very proof.
        let path = self.folder.join(format!("{index}-{:08x}.proof", part.checksum()));
        if !path.exists() {
            let made =
                std::fs::create_dir_all(&self.folder).map_err(|error| OutputError::io(&self.folder, error));
            made.and_then(|()| OutputFile::sibling(path).write(part.as_bytes())).map_err(SolveError::from)?;
        }
        Ok(solution.nodes())
    }
}

pub(super) struct ProofLeaves<'a, const N: usize> {
    rules: &'a Rulebook<N>,
    winner: Side,
    /// Sorted.
    pub(super) all: Vec<GameState<N>>,
    pub(super) is_settled: Vec<bool>,
    journal: Option<Journal>,
}

impl<'a, const N: usize> ProofLeaves<'a, N> {
    pub(super) fn new(rules: &'a Rulebook<N>, winner: Side, mut all: Vec<GameState<N>>) -> Self {
        all.sort_unstable();
        Self { rules, winner, is_settled: vec![false; all.len()], all, journal: None }
    }

    pub(super) fn settled(&self) -> usize {
        self.is_settled.iter().filter(|&&is_settled| is_settled).count()
    }

    /// Takes in a result from elsewhere. One of no leaf plays no part.
    pub(super) fn accept(
        &mut self,
        UnitResult { position, winner, .. }: &UnitResult,
    ) -> Result<(), ProofError> {
        if (position.size().rows(), position.size().columns()) != (self.rules.rows, self.rules.columns) {
            return Ok(());
        }
        let (cells, side) = self.rules.state(position);
        let leaf = self.all.binary_search(&(self.rules.least_image(cells), side));
        leaf.map_or(Ok(()), |leaf| self.settle(leaf, *winner))
    }

    /// Opens the checkpoint, and takes in its results, for which the `identity` in its header answers.
    pub(super) fn resume(&mut self, path: &Path, identity: &str) -> Result<(), ProofError> {
        let mut outcome = Ok(());
        let journal = open_journal(path, CHECKPOINT, identity, &mut |line| {
            if outcome.is_ok() {
                outcome = self.accept(&UnitResult::decode(line)?);
            }
            Ok(())
        });
        self.journal = Some(journal.map_err(SolveError::from)?);
        outcome
    }

    fn settle(&mut self, leaf: usize, winner: Option<Side>) -> Result<(), ProofError> {
        if winner == Some(self.winner.opponent()) {
            return Err(self.rules.flaw(self.all[leaf], Reason::FalseLeaf));
        }
        self.is_settled[leaf] |= winner.is_some();
        Ok(())
    }

    /// Settles the `chosen` leaves by `method`, as far as the limits allow. Gives the positions that were walked.
    pub(super) fn work(
        &mut self,
        chosen: &[usize],
        solver: &Solver,
        method: Method,
        parts: Option<&Parts>,
        monitor: &Monitor,
    ) -> Result<u64, ProofError> {
        let (rules, threads) = (self.rules, solver.threads.min(chosen.len()));
        if threads == 0 {
            return Ok(0);
        }
        let certifies = method == Method::Certified;
        let megabytes = solver.memory_mb()? / threads / if certifies { 2 } else { 1 };
        let mut share = solver.clone().with_threads(solver.threads / threads).with_table_mb(megabytes);
        share.checkpoint = None;

        let runs = Mutex::new(chosen.chunks(chosen.len().div_ceil(threads * RUNS_PER_THREAD)));
        let (shared, walked) = (Mutex::new((self, 0)), AtomicU64::new(0));
        monitor.advance(SolveStage::Leaves, 0, chosen.len() as u64);
        monitor.on_threads(threads, || {
            let (solver, mut certifier) =
                (share.clone(), certifies.then(|| Certifier::within(rules, megabytes)));
            for &leaf in
                core::iter::from_fn(|| lock(&runs).next()).flatten().take_while(|_| monitor.goes_on())
            {
                let state = lock(&shared).0.all[leaf];
                let position = rules.position(state);
                let nodes = parts.map_or(Ok(0), |parts| parts.write(&solver, monitor, leaf, &position))?;
                let mut result = match &mut certifier {
                    Some(certifier) => certifier.decide(&solver, monitor, state)?,
                    None => UnitResult::new(position.clone(), &solver.solve_under(monitor, &position)?),
                };
                result.nodes += nodes;
                let (leaves, done) = &mut *lock(&shared);
                if let (Some(journal), Some(_)) = (&mut leaves.journal, result.winner) {
                    journal.append(&result.to_string()).map_err(SolveError::from)?;
                }
                leaves.settle(leaf, result.winner)?;
                *done += 1;
                monitor.advance(SolveStage::Leaves, *done, chosen.len() as u64);
            }
            walked.fetch_add(certifier.map_or(0, |certifier| certifier.walked), Relaxed);
            Ok::<_, ProofError>(())
        })?;
        Ok(walked.into_inner())
    }
}
