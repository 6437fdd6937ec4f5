//! Moves, and lists of them.

use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::{Size, Square};

/// An opening removal, or a jump of one or more hops in a straight line.
///
/// Moves are ordered in *listing order*: by origin, row by row from the top left; then up, down, right,
/// left; then short before long.
///
/// ```
/// use konane::Move;
///
/// let jump: Move = "e7-e3".parse()?;
/// assert_eq!(jump.path().map(|square| square.to_string()).collect::<Vec<_>>(), ["e7", "e5", "e3"]);
/// assert_eq!(jump.captures().map(|square| square.to_string()).collect::<Vec<_>>(), ["e6", "e4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    from: Square,
    to: Square,
}

impl Move {
    /// The removal of the stone on `square`.
    #[inline(always)]
    pub const fn removal(square: Square) -> Self {
        Self { from: square, to: square }
    }

    /// The jump between two squares, or `None` unless they are a whole number of hops apart in a line.
    #[inline]
    pub const fn jump(from: Square, to: Square) -> Option<Self> {
        let in_line = (from.file() == to.file()) != (from.rank() == to.rank());
        if in_line && from.distance(to).is_multiple_of(2) { Some(Self { from, to }) } else { None }
    }

    /// The move between squares known to be the ends of one.
    #[inline(always)]
    pub(crate) const fn between(from: Square, to: Square) -> Self {
        Self { from, to }
    }

    /// The square of the stone that jumps or is removed.
    #[inline(always)]
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square on which the stone ends. For a removal, the same as [`from`](Self::from).
    #[inline(always)]
    pub const fn to(self) -> Square {
        self.to
    }

    /// Whether this is an opening removal.
    #[inline(always)]
    pub const fn is_removal(self) -> bool {
        self.from.file() == self.to.file() && self.from.rank() == self.to.rank()
    }

    /// The number of hops, which is the number of captures: 0 for a removal.
    #[inline(always)]
    pub const fn hops(self) -> usize {
        self.from.distance(self.to) / 2
    }

    /// The origin and then every landing. For a removal, its one square.
    pub fn path(self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone {
        (0..self.hops() + 1).map(move |hop| self.along(2 * hop))
    }

    /// The squares of the captured stones, in the order that they are jumped.
    pub fn captures(self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone {
        (0..self.hops()).map(move |hop| self.along(2 * hop + 1))
    }

    /// The square `steps` from the origin towards the end.
    fn along(self, steps: usize) -> Square {
        let advance = |from: usize, to: usize| match to.cmp(&from) {
            Ordering::Less => from - steps,
            Ordering::Equal => from,
            Ordering::Greater => from + steps,
        };
        Square::at(advance(self.from.file(), self.to.file()), advance(self.from.rank(), self.to.rank()))
    }

    fn listing_key(self) -> (Square, u8, usize) {
        let direction = match (self.to.rank().cmp(&self.from.rank()), self.to.file().cmp(&self.from.file())) {
            (Ordering::Equal, Ordering::Equal) => 0,
            (Ordering::Greater, _) => 1,
            (Ordering::Less, _) => 2,
            (_, Ordering::Greater) => 3,
            (_, Ordering::Less) => 4,
        };
        (self.from, direction, self.hops())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        self.listing_key().cmp(&other.listing_key())
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A list of moves on the stack. It derefs to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveList(pub(crate) ArrayVec<Move, { MoveList::CAPACITY }>);

impl MoveList {
    /// No position has more moves than this, however it is composed.
    ///
    /// In each of the four directions, every jump has a last captured stone and an empty landing that
    /// are its alone, so at most half of the squares are landings.
    pub const CAPACITY: usize = 4 * (Size::MAX_SQUARES / 2);
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIter;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        MoveListIter(self.0.into_iter())
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// An iterator that owns a [`MoveList`].
#[derive(Clone, Debug)]
pub struct MoveListIter(arrayvec::IntoIter<Move, { MoveList::CAPACITY }>);

impl Iterator for MoveListIter {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for MoveListIter {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Move> {
        self.0.next_back()
    }
}

impl ExactSizeIterator for MoveListIter {}

impl FusedIterator for MoveListIter {}
