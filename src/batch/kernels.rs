//! The loops over a batch: in vectors on small boards, and one position at a time on the others.
//!
//! `board` is an empty board of the batch's size, into which positions are loaded.

use super::Batch;
use crate::board::vector::{BLOCK, Block, MAX_WIDTH, Queue, Sink, VectorRules};
use crate::board::{Bitboard, Word};
use crate::cpu::{Cpu, Lanes};
use crate::eval::Evaluator;

pub(super) fn count_moves<W: Word, C: Cpu>(batch: &Batch, mut board: Bitboard<W, C>) -> Vec<u32> {
    let (mut counts, cpu, width) = (vec![0; batch.len()], board.cpu, C::Vector::WIDTH);
    cpu.run(
        #[inline(always)]
        || {
            let in_vectors = if W::IS_SMALL { batch.len() - batch.len() % width } else { 0 };
            let rules = VectorRules { cpu, area: board.area.limb(0) };
            let stones = batch.movers.chunks_exact(width).zip(batch.waiters.chunks_exact(width));
            for (counts, (movers, waiters)) in counts[..in_vectors].chunks_exact_mut(width).zip(stones) {
                let lanes = to_array(rules.count_jumps(cpu.load(movers), cpu.load(waiters)));
                for lane in 0..width {
                    counts[lane] = lanes[lane] as u32;
                }
            }
            for (index, count) in counts.iter_mut().enumerate().skip(in_vectors) {
                batch.load(index, &mut board);
                *count = board.count_jumps(board.side);
            }
        },
    );
    counts
}

pub(super) fn evaluate<W: Word, C: Cpu>(
    batch: &Batch,
    mut board: Bitboard<W, C>,
    evaluator: &impl Evaluator,
) -> Vec<i32> {
    let mut scores = vec![0; batch.len()];
    board.cpu.run(
        #[inline(always)]
        || {
            for (index, score) in scores.iter_mut().enumerate() {
                batch.load(index, &mut board);
                *score = evaluator.evaluate_leaf(&board, board.side);
            }
        },
    );
    scores
}

pub(super) fn expand<W: Word, C: Cpu>(batch: &Batch, mut board: Bitboard<W, C>) -> (Batch, Vec<usize>) {
    let total: usize = count_moves(batch, board).iter().map(|&count| count as usize).sum();
    let mut children =
        Children { batch: Batch::framed(batch.frame.clone()), parents: Vec::new(), first_parent: 0 };
    children.batch.movers.reserve_exact(total * W::LIMBS + MAX_WIDTH);
    children.batch.waiters.reserve_exact(total * W::LIMBS + MAX_WIDTH);
    children.parents.reserve_exact(total + MAX_WIDTH);
    board.cpu.run(
        #[inline(always)]
        || {
            if const { W::IS_SMALL } {
                let (rules, mut block, mut queue) =
                    (VectorRules { cpu: board.cpu, area: board.area.limb(0) }, Block::EMPTY, Queue::EMPTY);
                for (movers, waiters) in batch.movers.chunks(BLOCK).zip(batch.waiters.chunks(BLOCK)) {
                    block.fill(board.cpu, [movers, waiters]);
                    rules.expand(&block, &mut queue, &mut children);
                    children.first_parent += BLOCK;
                }
                children.batch.sides =
                    children.parents.iter().map(|&parent| batch.sides[parent].opponent()).collect();
                return;
            }
            for parent in 0..batch.len() {
                batch.load(parent, &mut board);
                let mut jumps = board.jumps();
                while let Some(jump) = jumps.next(&board) {
                    board.make(jump);
                    children.batch.store(&board);
                    children.parents.push(parent);
                    board.unmake(jump);
                }
            }
        },
    );
    (children.batch, children.parents)
}

struct Children {
    batch: Batch,
    parents: Vec<usize>,
    /// The index in the batch of the block that is being expanded.
    first_parent: usize,
}

impl<V: Lanes> Sink<V> for Children {
    const WANTS_PARENTS: bool = true;

    #[inline(always)]
    fn accept(&mut self, mover: V, waiter: V, parents: V, len: usize) {
        // Whole vectors are appended and then cut, since a copy of a fixed length is one store.
        let len = self.parents.len() + len;
        self.batch.movers.extend_from_slice(&to_array(mover)[..V::WIDTH]);
        self.batch.waiters.extend_from_slice(&to_array(waiter)[..V::WIDTH]);
        self.parents
            .extend(to_array(parents)[..V::WIDTH].iter().map(|&parent| self.first_parent + parent as usize));
        self.batch.movers.truncate(len);
        self.batch.waiters.truncate(len);
        self.parents.truncate(len);
    }
}

#[inline(always)]
fn to_array(lanes: impl Lanes) -> [u64; MAX_WIDTH] {
    let mut words = [0; MAX_WIDTH];
    lanes.store(&mut words);
    words
}
