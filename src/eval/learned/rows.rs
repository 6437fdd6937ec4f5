//! A position as its occupied squares. On a checkerboard nothing is lost, as a stone's colour follows from
//! its square.

use arrayvec::ArrayVec;

use crate::board::Word;
use crate::{Size, Squares};

/// The squares of a small board that have the colour of the top left one.
pub(super) const EVEN_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;

/// Whether the mover's stones are those off the `even` squares, or `None` off the checkerboard.
#[inline(always)]
pub(super) fn is_mover_odd<W: Word>(mover: W, waiter: W, even: W) -> Option<bool> {
    let on_odd_colouring = mover & !even | waiter & even;
    let is_odd = on_odd_colouring != W::ZERO;
    if is_odd && on_odd_colouring != mover | waiter { None } else { Some(is_odd) }
}

/// The occupied squares of any board, by stored row.
pub(super) struct Rows {
    pub(super) rows: ArrayVec<u32, { Size::MAX_SIDE }>,
    pub(super) width: usize,
    /// Whether the mover's colour is other than that of the first square.
    pub(super) mover_is_odd: bool,
}

impl Rows {
    /// `None` off the checkerboard.
    #[inline(always)]
    pub(super) fn new(mover: &Squares, waiter: &Squares) -> Option<Self> {
        let (stored, stride) = mover.grid.stored();
        let row_at = |squares: &Squares, row: usize| {
            let (limb, shift) = (row * stride / 64, row * stride % 64);
            let above = squares.bits.0.get(limb + 1).map_or(0, |&above| above << 1 << (63 - shift));
            ((squares.bits.limb(limb) >> shift | above) & ((1 << stored.columns()) - 1)) as u32
        };
        let mut rows = Self { rows: ArrayVec::new(), width: stored.columns(), mover_is_odd: false };
        let (mut on_even_colouring, mut on_odd_colouring) = (0, 0);
        for row in 0..stored.rows() {
            let (mine, theirs, even) = (row_at(mover, row), row_at(waiter, row), 0x5555_5555u32 << (row % 2));
            on_even_colouring |= mine & even | theirs & !even;
            on_odd_colouring |= mine & !even | theirs & even;
            rows.rows.push(mine | theirs);
        }
        rows.mover_is_odd = on_odd_colouring != 0;
        (on_even_colouring == 0 || on_odd_colouring == 0).then_some(rows)
    }
}
