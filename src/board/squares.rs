//! A set of squares.

use core::fmt;
use core::iter::FusedIterator;

use super::grid::Grid;
use super::rays::Shift;
use super::word::Widest;
use super::{Square, Word};

/// A set of squares of one board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Squares {
    pub(crate) bits: Widest,
    pub(crate) grid: Grid,
}

impl Squares {
    /// The number of squares.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.bits.count() as usize
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bits.is_zero()
    }

    /// Whether `square` is one of them.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.grid.size().contains(square) && self.bits.has(self.grid.bit::<Widest>(square))
    }

    /// The squares, in no promised order.
    #[inline(always)]
    pub fn iter(&self) -> SquaresIter {
        SquaresIter(*self)
    }

    /// The set as a bitboard, on a board up to 8x8: bit `8 * row + column`, from the top left.
    #[inline(always)]
    pub fn to_u64(&self) -> Option<u64> {
        if self.grid.size().is_small() { Some(self.bits.limb(0)) } else { None }
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl IntoIterator for Squares {
    type Item = Square;
    type IntoIter = SquaresIter;

    #[inline(always)]
    fn into_iter(self) -> SquaresIter {
        self.iter()
    }
}

impl IntoIterator for &Squares {
    type Item = Square;
    type IntoIter = SquaresIter;

    #[inline(always)]
    fn into_iter(self) -> SquaresIter {
        self.iter()
    }
}

/// An iterator over [`Squares`].
#[derive(Clone, Debug)]
pub struct SquaresIter(Squares);

impl Iterator for SquaresIter {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let bit = self.0.bits.pop_lowest()?;
        Some(self.0.grid.square::<Widest>(bit))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for SquaresIter {}

impl FusedIterator for SquaresIter {}
