//! Checks on moves that come from outside, square by square, so that a refusal can say why.

use super::{Bitboard, IllegalMoveError, IllegalReason, Move, Side, Square, UndoError, Word};
use crate::cpu::Cpu;

impl<W: Word, C: Cpu> Bitboard<W, C> {
    #[inline(always)]
    pub(super) fn stone(&self, square: Square) -> Option<Side> {
        if !self.grid.size().contains(square) {
            return None;
        }
        let bit = self.grid.bit::<W>(square);
        match (self.mover.has(bit), self.waiter.has(bit)) {
            (true, _) => Some(self.side),
            (_, true) => Some(self.side.opponent()),
            _ => None,
        }
    }
}

impl<W: Word> Bitboard<W> {
    pub(super) fn check_move(&self, mv: Move) -> Result<(), IllegalMoveError> {
        self.objection(mv).map_or(Ok(()), |reason| Err(IllegalMoveError { mv, reason }))
    }

    fn objection(&self, mv: Move) -> Option<IllegalReason> {
        let size = self.grid.size();
        if let Some(square) = [mv.from(), mv.to()].into_iter().find(|&square| !size.contains(square)) {
            return Some(IllegalReason::OffBoard(square));
        }
        let removals = self.removals(self.side);
        match (removals, mv.is_removal(), self.stone(mv.from())) {
            (Some(_), false, _) => return Some(IllegalReason::MustRemove),
            (None, true, _) => return Some(IllegalReason::MustJump),
            (.., None) => return Some(IllegalReason::NoStone(mv.from())),
            (.., Some(owner)) if owner != self.side => return Some(IllegalReason::OpponentsStone(mv.from())),
            _ => {}
        }
        if let Some(stones) = removals {
            return (!stones.has(self.grid.bit::<W>(mv.from())))
                .then_some(IllegalReason::NotRemovable(mv.from()));
        }
        mv.captures().zip(mv.path().skip(1)).find_map(|(captured, landing)| {
            if self.stone(captured) != Some(self.side.opponent()) {
                Some(IllegalReason::NothingToCapture(captured))
            } else {
                self.stone(landing).map(|_| IllegalReason::Blocked(landing))
            }
        })
    }

    /// Whether `mv` can be the move that led to this position.
    pub(super) fn check_undo(&self, mv: Move) -> Result<(), UndoError> {
        let size = self.grid.size();
        if !size.contains(mv.from()) || !size.contains(mv.to()) {
            return Err(UndoError { mv });
        }
        let mut before = *self;
        before.pass();
        before.toggle_move(mv);
        before.removals_left = before.count_removals_left();
        let stones_overlap = !(before.mover & before.waiter).is_zero();
        if stones_overlap || before.objection(mv).is_some() { Err(UndoError { mv }) } else { Ok(()) }
    }
}
