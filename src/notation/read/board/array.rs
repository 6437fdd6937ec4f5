//! Boards in JSON or Python: a list of rows, each a list or a string, alone or in an object.

use std::mem;

use super::lines::{self, field_mark};
use super::token::{Mark, Token, tokens};
use super::{Layout, Parting, Row};
use crate::notation::read::error::{Problem, ReadError, excerpt};
use crate::notation::read::move_list::starts_with_move;
use crate::notation::read::notes::Notes;
use crate::notation::read::text::Line;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The pieces of a text, with their quotes gone.
#[derive(Default)]
struct Pieces {
    /// The items of each list that has no list inside it.
    lists: Vec<Vec<Piece>>,
    /// What stands outside all lists, cut at commas and line ends.
    outside: Vec<Piece>,
    is_nested: bool,
    /// The line of the outermost bracket that is never closed.
    unclosed: Option<usize>,
}

struct Piece {
    line: usize,
    text: String,
}

impl Piece {
    fn as_line(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text }
    }
}

/// The board in `lines`, or `None` if they are not a list or an object that holds one.
pub(super) fn cut(lines: &[Line<'_>]) -> Result<Option<Layout>, ReadError> {
    let letters = || lines.iter().flat_map(|line| line.text.chars()).filter(|letter| !letter.is_whitespace());
    let opens_list = |(one, next): (char, char)| one == '[' && (next == '[' || QUOTES.contains(&next));
    let has_list = letters().zip(letters().skip(1)).any(opens_list);
    if !has_list && letters().next() != Some('{') {
        return Ok(None);
    }
    let Pieces { lists, outside, is_nested, unclosed } = scan(lines);
    let outside: Vec<_> = outside.iter().map(Piece::as_line).collect();
    if !has_list {
        return lines::cut(&outside).map(Some);
    }
    let is_move = |item: &Piece| {
        starts_with_move(&item.text) || item.text.starts_with(|first: char| first.is_ascii_digit())
    };
    if lists.first().and_then(|list| list.first()).is_none_or(is_move) && unclosed.is_none() {
        return Ok(None);
    }
    if let Some(line) = unclosed {
        return Err(Problem::Plain("a bracket that opens here is never closed").at(line));
    }
    let rows = match &lists[..] {
        [strings] if !is_nested => rows_of_strings(strings)?,
        _ => lists.iter().map(|cells| row_of_cells(cells)).collect::<Result<_, _>>()?,
    };
    Ok(Some(Layout { rows, column_labels: Vec::new(), notes: Notes::gather(outside)? }))
}

fn row_of_cells(cells: &[Piece]) -> Result<Row, ReadError> {
    let token = |(column, cell): (usize, &Piece)| match field_mark(&cell.text) {
        Some(mark) => Ok(Token { mark, offset: 0 }),
        None => Err(Problem::Cell { column, found: excerpt(&cell.text) }.at(cell.line)),
    };
    let tokens = (1..).zip(cells).map(token).collect::<Result<_, _>>()?;
    Ok(Row { line: cells[0].line, tokens, parting: Parting::List })
}

fn rows_of_strings(strings: &[Piece]) -> Result<Vec<Row>, ReadError> {
    if strings.iter().all(|string| string.text.chars().count() <= 1 || Mark::of_word(&string.text).is_some())
    {
        return Err(
            Problem::Plain("a flat list of squares does not tell where the rows end").at(strings[0].line)
        );
    }
    let row = |Piece { line, text }: &Piece| Row {
        line: *line,
        tokens: tokens(text),
        parting: Parting::Spaces { length: text.chars().count() },
    };
    Ok(strings.iter().map(row).collect())
}

fn scan(lines: &[Line<'_>]) -> Pieces {
    let mut pieces = Pieces::default();
    let (mut open, mut items) = (Vec::new(), Vec::new());
    for line in lines {
        let (mut text, mut in_quotes) = (String::new(), false);
        for letter in line.text.chars().chain(['\n']) {
            let (in_list, is_quote) = (!open.is_empty(), QUOTES.contains(&letter));
            // Outside a list, a single quote may be an apostrophe.
            let closes_quotes = is_quote && in_quotes;
            in_quotes = letter != '\n' && in_quotes != (is_quote && (in_list || letter == '"'));
            let is_break = !in_quotes && ("[]{},\n".contains(letter) || in_list && letter.is_whitespace());
            let ends_item = in_list && closes_quotes;
            if ends_item || is_break && !text.is_empty() {
                let piece = Piece { line: line.number, text: mem::take(&mut text) };
                if in_list { &mut items } else { &mut pieces.outside }.push(piece);
            }
            match letter {
                '[' if is_break => {
                    pieces.is_nested |= in_list;
                    open.push(line.number);
                }
                ']' if is_break => {
                    open.pop();
                    pieces.lists.extend(Some(mem::take(&mut items)).filter(|items| !items.is_empty()));
                }
                _ if is_break || is_quote && (in_list || letter == '"') => {}
                _ => text.push(letter),
            }
        }
    }
    pieces.unclosed = open.first().copied();
    pieces
}
