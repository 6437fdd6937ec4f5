//! What the results of a plan prove.

use crate::{Move, Position, Side};

/// What the results of a [`Plan`](super::Plan)'s units add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merged {
    pub(super) winner: Option<Side>,
    pub(super) best: Option<Move>,
    pub(super) nodes: u64,
    pub(super) missing: Vec<Position>,
    pub(super) unfinished: Vec<Position>,
    pub(super) repeated: usize,
    pub(super) foreign: usize,
}

impl Merged {
    /// The winner of the plan's position, or `None` while it takes another split.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// A move that is proved to win.
    pub fn best_move(&self) -> Option<Move> {
        self.best
    }

    /// The nodes of all the results together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The units of the last split that have no result.
    pub fn missing(&self) -> &[Position] {
        &self.missing
    }

    /// The units of the last split whose runs all met a limit.
    pub fn unfinished(&self) -> &[Position] {
        &self.unfinished
    }

    /// How many results only agree with an earlier one.
    pub fn repeated(&self) -> usize {
        self.repeated
    }

    /// How many results are of positions outside the plan, and so play no part.
    pub fn foreign(&self) -> usize {
        self.foreign
    }
}
