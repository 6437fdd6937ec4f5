//! Boards written a row to a line, or on one line with `/` or `|` between the rows.

use std::collections::BTreeSet;

use super::token::{Mark, Token, tokens};
use super::{Layout, Parting, Row, bounds, labels, usual_width};
use crate::Size;
use crate::notation::read::error::ReadError;
use crate::notation::read::move_list::starts_with_move;
use crate::notation::read::notes::Notes;
use crate::notation::read::text::{Line, side_named};

/// What one line is.
enum Kind {
    Row(Row),
    /// Dashes, underscores or delimiters alone: a row of empty squares, or a border.
    Bare(Row),
    ColumnLabels(usize),
    Border,
    Blank,
    Moves,
    Words,
}

/// Sorts `lines` into the parts of a board. There are no rows if they hold none.
pub(super) fn cut(lines: &[Line<'_>]) -> Result<Layout, ReadError> {
    let (mut layout, mut row_lines) = (Layout::default(), Vec::new());
    let (mut bare, mut words, mut moves, mut blanks) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &line in lines {
        match classify(line)? {
            Kind::Row(row) => {
                layout.rows.push(row);
                row_lines.push(line);
            }
            Kind::Bare(row) => bare.push(row),
            Kind::ColumnLabels(count) => layout.column_labels.push((line.number, count)),
            Kind::Border => {}
            Kind::Blank => blanks.push(line.number),
            Kind::Moves => moves.push(line),
            Kind::Words => words.push(line),
        }
    }
    match row_lines[..] {
        [] => return Ok(Layout::default()),
        [only] => match split_one_line(only, &mut words) {
            Some(rows) => layout.rows = rows,
            // A heading such as `x  o` above two columns of moves.
            None if !moves.is_empty() => return Ok(Layout::default()),
            None => {}
        },
        _ => words.extend(take_lone_side(&mut layout.rows).map(|index| row_lines[index])),
    }
    add_empty_rows(&mut layout.rows, bare);

    bounds::check_surroundings(&layout.rows, &words, &moves)?;
    bounds::check_spacing(&layout.rows, &blanks)?;
    layout.notes = Notes::gather(words)?;
    Ok(layout)
}

/// The first line of a board that is written in 0, 1 and 2, or -1.
pub(super) fn numeric_board(lines: &[Line<'_>]) -> Option<usize> {
    let is_numeric = |line: &Line<'_>| line.text.chars().all(|letter| "012-[], \t".contains(letter));
    let digits: usize = lines.iter().map(|line| line.text.matches(['0', '1', '2']).count()).sum();
    let first = lines.iter().find(|line| !line.is_blank())?;
    (digits >= 9 && lines.iter().all(is_numeric)).then_some(first.number)
}

fn classify(line: Line<'_>) -> Result<Kind, ReadError> {
    let row = cut_row(line.number, without_key(line));
    let marks = || row.tokens.iter().map(|token| token.mark);
    let is_rule = |mark| matches!(mark, Mark::Blank | Mark::Symbol('-' | '_' | '+' | '=' | '~' | '*'));
    Ok(if line.is_blank() && !line.text.contains('\t') {
        Kind::Blank
    } else if marks().all(is_rule) {
        if marks().all(|mark| mark == Mark::Blank || mark.is_cell()) { Kind::Bare(row) } else { Kind::Border }
    } else if let Some(count) = labels::count_columns(line)? {
        Kind::ColumnLabels(count)
    } else if is_row(&row, line) {
        Kind::Row(row)
    } else if starts_with_move(line.text) {
        Kind::Moves
    } else {
        Kind::Words
    })
}

/// Whether most of a line is cells. A row with a slip in it must not pass for a title.
fn is_row(row: &Row, line: Line<'_>) -> bool {
    let is_label = |token: &&Token| matches!(token.mark, Mark::Number(_));
    let mut marks = row.tokens.iter().filter(|token| token.mark != Mark::Blank).peekable();
    let is_labelled = marks.next_if(is_label).is_some();
    let marks: Vec<_> = marks.map(|token| token.mark).filter(|&mark| mark != Mark::Symbol('/')).collect();
    let cells = marks.iter().filter(|mark| mark.is_cell()).count();
    let is_size = line.text.parse::<Size>().is_ok();
    let is_score = line.field().is_some_and(|(_, value)| value.parse::<u32>().is_ok());
    if is_size || is_score || is_prose(&marks) || starts_with_move(line.text) {
        return false;
    }
    match marks.len() {
        0 => is_labelled && row.tokens.len() > 2,
        2 => cells > 0,
        all => 2 * cells > all,
    }
}

/// Whether `marks` have more kinds of strange letter than slips would explain.
fn is_prose(marks: &[Mark]) -> bool {
    let letters = marks.iter().filter(|mark| !mark.is_cell()).filter_map(|mark| match mark {
        Mark::Symbol(letter) if letter.is_alphabetic() => Some(letter),
        _ => None,
    });
    letters.collect::<BTreeSet<_>>().len() > 2
}

/// The rows in `Position: xo/ox x`, and any other line whole.
fn without_key(line: Line<'_>) -> &str {
    match line.field() {
        Some((key, value)) if ["board", "position", "fen"].contains(&key.trim_matches('"')) => {
            if value.is_empty() { line.text } else { value }
        }
        _ => line.text,
    }
}

pub(super) fn cut_row(line: usize, text: &str) -> Row {
    match delimited_cells(text) {
        Some(tokens) => Row { line, tokens, parting: Parting::Delimiters },
        None => Row { line, tokens: tokens(text), parting: Parting::Spaces { length: text.chars().count() } },
    }
}

/// The fields of `text`, if a delimiter parts it into single cells.
fn delimited_cells(text: &str) -> Option<Vec<Token>> {
    let delimiter = ['|', '│', ',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter))?;
    let mut text = text;
    if matches!(delimiter, '|' | '│') {
        // Bars frame a row as well as part it.
        text = text.trim().strip_prefix(delimiter).unwrap_or(text);
        text = text.trim_end().strip_suffix(delimiter).unwrap_or(text);
    }
    text.split(delimiter)
        .enumerate()
        .map(|(offset, field)| Some(Token { mark: field_mark(field)?, offset }))
        .collect()
}

/// The one mark in `field`, or `None` if it has several.
pub(super) fn field_mark(field: &str) -> Option<Mark> {
    match tokens(field)[..] {
        [] => Some(Mark::Blank),
        [token] => Some(token.mark),
        _ => Mark::of_word(field.trim_matches(|letter: char| !letter.is_alphabetic())),
    }
}

/// The rows of a board on one line. The side to move after them goes to `words`.
fn split_one_line<'a>(line: Line<'a>, words: &mut Vec<Line<'a>>) -> Option<Vec<Row>> {
    let mut text = without_key(line).trim().trim_matches(['"', '\'']);
    let mut has_side = false;
    if let [rows, side] = text.split_whitespace().collect::<Vec<_>>()[..]
        && rows.chars().count() > 1
        && rows.starts_with(|first| Mark::Symbol(first).is_cell())
        && side_named(side).is_some()
    {
        words.push(Line { text: side, ..line });
        (text, has_side) = (rows, true);
    }
    let parts_rows = |&bar: &char| text.contains(bar) && (bar == '/' || delimited_cells(text).is_none());
    match ['/', '|', ';'].into_iter().find(parts_rows) {
        Some(bar) => Some(text.trim_matches(bar).split(bar).map(|row| cut_row(line.number, row)).collect()),
        None => has_side.then(|| vec![cut_row(line.number, text)]),
    }
}

/// Takes off a line that is just `x` or `W`, above or below a square board, and returns its index. Beside
/// any other board it may be what is left of a row.
fn take_lone_side(rows: &mut Vec<Row>) -> Option<usize> {
    let width = usual_width(rows);
    let lone = [0, rows.len() - 1].into_iter().find(|&index| rows[index].tokens.len() == 1)?;
    (width > 1 && rows.len() == width + 1).then(|| {
        rows.remove(lone);
        lone
    })
}

/// Adds those of `bare` that are about as wide as the board, in a mark that it uses for empty squares.
fn add_empty_rows(rows: &mut Vec<Row>, bare: Vec<Row>) {
    if rows.iter().all(Row::is_numbered) {
        return;
    }
    let width = usual_width(rows);
    let is_used = |mark| rows.iter().flat_map(|row| &row.tokens).any(|token| token.mark == mark);
    let used: Vec<_> = [Mark::Blank, Mark::Symbol('-'), Mark::Symbol('_')]
        .into_iter()
        .filter(|&mark| is_used(mark))
        .collect();
    let is_empty_row = |row: &Row| {
        row.tokens.len().abs_diff(width) <= 1
            && row.tokens.first().is_some_and(|first| used.contains(&first.mark))
    };
    rows.extend(bare.into_iter().filter(is_empty_row));
    rows.sort_by_key(|row| row.line);
}
