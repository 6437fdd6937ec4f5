//! Bytes to text, and text to lines.

use std::io::Read;

use super::error::{Problem, ReadError};
use crate::Side;

/// The longest input that is read: 1 MB.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Reads all of `source` as UTF-8 or UTF-16, with or without a byte order mark. Other text is taken for
/// Latin-1, which can only affect titles and names. A terminal's colour codes are dropped.
///
/// # Errors
/// If `source` fails or is not text, or as soon as it has given more than [`MAX_TEXT_BYTES`].
pub fn read_text(source: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    let read = source.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read? > MAX_TEXT_BYTES {
        return Err(Problem::TooLong.nowhere());
    }
    let text = match bytes.as_slice() {
        [0xef, 0xbb, 0xbf, rest @ ..] => Some(narrow(rest)),
        [0xff, 0xfe, rest @ ..] | rest @ [1..=0xff, 0, ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=0xff, ..] => wide(rest, u16::from_be_bytes),
        rest => Some(narrow(rest)),
    };
    text.filter(|text| !text.contains('\0'))
        .map(|text| without_colours(&text))
        .ok_or_else(|| Problem::Plain("this is not text in UTF-8 or UTF-16").nowhere())
}

/// Drops the colour codes from what a program printed to a terminal.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next();
    let after_codes = pieces.map(|piece| {
        let end = piece.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        end.strip_prefix('m').unwrap_or(piece)
    });
    first.into_iter().chain(after_codes).collect()
}

fn narrow(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)
}

fn wide(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

/// A line of the input, without its ending.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// The lines of `text`, which may end in LF, CR LF or CR, less those that are comments.
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    // DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let all = text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all).filter(|(_, text)| !is_comment(text)).map(|(number, text)| Line { number, text }).collect()
}

/// A row that begins with a stray `#` or a spreadsheet's `#REF!` is no comment, or it would be lost.
fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") || text.starts_with("```") };
    let cells =
        ["REF!", "VALUE!", "DIV/0!", "NAME?", "N/A"].iter().find_map(|error| rest.strip_prefix(error));
    let is_row = |cells: &str| {
        cells.contains(char::is_alphabetic)
            && cells.chars().all(|letter| "xXoObBwW@._-,; \t".contains(letter))
    };
    !is_row(cells.unwrap_or(rest))
}

impl<'a> Line<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// The two halves of `Key: value` or `key = value`, the key in lower case.
    pub(super) fn field(&self) -> Option<(String, &'a str)> {
        let (key, value) = self.text.split_once([':', '='])?;
        Some((key.trim().to_lowercase(), value.trim()))
    }
}

/// The side that `word` names, the Pomona course's `Dark` and `Light` included.
pub(super) fn side_named(word: &str) -> Option<Side> {
    match word.to_lowercase().as_str() {
        "dark" | "@" => Some(Side::Black),
        "light" => Some(Side::White),
        word => word.parse().ok(),
    }
}
