//! How threads share a proof. Each searches from the root, and they meet only in the tables.

use core::sync::atomic::Ordering::Relaxed;

use super::{Node, Prover};
use crate::board::Word;
use crate::solve::numbers::{Numbers, Verdict};

impl<W: Word> Prover<'_, '_, W> {
    /// The threads that are at work below `node`.
    pub(super) fn visitors(&self, node: &Node<W>) -> u16 {
        self.tables.numbers.visitors(&node.key).load(Relaxed)
    }

    /// Searches a child with the other threads told of it, and with an eye on their proving it first.
    pub(super) fn search_shared(&mut self, child: &Node<W>, depth: u32, limits: Numbers) -> Verdict {
        let visitors = self.tables.numbers.visitors(&child.key);
        visitors.fetch_add(1, Relaxed);
        self.shared_line.push((depth, child.key));
        let verdict = self.search(child, depth, limits, true);
        self.shared_line.pop();
        visitors.fetch_sub(1, Relaxed);
        if self.abandon_from == depth {
            self.abandon_from = u32::MAX;
        }
        verdict
    }

    /// Between batches of nodes: whether to go on with the current visit.
    #[cold]
    pub(super) fn look_around(&mut self) -> bool {
        if !self.budget.next_batch() {
            self.abandon_from = 0;
            return false;
        }
        let proved = self.shared_line.iter().find(|(_, key)| self.tables.solved.get(key).is_some());
        if let Some(&(depth, _)) = proved {
            self.abandon_from = depth;
        }
        proved.is_none() && self.budget.take_node()
    }
}
