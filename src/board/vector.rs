//! The rules on many small boards at once, one in each lane of a vector.

use core::ops::{BitAnd, BitOr};

use super::rays::{Axis, SMALL_INNER, Shift};
use crate::cpu::{Cpu, Lanes};

/// A block is full at this many positions.
pub(crate) const BLOCK: usize = 256;

/// The lanes of the widest vector.
pub(crate) const MAX_WIDTH: usize = 8;

/// A block may overshoot by less than a vector, and a vector of zeros follows its end.
const ROOM: usize = BLOCK + 2 * MAX_WIDTH;

/// Boards up to 8x8, one in each lane.
#[derive(Clone, Copy)]
struct Boards<V>(V);

impl<V: Lanes> BitAnd for Boards<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<V: Lanes> BitOr for Boards<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<V: Lanes> Shift for Boards<V> {
    type By = V;
    const LIMBS: usize = 1;

    #[inline(always)]
    fn shift<const FORWARD: bool>(self, by: V) -> Self {
        Self(if FORWARD { self.0 << by } else { self.0 >> by })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.nonzero() == 0
    }
}

/// Columns of words, filled a vector at a time. Lanes past the end read as zero, which is an empty board.
#[repr(C, align(64))]
pub(crate) struct Columns<const N: usize> {
    words: [[u64; ROOM]; N],
    len: usize,
}

/// Positions past their opening: the mover's stones, and the waiter's.
pub(crate) type Block = Columns<2>;

/// Positions with jumps still to play in one direction: mover, waiter, landings, and index in the block.
pub(crate) type Queue = Columns<4>;

impl<const N: usize> Columns<N> {
    pub(crate) const EMPTY: Self = Self { words: [[0; ROOM]; N], len: 0 };

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Replaces the contents with at most [`BLOCK`] rows.
    #[inline(always)]
    pub(crate) fn fill(&mut self, cpu: impl Cpu, columns: [&[u64]; N]) {
        for (words, column) in self.words.iter_mut().zip(columns) {
            words[..column.len()].copy_from_slice(column);
        }
        self.close(cpu, columns[0].len());
    }

    /// Writes `lanes` to the first columns, from row `at`.
    #[inline(always)]
    pub(crate) fn write<V: Lanes>(&mut self, at: usize, lanes: &[V]) {
        for (words, lanes) in self.words.iter_mut().zip(lanes) {
            lanes.store(&mut words[at..]);
        }
    }

    /// Sets the number of rows that have been written.
    #[inline(always)]
    pub(crate) fn close(&mut self, cpu: impl Cpu, len: usize) {
        self.len = len;
        self.write(len, &[cpu.splat(0); N]);
    }

    #[inline(always)]
    pub(crate) fn read<C: Cpu>(&self, cpu: C, column: usize, at: usize) -> C::Vector {
        cpu.load(&self.words[column][at..])
    }
}

/// Takes the children that [`VectorRules::expand`] makes.
pub(crate) trait Sink<V> {
    /// Whether `parents` is filled in.
    const WANTS_PARENTS: bool = false;

    /// The first `len` lanes are children, and the rest empty boards.
    fn accept(&mut self, mover: V, waiter: V, parents: V, len: usize);
}

/// The rules on one size of board.
#[derive(Clone, Copy)]
pub(crate) struct VectorRules<C> {
    pub(crate) cpu: C,
    pub(crate) area: u64,
}

impl<C: Cpu> VectorRules<C> {
    #[inline(always)]
    fn axis(self, mover: C::Vector, waiter: C::Vector, step: u64) -> Axis<Boards<C::Vector>> {
        let cpu = self.cpu;
        Axis {
            jumpers: Boards(mover),
            prey: Boards(waiter & cpu.splat(if step == 1 { SMALL_INNER } else { !0 })),
            empty: Boards(cpu.splat(self.area) ^ mover ^ waiter),
            step: cpu.splat(step),
            hop: cpu.splat(2 * step),
        }
    }

