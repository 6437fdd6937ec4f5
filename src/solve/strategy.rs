//! A winning strategy, as the solver hands it to the writer of proofs.

use crate::Position;

/// What the winner does in a position. A move is its index in listing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The strategy ends here.
    Leaf(Cost),
    /// It has a step for the position after each reply to this move.
    Move(usize),
    /// It ends after this move.
    MoveToLeaf(usize, Cost),
}

/// The work of solving a leaf: four times the binary logarithm of its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub(crate) u8);

impl Cost {
    pub(super) fn of_nodes(nodes: f32) -> Self {
        Self((4.0 * nodes.log2()).round() as u8)
    }

    pub(crate) fn nodes(self) -> u64 {
        (f64::from(self.0) / 4.0).exp2().round() as u64
    }
}

pub(crate) trait Strategy {
    /// The step for any mirror image of a position that the strategy reaches with the winner to move.
    fn step(&self, position: &Position) -> Option<Step>;
}

/// The best step, given for each move in listing order whether the position after it is known to be lost, and
/// if so its cost as a leaf, or `None` if the strategy goes on from it.
pub(super) fn best_step(moves: impl Iterator<Item = Option<Option<Cost>>>) -> Option<Step> {
    let (cost, index) = moves.enumerate().filter_map(|(index, lost)| Some((lost?, index))).min()?;
    Some(cost.map_or(Step::Move(index), |cost| Step::MoveToLeaf(index, cost)))
}
