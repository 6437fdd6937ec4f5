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
pub mod value;

pub use board::{
    Board, BoardTask, DepthError, IllegalMove, IllegalReason, MAX_DEPTH, Mobility, Move, MoveList, Position,
    Rules, SetupError, Side, Size, SizeError, Square, Squares, SquaresIter, Symmetry, UndoError,
};
#[cfg(feature = "std")]
pub use cpu::memory::MemoryError;
pub use cpu::{CpuTier, ParseCpuTierError};
#[cfg(feature = "std")]
pub use perft::{Perft, PerftReport};
pub use perft::{PerftError, perft, perft_played};
pub use random::{Playout, Rng, playout};

/// The most threads that perft, the engine and the solver start, however many are asked for.
#[cfg(feature = "std")]
pub const MAX_THREADS: usize = 256;
