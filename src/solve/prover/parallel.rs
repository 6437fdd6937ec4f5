//! How threads share a proof. Each searches from the root, and they meet only in the tables.

use core::sync::atomic::Ordering::Relaxed;

use super::{ProofSearch, Visit};
use crate::board::Word;
use crate::solve::layout::position_at;
use crate::solve::numbers::{NodeVerdict, Numbers};

/// Threads spread out over the children of a position once its win looks this many times as costly as its loss.
const SPREAD: f32 = 2.0;
/// In a proof that looks this large, some ten million nodes, they first prove one child together. It is the likeliest
/// to make the rest needless, as in Young Brothers Wait (Feldmann and others, 1989).
const JOINT_PROOF: f32 = 30_000.0;

impl<W: Word> ProofSearch<'_, W> {
    /// Whether threads take different children of `node`, whose `numbers` these are now.
    #[inline(never)]
    pub(super) fn spreads(&self, node: &Visit<W>, depth: u32, numbers: Numbers) -> bool {
        let has_proved_child = || {
            position_at(&self.root, node.stones, depth).children().any(|(_, child)| {
                self.tables.solved.get(&self.tables.key(&self.root.with_stones(child.words()))).is_some()
            })
        };
        numbers.win > SPREAD * numbers.loss && (numbers.loss < JOINT_PROOF || has_proved_child())
    }

    /// The threads that are at work below `node`.
    pub(super) fn visitors(&self, node: &Visit<W>) -> u16 {
        self.tables.numbers.visitors(&node.key).load(Relaxed)
    }

    /// Searches a child with the other threads told of it, and with an eye on their proving it first.
    pub(super) fn search_shared(&mut self, child: &Visit<W>, depth: u32, limits: Numbers) -> NodeVerdict {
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
