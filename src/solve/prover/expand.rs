//! Listing a position's children, and finding out what can be known of them without search.

use super::{BEYOND_LARGE_NETWORK, BEYOND_SMALL_NETWORK, ProofSearch, UNGUIDED_LOSS, Visit};
use crate::board::{Bitboard, Word};
use crate::cpu::{Cpu, with_cpu, with_vector_cpu};
use crate::solve::guide::Estimate;
use crate::solve::layout::{StonePair, position_at};
use crate::solve::numbers::Numbers;
use crate::solve::siblings::{BoardLanes, MOST_SIBLINGS, Sets, Siblings};

impl<W: Word> ProofSearch<'_, W> {
    /// Stacks the children that are still open, with their numbers, or returns one that is known to lose.
    ///
    /// This alone is compiled for each tier.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &Visit<W>, depth: u32, is_large: bool) -> Option<StonePair<W>> {
        if const { W::IS_SMALL } {
            with_cpu!(cpu => self.expand_on::<BoardLanes<_>, _>(cpu, node, depth, is_large))
        } else if const { W::LIMBS == 2 } && self.layout.is_compact {
            // A long, narrow board that fills only the first limb.
            with_vector_cpu!(cpu => self.expand_on::<BoardLanes<_>, _>(cpu, node, depth, is_large))
        } else {
            with_vector_cpu!(cpu => self.expand_on::<W, _>(cpu, node, depth, is_large))
        }
    }

    #[inline(always)]
    fn expand_on<B: Sets<C>, C: Cpu>(
        &mut self,
        cpu: C,
        node: &Visit<W>,
        depth: u32,
        is_large: bool,
    ) -> Option<StonePair<W>> {
        cpu.run_apart(
            #[inline(always)]
            || {
                let (board, first) = (self.root.with_stones(node.stones).on(cpu), self.stack.len());
                let removals_left = u32::from(self.root.removals_left).saturating_sub(depth);
                if removals_left > 0 {
                    self.stack_removals(node.stones, depth);
                } else if let Some(lost) = self.stack_jumps(&board) {
                    return Some(lost);
                }
                if (board.mover | board.waiter).count() > self.tables.least_stones_for_symmetry {
                    self.merge_symmetric(first);
                }
                // In a loop of their own, the walks of the page tables overlap.
                for child in if is_large { &self.stack[first..] } else { &[] } {
                    self.tables.solved.prefetch(&child.key);
                    self.tables.numbers.prefetch(&child.key);
                }
                // This comes before the shared table, whose lines are still on their way.
                let cost = node.numbers.cost();
                let lost = if removals_left > 1 {
                    None
                } else if node.numbers.loss < UNGUIDED_LOSS && node.numbers.looks_lost() {
                    self.share_out(node.numbers, first);
                    None
                } else if self.trusts_networks(cost) {
                    self.estimate::<B, C>(&board, first, cost)
                } else {
                    self.estimate_by_rule_of_thumb(first)
                };
                if lost.is_none() && is_large { self.catch_up(first) } else { lost }
            },
        )
    }

    /// Stacks the position after each jump, unless the local table knows it. Returns one that it knows to lose.
    #[inline(always)]
    fn stack_jumps<C: Cpu>(&mut self, board: &Bitboard<W, C>) -> Option<StonePair<W>> {
        let (mut jumps, first) = (board.jumps(), self.stack.len());
        while let Some(jump) = jumps.next(board) {
            let mut child = *board;
            child.make(jump);
            let stones = [child.mover, child.waiter];
            let (key, end) = (self.layout.key(stones), self.stack.len());
            let wins = self.local.get(&key);
            if wins == Some(false) {
                return Some(stones);
            }
            self.occupied[end - first] = child.mover | child.waiter;
            // Cheaper than a branch that cannot be predicted.
            self.stack.push(Visit { stones, key, numbers: Numbers::UNKNOWN });
            self.stack.truncate(end + usize::from(wins.is_none()));
        }
        None
    }

    #[cold]
    fn stack_removals(&mut self, stones: StonePair<W>, depth: u32) {
        for (index, (_, child)) in position_at(&self.root, stones, depth).children().enumerate() {
            let stones = child.words();
            self.occupied[index] = stones[0] | stones[1];
            self.stack.push(Visit { stones, key: self.layout.key(stones), numbers: Numbers::UNKNOWN });
        }
    }

    /// Keys each child by its least image, and keeps one child for each key.
    #[cold]
    fn merge_symmetric(&mut self, first: usize) {
        for mut child in self.stack.split_off(first) {
            child.key = self.tables.key(&self.root.with_stones(child.stones));
            if self.stack[first..].iter().all(|sibling| sibling.key != child.key) {
                self.occupied[self.stack.len() - first] = child.stones[0] | child.stones[1];
                self.stack.push(child);
            }
        }
    }

    /// Gives the stacked children of `parent` the guide's numbers, or returns one that is seen to lose. The greater
    /// the parent's `cost`, the more care they get.
    #[inline(always)]
    fn estimate<B: Sets<C>, C: Cpu>(
        &mut self,
        parent: &Bitboard<W, C>,
        first: usize,
        cost: f32,
    ) -> Option<StonePair<W>> {
        let prefers_large = cost >= BEYOND_SMALL_NETWORK;
        let own = !self.layout.movers_squares([parent.mover, parent.waiter]);
        for (index, children) in self.stack[first..].chunks_mut(B::WIDTH).enumerate() {
            let occupied = &self.occupied[index * B::WIDTH..];
            let siblings = Siblings::<B, C>::new(parent, own, occupied);
            let closure = siblings.closure();
            let lost = if self.tables.uses_safe_moves {
                siblings.outlasted(&closure)
            } else {
                siblings.stuck(&closure)
            };
            if let Some(child) = children.get(lost.trailing_zeros() as usize) {
                return Some(child.stones);
            }
            let mut estimates =
                self.guide.estimates(&siblings, &closure, own, &occupied[..children.len()], prefers_large);
            if cost >= BEYOND_LARGE_NETWORK {
                for (estimate, child) in estimates.iter_mut().zip(&*children) {
                    self.guide.add_second_opinion(estimate, &parent.with_stones(child.stones));
                }
            }
            // For all lanes, so that it runs in a vector.
            let mut numbers = [Numbers::UNKNOWN; MOST_SIBLINGS];
            for sibling in 0..B::WIDTH {
                numbers[sibling] = estimates[sibling].numbers();
            }
            for (child, numbers) in children.iter_mut().zip(numbers) {
                child.numbers = numbers;
            }
        }
        None
    }

    /// Gives each stacked child an equal share of the work that a `parent` who looks lost is expected to take.
    #[inline(always)]
    fn share_out(&mut self, parent: Numbers, first: usize) {
        let children = &mut self.stack[first..];
        let numbers = Numbers { win: parent.loss / children.len() as f32, loss: parent.win };
        children.iter_mut().for_each(|child| child.numbers = numbers);
    }

    /// As [`estimate`](Self::estimate), with no network, and no safe moves.
    #[inline(never)]
    fn estimate_by_rule_of_thumb(&mut self, first: usize) -> Option<StonePair<W>> {
        for child in &mut self.stack[first..] {
            let Some(estimate) = Estimate::by_rule_of_thumb(&self.root.with_stones(child.stones)) else {
                return Some(child.stones);
            };
            child.numbers = estimate.numbers();
        }
        None
    }

    /// Takes in what the shared tables know of the stacked children. Unstacks those that win, or returns one that loses.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, first: usize) -> Option<StonePair<W>> {
        let mut index = first;
        while let Some(child) = self.stack.get_mut(index) {
            match self.tables.solved.get(&child.key) {
                Some(false) => return Some(child.stones),
                Some(true) => drop(self.stack.swap_remove(index)),
                None => {
                    child.numbers = self.tables.numbers.get(&child.key).unwrap_or(child.numbers);
                    index += 1;
                }
            }
        }
        None
    }
}
