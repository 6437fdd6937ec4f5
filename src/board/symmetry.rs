//! The eight ways to turn and mirror a board.

use super::grid::Grid;
use super::{Bitboard, Board, Move, Position, Size, Square, Word, with_word};
use crate::cpu::Cpu;

/// A rotation or reflection of a board. Every one maps jumps to jumps.
///
/// Removals follow too, except under [`Rules::Pomona`](super::Rules::Pomona), which names two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    // Bit 0 mirrors the columns, bit 1 the rows, and then bit 2 swaps rows for columns.
    /// Changes nothing.
    Identity = 0,
    /// Swaps left and right.
    MirrorColumns = 1,
    /// Swaps top and bottom.
    MirrorRows = 2,
    /// Half a turn.
    HalfTurn = 3,
    /// Reflects in the diagonal through the top left.
    Transpose = 4,
    /// A quarter turn anticlockwise.
    Anticlockwise = 5,
    /// A quarter turn clockwise.
    Clockwise = 6,
    /// Reflects in the diagonal through the top right.
    AntiTranspose = 7,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::MirrorColumns,
        Self::MirrorRows,
        Self::HalfTurn,
        Self::Transpose,
        Self::Anticlockwise,
        Self::Clockwise,
        Self::AntiTranspose,
    ];

    /// Those that keep `size` as it is: eight for a square board, else four.
    #[inline]
    pub fn of(size: Size) -> &'static [Self] {
        if size.rows() == size.columns() { &Self::ALL } else { &Self::ALL[..4] }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            other => other,
        }
    }

    /// The size of the image of a board.
    pub const fn map_size(self, size: Size) -> Size {
        if self.parts().2 { size.transposed() } else { size }
    }

    /// The image of `square`, or `None` if it is not on a board of `size`.
    pub fn map_square(self, size: Size, square: Square) -> Option<Square> {
        let (mirrors_columns, mirrors_rows, transposes) = self.parts();
        let row =
            if mirrors_rows { size.contains(square).then_some(square.rank()) } else { size.row_of(square) }?;
        let column = if mirrors_columns { size.columns() - 1 - square.file() } else { square.file() };
        if transposes { size.transposed().square_at(column, row) } else { size.square_at(row, column) }
    }

    /// The image of `mv`, or `None` if it is not on a board of `size`.
    pub fn map_move(self, size: Size, mv: Move) -> Option<Move> {
        Some(Move::between(self.map_square(size, mv.from())?, self.map_square(size, mv.to())?))
    }

    /// The image of `position`. The stones keep their colours.
    pub fn map_position(self, position: &Position) -> Position {
        with_word!(&position.0, board => {
            let (size, side) = (self.map_size(board.size()), board.side);
            let mut image = Bitboard::new(size, [Word::ZERO; 2], side, board.rules);
            image.mover = board.scatter(board.mover, self, &image);
            image.waiter = board.scatter(board.waiter, self, &image);
            image.removals_left = board.removals_left;
            Position::from_bitboard(&image)
        })
    }

    #[inline(always)]
    const fn parts(self) -> (bool, bool, bool) {
        (self as u8 & 1 != 0, self as u8 & 2 != 0, self as u8 & 4 != 0)
    }

    /// The image of any word, square by square.
    fn map_wide<W: Word>(self, mut bits: W, from: Grid, to: Grid) -> W {
        let mut image = W::ZERO;
        while let Some(bit) = bits.pop_lowest() {
            if let Some(square) = self.map_square(from.size(), from.square::<W>(bit)) {
                image.flip(to.bit::<W>(square));
            }
        }
        image
    }

    /// The image of a word that holds a board of `size`, which is at most 8x8.
    #[inline(always)]
    pub(crate) const fn map_small(self, size: Size, mut bits: u64) -> u64 {
        /// Exchanges the bits of `mask` with those `by` above them.
        #[inline(always)]
        const fn exchange(bits: u64, mask: u64, by: u32) -> u64 {
            let differ = (bits ^ bits >> by) & mask;
            bits ^ differ ^ differ << by
        }
        let (mirrors_columns, mirrors_rows, transposes) = self.parts();
        if mirrors_columns {
            bits = bits.reverse_bits().swap_bytes() >> (8 - size.columns());
        }
        if mirrors_rows {
            bits = bits.swap_bytes() >> (8 * (8 - size.rows()));
        }
        if transposes {
            bits = exchange(bits, 0x0000_0000_f0f0_f0f0, 28);
            bits = exchange(bits, 0x0000_cccc_0000_cccc, 14);
            bits = exchange(bits, 0x00aa_00aa_00aa_00aa, 7);
        }
        bits
    }
}

impl<W: Word, C: Cpu> Bitboard<W, C> {
    /// The image of `bits`, laid out for `target`.
    #[inline(always)]
    fn scatter(&self, bits: W, symmetry: Symmetry, target: &Self) -> W {
        if const { W::IS_SMALL } {
            return W::from_limbs(&[symmetry.map_small(self.size(), bits.limb(0))]);
        }
        symmetry.map_wide(bits, self.grid, target.grid)
    }

    /// The least of the images of the mover's and the waiter's stones: the same for all symmetric positions.
    #[inline(always)]
    pub(crate) fn least_image(&self) -> [W; 2] {
        let mut least = [self.mover, self.waiter];
        for &symmetry in &Symmetry::of(self.size())[1..] {
            let mover = self.scatter(self.mover, symmetry, self);
            if mover <= least[0] {
                least = least.min([mover, self.scatter(self.waiter, symmetry, self)]);
            }
        }
        least
    }
}
