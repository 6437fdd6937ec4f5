//! How threads share a proof. Each searches from the root, and they meet only in the tables.

use core::sync::atomic::Ordering::Relaxed;

use super::{Node, Prover};
use crate::board::Word;
use crate::solve::numbers::{Numbers, Verdict};

impl<W: Word> Prover<'_, '_, W> {
    /// Where every child has to be proved, threads spread out: the choice among those with the fewest visitors.
    pub(super) fn least_visited_choice(&self, first: usize) -> Option<(usize, f32)> {
        let visitors = |child: &Node<W>| self.tables.numbers.visitors(&child.key).load(Relaxed);
        let children = self.stack[first..].iter().enumerate();
        let mut ranked: Vec<_> =
            children.map(|(index, child)| (visitors(child), child.numbers.loss, index)).collect();
        ranked.sort_unstable_by_key(|&(visitors, loss, _)| (visitors, loss.to_bits()));
        let (fewest, _, choice) = *ranked.first()?;
        let runner_up = ranked.get(1).filter(|next| next.0 == fewest).map_or(f32::INFINITY, |next| next.1);
        Some((choice, runner_up))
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
