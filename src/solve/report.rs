//! The objects of a solve and of a merge.

use serde::Serialize;

use super::{Merged, Solution};
use crate::Side;
use crate::notation::serde::{Shown, object};
use crate::notation::{Notation, Report};

fn winner_name(winner: Option<Side>) -> String {
    winner.map_or("unknown".to_owned(), |side| side.to_string())
}

impl Report for Solution {
    fn report(&self, notation: &Notation) -> impl Serialize {
        object! {
            winner: winner_name(self.winner),
            best: self.best.map(|mv| notation.name(mv)),
            nodes: self.nodes,
            seconds: self.elapsed.as_secs_f64(),
            restored: self.restored,
        }
    }
}

impl Report for Merged {
    fn report(&self, notation: &Notation) -> impl Serialize {
        object! {
            winner: winner_name(self.winner()),
            best: self.best_move().map(|mv| notation.name(mv)),
            nodes: self.nodes,
            results: self.results,
            repeated: self.repeated,
            foreign: self.foreign,
            missing: Vec::from_iter(self.missing.iter().map(Shown)),
            unfinished: Vec::from_iter(self.unfinished.iter().map(Shown)),
        }
    }
}
