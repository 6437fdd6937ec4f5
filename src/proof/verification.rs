//! What a check reports.

use crate::{Position, PositionKey, Side};

/// How much of a proof was checked, with no flaw found.
#[derive(Clone, Debug)]
pub struct Verification {
    /// The position that the proof is of.
    pub position: Position,
    /// The side that it claims to win.
    pub winner: Side,
    /// Whether a limit or a stop came before all that was asked was done. If it came in the top, no leaf is counted.
    pub is_cut_short: bool,
    /// Whether all that was asked was done, and no leaf was taken on the solver's word. With a sample, that still
    /// leaves the other leaves out.
    pub is_certified: bool,
    /// The positions of the top that were checked, in each of which the winner is to move.
    pub entries: usize,
    /// The number of leaves. A proof with none rests on the rules alone.
    pub leaves: usize,
    /// How many of them are solved, by this run or before it.
    pub solved_leaves: usize,
    /// How many of those it took on trust from the checkpoint or the results.
    pub trusted_leaves: usize,
    /// How many results played no part, as they rest on more than this check does.
    pub ignored_results: usize,
    /// The nodes that the proof states as the cost of all its leaves. No check rests on it.
    pub stated_cost: u64,
    /// The nodes that this run spent on leaves.
    pub nodes: u64,
    /// The positions below the leaves whose moves this run went through, if it certified them.
    pub walked: u64,
    /// The seed of the sample, if there was one.
    pub seed: Option<u64>,
    pub(super) open: Vec<PositionKey>,
}

impl Verification {
    /// Whether nothing was left out, so that the proof holds.
    pub fn is_complete(&self) -> bool {
        !self.is_cut_short && self.open.is_empty()
    }

    /// The leaves that are not solved, which can go out as work units.
    pub fn open_leaves(&self) -> impl Iterator<Item = Position> {
        self.open.iter().map(PositionKey::to_position)
    }
}

#[cfg(feature = "serde")]
impl crate::notation::Report for Verification {
    fn report(&self, _: &crate::notation::Notation) -> impl serde::Serialize {
        crate::notation::serde::object! {
            position: self.position.to_string(),
            rules: crate::Board::rules(&self.position),
            winner: self.winner,
            complete: self.is_complete(),
            certified: self.is_certified,
            cut_short: self.is_cut_short,
            entries: self.entries,
            leaves: self.leaves,
            solved_leaves: self.solved_leaves,
            trusted_leaves: self.trusted_leaves,
            stated_cost: self.stated_cost,
            nodes: self.nodes,
            walked: self.walked,
            seed: self.seed,
        }
    }
}
