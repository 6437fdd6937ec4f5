//! What the guide says of a position, and the proof numbers that follow from it.

use crate::board::{Bitboard, Word};
use crate::solve::numbers::{Numbers, exp, greatest, least, ln, softplus};

/// An outcome's proof number is its proof's size over its probability to this power.
const DOUBT: f32 = 1.6;
/// The size counts to one power up to `e^KNEE`, and to a lesser one beyond. So a position looks better before it
/// is searched than after, and the search compares several moves before it spends much on one.
const SMALL_SLOPE: f32 = 0.85;
const LARGE_SLOPE: f32 = 0.55;
const KNEE: f32 = 4.0;

/// A guess about a position, for the side to move, in natural logarithms.
///
/// The size of a proof is the number of positions in its tree at which the winner is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::solve) struct Estimate {
    /// The odds that it wins.
    pub(super) odds: f32,
    /// The size of a proof that it wins, if it does.
    pub(super) win: f32,
    /// The size of a proof that it loses, if it does.
    pub(super) loss: f32,
}

impl Estimate {
    /// Of a position that is seen to be lost without search.
    pub(in crate::solve) const LOST: Self = Self { odds: -12.0, win: 0.0, loss: -8.0 };

    /// For any position, unless the side to move has no move. The side with more stones that can
    /// jump wins, and a proof grows with the loser's freedom and with the stones that are left.
    #[inline(always)]
    pub(in crate::solve) fn by_rule_of_thumb<W: Word>(board: &Bitboard<W>) -> Option<Self> {
        let [mine, theirs] =
            [board.side, board.side.opponent()].map(|side| board.jumpers(side).count() as f32);
        let length = 0.2 * (board.mover | board.waiter).count() as f32;
        (mine > 0.0).then(|| Self {
            odds: 3.0 * ln((mine + 0.5) / (theirs + 0.8)),
            win: length + 0.6 * theirs - 2.0,
            loss: length + 0.7 * mine - 1.5,
        })
    }

    /// The proof numbers.
    #[inline(always)]
    pub(in crate::solve) fn numbers(self) -> Numbers {
        let surprise_at_loss = softplus(self.odds);
        let discounted = |size: f32| {
            least(SMALL_SLOPE * greatest(size, 0.0), LARGE_SLOPE * (size - KNEE) + SMALL_SLOPE * KNEE)
        };
        Numbers {
            win: exp(discounted(self.win) + DOUBT * (surprise_at_loss - self.odds)),
            loss: exp(discounted(self.loss) + DOUBT * surprise_at_loss),
        }
    }

    /// About the nodes that the search takes, if the side to move `wins` or if it loses. That it takes about as many as
    /// the proof has is measured: what it wastes, the tables win back.
    pub(in crate::solve) fn nodes(self, wins: bool) -> f32 {
        exp(greatest(if wins { self.win } else { self.loss }, 0.0))
    }

    /// The nodes for the likelier outcome.
    pub(in crate::solve) fn likely_nodes(self) -> f32 {
        self.nodes(self.odds > 0.0)
    }
}
