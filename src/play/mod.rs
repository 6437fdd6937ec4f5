//! Players, refereed games, tournaments and matches.
//!
//! Write a player by implementing [`Player`], or just an [`Evaluator`](crate::eval::Evaluator) for a
//! [`TextbookPlayer`].
//!
//! ```
//! use konane::eval::MobilityRatio;
//! use konane::play::{RandomPlayer, Referee, TextbookPlayer};
//! use konane::{Position, Side};
//!
//! let (mut black, mut white) = (TextbookPlayer::alpha_beta(MobilityRatio), RandomPlayer::new(7));
//! let game = Referee::new().play(&Position::default(), &mut black, &mut white);
//! assert_eq!(game.winner(), Side::Black);
//! assert!(game.stats(Side::Black).cutoffs() > 0);
//! ```

mod book_player;
#[cfg(test)]
mod contest_tests;
mod defaults;
mod engine;
mod folder;
mod game;
mod game_report;
#[cfg(feature = "programs")]
mod grade;
mod level;
mod level_player;
mod match_report;
mod matches;
mod mcts;
mod openings;
mod opponent;
#[cfg(feature = "programs")]
mod outside;
mod player;
mod referee;
mod score;
mod simple;
mod spec;
mod sprt;
mod stats;
#[cfg(test)]
mod tests;
mod textbook;
mod tournament;
mod turn;
mod workers;

pub use book_player::BookPlayer;
pub use defaults::PlayerDefaults;
pub use engine::EnginePlayer;
pub use folder::GameFolder;
pub use game::Game;
pub use game_report::{Forfeit, GameReport};
#[cfg(feature = "programs")]
pub use grade::{Finding, FindingKind, Grade, Grader};
pub use level::{Level, ParseLevelError};
pub use level_player::LevelPlayer;
pub use match_report::MatchReport;
pub use matches::Match;
pub use mcts::MctsPlayer;
pub use openings::Openings;
pub use opponent::Opponent;
pub use player::{Named, Player, PlayerError};
pub use referee::Referee;
pub use score::Score;
pub use simple::{FirstMovePlayer, RandomPlayer};
pub use spec::{PlayerSpec, PlayerSpecError, PlayerSpecErrorKind};
pub use sprt::{Hypothesis, Sprt, SprtError};
pub use stats::PlayerStats;
pub use textbook::TextbookPlayer;
pub use tournament::{Entrant, Standing, Tournament, TournamentFolder, TournamentGame, TournamentReport};
pub use turn::{Clock, Turn};

/// The depth of a [`TextbookPlayer`] that is given none, which is that of Pomona's CS151 tournament.
pub const DEFAULT_DEPTH: u32 = 4;
