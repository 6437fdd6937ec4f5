//! The rules: sizes, squares, moves, and positions with make and undo.

mod api;
mod bitboard;
mod children;
#[cfg(feature = "std")]
mod coarse;
mod dispatch;
mod error;
mod grid;
pub(crate) mod hash;
mod jumps;
#[cfg(feature = "std")]
mod key;
mod legality;
pub(crate) mod lines;
mod mobility;
mod moves;
mod opening;
pub(crate) mod packed;
pub(crate) mod packing;
mod position;
pub(crate) mod rays;
mod side;
mod size;
mod square;
mod squares;
mod symmetry;
#[cfg(feature = "std")]
pub(crate) mod table;
#[cfg(all(test, feature = "std"))]
mod table_tests;
#[cfg(test)]
mod tests;
pub(crate) mod vector;
mod word;
#[cfg(any(feature = "solve", feature = "value"))]
pub(crate) mod word_map;

pub(crate) use api::Sealed;
pub use api::{Board, BoardTask};
pub(crate) use bitboard::{Bitboard, Jump};
#[cfg(feature = "std")]
pub(crate) use coarse::{CoarseWord, with_coarse_word};
pub use error::{DepthError, IllegalMoveError, IllegalReason, SetupError, UndoError};
pub(crate) use grid::EVEN_SQUARES;
pub(crate) use jumps::JumpId;
#[cfg(feature = "std")]
pub use key::PositionKey;
pub use mobility::Mobility;
pub use moves::{Move, MoveList, MoveListIter};
pub use opening::Rules;
pub use position::Position;
pub(crate) use position::{AnyWord, with_board, with_word};
pub use side::Side;
pub use size::{Size, SizeError};
pub use square::Square;
pub use squares::{Squares, SquaresIter};
pub use symmetry::Symmetry;
#[cfg(feature = "std")]
pub(crate) use word::Widest;
pub(crate) use word::Word;

/// The greatest depth that perft and the searches accept. No game is longer, as each ply takes a stone.
pub const MAX_DEPTH: u32 = Size::MAX_SQUARES as u32;
