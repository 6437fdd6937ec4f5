//! The verdict on one move.

use std::fmt;

use super::outlook::Outlook;
use super::variation::Variation;
use crate::{Move, Side};

/// How good a move is, by how much of its side's winning chance it gives up. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// No better move was found, or it keeps a proved win.
    Best,
    /// It gives up less than 5 points in 100.
    Good,
    /// It gives up 5 points or more.
    Inaccuracy,
    /// It gives up 10 points or more.
    Mistake,
    /// It gives up 20 points or more, as every move does that turns a proved win into a proved loss.
    Blunder,
}

impl Verdict {
    /// All of them, the best first.
    pub const ALL: &[Self] = &[Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Whether the move is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    fn of_loss(chance: f64) -> Self {
        match chance {
            0.2.. => Self::Blunder,
            0.1.. => Self::Mistake,
            0.05.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// A move beside the best one of its position.
#[derive(Clone, Debug, PartialEq)]
pub struct RatedMove {
    side: Side,
    own: Variation,
    best: Variation,
}

impl RatedMove {
    /// Both variations start with a move of `side`.
    pub(super) fn new(side: Side, mut own: Variation, best: Variation) -> Self {
        // What is proved of the position may not have been proved again after the move.
        if own.moves[0] == best.moves[0] || own.is_better_than(&best, side) {
            own.outlook = best.outlook;
        }
        let best = if own.outlook.winner() == Some(side) { own.clone() } else { best };
        Self { side, own, best }
    }

    /// The side that moves.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The move that is rated.
    pub fn played(&self) -> Move {
        self.own.moves[0]
    }

    /// The best move, which is [`played`](Self::played) just if the verdict is [`Verdict::Best`].
    pub fn best_move(&self) -> Move {
        self.best.moves[0]
    }

    /// How good the move is.
    pub fn verdict(&self) -> Verdict {
        if self.played() == self.best_move() { Verdict::Best } else { Verdict::of_loss(-self.change()) }
    }

    /// The outlook before the move, which is that of the best one.
    pub fn before(&self) -> Outlook {
        self.best.outlook
    }

    /// The outlook after the move.
    pub fn after(&self) -> Outlook {
        self.own.outlook
    }

    /// What the move does to its side's winning chance, from -1 to 0.
    pub fn change(&self) -> f64 {
        self.after().chance(self.side) - self.before().chance(self.side)
    }

    /// How the game may go on, starting with the move.
    pub fn line(&self) -> &[Move] {
        &self.own.moves
    }

    /// How the game may go on, starting with the best move.
    pub fn best_line(&self) -> &[Move] {
        &self.best.moves
    }
}
