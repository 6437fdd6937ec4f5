//! The strategy that a plan and its results make.

use std::collections::HashMap;

use super::plan::Plan;
use crate::solve::solution::winner_of;
use crate::solve::strategy::{Cost, Loss, ProofStep, best_step};
use crate::solve::{SolveError, UnitResult};
use crate::{Position, Side};

impl Plan {
    /// The winner and its step in any position that it reaches, once `results` prove them.
    #[allow(clippy::type_complexity)]
    pub(crate) fn strategy(
        &self,
        results: &[UnitResult],
    ) -> Result<Option<(Side, impl Fn(&Position) -> Option<ProofStep>)>, SolveError> {
        let tree = self.tree(results)?;
        let winner = tree.wins(self.position()).map(|wins| winner_of(self.position(), wins));
        let solved = results.iter().filter(|result| result.winner.is_some());
        let nodes: HashMap<_, _> = solved.map(|result| (result.position.canonical(), result.nodes)).collect();
        let step = move |position: &Position| {
            let cost = |leaf: &Position| Cost::of_nodes(nodes.get(leaf).map_or(1.0, |&nodes| nodes as f32));
            let loss = |child: Position| {
                let how =
                    || if tree.is_lost_by_children(&child) { Loss::Shown } else { Loss::Leaf(cost(&child)) };
                (tree.wins(&child) == Some(false)).then(how)
            };
            let step = best_step(position.children().map(|(_, child)| loss(child.canonical())));
            step.or_else(|| Some(ProofStep::Leaf(cost(&position.canonical()))))
        };
        Ok(winner.zip(Some(step)))
    }
}
