//! Drawing a strategy out of a finished solve, from the costliest positions down.
//!
//! The strategy is a set of positions that the loser, to move, loses. Each starts as a leaf. To expand one is
//! to find for each reply a move to another of the set, or to a new one.

use std::collections::BinaryHeap;

use super::adviser::{RowBits, from_row_bits};
use super::error::SolveError;
use super::layout::{KeyLayout, StonePair, position_at};
use super::progress::{Monitor, SolveStage};
use super::prover::ProofSearch;
use super::solution::Solution;
use super::solver::Solver;
use super::strategy::{Cost, Loss};
use crate::board::word_map::{WordMap, WordSet};
use crate::board::{Bitboard, Word, with_coarse_word};
use crate::cpu::memory::default_megabytes;
use crate::{Board, Position};

/// Leaves of up to so many nodes are expanded depth-first, while the thread's own table has their proofs.
const SMALL_LEAF_NODES: usize = 2048;
/// That is out of turn, so the budget must have this many bytes for each of their nodes.
const BUDGET_PER_SMALL_NODE: usize = 256;

/// Says whether a strategy has any mirror image of a position as lost. One that is over need not be there.
pub(crate) type Strategy = Box<dyn Fn(RowBits<'_>) -> Option<Loss>>;

/// How far a strategy is to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The most that its entries take in a proof.
    pub(crate) bytes: usize,
    /// A leaf that is expected to take fewer nodes stays one.
    pub(crate) leaf_nodes: u64,
}

/// Solves `root`, and unless a limit comes first finds a strategy.
pub(crate) fn find_strategy(
    solver: &Solver,
    monitor: &Monitor,
    root: &Position,
    extent: Extent,
) -> Result<(Solution, Option<Strategy>), SolveError> {
    let (solution, strategy) = with_coarse_word!(root, board => solver.solve_then(monitor, root, board, |winner, nodes, prover| {
        let mover_wins = winner == root.side_to_move();
        // Where the guide has underrated the root, it underrates what follows too.
        let expected = if root.is_opening() { f32::MAX } else { prover.tables.layout.estimate(board).nodes(mover_wins) };
        let leaf_nodes = extent.leaf_nodes as f32 * (expected / nodes as f32).min(1.0);
        // Depth-first goes to the end of the game, and would pass the leaves that are to stay.
        let small_nodes = if extent.leaf_nodes > 0 { 0 } else { SMALL_LEAF_NODES.min(extent.bytes / BUDGET_PER_SMALL_NODE) as u64 };
        Extraction::new(prover, leaf_nodes.ceil() as u64, small_nodes).run(mover_wins, extent.bytes, monitor)
    }))?;
    Ok((solution, strategy.flatten()))
}

struct Extraction<'a, 'p, W> {
    prover: &'a mut ProofSearch<'p, W>,
    root: Bitboard<W>,
    leaf_nodes: u64,
    small_nodes: u64,
    /// By least image, the entries that lead to a leaf, each of which states its cost. 0 once it is expanded.
    /// There is a map for each number of stones: a proof is written in that order, and so from a few small ones.
    lost: Vec<WordMap<StonePair<W>, u32>>,
    /// The least images of the positions with the winner to move that have their move.
    answered: WordSet<StonePair<W>>,
    /// The leaves, each the way round that the solver's tables know.
    large: BinaryHeap<(Cost, StonePair<W>)>,
    small: Vec<StonePair<W>>,
    /// The most that the entries so far take in a proof.
    bytes: usize,
}

fn count<W: Word>([mover, waiter]: StonePair<W>) -> usize {
    (mover | waiter).count() as usize
}

fn cost<W: Word>(layout: &KeyLayout, lost: &Bitboard<W>) -> Cost {
    Cost::of_nodes(layout.estimate(lost).nodes(false))
}

impl<'a, 'p, W: Word> Extraction<'a, 'p, W> {
    fn new(prover: &'a mut ProofSearch<'p, W>, leaf_nodes: u64, small_nodes: u64) -> Self {
        let (root, (answered, large, small)) = (prover.root, Default::default());
        let lost = vec![WordMap::default(); count([root.mover, root.waiter]) + 1];
        Self { root, prover, leaf_nodes, small_nodes, lost, answered, large, small, bytes: 0 }
    }

    fn run(mut self, mover_wins: bool, budget: usize, monitor: &Monitor) -> Option<Strategy> {
        let (root, layout) = (self.root, self.prover.tables.layout);
        let stones = [root.mover, root.waiter];
        if mover_wins { self.answer(stones, true) } else { self.expand(stones, true, usize::MAX) }?;
        // A byte stands for a key in each of three collections, any of which may be doubling.
        let memory_per_byte = 6 * (size_of::<StonePair<W>>() + 8);
        let megabytes = default_megabytes(budget.saturating_mul(memory_per_byte).div_ceil(1 << 20));
        let budget = budget.min((megabytes << 20) / memory_per_byte);
        for round in 0usize.. {
            if round.is_multiple_of(64) {
                monitor.advance(SolveStage::Writing, self.bytes as u64, budget as u64);
                if !monitor.goes_on() {
                    break;
                }
            }
            let large = self.large.pop().map(|(_, leaf)| (leaf, true));
            let Some((leaf, is_large)) = large.or_else(|| Some((self.small.pop()?, false))) else { break };
            if self.expand(leaf, is_large, budget).is_none() {
                break;
            }
        }
        let lost = self.lost;
        Some(Box::new(move |bits| {
            let board = root.with_stones(from_row_bits(&root, bits));
            let image = board.least_image();
            let is_expanded = *lost[count(image)].get(&image)? == 0;
            Some(if is_expanded { Loss::Shown } else { Loss::Leaf(cost(&layout, &board)) })
        }))
    }

