//! A line of play, and where it leads.

use super::outlook::Outlook;
use crate::notation::Notation;
use crate::{Move, Side};

/// A reader follows no more plies than this. A proved line, which costs a search for each, ends there.
pub(super) const PLIES_SHOWN: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Variation {
    pub(super) outlook: Outlook,
    /// Legal in turn, and empty only if the game is over.
    pub(super) moves: Vec<Move>,
}

impl Variation {
    /// The same line from one ply earlier.
    pub(super) fn preceded_by(&self, mv: Move) -> Self {
        Self { outlook: self.outlook, moves: [&[mv], &self.moves[..]].concat() }
    }

    pub(super) fn is_better_than(&self, other: &Self, side: Side) -> bool {
        self.outlook.log_odds_of(side) > other.outlook.log_odds_of(side)
    }
}

/// The start of `line`, with spaces between the moves.
pub(super) fn spell(line: &[Move], notation: Notation) -> String {
    let names = line.iter().take(PLIES_SHOWN).map(|&mv| notation.display_move(mv).to_string());
    names.collect::<Vec<_>>().join(" ")
}
