//! Perft: counting the lines of play of an exact length.

mod batched;
#[cfg(feature = "std")]
mod parallel;
#[cfg(feature = "std")]
mod table;
#[cfg(test)]
mod tests;
mod walk;

use core::fmt;

#[cfg(feature = "std")]
pub use parallel::{Perft, PerftReport};
use walk::{NoCache, Walker};

use crate::board::with_board;
use crate::{Board, DepthError, Position};

/// Counts the lines of exactly `depth` plies, removals included. The last ply is counted, not played.
///
/// It runs on one thread and allocates nothing.
///
/// ```
/// assert_eq!(konane::perft(&konane::Position::default(), 8)?, 508_088);
/// # Ok::<(), konane::PerftError>(())
/// ```
///
/// # Errors
/// If `depth` is past [`MAX_DEPTH`](crate::MAX_DEPTH), or the count does not fit in a `u64`.
pub fn perft(position: &Position, depth: u32) -> Result<u64, PerftError> {
    DepthError::check(depth, 0)?;
    Walker::new(NoCache).count_position(position, depth)
}

/// The same count as [`perft`], with every leaf played and taken back: a measure of make and undo.
///
/// # Errors
/// As for [`perft`].
pub fn perft_played(position: &Position, depth: u32) -> Result<u64, PerftError> {
    DepthError::check(depth, 0)?;
    past_opening(position, depth, &mut |position, depth| {
        Ok(with_board!(position, mut board => walk::play_leaves(&mut board, depth)))
    })
}

/// Plays out the opening, and sums `count` over the positions after it, which have a ply or more to go.
fn past_opening(
    position: &Position,
    depth: u32,
    count: &mut dyn FnMut(&Position, u32) -> Result<u64, PerftError>,
) -> Result<u64, PerftError> {
    if depth == 0 {
        return Ok(1);
    }
    if outlasts_the_stones(position, depth) {
        return Ok(0);
    }
    if !position.is_opening() {
        return count(position, depth);
    }
    position.legal_moves().iter().try_fold(0, |leaves, &mv| {
        let mut child = position.clone();
        child.play_unchecked(mv);
        add(leaves, past_opening(&child, depth - 1, count)?)
    })
}

/// Every ply takes a stone, so no line is longer than the stones are many.
fn outlasts_the_stones(position: &Position, depth: u32) -> bool {
    depth as usize > position.count_stones()
}

fn add(leaves: u64, more: u64) -> Result<u64, PerftError> {
    leaves.checked_add(more).ok_or(PerftError::Overflow)
}

/// Perft cannot give a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is out of range.
    Depth(DepthError),
    /// The count is past `u64::MAX`.
    Overflow,
    /// The table does not fit in memory.
    #[cfg(feature = "std")]
    Memory(crate::MemoryError),
    /// The caller stopped the count.
    Stopped,
}

impl From<DepthError> for PerftError {
    fn from(error: DepthError) -> Self {
        Self::Depth(error)
    }
}

impl fmt::Display for PerftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Depth(error) => error.fmt(f),
            Self::Stopped => f.write_str("stopped before the count was complete"),
            Self::Overflow => write!(f, "there are more than {} leaves", u64::MAX),
            #[cfg(feature = "std")]
            Self::Memory(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for PerftError {}