    fn least_image(&self, stones: StonePair<W>) -> StonePair<W> {
        self.root.with_stones(stones).least_image()
    }

    /// The position with these stones, if it is in its opening.
    #[inline(always)]
    fn opening(&self, stones: StonePair<W>) -> Option<Position> {
        let taken = || (self.lost.len() - 1 - count(stones)) as u32;
        let removals_left = u32::from(self.root.removals_left);
        (removals_left > 0 && taken() < removals_left).then(|| position_at(&self.root, stones, taken()))
    }

    /// Shows `visit` the children, until it returns `true`.
    #[inline(always)]
    fn any_child(&self, stones: StonePair<W>, mut visit: impl FnMut(StonePair<W>) -> bool) -> bool {
        if let Some(position) = self.opening(stones) {
            return position.children().any(|(_, child)| visit(child.words()));
        }
        let board = self.root.with_stones(stones);
        let mut jumps = board.jumps();
        while let Some(jump) = jumps.next(&board) {
            let mut child = board;
            child.make(jump);
            if visit([child.mover, child.waiter]) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn map_children<T>(&self, stones: StonePair<W>, map: impl Fn(StonePair<W>) -> T) -> Vec<T> {
        let mut all = Vec::with_capacity(16);
        self.any_child(stones, |child| {
            all.push(map(child));
            false
        });
        all
    }

    fn is_over(&self, stones: StonePair<W>) -> bool {
        let board = self.root.with_stones(stones);
        self.opening(stones)
            .map_or_else(|| board.jumpers(board.side).is_zero(), |opening| opening.winner().is_some())
    }

    /// Answers every reply in a lost position, if that keeps within `budget`. `None` at a limit.
    fn expand(&mut self, stones: StonePair<W>, is_large: bool, budget: usize) -> Option<()> {
        // With all the images at hand, the cache misses of their look-ups overlap.
        let mut replies = self.map_children(stones, |reply| (reply, self.least_image(reply)));
        let image = self.least_image(stones);
        replies.retain(|(_, image)| !self.answered.contains(image));
        let level = count(image);
        // An entry takes at most three bytes. Only near the budget is it worth finding out more.
        if self.bytes + 3 * replies.len() > budget {
            let most_bytes: usize = replies.iter().map(|&(reply, _)| self.move_bytes(reply) + 1).sum();
            if self.bytes + most_bytes - self.lost[level].get(&image).map_or(0, |&entries| entries as usize)
                > budget
            {
                return Some(());
            }
        }
        for (reply, image) in replies {
            if self.answered.insert(image) {
                self.answer(reply, is_large)?;
            }
        }
        self.bytes -= self.lost[level].insert(image, 0).unwrap_or(0) as usize;
        Some(())
    }

    fn move_bytes(&self, stones: StonePair<W>) -> usize {
        // One byte names any of 63 moves.
        let board = self.root.with_stones(stones);
        let moves =
            self.opening(stones).map_or_else(|| board.count_jumps(board.side), |_| board.mover.count());
        if moves < 64 { 1 } else { 2 }
    }

    /// Finds the winner's move: to a position of the set if there is one, as that costs nothing more.
    fn answer(&mut self, stones: StonePair<W>, is_large: bool) -> Option<()> {
        self.bytes += self.move_bytes(stones);
        let mut leaf = None;
        let mut is_shown = |child| {
            let image = self.least_image(child);
            let entries = self.lost[count(image)].get(&image);
            leaf = entries.map(|_| child).or(leaf);
            entries == Some(&0)
        };
        if self.any_child(stones, |child| self.is_over(child) || is_shown(child)) {
            return Some(());
        }
        let child = match leaf {
            Some(child) => child,
            None => self.new_leaf(stones, is_large)?,
        };
        let image = self.least_image(child);
        // Reading a new entry back would wait for its cache line.
        self.lost[count(image)].entry(image).and_modify(|entries| *entries += 1).or_insert(1);
        self.bytes += 1;
        // No leaf may be in its opening.
        if self.opening(child).is_some() { self.expand(child, true, usize::MAX) } else { Some(()) }
    }

    /// Finds a child that is lost, and queues it.
    fn new_leaf(&mut self, stones: StonePair<W>, is_large: bool) -> Option<StonePair<W>> {
        if !is_large {
            return self.prover.find_win(stones).inspect(|&child| self.small.push(child));
        }
        // Late in the game the tables know only the mirror image that was searched.
        let (root, tables) = (self.root, self.prover.tables);
        let find = |stones| tables.find_image(&root.with_stones(stones));
        let priced = |child| (cost(&tables.layout, &root.with_stones(child)), child);
        let known = self.map_children(stones, find).into_iter().flatten().filter(|&(_, wins)| !wins);
        let (cost, child) = match known.map(|(child, _)| priced(child)).min() {
            Some(cheapest) => cheapest,
            None => {
                let searched = find(stones).filter(|_| self.opening(stones).is_none());
                priced(self.prover.find_win(searched.map_or(stones, |(image, _)| image))?)
            }
        };
        if self.opening(child).is_none() && cost.nodes() >= self.leaf_nodes {
            if cost.nodes() > self.small_nodes {
                self.large.push((cost, child))
            } else {
                self.small.push(child)
            }
        }
        Some(child)
    }
}
