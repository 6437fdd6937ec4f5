//! The removals with which a count may start.

use super::error::{PerftError, add};
use crate::{Board, Position};

/// Plays out the opening, and sums `count` over the positions after it, which have a ply or more to go.
pub(super) fn past_opening(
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
    position.children().try_fold(0, |leaves, (_, child)| add(leaves, past_opening(&child, depth - 1, count)?))
}

/// Every ply takes a stone, so no line is longer than the stones are many.
pub(super) fn outlasts_the_stones(position: &Position, depth: u32) -> bool {
    depth as usize > position.count_stones()
}
