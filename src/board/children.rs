//! Making positions from another, for the places where speed is no concern.

use super::{Board, Move, Position, Side, Square};

impl Position {
    /// The position after the legal move `mv`.
    pub(crate) fn child(&self, mv: Move) -> Self {
        let mut child = self.clone();
        child.play_unchecked(mv);
        child
    }

    /// Each legal move, with the position after it.
    pub(crate) fn children(&self) -> impl Iterator<Item = (Move, Self)> + use<> {
        let parent = self.clone();
        self.legal_moves().into_iter().map(move |mv| (mv, parent.child(mv)))
    }

    /// The stones, as [`compose`](Self::compose) takes them.
    pub(crate) fn placed_stones(&self) -> impl Iterator<Item = (Square, Side)> {
        self.size().squares().filter_map(|square| Some((square, self.stone_at(square)?)))
    }
}
