//! What can be said of one position without search, for callers outside the search's hot loop.

use super::guide::{Estimate, Guide};
use super::layout::KeyLayout;
use super::siblings::Siblings;
use crate::Position;
use crate::board::{Bitboard, Word, with_coarse_word};
use crate::cpu::Portable;

/// The guide's guess at the nodes that would prove that the side to move wins, or loses. The opening is over.
pub(crate) fn expected_nodes(position: &Position, mover_wins: bool) -> f32 {
    KeyLayout::of(position).estimate_position(position).nodes(mover_wins)
}

impl KeyLayout {
    /// The [estimate](Self::estimate) of a position that has this layout.
    pub(super) fn estimate_position(&self, position: &Position) -> Estimate {
        with_coarse_word!(position, board => self.estimate(board))
    }

    /// The guide's estimate of a position past its opening, with no second opinion.
    pub(super) fn estimate<W: Word>(&self, board: &Bitboard<W>) -> Estimate {
        if !self.is_checkered {
            return Estimate::by_rule_of_thumb(board).unwrap_or(Estimate::LOST);
        }
        let own = self.movers_squares([board.mover, board.waiter]);
        let position = Siblings::<W, Portable>::new(board, own, &[board.mover | board.waiter]);
        let closure = position.closure();
        if position.outlasted(&closure) != 0 {
            return Estimate::LOST;
        }
        Guide::new(self.size).estimates(&position, &closure, own, &[position.occupied], true)[0]
    }
}
