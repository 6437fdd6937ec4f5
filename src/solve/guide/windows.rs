//! The inputs that see the stones themselves: windows of 3x4 squares, on boards from 6x6 to 8x8.
//!
//! Four windows lie near the top left of each of the board's eight images. So mirror images get the same rows.

use crate::{Size, Symmetry};

/// The bit of each window's top left.
const PLACES: [u32; 4] = [0, 2, 16, 18];
const PATTERNS: usize = 1 << 12;
const SHORTEST_SIDE: usize = 6;

/// A row for each place, colour of its top left and pattern, and then one for each size.
pub(super) const ROWS: usize = FIRST_SIZE + 9;
/// The rows of one position.
pub(super) const ROWS_IN_USE: usize = Symmetry::ALL.len() * PLACES.len() + 1;
const FIRST_SIZE: usize = PLACES.len() * 2 * PATTERNS;

pub(super) fn fit(size: Size) -> bool {
    size.is_small() && size.rows().min(size.columns()) >= SHORTEST_SIDE
}

/// Visits the rows of a position, whose mover stands on the squares `own`.
#[inline(always)]
pub(super) fn for_each_row(size: Size, own: u64, occupied: u64, mut visit: impl FnMut(usize)) {
    let (last_row, last_column) = (size.rows() - 1, size.columns() - 1);
    for mirror in &Symmetry::ALL[..4] {
        let corner = (*mirror as usize & 1) * last_column + (*mirror as usize >> 1) * 8 * last_row;
        let (image, is_own) = (mirror.map_small(size, occupied), (own >> corner & 1) as usize);
        for image in [image, Symmetry::Transpose.map_small(size, image)] {
            for (index, place) in PLACES.into_iter().enumerate() {
                let squares = (image >> place) as usize & 0x0f_0f0f;
                visit((2 * index + is_own) * PATTERNS + (squares | squares >> 12) % PATTERNS);
            }
        }
    }
    let beyond_shortest = |last: usize| last + 1 - SHORTEST_SIDE;
    visit(
        FIRST_SIZE
            + 3 * beyond_shortest(last_row.min(last_column))
            + beyond_shortest(last_row.max(last_column)),
    );
}
