//! The windows of a board, each as an index into a table.
//!
//! On a checkerboard a stone's colour follows from its square, so a window of 16 squares has only 2^16
//! states. Windows that a symmetry maps onto each other share a table: each image of the board
//! contributes the windows of one corner.

use arrayvec::ArrayVec;

use crate::{Size, Symmetry};

/// The states of 16 squares.
const TABLE: usize = 1 << 16;

/// Takes the index of each table entry that applies to a position.
pub(super) trait Tally {
    fn add(&mut self, index: usize);
}

/// The 4x4 window of a small board whose top left square is at `row` and `column`.
#[inline(always)]
fn block(image: u64, row: u32, column: u32) -> usize {
    let nibbles = image >> column & 0x0f0f_0f0f_0f0f_0f0f;
    usize::from(((nibbles | nibbles >> 12) >> (8 * row)) as u16)
}

/// Two whole rows of a small board.
#[inline(always)]
fn strip(image: u64, row: u32) -> usize {
    usize::from((image >> (8 * row)) as u16)
}

/// The 4x4 windows of 8x8 that lie above both diagonals.
const EIGHT_BLOCKS: [(u32, u32); 9] =
    [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 1), (1, 2), (1, 3), (2, 2)];
pub(super) const EIGHT_LEN: usize = (EIGHT_BLOCKS.len() + 4) * TABLE;

/// 8x8, whose mirror image has the colours swapped: so the mover is always put top left.
#[inline(always)]
pub(super) fn eight(start: usize, occupied: u64, mover_is_odd: bool, tally: &mut impl Tally) {
    let upright = if mover_is_odd { occupied.swap_bytes() } else { occupied };
    let transposed = Symmetry::Transpose.map_small(Size::STANDARD, upright);
    for image in [upright, upright.reverse_bits(), transposed, transposed.reverse_bits()] {
        for (table, &(row, column)) in EIGHT_BLOCKS.iter().enumerate() {
            tally.add(start + table * TABLE + block(image, row, column));
        }
        for row in 0..4 {
            tally.add(start + (EIGHT_BLOCKS.len() + row) * TABLE + strip(image, row as u32));
        }
    }
}

const SEVEN_BLOCKS: [(u32, u32); 3] = [(0, 0), (0, 1), (1, 1)];
/// A strip of 7x7 never has its top bit.
const SEVEN_STRIP: usize = TABLE / 2;
const SEVEN_HALF: usize = SEVEN_BLOCKS.len() * TABLE + 3 * SEVEN_STRIP;
pub(super) const SEVEN_LEN: usize = 2 * SEVEN_HALF;

/// 7x7, where every symmetry keeps the colours: so each side has tables of its own.
#[inline(always)]
pub(super) fn seven(start: usize, occupied: u64, mover_is_odd: bool, tally: &mut impl Tally) {
    let start = start + usize::from(mover_is_odd) * SEVEN_HALF;
    for upright in [occupied, Symmetry::Transpose.map_small(Size::STANDARD, occupied)] {
        let turned = upright.reverse_bits() >> 9;
        for image in [upright, upright.swap_bytes() >> 8, turned, turned.swap_bytes() >> 8] {
            for (table, &(row, column)) in SEVEN_BLOCKS.iter().enumerate() {
                tally.add(start + table * TABLE + block(image, row, column));
            }
            for row in 0..3 {
                let table = SEVEN_BLOCKS.len() * TABLE + row * SEVEN_STRIP;
                tally.add(start + table + strip(image, row as u32) % SEVEN_STRIP);
            }
        }
    }
}

/// A window is at an edge, one square from it, or further in.
const DEPTHS: usize = 3;
pub(super) const GENERAL_LEN: usize = DEPTHS * DEPTHS * 2 * TABLE;

/// The states of four rows of up to three squares.
const NARROW_TABLE: usize = 1 << 12;
pub(super) const NARROW_LEN: usize = 3 * DEPTHS * 2 * NARROW_TABLE;

/// The occupied squares of any board, row by row.
pub(super) struct Rows {
    pub(super) rows: ArrayVec<u32, { Size::MAX_SIDE }>,
    pub(super) width: usize,
    /// Whether the mover's colour is other than that of the first square.
    pub(super) mover_is_odd: bool,
}

impl Rows {
    /// Boards with both sides of four or more: every 4x4 window, by how deep it lies each way.
    #[inline(always)]
    pub(super) fn general(&self, start: usize, tally: &mut impl Tally) {
        let windows = self.width - 3;
        let mirrored: ArrayVec<u32, { Size::MAX_SIDE }> =
            self.rows.iter().map(|row| row.reverse_bits() >> (32 - self.width)).collect();
        let halves = [(&self.rows, windows.div_ceil(2), 0), (&mirrored, windows / 2, self.width - 1)];
        for (rows, columns, parity) in halves {
            for column in 0..columns {
                let tables = start + column.min(DEPTHS - 1) * DEPTHS * 2 * TABLE;
                let parity = parity + column + usize::from(self.mover_is_odd);
                slide::<4>(rows, column, parity, tables, tally);
            }
        }
    }

    /// Boards up to three wide: every four rows.
    pub(super) fn narrow(&self, start: usize, tally: &mut impl Tally) {
        let mut rows = self.rows.clone();
        while rows.len() < 4 {
            rows.push(0);
        }
        let tables = start + (self.width - 1) * DEPTHS * 2 * NARROW_TABLE;
        slide::<3>(&rows, 0, usize::from(self.mover_is_odd), tables, tally);
    }

    /// The same board with rows for columns. It must have no more than 32 rows.
    pub(super) fn transposed(&self) -> Self {
        let gather = |column| self.rows.iter().rev().fold(0, |bits, row| bits << 1 | row >> column & 1);
        Self { rows: (0..self.width).map(gather).collect(), width: self.rows.len(), ..*self }
    }
}

/// Slides a window, four rows by `WIDTH`, from the top and from the bottom to the middle.
#[inline(always)]
fn slide<const WIDTH: usize>(
    rows: &[u32],
    column: usize,
    parity: usize,
    tables: usize,
    tally: &mut impl Tally,
) {
    let (states, windows, last) = (1 << (4 * WIDTH), rows.len() - 3, rows.len() - 1);
    let push =
        |window: usize, row: u32| ((window << WIDTH) | ((row >> column) as usize % (1 << WIDTH))) % states;
    let table =
        |depth: usize, parity: usize| tables + (depth.min(DEPTHS - 1) * 2 + (parity + depth) % 2) * states;
    let mut top = push(push(push(0, rows[0]), rows[1]), rows[2]);
    for depth in 0..windows.div_ceil(2) {
        top = push(top, rows[depth + 3]);
        tally.add(table(depth, parity) + top);
    }
    let mut bottom = push(push(push(0, rows[last]), rows[last - 1]), rows[last - 2]);
    for depth in 0..windows / 2 {
        bottom = push(bottom, rows[last - depth - 3]);
        tally.add(table(depth, parity + last) + bottom);
    }
}
