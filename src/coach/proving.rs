//! The coach's proofs: from a book, from the published proofs and openings, or from the solver within a limit.

use std::mem;

use super::analysis::Coach;
use super::openings;
use super::variation::are_alike;
use crate::players::{SMALL_AREA, SMALL_AREA_NODES, published};
use crate::proof::Proved;
use crate::solve::expected_nodes;
use crate::{Board, Move, Position, Side};

/// Enough for any opening on three rows.
const BRIEF_NODES: u64 = 1000;
/// A node of the solver takes about as long as one of the engine for each so many squares.
const SQUARES_PER_ENGINE_NODE: u64 = 64;
/// The solver's guide is seldom wrong about the size of a proof by a tenth of this factor. Trying even what it puts
/// further out of reach would double the time of a review.
const WORST_OVERESTIMATE: f32 = 100.0;

impl Proved {
    pub(super) fn without_move(winner: Side) -> Self {
        Self { winner, winning_move: None }
    }

    /// What this proof of `position` says of the position after `mv`.
    pub(super) fn after(self, position: &Position, mv: Move) -> Option<Self> {
        let is_winning_move = self.winning_move.is_some_and(|winning| are_alike(position, winning, mv));
        (is_winning_move || self.winner != position.side_to_move()).then_some(Self::without_move(self.winner))
    }
}

/// How hard the solver tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    Brief,
    /// For about as long as the engine thinks.
    Usual,
    /// For ten times as long. It starts from empty tables, and so proves just what a lone solve would.
    Thorough,
    /// Without a limit, for the move at the edge of a published book, which seldom takes over a second.
    Sure,
}

impl Coach {
    pub(super) fn prove(&mut self, position: &Position, attempt: Attempt) -> Option<Proved> {
        let published = published::look_up(position);
        let attempt = if published.is_some() { Attempt::Sure } else { attempt };
        let own =
            position.winner().map(Proved::without_move).or_else(|| self.book.as_ref()?.look_up(position));
        let with_move = own.filter(|own| own.winning_move.is_some());
        match with_move.or(published).or(own).or_else(|| openings::look_up(position)) {
            Some(known) if known.winner != position.side_to_move() || known.winning_move.is_some() => {
                Some(known)
            }
            known => self.solve(position, attempt).or(known),
        }
    }

    /// Whether a thorough attempt has any hope of proving that the side to move loses.
    pub(super) fn may_prove_loss(&self, position: &Position) -> bool {
        position.is_opening()
            || expected_nodes(position, false)
                <= WORST_OVERESTIMATE * self.limit(position, Attempt::Thorough) as f32
    }

    fn limit(&self, position: &Position, attempt: Attempt) -> u64 {
        let (area, stones) = (position.size().area(), position.count_stones());
        let usual = self.nodes.saturating_mul(SQUARES_PER_ENGINE_NODE) / area as u64;
        // With more stones than these on most of its squares, a board is hours from a proof.
        match attempt {
            Attempt::Sure => u64::MAX,
            _ if area <= SMALL_AREA => SMALL_AREA_NODES,
            Attempt::Usual if stones <= (area / 2).max(56) => usual,
            Attempt::Thorough if stones <= (area / 2).max(62) => usual.saturating_mul(10),
            _ => usual.min(BRIEF_NODES),
        }
    }

    fn solve(&mut self, position: &Position, attempt: Attempt) -> Option<Proved> {
        let solver =
            if attempt == Attempt::Thorough { self.solver.clone() } else { mem::take(&mut self.solver) };
        self.solver =
            solver.with_node_limit(self.limit(position, attempt)).with_watch(self.watch.unobserved());
        // Without the memory for a proof, an estimate will do.
        let solution = self.solver.solve(position).ok()?;
        Some(Proved { winner: solution.winner()?, winning_move: solution.best_move() })
    }
}
