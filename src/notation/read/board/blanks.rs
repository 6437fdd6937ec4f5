//! Which blanks are empty squares, and which are only layout.

use super::token::{Alphabet, Mark, Token, stray};
use super::{Parting, Row};
use crate::Size;
use crate::notation::read::error::{Problem, ReadError};

/// Leaves one token for each square. `labelled_width` is the number of column labels, if there are any.
pub(super) fn resolve(
    rows: &mut Vec<Row>,
    alphabet: Alphabet,
    labelled_width: Option<usize>,
) -> Result<(), ReadError> {
    match rows[0].parting {
        Parting::List => Ok(()),
        _ if alphabet.marks_empties || is_full_checkerboard(rows, alphabet) => drop_padding(rows),
        Parting::Delimiters => check_edges(rows, labelled_width),
        Parting::Spaces { .. } => {
            fill_by_position(rows);
            Ok(())
        }
    }
}

fn is_blank(token: &Token) -> bool {
    token.mark == Mark::Blank
}

/// Whether the stones fill a checkerboard once the blanks around them are gone.
fn is_full_checkerboard(rows: &[Row], alphabet: Alphabet) -> bool {
    // Labels of one and two digits may shift the rows. On a smaller board a shift comes from holes.
    let may_shift = rows.len() > 9;
    let stone = |token: &Token| Some((alphabet.stone(token)?, token.offset));
    let stones = |row: &Row| row.tokens.iter().filter_map(stone).collect::<Vec<_>>();
    let rows: Vec<_> = rows.iter().map(stones).filter(|row| !row.is_empty()).collect();
    let alternates = |row: &Vec<(_, _)>| row.windows(2).all(|pair| pair[0].0 != pair[1].0);
    let fits_under = |above: &[(_, _)], below: &[(_, _)]| {
        above.len() == below.len()
            && above.iter().zip(below).all(|(one, other)| one.0 != other.0 && (may_shift || one.1 == other.1))
    };
    rows.len() > 1
        && rows.iter().all(alternates)
        && rows.windows(2).all(|pair| fits_under(&pair[0], &pair[1]))
}

/// Drops the blanks around a board that has no use for them, as a spreadsheet adds them.
fn drop_padding(rows: &mut Vec<Row>) -> Result<(), ReadError> {
    rows.retain(|row| !row.tokens.iter().all(is_blank));
    for row in rows {
        let end = row.tokens.iter().rposition(|token| !is_blank(token)).map_or(0, |last| last + 1);
        row.tokens.truncate(end);
        row.tokens.drain(..row.tokens.iter().take_while(|token| is_blank(token)).count());
        if let Some(index) = row.tokens.iter().position(is_blank) {
            return Err(stray(row, index + 1, ""));
        }
    }
    Ok(())
}

/// Where blanks are empty squares, a delimiter that ends every row may or may not add a column.
fn check_edges(rows: &mut [Row], labelled_width: Option<usize>) -> Result<(), ReadError> {
    if !rows.iter().all(|row| row.tokens.last().is_some_and(is_blank)) {
        return Ok(());
    }
    let Some(width) = labelled_width else {
        let cause = "every row ends in a blank, which may or may not be a square: write . for empty squares";
        return Err(Problem::Plain(cause).at(rows[0].line));
    };
    rows.iter_mut().filter(|row| row.tokens.len() == width + 1).for_each(|row| row.tokens.truncate(width));
    Ok(())
}

/// Reads spaces as empty squares, going by where the stones stand in their lines.
///
/// A line that stops short is left short, as nothing tells trimmed spaces from lost stones.
fn fill_by_position(rows: &mut [Row]) {
    let offsets = || rows.iter().flat_map(|row| &row.tokens).map(|token| token.offset);
    let (Some(left), Some(right)) = (offsets().min(), offsets().max()) else { return };
    let stride = offsets().fold(0, |stride, offset| greatest_divisor(stride, offset - left)).max(1);
    if (right - left) / stride >= Size::MAX_SIDE {
        return;
    }
    for row in rows {
        let Parting::Spaces { length } = row.parting else { continue };
        let mut stones = row.tokens.iter().copied().peekable();
        let cell = |offset| {
            stones.next_if(|token| token.offset == offset).unwrap_or(Token { mark: Mark::Blank, offset })
        };
        row.tokens = (left..length.min(right + 1)).step_by(stride).map(cell).collect();
    }
}

fn greatest_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { greatest_divisor(other, one % other) }
}
