//! Where a board begins and ends. A damaged row must not be passed over as a title.

use std::mem::discriminant;

use super::lines::cut_row;
use super::token::Mark;
use super::{Row, usual_width};
use crate::notation::read::error::{Problem, ReadError};
use crate::notation::read::text::Line;

/// Words may stand above and below a board, and the moves that led to it above.
pub(super) fn check_surroundings(
    rows: &[Row],
    words: &[Line<'_>],
    moves: &[Line<'_>],
) -> Result<(), ReadError> {
    let (top, bottom) = (&rows[0], &rows[rows.len() - 1]);
    let lacks_a_row = rows.len() + 1 == usual_width(rows);
    let is_bad_row = |&&line: &&Line<'_>| {
        (top.line + 1..bottom.line).contains(&line.number)
            || [top, bottom].iter().any(|row| resembles(line, row, lacks_a_row))
    };
    if let Some(line) = words.iter().chain(moves).find(is_bad_row) {
        return Err(Problem::expected("a row of the board", line.text.trim()).at(line.number));
    }
    let cause = "a file holds a board or moves, but only a record holds both";
    moves
        .iter()
        .find(|line| line.number > top.line)
        .map_or(Ok(()), |line| Err(Problem::Plain(cause).at(line.number)))
}

/// Whether `line` touches `row`, and may be a row itself: it holds half a row of stones, or it has the shape
/// of one and is half cells or would make the board square.
fn resembles(line: Line<'_>, row: &Row, lacks_a_row: bool) -> bool {
    if line.number.abs_diff(row.line) != 1 {
        return false;
    }
    let Row { tokens, parting, .. } = cut_row(line.number, line.text);
    let has_its_shape = discriminant(&parting) == discriminant(&row.parting)
        && tokens.iter().map(|token| token.offset).eq(row.tokens.iter().map(|token| token.offset));
    let cells = tokens.iter().filter(|token| token.mark.is_cell()).count();

    // Words of two or three such letters are more often names, like Bob.
    let is_stones = |word: &&str| {
        !matches!(word.len(), 2 | 3) && word.chars().all(|letter| Mark::Symbol(letter).is_cell())
    };
    let stones: usize =
        line.text.split(|letter: char| !letter.is_alphanumeric()).filter(is_stones).map(str::len).sum();
    (has_its_shape && (lacks_a_row || 2 * cells >= tokens.len())) || stones >= (row.tokens.len() / 2).max(4)
}

/// Blank lines among the rows may mean two boards, or a lost row. They are harmless if they part all of the
/// rows, or if labels or a square shape vouch for the board.
pub(super) fn check_spacing(rows: &[Row], blanks: &[usize]) -> Result<(), ReadError> {
    let blanks_before = |row: &Row| blanks.partition_point(|&blank| blank < row.line);
    let is_parted = |pair: &[Row]| blanks_before(&pair[0]) != blanks_before(&pair[1]);
    let is_whole = rows.windows(2).all(is_parted)
        || rows.iter().all(Row::is_numbered)
        || rows.len() == usual_width(rows);
    match rows.windows(2).find(|pair| !is_whole && is_parted(pair)) {
        Some(pair) => {
            Err(Problem::Plain("a blank line above this row splits the board in two").at(pair[1].line))
        }
        None => Ok(()),
    }
}
