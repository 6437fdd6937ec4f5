//! The learned evaluator: a small network over windows of the board, and a sum of tiles for large boards.

mod aligned;
mod buckets;
mod large;
mod model;
mod network;
mod rows;
mod tables;
#[cfg(all(test, feature = "full"))]
mod tests;
#[cfg(feature = "train")]
mod train;
mod weights;
mod windows;

pub(super) use model::{WeightsView, score};
#[cfg(feature = "train")]
pub use train::Training;
pub(super) use weights::shipped;
pub use weights::{Weights, WeightsError};

use super::{Compiled, Evaluator, compiled_as};
use crate::{Board, Side};

/// `learned`: the [`Weights`] that ship with the crate. It is by far the strongest evaluator.
///
/// A score of 128 stands for odds of e to 1, and mirror images score alike. Where the windows do not apply,
/// off the checkerboard or within 3x3, it scores as [`MobilityRatio`](super::MobilityRatio) does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Learned;

impl Learned {
    /// That the side to move wins.
    #[inline(always)]
    pub(crate) fn log_odds(board: &impl Board) -> f32 {
        Self::log_odds_of(Self.evaluate(board, board.side_to_move()))
    }

    #[inline(always)]
    pub(crate) fn log_odds_of(score: i32) -> f32 {
        score as f32 / network::SCORE_UNIT
    }
}

impl Evaluator for Learned {
    compiled_as!(|_| Compiled::Learned(shipped()));

    const IS_ZERO_SUM: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: &impl Board, player: Side) -> i32 {
        weights::evaluate(shipped(), board, player)
    }

    #[inline(always)]
    fn evaluate_leaf(&self, board: &impl Board, player: Side) -> i32 {
        self.evaluate(board, player)
    }
}
