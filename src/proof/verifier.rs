//! Checking a proof: its top, and then its leaves.

use std::path::PathBuf;

use super::book::Book;
use super::checker::Rulebook;
use super::error::ProofError;
use super::format::Proof;
use super::leaves::{Parts, ProofLeaves};
use super::top::with_rulebook;
use super::verification::Verification;
use crate::board::word_map::WordMap;
use crate::solve::{Method, Monitor, Solver, UnitResult};
use crate::{Board, Rng};

/// Checks a [`Proof`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Verifier {
    solver: Solver,
    /// How many leaves, and the seed.
    sample: Option<(usize, u64)>,
    results: Vec<UnitResult>,
    certifies: bool,
    parts: Option<Parts>,
}

impl Verifier {
    /// A verifier that solves every leaf with the options of `solver`.
    ///
    /// The threads take a leaf each, and a share of the table. The node limit holds for each leaf, and the time
    /// limit and the watch for the whole check. The checkpoint keeps the leaves that are solved, and belongs to one proof.
    pub fn new(solver: Solver) -> Self {
        Self { solver, sample: None, results: Vec::new(), certifies: false, parts: None }
    }

    /// Whether each leaf is [certified](super::certify), so that the solver's word counts for nothing.
    ///
    /// Half of the memory of the solver's table then holds the positions that the checker has walked.
    pub fn with_certification(self, certifies: bool) -> Self {
        Self { certifies, ..self }
    }

    /// Solves only so many `leaves`, drawn at random without replacement. With none, it checks the top alone.
    pub fn with_sample(self, leaves: usize, seed: u64) -> Self {
        Self { sample: Some((leaves, seed)), ..self }
    }

    /// Trusts these `results` of [open leaves](Verification::open_leaves) that were solved as work units. Those
    /// that rest on more than this check does play no part: on a shortcut that it has off, or
    /// on the solver if it certifies.
    pub fn with_results(self, results: Vec<UnitResult>) -> Self {
        Self { results, ..self }
    }

    /// Also writes a proof of each leaf that it solves into `folder`, down to leaves that are expected to take under
    /// `leaf_nodes`. [Joined](Proof::join) to the proof, they deepen its top at no cost but the check's.
    pub fn with_parts(self, folder: impl Into<PathBuf>, leaf_nodes: u64) -> Self {
        Self { parts: Some(Parts { folder: folder.into(), leaf_nodes }), ..self }
    }

    /// As [`Book::new`], within the time limit and under the watch of the solver.
    ///
    /// # Errors
    /// If the entries do not hold, or a limit or a stop comes first.
    pub fn book(&self, proof: &Proof, entries: usize) -> Result<Book, ProofError> {
        Book::read(
            proof.position(),
            proof.winner(),
            core::slice::from_ref(proof),
            entries,
            &Monitor::new(&self.solver),
        )
    }

    /// Checks `proof`. It holds if this succeeds and the check [is complete](Verification::is_complete).
    ///
    /// # Errors
    /// With a [flaw](ProofError::Flaw) if it does not hold. Otherwise if memory is short or the checkpoint cannot
    /// be used.
    pub fn verify(&self, proof: &Proof) -> Result<Verification, ProofError> {
        with_rulebook!(proof.position(), rules => self.check(&rules, proof))
    }

    fn check<const N: usize>(&self, rules: &Rulebook<N>, proof: &Proof) -> Result<Verification, ProofError> {
        let (monitor, mut entries) = (Monitor::new(&self.solver), 0);
        let top = rules.check_top(proof, &monitor, |_, _, _| {
            entries += 1;
            true
        });
        let is_top_cut = matches!(top, Err(ProofError::Stopped));
        let costs = if is_top_cut { WordMap::default() } else { top? };
        let stated_cost = costs.values().fold(0, |sum, cost| cost.nodes().saturating_add(sum));
        let mut leaves = ProofLeaves::new(rules, proof.winner(), costs.into_keys().collect());

        let method = if self.certifies { Method::Certified } else { self.solver.method() };
        let (trusted, doubted): (Vec<_>, Vec<_>) =
            self.results.iter().partition(|result| result.method.is_as_strict_as(method));
        trusted.into_iter().try_for_each(|result| leaves.accept(result))?;
        if let Some(path) = &self.solver.checkpoint {
            leaves.resume(path, &format!("{:08x} {method}", proof.checksum()))?;
        }
        let trusted_leaves = leaves.settled();

        let mut chosen = self.draw(leaves.all.len());
        chosen.retain(|&leaf| !leaves.is_settled[leaf]);
        let walked = leaves.work(&chosen, &self.solver, method, self.parts.as_ref(), &monitor)?;
        let is_cut_short = is_top_cut || chosen.iter().any(|&leaf| !leaves.is_settled[leaf]);
        let open = leaves.all.iter().zip(&leaves.is_settled).filter(|(_, is_settled)| !**is_settled);
        Ok(Verification {
            position: proof.position().clone(),
            winner: proof.winner(),
            is_cut_short,
            is_certified: !is_cut_short && (self.certifies || leaves.all.is_empty()),
            entries,
            leaves: leaves.all.len(),
            solved_leaves: leaves.settled(),
            trusted_leaves,
            ignored_results: doubted.len(),
            stated_cost,
            nodes: monitor.nodes(),
            walked,
            seed: self.sample.map(|(_, seed)| seed),
            open: open.map(|(&leaf, _)| rules.position(leaf).key()).collect(),
        })
    }

    /// The sample of so many `leaves`, in order.
    fn draw(&self, leaves: usize) -> Vec<usize> {
        let mut chosen = Vec::from_iter(0..leaves);
        if let Some((count, seed)) = self.sample.filter(|&(count, _)| count < leaves) {
            let mut rng = Rng::new(seed);
            (0..count).for_each(|index| chosen.swap(index, index + rng.below(leaves - index)));
            chosen.truncate(count);
            chosen.sort_unstable();
        }
        chosen
    }
}
