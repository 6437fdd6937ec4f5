//! The strategy that a plan and its results make.

use std::collections::HashMap;

use super::tree::Tree;
use crate::Position;
use crate::solve::layout::children;
use crate::solve::strategy::{Cost, Step, Strategy, best_step};
use crate::solve::unit_result::UnitResult;

/// Every key is a canonical position.
pub(super) struct PlanStrategy {
    /// The positions that the side to move loses, and whether their children show it.
    lost: HashMap<Position, bool>,
    costs: HashMap<Position, Cost>,
}

impl PlanStrategy {
    /// From a tree that is settled.
    pub(super) fn new(tree: &Tree, results: &[UnitResult]) -> Self {
        let lost = tree
            .nodes
            .iter()
            .map(|node| &node.position)
            .filter(|position| tree.wins(position) == Some(false));
        let solved = results.iter().filter(|result| result.winner().is_some());
        let cost = |result: &UnitResult| Cost::of_nodes(result.nodes() as f32);
        Self {
            lost: lost.map(|position| (position.clone(), tree.is_lost_by_children(position))).collect(),
            costs: solved.map(|result| (result.position().canonical(), cost(result))).collect(),
        }
    }

    fn cost(&self, position: &Position) -> Cost {
        self.costs.get(position).copied().unwrap_or(Cost(0))
    }
}

impl Strategy for PlanStrategy {
    fn step(&self, position: &Position) -> Option<Step> {
        let lost =
            |child: Position| self.lost.get(&child).map(|&goes_on| (!goes_on).then(|| self.cost(&child)));
        let step = best_step(children(position).map(|(_, child)| lost(child.canonical())));
        step.or_else(|| Some(Step::Leaf(self.cost(&position.canonical()))))
    }
}