    /// The number of jumps of `mover` in each lane.
    #[inline(always)]
    pub(crate) fn count_jumps(self, mover: C::Vector, waiter: C::Vector) -> C::Vector {
        let (along, across) = (self.axis(mover, waiter, 1), self.axis(mover, waiter, 8));
        C::Vector::count_ones(&[
            along.landings::<true>().0,
            along.landings::<false>().0,
            across.landings::<true>().0,
            across.landings::<false>().0,
        ])
    }

    /// Hands every child of every position in `block` to `sink`.
    #[inline(always)]
    pub(crate) fn expand(self, block: &Block, queue: &mut Queue, sink: &mut impl Sink<C::Vector>) {
        self.expand_direction::<true, _>(1, block, queue, sink);
        self.expand_direction::<false, _>(1, block, queue, sink);
        self.expand_direction::<true, _>(8, block, queue, sink);
        self.expand_direction::<false, _>(8, block, queue, sink);
    }

    /// Queues the positions that have a jump in one direction. Each pass then plays one jump of each
    /// and drops those that have run out, so the lanes stay full and no branch depends on a position.
    #[inline(always)]
    fn expand_direction<const FORWARD: bool, S: Sink<C::Vector>>(
        self,
        step: u64,
        block: &Block,
        queue: &mut Queue,
        sink: &mut S,
    ) {
        let (cpu, width) = (self.cpu, C::Vector::WIDTH);
        let (mut at, mut kept) = (0, 0);
        while at < block.len {
            let (mover, waiter) = (block.read(cpu, 0, at), block.read(cpu, 1, at));
            let landings = self.axis(mover, waiter, step).landings::<FORWARD>().0;
            let parents = cpu.splat(at as u64) + cpu.load(&[0, 1, 2, 3, 4, 5, 6, 7]);
            kept += Self::enqueue::<S>(queue, kept, [mover, waiter, landings, parents]);
            at += width;
        }
        while kept > 0 {
            queue.close(cpu, kept);
            let len = kept;
            (at, kept) = (0, 0);
            while at < len {
                let (mover, waiter) = (queue.read(cpu, 0, at), queue.read(cpu, 1, at));
                let (landings, parents) = (queue.read(cpu, 2, at), queue.read(cpu, 3, at));
                let rest = landings & (landings - cpu.splat(1));
                kept += Self::enqueue::<S>(queue, kept, [mover, waiter, rest, parents]);
                let (moved, captured) = self.trace_back::<FORWARD>(step, mover, landings ^ rest);
                sink.accept(waiter ^ captured, mover ^ moved, parents, width.min(len - at));
                at += width;
            }
        }
    }

    /// Writes the lanes that have landings left from row `at`, and returns how many there are.
    #[inline(always)]
    fn enqueue<S: Sink<C::Vector>>(
        queue: &mut Queue,
        at: usize,
        [a, b, landings, d]: [C::Vector; 4],
    ) -> usize {
        let keep = landings.nonzero();
        let columns = [a.compress(keep), b.compress(keep), landings.compress(keep), d.compress(keep)];
        queue.write(at, &columns[..3 + usize::from(S::WANTS_PARENTS)]);
        keep.count_ones() as usize
    }

    /// The two ends and the captures of the jump that ends on `landing`.
    #[inline(always)]
    fn trace_back<const FORWARD: bool>(
        self,
        step: u64,
        mover: C::Vector,
        landing: C::Vector,
    ) -> (C::Vector, C::Vector) {
        let (step, hop) = (self.cpu.splat(step), self.cpu.splat(2 * step));
        let second = behind::<FORWARD, _>(landing, hop).without(mover);
        let path = landing | second | behind::<FORWARD, _>(second, hop).without(mover);
        (behind::<FORWARD, _>(path, hop) ^ path, behind::<FORWARD, _>(path, step))
    }
}

#[inline(always)]
fn behind<const FORWARD: bool, V: Lanes>(bits: V, by: V) -> V {
    if FORWARD { bits >> by } else { bits << by }
}
