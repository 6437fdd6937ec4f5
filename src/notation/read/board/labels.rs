//! Row and column labels: numbers from 0 or 1, or letters from `a`, on any side.

use super::Row;
use super::token::{Mark, Token};
use crate::notation::read::error::{Problem, ReadError};
use crate::notation::read::text::Line;
use crate::{Size, Square};

/// How many columns `line` labels, if that is what it does.
pub(super) fn count_columns(line: Line<'_>) -> Result<Option<usize>, ReadError> {
    let words =
        line.text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.take(Size::MAX_SIDE + 2).collect();
    match words[..] {
        // Labels written close, as `01234567`. Each character is one byte.
        [word] if word.len() > 2 => words = (0..word.len()).map(|at| &word[at..=at]).collect(),
        // A table may name its first column.
        [corner, ..] if corner.len() > 2 => drop(words.remove(0)),
        _ => {}
    }
    if words.len() < 2 {
        return Ok(None);
    }
    if labels_columns(words.iter().copied()) {
        return Ok(Some(words.len()));
    }
    if words.len() > 2 && labels_columns(words.iter().rev().copied()) {
        return Err(Problem::Plain("the columns run backwards: turn the board round").at(line.number));
    }
    Ok(None)
}

fn labels_columns<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    // Past 9, labels of one character start again.
    let counts_from = |first: usize| {
        (first..).zip(words.clone()).all(|(number, word)| {
            word.parse().is_ok_and(|found: usize| found == number || found == number % 10)
        })
    };
    let names_file = |(file, word): (usize, &str)| format!("{word}1").parse().ok() == Square::new(file, 0);
    counts_from(0) || counts_from(1) || words.clone().enumerate().all(names_file)
}

/// Takes the labels off both ends of `rows`, with any blanks outside them.
pub(super) fn strip_from_rows(rows: &mut [Row]) -> Result<(), ReadError> {
    // Each pass takes the labels on the right, and mirrors the rows for the other.
    for _ in 0..2 {
        let outermost = |row: &Row| row.tokens.iter().rposition(|token| token.mark != Mark::Blank);
        let ends: Vec<_> = rows.iter().map(|row| outermost(row).map(|index| row.tokens[index])).collect();
        let are_labels = are_letter_labels(&ends) || are_number_labels(&ends, rows)?;
        for row in rows.iter_mut() {
            if let Some(label) = outermost(row).filter(|_| are_labels) {
                row.tokens.truncate(label);
            }
            row.tokens.reverse();
        }
    }
    Ok(())
}

fn are_letter_labels(ends: &[Option<Token>]) -> bool {
    let letters = ends.iter().map(|end| match end {
        Some(Token { mark: Mark::Symbol(letter), .. }) => letter.to_ascii_lowercase(),
        _ => ' ',
    });
    let alphabet = || ('a'..='z').take(ends.len());
    ends.len() > 1 && (letters.clone().eq(alphabet()) || letters.rev().eq(alphabet()))
}

/// Whether most rows end in a number. If so, a number out of step means that a row is lost or doubled.
fn are_number_labels(ends: &[Option<Token>], rows: &[Row]) -> Result<bool, ReadError> {
    let number = |end: &Option<Token>| match end {
        Some(Token { mark: Mark::Number(number), .. }) => Some(*number),
        _ => None,
    };
    let numbers: Vec<_> = ends.iter().map(number).collect();
    if 2 * numbers.iter().flatten().count() <= numbers.len() {
        return Ok(false);
    }
    let last = numbers.len() - 1;
    let in_step = |label: &dyn Fn(usize) -> usize| {
        let fits =
            |&(row, found): &(usize, &Option<usize>)| [label(row), label(row) % 10].map(Some).contains(found);
        numbers.iter().enumerate().take_while(fits).count()
    };
    let top = numbers[0].unwrap_or(0);
    let counting_down = in_step(&|row| top.saturating_sub(row));
    let sound = [in_step(&|row| row), in_step(&|row| row + 1), counting_down].into_iter().max().unwrap_or(0);
    // Labels that count down must arrive at 1 or 0.
    let fault = if sound == counting_down && top > last + 1 { sound.min(last) } else { sound };
    match rows.get(fault) {
        Some(row) => Err(Problem::Plain("the row labels are out of step: a row may be missing").at(row.line)),
        None => Ok(true),
    }
}
