//! The verdict on one move.

use std::fmt;

use super::outlook::Outlook;
use super::variation::{Variation, are_alike};
use crate::proof::Proved;
use crate::{Board, Move, Position, Side};

/// How good a move is, by how much of its side's winning chance it gives up. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// No better move was found. So is every move that keeps a proved win, and every move in a proved loss.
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
    /// Whether the move is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub(super) fn of_loss(chance: f64) -> Self {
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
    before: Outlook,
    own: Variation,
    pub(super) best: Variation,
    change: f64,
}

impl RatedMove {
    /// Rates the first move of `own` against that of `rival`, the best of the others. `estimates` are the engine's for
    /// `rival` and `own`, which count where there is a proof before the move or after it, but not both.
    pub(super) fn new(
        position: &Position,
        proved: Option<Proved>,
        mut own: Variation,
        rival: Variation,
        estimates: [Outlook; 2],
    ) -> Self {
        let side = position.side_to_move();
        if are_alike(position, own.moves[0], rival.moves[0]) {
            own.outlook = rival.outlook;
        }
        let is_best = own.outlook.log_odds_of(side) >= rival.outlook.log_odds_of(side);
        let best = if is_best { own.clone() } else { rival };
        let (before, after) =
            (proved.map_or(best.outlook, |proved| Outlook::proved(proved.winner)), own.outlook);
        let change = match (before.winner(), after.winner()) {
            (Some(_), Some(_)) | (None, None) => after.chance(side) - before.chance(side),
            // A move that stays ahead is likelier to keep a win than not.
            _ if is_best || after.favourite() == side => 0.0,
            _ => (estimates[1].estimate(side) - estimates[0].estimate(side)).min(0.0),
        };
        Self { side, before, own, best, change }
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
        if self.played() == self.best_move() { Verdict::Best } else { Verdict::of_loss(-self.change) }
    }

    /// The outlook before the move.
    pub fn before(&self) -> Outlook {
        self.before
    }

    /// The outlook after the move.
    pub fn after(&self) -> Outlook {
        self.own.outlook
    }

    /// What the move does to its side's winning chance, from -1 to 0. A proof is not compared with an estimate: if
    /// only one of [`before`](Self::before) and [`after`](Self::after) is proved, this is the difference of the engine's
    /// estimates for the two moves.
    pub fn change(&self) -> f64 {
        self.change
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
