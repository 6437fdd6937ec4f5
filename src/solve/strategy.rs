//! A winning strategy, as the solver hands it to the writer of proofs.

/// What the winner does in a position. A move is its index in listing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofStep {
    /// The strategy ends here.
    Leaf(Cost),
    /// It has a step for the position after each reply to this move.
    Move(u16),
    /// It ends after this move.
    MoveToLeaf(u16, Cost),
}

/// The work of solving a leaf: four times the binary logarithm of its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub(crate) u8);

impl Cost {
    pub(crate) fn of_nodes(nodes: f32) -> Self {
        Self((4.0 * nodes.log2()).round() as u8)
    }

    pub(crate) fn nodes(self) -> u64 {
        (f64::from(self.0) / 4.0).exp2().round() as u64
    }
}

/// How a strategy has a position that the side to move loses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    /// It has a step for each reply.
    Shown,
    Leaf(Cost),
}

/// The best step, given for each move in listing order whether the position after it is lost.
pub(crate) fn best_step(moves: impl Iterator<Item = Option<Loss>>) -> Option<ProofStep> {
    let mut cheapest = None;
    for (index, loss) in (0..).zip(moves) {
        match loss {
            Some(Loss::Shown) => return Some(ProofStep::Move(index)),
            Some(Loss::Leaf(cost)) if cheapest.is_none_or(|(_, least)| cost < least) => {
                cheapest = Some((index, cost))
            }
            _ => {}
        }
    }
    cheapest.map(|(index, cost)| ProofStep::MoveToLeaf(index, cost))
}
