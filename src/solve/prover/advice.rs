//! Naming a winning move, again and again below a position that is solved.

use super::{ProofSearch, TABLED_PROOF, Visit};
use crate::board::Word;
use crate::solve::layout::StonePair;
use crate::solve::numbers::{NodeVerdict, Numbers};

/// The least numbers for which a visit looks in the shared table. A win that is not there was a small one.
const SOLVED_WIN: Numbers = Numbers { win: TABLED_PROOF, loss: Numbers::UNKNOWN.loss };

impl<W: Word> ProofSearch<'_, W> {
    /// The stones after a winning move, in a position that follows from the root or mirrors one. `None` if there
    /// is no such move, or [at a limit](Self::is_halted).
    pub(in crate::solve) fn find_win(&mut self, stones: StonePair<W>) -> Option<StonePair<W>> {
        let depth = (self.root.mover | self.root.waiter).count() - (stones[0] | stones[1]).count();
        let is_opening = depth < self.root.removals_left.into();
        let numbers = if is_opening { Numbers::UNKNOWN } else { SOLVED_WIN };
        let node = Visit { stones, key: self.tables.key(&self.root.with_stones(stones)), numbers };
        let verdict = self.search(&node, depth, Numbers::UNLIMITED, false);
        (verdict == NodeVerdict::Proved(true)).then_some(self.winning_child)
    }

    pub(in crate::solve) fn is_halted(&self) -> bool {
        self.abandon_from == 0
    }
}
