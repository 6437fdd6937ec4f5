//! The order in which the leaves of a plan's likely proof are solved.
//!
//! It is depth-first. The choices of later subtrees then lean towards what earlier ones have proved, a move that proves
//! costly is given up before much is spent on it, and little is lost with the table when a run is stopped.

use std::collections::HashMap;

use super::tree::Tree;

#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// For the nodes with a leaf below them that was handed out, the order in which that first happened.
    started: HashMap<usize, usize>,
    in_hand: Vec<usize>,
}

impl Agenda {
    /// The next leaf that no thread has in hand, and then the nodes above it.
    pub(super) fn next_line(&self, tree: &Tree) -> Option<Vec<usize>> {
        self.line_below(tree, 0)
    }

    fn line_below(&self, tree: &Tree, index: usize) -> Option<Vec<usize>> {
        tree.numbers(index)?;
        let mut line = match &tree.nodes[index].children {
            None => (!self.in_hand.contains(&index)).then(Vec::new)?,
            Some(moves) if tree.is_likely_win(index) => self.line_below(tree, tree.nearest_loss(moves)?)?,
            Some(moves) => {
                let rank = |&child: &usize| {
                    let started = self.started.get(&child).copied().unwrap_or(usize::MAX);
                    Some((started, tree.numbers(child)?.safety().to_bits(), child))
                };
                let mut open: Vec<_> = moves.iter().filter_map(rank).collect();
                open.sort_unstable();
                open.into_iter().find_map(|(.., child)| self.line_below(tree, child))?
            }
        };
        line.push(index);
        Some(line)
    }

    pub(super) fn start(&mut self, line: &[usize]) {
        let order = self.started.len();
        for &index in line {
            self.started.entry(index).or_insert(order);
        }
        self.in_hand.push(line[0]);
    }

    pub(super) fn finish(&mut self, leaf: usize) {
        self.in_hand.retain(|&other| other != leaf);
    }
}
