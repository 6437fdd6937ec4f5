//! The guide: a guess at who wins a position, and at how large each proof would be.
//!
//! It is a sum of table entries, one for each 4x4 window of the board and a few for counts of movable
//! stones. The tables start from shipped weights ([`prior`]), and a long solve fits them to its own board
//! by self-play ([`study`]). The guide only steers the search: no proof rests on it.

mod counts;
#[cfg(feature = "learned")]
mod prior;
mod study;
#[cfg(all(test, feature = "learned"))]
mod train;

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

pub(super) use study::Student;

use super::layout::{Layout, Stones};
use super::numbers::{Numbers, exp, greatest, softplus};
use crate::MemoryError;
use crate::board::{Bitboard, Word};
use crate::cpu::Cpu;
use crate::cpu::memory::TableMemory;

/// An outcome's proof number is its proof's size over its probability to this power.
const DOUBT: f32 = 1.8;

/// The ways to fill a window.
const PATTERNS: usize = 1 << 16;

/// A guess about a position, for the side to move, in natural logarithms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outlook {
    /// The odds that it wins.
    odds: f32,
    /// The nodes in a proof that it wins, if it does.
    win: f32,
    /// The nodes in a proof that it loses, if it does.
    loss: f32,
}

impl Outlook {
    /// A weight holds the three as signed fixed-point lanes, so that one addition sums them all.
    const LANE_BITS: u32 = 21;
    const ONE: f32 = 16384.0;

    #[inline(always)]
    fn pack(self) -> u64 {
        let lane = |value: f32, index| i64::from((value * Self::ONE) as i32) << (index * Self::LANE_BITS);
        (lane(self.odds, 0) + lane(self.win, 1) + lane(self.loss, 2)) as u64
    }

    #[inline(always)]
    fn unpack(weight: u64) -> Self {
        // A negative lane borrows one unit from the next, which is too little to matter.
        let lane =
            |index: u32| (weight << (64 - (index + 1) * Self::LANE_BITS)) as i64 >> (64 - Self::LANE_BITS);
        let value = |index| lane(index) as f32 * (1.0 / Self::ONE);
        Self { odds: value(0), win: value(1), loss: value(2) }
    }

    /// The proof numbers, with that of a loss divided by `e^boost`.
    #[inline(always)]
    pub(super) fn numbers(self, boost: f32) -> Numbers {
        let surprise_at_loss = softplus(self.odds);
        Numbers {
            win: exp(greatest(self.win, 0.0) + DOUBT * (surprise_at_loss - self.odds)),
            loss: exp(greatest(self.loss, 0.0) + DOUBT * surprise_at_loss - boost),
        }
    }
}

/// Tables whose entries add up to an [`Outlook`].
pub(super) trait Model {
    fn weights(&self) -> &[AtomicU64];

    /// Visits the index of each weight that counts for `board`.
    fn for_each_index<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>, visit: impl FnMut(usize));

    #[inline(always)]
    fn outlook<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>) -> Outlook {
        let (weights, mut sum) = (self.weights(), 0u64);
        self.for_each_index(
            board,
            #[inline(always)]
            |index| sum = sum.wrapping_add(weights[index].load(Relaxed)),
        );
        Outlook::unpack(sum)
    }
}

/// The model for one board.
#[derive(Debug)]
pub(super) struct Guide {
    layout: Layout,
    /// The bit of each window's top left. On a narrow board the windows hang over the edge.
    windows: Vec<u32>,
    /// The tables of the counts, and then for each window a table for each parity.
    weights: TableMemory,
}

impl Guide {
    /// A rule of thumb on the counts alone, which is ready at once and suits any position.
    pub(super) fn plain(layout: Layout) -> Result<Self, MemoryError> {
        Self::with_windows(layout, Vec::new())
    }

    /// The best guide to be had without study. It has windows if the layout is compact.
    pub(super) fn full(layout: Layout) -> Result<Self, MemoryError> {
        let guide =
            Self::with_windows(layout, if layout.is_compact() { windows(&layout) } else { Vec::new() })?;
        #[cfg(feature = "learned")]
        prior::apply(&guide);
        Ok(guide)
    }

    fn with_windows(layout: Layout, windows: Vec<u32>) -> Result<Self, MemoryError> {
        let weights = TableMemory::new((8 * window_table(windows.len(), 0)).div_ceil(1 << 20))?;
        counts::rule_of_thumb()
            .zip(&*weights)
            .for_each(|(guess, weight)| weight.store(guess.pack(), Relaxed));
        Ok(Self { layout, windows, weights })
    }

    pub(super) fn try_clone(&self) -> Result<Self, MemoryError> {
        let copy = Self::with_windows(self.layout, self.windows.clone())?;
        copy.weights.iter().zip(&*self.weights).for_each(|(new, old)| new.store(old.load(Relaxed), Relaxed));
        Ok(copy)
    }

    /// Starts to bring in the weights of the windows, which are too many for the nearer caches.
    #[inline(always)]
    pub(super) fn prefetch<W: Word>(&self, stones: Stones<W>) {
        self.for_each_window(
            stones,
            #[inline(always)]
            |index| self.weights.prefetch(index),
        );
    }

    #[inline(always)]
    fn for_each_window<W: Word>(&self, [mover, waiter]: Stones<W>, mut visit: impl FnMut(usize)) {
        let (occupied, parity) = (mover | waiter, self.layout.parity(mover) as usize);
        for (window, &corner) in self.windows.iter().enumerate() {
            visit(window_table(window, parity) + pattern(&self.layout, occupied, corner));
        }
    }

    /// Whether there is enough to learn for study to pay.
    pub(super) fn has_windows(&self) -> bool {
        !self.windows.is_empty()
    }
}

impl Model for Guide {
    #[inline(always)]
    fn weights(&self) -> &[AtomicU64] {
        &self.weights
    }

    #[inline(always)]
    fn for_each_index<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>, mut visit: impl FnMut(usize)) {
        self.for_each_window([board.mover, board.waiter], &mut visit);
        for index in counts::indices(board) {
            visit(index);
        }
    }
}

fn windows(layout: &Layout) -> Vec<u32> {
    let starts = |length: u32| 0..=length.saturating_sub(4);
    starts(layout.rows)
        .flat_map(|row| starts(layout.columns).map(move |column| row * layout.stride + column))
        .collect()
}

/// The index of the first weight of a window's table.
#[inline(always)]
const fn window_table(window: usize, parity: usize) -> usize {
    counts::WEIGHTS + (2 * window + parity) * PATTERNS
}

/// Where each row of a window is in its pattern. On a small board one shift folds them into this order.
const ROW_SHIFTS: [u32; 4] = [0, 8, 4, 12];

/// Which squares are occupied in the window whose top left is `corner`.
#[inline(always)]
fn pattern<W: Word>(layout: &Layout, occupied: W, corner: u32) -> usize {
    let mut rest = occupied.limb(0) >> corner;
    if W::IS_SMALL {
        let rows = rest as u32 & 0x0f0f_0f0f;
        return usize::from((rows | rows >> 12) as u16);
    }
    let (row, mut pattern) = ((1 << layout.columns.min(4)) - 1, 0);
    for shift in ROW_SHIFTS {
        pattern |= (rest & row) << shift;
        rest >>= layout.stride;
    }
    pattern as usize
}
