//! The depth-first part of perft.

use core::hint::black_box;

use super::batched::{self, Scratch};
use super::{PerftError, past_opening};
use crate::Position;
use crate::board::vector::VectorRules;
use crate::board::{Bitboard, Word, with_board};
use crate::cpu::Cpu;

/// Remembers the counts of subtrees.
pub(super) trait Cache {
    /// Only subtrees at least this deep are remembered.
    fn least_depth(&self) -> u32;

    /// The count of `board` to `depth`: remembered, or else found by `count`.
    fn recall<W: Word, C: Cpu>(
        &self,
        board: &mut Bitboard<W, C>,
        depth: u32,
        count: impl FnOnce(&mut Bitboard<W, C>) -> Option<u64>,
    ) -> Option<u64>;
}

#[derive(Clone, Copy)]
pub(super) struct NoCache;

impl Cache for NoCache {
    #[inline(always)]
    fn least_depth(&self) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn recall<W: Word, C: Cpu>(
        &self,
        board: &mut Bitboard<W, C>,
        _: u32,
        count: impl FnOnce(&mut Bitboard<W, C>) -> Option<u64>,
    ) -> Option<u64> {
        count(board)
    }
}

/// One thread's count.
pub(super) struct Walker<T> {
    cache: T,
    scratch: Scratch,
}

impl<T: Cache + Copy> Walker<T> {
    pub(super) fn new(cache: T) -> Self {
        Self { cache, scratch: batched::scratch() }
    }

    pub(super) fn count_position(&mut self, position: &Position, depth: u32) -> Result<u64, PerftError> {
        past_opening(position, depth, &mut |position, depth| {
            with_board!(position, mut board => self.count(&mut board, depth)).ok_or(PerftError::Overflow)
        })
    }

    /// The leaves `depth` plies down, at least one, or `None` if there are too many.
    #[inline(always)]
    pub(super) fn count<W: Word, C: Cpu>(&mut self, board: &mut Bitboard<W, C>, depth: u32) -> Option<u64> {
        let cache = self.cache;
        board.cpu.run(
            #[inline(always)]
            move || {
                cache.recall(
                    board,
                    depth,
                    #[inline(always)]
                    |board| self.count_afresh(board, depth),
                )
            },
        )
    }

    #[inline(always)]
    fn count_afresh<W: Word, C: Cpu>(&mut self, board: &mut Bitboard<W, C>, depth: u32) -> Option<u64> {
        if depth == 1 {
            return Some(board.count_jumps(board.side).into());
        }
        if const { W::IS_SMALL } && (3..=batched::MAX_DEPTH.min(self.cache.least_depth())).contains(&depth) {
            let rules = VectorRules { cpu: board.cpu, area: board.area.limb(0) };
            return Some(batched::count(
                rules,
                [board.mover.limb(0), board.waiter.limb(0)],
                depth,
                &mut self.scratch,
            ));
        }
        let (mut jumps, mut leaves) = (board.jumps(), 0u64);
        while let Some(jump) = jumps.next(board) {
            board.make(jump);
            let below = match depth {
                2 => Some(board.count_jumps(board.side).into()),
                _ => self.count(board, depth - 1),
            };
            board.unmake(jump);
            leaves = leaves.checked_add(below?)?;
        }
        Some(leaves)
    }
}

/// Plays every line of `depth` plies, at least one. Counted one by one, they cannot overflow.
#[inline(always)]
pub(super) fn play_leaves<W: Word, C: Cpu>(board: &mut Bitboard<W, C>, depth: u32) -> u64 {
    board.cpu.run(
        #[inline(always)]
        move || {
            let (mut jumps, mut leaves) = (board.jumps(), 0);
            while let Some(jump) = jumps.next(board) {
                board.make(jump);
                leaves += if depth == 1 {
                    // Or the compiler would cancel the move against its undo.
                    black_box(&*board);
                    1
                } else {
                    play_leaves(board, depth - 1)
                };
                board.unmake(jump);
            }
            leaves
        },
    )
}
