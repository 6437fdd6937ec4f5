//! A game with a verdict on each move.

use super::outlook::Outlook;
use super::rating::{RatedMove, Verdict};
use crate::notation::{Notation, Record};
use crate::{Board, Side};

/// What a [`Coach`](super::Coach) makes of a game. A *ply* is an index into its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    record: Record,
    moves: Vec<RatedMove>,
    outlooks: Vec<Outlook>,
}

impl Review {
    pub(super) fn new(record: Record, moves: Vec<RatedMove>, outlooks: Vec<Outlook>) -> Self {
        Self { record, moves, outlooks }
    }

    /// The game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Its moves, in the order played.
    pub fn moves(&self) -> &[RatedMove] {
        &self.moves
    }

    /// The outlook at the start and after each move, which is what the graphs show.
    pub fn outlooks(&self) -> &[Outlook] {
        &self.outlooks
    }

    /// How many moves of `side` got `verdict`.
    pub fn count(&self, side: Side, verdict: Verdict) -> usize {
        self.moves.iter().filter(|rated| rated.side() == side && rated.verdict() == verdict).count()
    }

    /// The ply that decided the game: the costliest error of the side that ends up behind, from the last time that
    /// it was ahead. There is none if it made no error since.
    pub fn turning_point(&self) -> Option<usize> {
        let loser = self.outlooks[self.moves.len()].favourite().opponent();
        let last_lead = self.outlooks.iter().rposition(|outlook| outlook.favourite() == loser);
        (last_lead.unwrap_or(0)..self.moves.len())
            .filter(|&ply| self.moves[ply].side() == loser && self.moves[ply].verdict().is_error())
            .min_by(|&one, &other| self.moves[one].change().total_cmp(&self.moves[other].change()))
    }

    /// The number that a record gives to the move of `ply`. A move of Black and its answer share one.
    pub fn move_number(&self, ply: usize) -> usize {
        (ply + usize::from(self.record.start().side_to_move() == Side::White)) / 2 + 1
    }

    /// As in `12. o d6-d4`.
    pub(super) fn name_move(&self, ply: usize, notation: Notation) -> String {
        let rated = &self.moves[ply];
        format!("{}. {} {}", self.move_number(ply), rated.side(), notation.display_move(rated.played()))
    }

    /// As in `x (Leilani)`.
    pub(super) fn name_side(&self, side: Side) -> String {
        self.record.player(side).map_or_else(|| side.to_string(), |name| format!("{side} ({name})"))
    }
}
