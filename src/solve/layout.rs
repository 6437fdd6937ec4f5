//! What holds for every position of one solve, and the exact keys that follow from it.

use crate::board::{Bitboard, Widest, Word, with_coarse_word};
use crate::cpu::Cpu;
use crate::random::mix;
use crate::{Board, Position, Size};

/// The stones of the side to move, then those of the other side. Colours play no part in a proof.
pub(super) type StonePair<W> = [W; 2];

/// The true position, colours and opening included, that has `stones` at `depth` plies below `root`.
pub(super) fn position_at<W: Word, C: Cpu>(
    root: &Bitboard<W, C>,
    stones: StonePair<W>,
    depth: u32,
) -> Position {
    let mut board = root.with_stones(stones);
    board.side = if depth.is_multiple_of(2) { root.side } else { root.side.opponent() };
    board.removals_left = u32::from(root.removals_left).saturating_sub(depth) as u8;
    board.to_position()
}

/// The facts about a position that no move changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KeyLayout {
    pub(super) size: Size,
    pub(super) limbs: usize,
    /// Whether each side keeps to one colour of square.
    pub(super) is_checkered: bool,
    /// Whether one limb of occupancy and the [`parity`](Self::parity) tell a position exactly.
    pub(super) is_compact: bool,
    /// The squares that have the colour of the top left.
    even: Widest,
}

impl KeyLayout {
    pub(super) fn of(position: &Position) -> Self {
        with_coarse_word!(position, board => Self::of_board(board))
    }

    fn of_board<W: Word>(board: &Bitboard<W>) -> Self {
        let even: W = board.grid.even_squares();
        let keep_apart = |on_even: W, on_odd: W| (on_even & !even | on_odd & even).is_zero();
        let (size, is_checkered) = (
            board.grid.size(),
            keep_apart(board.mover, board.waiter) || keep_apart(board.waiter, board.mover),
        );
        Self {
            size,
            limbs: W::LIMBS,
            is_checkered,
            is_compact: is_checkered && size.area() <= 64,
            even: even.widen(),
        }
    }

    /// In a checkered layout, the squares that have the colour of the side to move, and perhaps some off the board.
    #[inline(always)]
    pub(super) fn movers_squares<W: Word>(&self, [mover, waiter]: StonePair<W>) -> W {
        let even: W = self.even.cast();
        if (mover & even | waiter & !even).is_zero() { !even } else { even }
    }

    /// In a compact layout, 0 if the side to move has the colour of the top left, else 1.
    ///
    /// A side with no stones gets 1 too. That mixes up only positions in which nobody can move.
    #[inline(always)]
    fn parity<W: Word>(&self, mover: W) -> u64 {
        u64::from(mover.limb(0) & self.even.limb(0) == 0)
    }

    #[inline(always)]
    pub(super) fn key<W: Word>(&self, stones: StonePair<W>) -> TableKey<W> {
        let [mover, waiter] = stones;
        if self.is_compact {
            return TableKey { hash: mix((mover | waiter).limb(0)), parity: self.parity(mover), stones };
        }
        let mut hash = 0;
        for limb in 0..W::LIMBS {
            hash = mix(mix(hash ^ mover.limb(limb)) ^ waiter.limb(limb));
        }
        TableKey { hash, parity: 0, stones }
    }
}

/// A position as the tables know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableKey<W> {
    /// In a compact layout this is a bijection of the occupancy, and so no less exact.
    pub(super) hash: u64,
    pub(super) parity: u64,
    pub(super) stones: StonePair<W>,
}
