//! The objects of a hint, of rated moves and of a review, which the package's `docs/coach.md` describes.

use serde::Serialize;

use super::{Hint, RatedMove, Review};
use crate::Side;
use crate::notation::serde::object;
use crate::notation::{Notation, Report};

impl Report for Hint {
    fn report(&self, notation: &Notation) -> impl Serialize {
        object! {
            side: self.side,
            best: self.best_move().map(|mv| notation.name(mv)),
            winner: self.outlook().winner(),
            chance: rounded(self.outlook().chance(self.side)),
            line: notation.names(self.line()),
            moves_left: object! { o: self.moves_left(Side::White), x: self.moves_left(Side::Black) },
        }
    }
}

/// What [`Coach::rate_moves`](super::Coach::rate_moves) gives, as `moves`.
impl Report for [RatedMove] {
    fn report(&self, notation: &Notation) -> impl Serialize {
        object! { moves: Vec::from_iter(self.iter().map(|rated| rated_move(rated, notation))) }
    }
}

impl Report for Review {
    fn report(&self, notation: &Notation) -> impl Serialize {
        let numbered =
            |(rated, ply): (_, usize)| object! { ply, #[flatten] rated: rated_move(rated, notation) };
        object! {
            moves: Vec::from_iter(self.moves.iter().zip(1..).map(numbered)),
            turning_point: self.turning_point().map(|index| index + 1),
            chances: Vec::from_iter(self.outlooks.iter().map(|outlook| rounded(outlook.chance(Side::Black)))),
        }
    }
}

fn rated_move(rated: &RatedMove, notation: &Notation) -> impl Serialize + use<> {
    object! {
        side: rated.side(),
        r#move: notation.name(rated.played()),
        best: notation.name(rated.best_move()),
        verdict: rated.verdict().to_string(),
        is_error: rated.verdict().is_error(),
        reason: rated.reason(*notation),
        chance_before: rounded(rated.before().chance(rated.side())),
        chance_after: rounded(rated.after().chance(rated.side())),
        change: rounded(rated.change()),
        winner_before: rated.before().winner(),
        winner_after: rated.after().winner(),
        line: notation.names(rated.line()),
        best_line: notation.names(rated.best_line()),
    }
}

fn rounded(chance: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (1000.0 * chance).round() / 1000.0 + 0.0
}
