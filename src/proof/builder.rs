//! Writing proofs: from a solve, from the results of a plan, or from other proofs.

use super::book::Book;
use super::checker::{Cells, Rulebook};
use super::error::{ProofError, Reason};
use super::format::{Proof, write_entry};
use super::top::with_rulebook;
use crate::board::word_map::WordMap;
use crate::solve::{
    Cost, Extent, Monitor, Plan, ProofStep, Solution, Solver, Strategy, UnitResult, best_step, find_strategy,
};
use crate::{Board, Position, Side};

/// Solves a position and writes its [`Proof`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ProofBuilder {
    solver: Solver,
    max_bytes: usize,
}

impl ProofBuilder {
    /// The size budget unless another is set.
    pub const DEFAULT_MAX_BYTES: usize = 5_000_000;

    /// With the options of `solver`. Its limits and its watch hold for the solve and the writing together.
    pub fn new(solver: Solver) -> Self {
        Self { solver, max_bytes: Self::DEFAULT_MAX_BYTES }
    }

    /// Keeps the file within this size, and within [`Proof::MAX_BYTES`], by leaving the cheapest parts as leaves.
    ///
    /// The opening and the first moves are always written, whatever the budget.
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes: max_bytes.min(Proof::MAX_BYTES), ..self }
    }

    /// Solves `position`, and gives the proof too unless a limit comes first.
    ///
    /// A limit that comes during the writing, or a lack of memory, leaves more of the proof as leaves.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn prove(&self, position: &Position) -> Result<(Solution, Option<Proof>), ProofError> {
        let extent = Extent { bytes: self.max_bytes, leaf_nodes: 0 };
        prove(&self.solver, &Monitor::new(&self.solver), position, extent)
    }
}

/// [`ProofBuilder::prove`] as a part of a longer call. The extent is that of the whole file.
pub(super) fn prove(
    solver: &Solver,
    monitor: &Monitor,
    position: &Position,
    extent: Extent,
) -> Result<(Solution, Option<Proof>), ProofError> {
    let bytes = extent.bytes.saturating_sub(Proof::overhead(position));
    let (solution, strategy) = find_strategy(solver, monitor, position, Extent { bytes, ..extent })?;
    let proof = solution.winner().zip(strategy).map(
        |(winner, strategy)| with_rulebook!(position, rules => rules.write_strategy(position, winner, &strategy)),
    );
    Ok((solution, proof.transpose()?))
}

impl Proof {
    /// The proof whose top is `plan` and whose leaves are its units, or `None` until `results` prove it.
    ///
    /// # Errors
    /// If the results contradict each other.
    pub fn from_plan(plan: &Plan, results: &[UnitResult]) -> Result<Option<Self>, ProofError> {
        let write = |(winner, step)| Self::from_steps(plan.position(), winner, &step);
        plan.strategy(results)?.map(write).transpose()
    }

    /// The proof of `position` that `parts` make together, with no search.
    ///
    /// They may be of its openings, or of any mirror image under other rules. A proof of another's leaf takes the
    /// place of that leaf. Where they differ in a move, the earliest decides. What is not needed is left out.
    ///
    /// # Errors
    /// If the top of a part does not hold, or they [leave a position open](ProofError::Unproved).
    pub fn join(position: &Position, parts: &[Self]) -> Result<Self, ProofError> {
        let (monitor, mut open) = (Monitor::new(&Solver::new()), position.clone());
        for winner in [position.side_to_move(), position.side_to_move().opponent()] {
            let book = Book::read(position, winner, parts, usize::MAX, &monitor)?;
            let is_open = |position: &Position| !book.shows_win(position);
            let gap = match winner == position.side_to_move() {
                true => Some(position.clone()).filter(is_open),
                false => position.children().map(|(_, child)| child).find(is_open),
            };
            match gap {
                None => return Self::from_steps(position, winner, &|position| book.step(position)),
                Some(gap) if parts.iter().any(|part| part.winner() == winner) => open = gap,
                Some(_) => {}
            }
        }
        Err(ProofError::Unproved(Box::new(open)))
    }

    /// The same proof as far as the positions that are expected to take under `leaf_nodes`, which become leaves.
    ///
    /// A position is expected to take a node, and the sum of what its replies take, down to the costs of the leaves. So
    /// the deeper the proof, the less is left to a guess.
    ///
    /// # Errors
    /// If its top does not hold.
    pub fn top(&self, leaf_nodes: u64) -> Result<Self, ProofError> {
        with_rulebook!(self.position(), rules => rules.cut(self, leaf_nodes as f32))
    }

    fn from_steps(
        root: &Position,
        winner: Side,
        step: &dyn Fn(&Position) -> Option<ProofStep>,
    ) -> Result<Self, ProofError> {
        with_rulebook!(root, rules => rules.write(root, winner, |cells, _| step(&rules.position((cells, winner as usize)))))
    }
}

impl<const N: usize> Rulebook<N> {
    fn write_strategy(
        &self,
        root: &Position,
        winner: Side,
        strategy: &Strategy,
    ) -> Result<Proof, ProofError> {
        let loser = winner.opponent() as usize;
        self.write(root, winner, |_, children| {
            match children.iter().position(|&child| self.is_over((child, loser))) {
                Some(index) => Some(ProofStep::Move(index as u16)),
                None => best_step(children.iter().map(|child| strategy(child.row_bits(loser)))),
            }
        })
    }

    fn cut(&self, proof: &Proof, leaf_nodes: f32) -> Result<Proof, ProofError> {
        let (winner, loser) = (proof.winner() as usize, proof.winner().opponent() as usize);
        let mut entries = Vec::new();
        self.check_top(proof, &Monitor::new(&Solver::new()), |cells, _, step| {
            entries.push((cells, step));
            true
        })?;
        // From the fewest stones up, so that each reply has its nodes already.
        let mut steps = WordMap::<Cells<N>, (ProofStep, f32)>::default();
        for (cells, step) in entries.into_iter().rev() {
            let priced = match step {
                ProofStep::Leaf(cost) | ProofStep::MoveToLeaf(_, cost) => (step, cost.nodes() as f32),
                ProofStep::Move(index) => {
                    let lost = (self.children((cells, winner))[usize::from(index)], loser);
                    let replies = self.children(lost);
                    let nodes =
                        replies.iter().fold(1.0, |nodes, &reply| nodes + steps[&self.least_image(reply)].1);
                    let is_leaf = nodes < leaf_nodes && !replies.is_empty() && !self.is_opening(lost);
                    (if is_leaf { ProofStep::MoveToLeaf(index, Cost::of_nodes(nodes)) } else { step }, nodes)
                }
            };
            steps.insert(cells, priced);
        }
        self.write(proof.position(), proof.winner(), |cells, _| Some(steps.get(&cells)?.0))
    }

    /// Writes by the checker's own walk, so the top of what is written holds.
    fn write(
        &self,
        root: &Position,
        winner: Side,
        step: impl Fn(Cells<N>, &[Cells<N>]) -> Option<ProofStep>,
    ) -> Result<Proof, ProofError> {
        let mut entries = Vec::new();
        self.walk_top(self.state(root), winner as usize, |cells, children, _| {
            let step =
                step(cells, children).ok_or_else(|| self.flaw((cells, winner as usize), Reason::NoEntry))?;
            write_entry(step, &mut entries);
            Ok(step)
        })?;
        let proof = Proof::new(root, winner, &entries);
        if proof.as_bytes().len() > Proof::MAX_BYTES { Err(ProofError::TooLong) } else { Ok(proof) }
    }
}
