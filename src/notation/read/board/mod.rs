//! Boards as people save them.
//!
//! The text is cut into rows of tokens, by `array` if it is a JSON or Python list and by `lines` if not,
//! where `bounds` checks that no row is lost among the words. Then
//! `labels` takes off the row and column labels, `blanks` decides which gaps are empty squares, and
//! `token` says what the rest stands for.

mod array;
mod blanks;
mod bounds;
mod labels;
mod lines;
mod token;

use token::{Alphabet, Mark, Token};

use super::error::{Problem, ReadError};
use super::notes::Notes;
use super::text::Line;
use crate::{Side, Size, Square};

/// A board as its file has it, which may not be enough for a position.
#[derive(Debug)]
pub(super) struct Diagram {
    pub(super) size: Size,
    pub(super) stones: Vec<(Square, Side)>,
    pub(super) notes: Notes,
}

/// A text cut into the parts of a board.
#[derive(Debug, Default)]
struct Layout {
    rows: Vec<Row>,
    /// The line and the length of each run of column labels.
    column_labels: Vec<(usize, usize)>,
    notes: Notes,
}

#[derive(Debug)]
struct Row {
    line: usize,
    tokens: Vec<Token>,
    parting: Parting,
}

impl Row {
    fn is_numbered(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.mark, Mark::Number(_)))
    }
}

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Parting {
    /// Spaces or nothing, in a line of this many characters.
    Spaces { length: usize },
    /// Commas, tabs or the like, which may also end the row.
    Delimiters,
    /// The syntax of a list, which leaves no doubt.
    List,
}

/// The board in `lines`, or `None` if they hold nothing like one.
pub(super) fn parse(lines: &[Line<'_>]) -> Result<Option<Diagram>, ReadError> {
    if let Some(line) = lines::numeric_board(lines) {
        let cause = "numbers do not tell which stones are black: write x, o and . for the squares";
        return Err(Problem::Plain(cause).at(line));
    }
    let layout = match array::cut(lines)? {
        Some(layout) => layout,
        None => lines::cut(lines)?,
    };
    let Layout { mut rows, column_labels, notes } = layout;
    if rows.is_empty() {
        return Ok(None);
    }
    labels::strip_from_rows(&mut rows)?;
    let alphabet = Alphabet::of(&rows)?;
    blanks::resolve(&mut rows, alphabet, column_labels.first().map(|&(_, length)| length))?;
    let size = measure(&rows)?;
    if let Some(&(line, found)) = column_labels.iter().find(|&&(_, length)| length != size.columns()) {
        return Err(Problem::Labels { found, expected: size.columns() }.at(line));
    }
    if let Some((declared, line)) = notes.size().filter(|&(declared, _)| declared != size) {
        return Err(Problem::DeclaredSize { declared, found: size }.at(line));
    }
    let cells = size.squares().zip(rows.iter().flat_map(|row| &row.tokens));
    let stones = cells.filter_map(|(square, token)| Some((square, alphabet.stone(token)?))).collect();
    Ok(Some(Diagram { size, stones, notes }))
}

/// The size of `rows`. The row that is blamed for a ragged board is one that differs from most.
fn measure(rows: &[Row]) -> Result<Size, ReadError> {
    let expected = usual_width(rows);
    match rows.iter().position(|row| row.tokens.len() != expected) {
        Some(index) => Err(Problem::Ragged { row: index + 1, found: rows[index].tokens.len(), expected }
            .at(rows[index].line)),
        None => Size::new(rows.len(), expected).map_err(|error| Problem::Size(error).at(rows[0].line)),
    }
}

/// The commonest number of tokens in a row, and the greatest of those that tie.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(|row| row.tokens.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|one, other| one == other).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}
