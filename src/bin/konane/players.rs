//! Players as the command line names them: `KIND[:NUMBER][,KEY=VALUE]...`, such as `A:6,eval=moves`.

mod named;
mod spec;

use std::hash::{BuildHasher, RandomState};

use konane::eval::Builtin;
use konane::play::{DEFAULT_DEPTH, FirstMovePlayer, Player, RandomPlayer, TextbookPlayer};

use crate::Failure;
use named::Named;
use spec::Kind;
pub use spec::PlayerSpec;

/// What a command supplies where a player's own text is silent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defaults {
    /// The depth of the players that search.
    pub depth: Option<u32>,
    /// The seed of the players that draw lots. Without one, each run differs.
    pub seed: Option<u64>,
}

impl PlayerSpec {
    /// Makes the player, which is named as it was written.
    pub fn build(&self, defaults: Defaults) -> Result<Box<dyn Player>, Failure> {
        let seed = self.seed.or(defaults.seed).unwrap_or_else(|| RandomState::new().hash_one(()));
        let textbook = |new: fn(Builtin) -> TextbookPlayer<Builtin>| {
            new(self.evaluator.unwrap_or(Builtin::MobilityRatio))
                .with_depth(self.depth.or(defaults.depth).unwrap_or(DEFAULT_DEPTH))
        };
        let player: Box<dyn Player> = match self.kind {
            Kind::FirstMove => Box::new(FirstMovePlayer),
            Kind::Random => Box::new(RandomPlayer::new(seed)),
            Kind::Minimax => Box::new(textbook(TextbookPlayer::minimax)?),
            Kind::AlphaBeta => Box::new(textbook(TextbookPlayer::alpha_beta)?),
        };
        Ok(Box::new(Named { name: self.name(), player }))
    }
}
