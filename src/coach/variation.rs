//! A line of play, and where it leads.

use super::outlook::Outlook;
use crate::notation::Notation;
use crate::{Board, Move, Position, Symmetry};

/// A reader follows no more plies than this. A proved line, which costs a search for each, ends there.
pub(super) const PLIES_SHOWN: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Variation {
    pub(super) outlook: Outlook,
    /// Legal in turn. There are none if the game is over, or if its winner is known but no winning move.
    pub(super) moves: Vec<Move>,
}

impl Variation {
    /// The same line from one ply earlier.
    pub(super) fn preceded_by(&self, mv: Move) -> Self {
        Self { outlook: self.outlook, moves: [&[mv], &self.moves[..]].concat() }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.outlook.winner().is_some()
    }
}

/// The start of `line`, with spaces between the moves.
pub(super) fn spell(line: &[Move], notation: Notation) -> String {
    Vec::from_iter(line.iter().take(PLIES_SHOWN).map(|&mv| notation.display_move(mv).to_string())).join(" ")
}

/// Whether two legal moves lead to the same position, or to mirror images.
pub(super) fn are_alike(position: &Position, one: Move, other: Move) -> bool {
    let (one, other) = (position.child(one), position.child(other));
    Symmetry::of(position.size()).iter().any(|symmetry| symmetry.map_position(&one) == other)
}
