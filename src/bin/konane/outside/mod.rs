//! Other programs as players.

mod agent;
mod process;
mod ugi;

pub use agent::AgentPlayer;
pub use process::Program;
pub use ugi::UgiPlayer;

use konane::notation::Notation;
use konane::play::PlayerError;
use konane::{Board, Move, Position};

use crate::lines::printable;

/// Reads the move that a program sent.
fn read_move(text: &str, position: &Position) -> Result<Move, PlayerError> {
    Notation::new(position.size(), position.rules())
        .parse_move(text)
        .map_err(|error| PlayerError::Failed(printable(&format!("sent {text:?}, which is no move: {error}"))))
}
