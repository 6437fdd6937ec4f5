//! The last plies of perft on small boards, breadth first, a vector of positions at a time.
//!
//! Each ply has one block. When it fills it is expanded into the next, so memory stays fixed.

use crate::board::vector::{BLOCK, Block, MAX_WIDTH, Queue, Sink, VectorRules};
use crate::cpu::{Cpu, Lanes};

/// The deepest subtree that is counted in blocks. A deeper start would fill them no better.
/// With at most 96 moves a ply, its count cannot overflow.
pub(super) const MAX_DEPTH: u32 = 7;

pub(super) struct Ply {
    block: Block,
    queue: Queue,
}

/// The positions of the last ply are counted as they are made, and its leaves are never made.
pub(super) type Scratch = [Ply; MAX_DEPTH as usize - 1];

pub(super) fn scratch() -> Scratch {
    [const { Ply { block: Block::EMPTY, queue: Queue::EMPTY } }; _]
}

/// The leaves below a position, for a `depth` of 2 to [`MAX_DEPTH`].
#[inline(always)]
pub(super) fn count<C: Cpu>(
    rules: VectorRules<C>,
    [mover, waiter]: [u64; 2],
    depth: u32,
    scratch: &mut Scratch,
) -> u64 {
    scratch[0].block.fill(rules.cpu, [&[mover], &[waiter]]);
    count_block(rules, &mut scratch[..depth as usize - 1])
}

/// The leaves below the block of the first of `plies`.
#[inline(always)]
fn count_block<C: Cpu>(rules: VectorRules<C>, plies: &mut [Ply]) -> u64 {
    let (Ply { block, queue }, below) = plies.split_first_mut().expect("at least one ply");
    if below.is_empty() {
        return rules.cpu.run(
            #[inline(always)]
            move || {
                let mut counter = Counter { rules, sums: rules.cpu.splat(0) };
                rules.expand(block, queue, &mut counter);
                let mut sums = [0; MAX_WIDTH];
                counter.sums.store(&mut sums);
                sums.iter().sum()
            },
        );
    }
    rules.cpu.run(
        #[inline(always)]
        move || {
            let mut filler = Filler { rules, plies: below, len: 0, leaves: 0 };
            rules.expand(block, queue, &mut filler);
            filler.flush();
            filler.leaves
        },
    )
}

/// Adds up the moves of the children.
struct Counter<C: Cpu> {
    rules: VectorRules<C>,
    sums: C::Vector,
}

impl<C: Cpu> Sink<C::Vector> for Counter<C> {
    #[inline(always)]
    fn accept(&mut self, mover: C::Vector, waiter: C::Vector, _: C::Vector, _: usize) {
        self.sums = self.sums + self.rules.count_jumps(mover, waiter);
    }
}

/// Gathers the children in the next ply's block, and counts below it whenever it is full.
struct Filler<'a, C> {
    rules: VectorRules<C>,
    plies: &'a mut [Ply],
    len: usize,
    leaves: u64,
}

impl<C: Cpu> Filler<'_, C> {
    #[inline(always)]
    fn flush(&mut self) {
        self.plies[0].block.close(self.rules.cpu, self.len);
        self.leaves += count_below(self.rules, self.plies);
        self.len = 0;
    }
}

/// [`count_block`] as a call, which keeps the loops that fill a block small.
#[inline(never)]
fn count_below<C: Cpu>(rules: VectorRules<C>, plies: &mut [Ply]) -> u64 {
    if plies[0].block.len() == 0 { 0 } else { count_block(rules, plies) }
}

impl<C: Cpu> Sink<C::Vector> for Filler<'_, C> {
    #[inline(always)]
    fn accept(&mut self, mover: C::Vector, waiter: C::Vector, _: C::Vector, len: usize) {
        self.plies[0].block.write(self.len, &[mover, waiter]);
        self.len += len;
        if self.len >= BLOCK {
            self.flush();
        }
    }
}
