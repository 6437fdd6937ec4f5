//! Random openings for matches and tournaments.

use std::collections::HashSet;

use crate::notation::Record;
use crate::{Board, Position, Rng};

/// How often to draw for an opening that is new and leaves a game to play.
const TRIES: usize = 100;

/// An endless, seeded series of openings. They repeat only when new ones are hard to find.
pub(super) struct Openings {
    start: Position,
    plies: u32,
    rng: Rng,
    seen: HashSet<Position>,
}

impl Openings {
    pub(super) fn new(start: Position, plies: u32, seed: u64) -> Self {
        Self { start, plies, rng: Rng::new(seed), seen: HashSet::new() }
    }

    /// Random moves, as many as asked for, but never the one that ends the game.
    fn draw(&mut self) -> Record {
        let mut game = Record::new(self.start.clone());
        for _ in 0..self.plies {
            let Some(&mv) = self.rng.choose(&game.position().legal_moves()) else { break };
            game.play(mv).expect("a legal move");
            if game.winner().is_some() {
                game.undo();
                break;
            }
        }
        game
    }
}

impl Iterator for Openings {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        for _ in 0..TRIES {
            let game = self.draw();
            if game.moves().len() == self.plies as usize && self.seen.insert(game.position().clone()) {
                return Some(game);
            }
        }
        Some(self.draw())
    }
}
