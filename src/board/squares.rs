//! A set of squares.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::grid::Grid;
use super::rays::Shift;
use super::word::Widest;
use super::{Size, Square, Word};

/// A set of squares of one board.
///
/// `&`, `|`, `^` and `-` work as on the standard library's sets. They panic if the boards differ in size.
///
/// ```
/// use konane::{Board, Position, Side, Size, Squares};
///
/// let corners = Squares::from_fn(Size::STANDARD, |square| square.file() % 7 == 0 && square.rank() % 7 == 0);
/// let black_corners = Position::default().stones(Side::Black) & corners;
/// assert_eq!(black_corners.len(), 2);
/// assert!((corners - black_corners).contains("a1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Squares {
    pub(crate) bits: Widest,
    pub(crate) grid: Grid,
}

impl Squares {
    /// The squares of a board for which `belongs` holds. It asks of every square, so make such a set once.
    pub fn from_fn(size: Size, belongs: impl Fn(Square) -> bool) -> Self {
        let grid = Grid::new(size);
        Self { bits: grid.mask(belongs), grid }
    }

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

macro_rules! set_operators {
    ($($operator:ident :: $method:ident |$a:ident, $b:ident| $bits:expr;)*) => {$(
        impl $operator for Squares {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (size, other_size) = (self.grid.size(), other.grid.size());
                assert!(size == other_size, "the sets are of different sizes of board: {size} and {other_size}");
                let ($a, $b) = (self.bits, other.bits);
                Self { bits: $bits, ..self }
            }
        }
    )*};
}

set_operators! {
    BitAnd::bitand |a, b| a & b;
    BitOr::bitor |a, b| a | b;
    BitXor::bitxor |a, b| a ^ b;
    Sub::sub |a, b| a & !b;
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
