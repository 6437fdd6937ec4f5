#![doc = include_str!("../README.md")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(feature = "std")]
pub mod batch;
mod board;
mod cpu;
pub mod eval;
#[cfg(feature = "std")]
mod files;
pub mod notation;
mod perft;
#[cfg(feature = "std")]
pub mod play;
mod random;
#[cfg(test)]
mod reference;
pub mod search;
#[cfg(feature = "std")]
pub mod solve;
#[cfg(feature = "std")]
mod threads;
#[cfg(feature = "std")]
pub mod value;

pub use board::{
    Board, BoardTask, DepthError, IllegalMove, IllegalReason, MAX_DEPTH, Mobility, Move, MoveList,
    MoveListIter, Position, Rules, SetupError, Side, Size, SizeError, Square, Squares, SquaresIter, Symmetry,
    UndoError,
};
pub use cpu::CpuTier;
#[cfg(feature = "std")]
pub use cpu::memory::MemoryError;
#[cfg(feature = "std")]
pub use perft::{Perft, PerftReport};
pub use perft::{PerftError, perft, perft_played};
pub use random::{Playout, Rng, playout};
#[cfg(feature = "std")]
pub use threads::MAX_THREADS;
