//! What a solve reports.

use core::time::Duration;

use crate::{Board, Move, Position, Side};

pub(super) fn winner_of(position: &Position, mover_wins: bool) -> Side {
    if mover_wins { position.side_to_move() } else { position.side_to_move().opponent() }
}

/// What a [`Solver`](super::Solver) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) winner: Option<Side>,
    pub(super) best: Option<Move>,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) restored: usize,
}

impl Solution {
    /// The side that wins with best play, or `None` if a limit came first.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// A move that wins, if the side to move is the winner.
    pub fn best_move(&self) -> Option<Move> {
        self.best
    }

    /// How often the proof-number search of this run visited a position, on all threads together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long this run took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How many sub-proofs came from the checkpoint.
    pub fn restored(&self) -> usize {
        self.restored
    }
}

/// How far a solve has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) moves: usize,
    pub(super) open_moves: usize,
    pub(super) proof_bytes: Option<usize>,
}

impl Progress {
    /// The [nodes](Solution::nodes) so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The number of legal moves in the position being solved.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// How many of them are neither proved to lose nor a mirror image of another.
    pub fn open_moves(&self) -> usize {
        self.open_moves
    }

    /// Once a [`ProofBuilder`](crate::proof::ProofBuilder) knows the winner, the size of its proof so far.
    pub fn proof_bytes(&self) -> Option<usize> {
        self.proof_bytes
    }
}
