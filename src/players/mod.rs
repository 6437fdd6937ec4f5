//! Players, and the referee of one game between two.

mod book_player;
mod defaults;
mod engine;
mod game;
mod game_report;
mod level;
mod level_player;
mod mcts;
mod opponent;
mod player;
pub(crate) mod published;
mod referee;
mod simple;
#[cfg(test)]
mod tests;
mod textbook;
mod turn;
mod win_finder;

pub use book_player::BookPlayer;
pub(crate) use book_player::UNPROVED;
pub(crate) use defaults::Effort;
pub use defaults::PlayerDefaults;
pub use engine::EnginePlayer;
pub use game::Game;
pub use game_report::{Forfeit, GameReport, PlayerReport};
pub use level::Level;
pub use level_player::LevelPlayer;
pub use mcts::MctsPlayer;
pub use opponent::Opponent;
pub(crate) use opponent::move_between;
pub use player::{NamedPlayer, Player, PlayerError};
pub use referee::Referee;
pub(crate) use referee::guarded;
pub use simple::{FirstMovePlayer, RandomPlayer};
pub use textbook::TextbookPlayer;
pub use turn::{Clock, Turn};
pub(crate) use win_finder::{SMALL_AREA, SMALL_AREA_NODES, WinFinder};

/// The depth of a [`TextbookPlayer`] that is given none, which is that of Pomona's CS151 tournament.
pub const DEFAULT_DEPTH: u32 = 4;
