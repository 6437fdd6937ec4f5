//! The marks in a row, and the stones that they stand for.

use super::Row;
use crate::Side;
use crate::notation::read::error::{Problem, ReadError, excerpt};

/// A cell or a label.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) mark: Mark,
    /// The characters before it in its line, or the fields if delimiters part them.
    pub(super) offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// Nothing, between two delimiters or among spaces.
    Blank,
    Number(usize),
    Symbol(char),
}

/// The ways to write the stones. A board keeps to one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    Crosses,
    AtSigns,
    Initials,
    Discs,
}

/// What a symbol means whatever stands beside it.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Stone(Side, Family),
    Empty,
    /// `O`: an empty square among `B` and `W`, and else a white stone.
    Ring,
}

impl Mark {
    /// The mark of a cell that is spelled out, as in a JSON array.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        const WORDS: [(&str, char); 5] =
            [("black", 'B'), ("white", 'W'), ("empty", '.'), ("none", '.'), ("null", '.')];
        WORDS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(word))
            .map(|&(_, symbol)| Self::Symbol(symbol))
    }

    fn meaning(self) -> Option<Meaning> {
        let Self::Symbol(symbol) = self else { return None };
        Some(match symbol {
            'x' | 'X' => Meaning::Stone(Side::Black, Family::Crosses),
            '@' => Meaning::Stone(Side::Black, Family::AtSigns),
            'b' | 'B' => Meaning::Stone(Side::Black, Family::Initials),
            'w' | 'W' => Meaning::Stone(Side::White, Family::Initials),
            '●' | '⚫' => Meaning::Stone(Side::Black, Family::Discs),
            '○' | '⚪' => Meaning::Stone(Side::White, Family::Discs),
            'o' | 'O' => Meaning::Ring,
            '.' | '_' | '-' | '·' => Meaning::Empty,
            _ => return None,
        })
    }

    /// Whether this is a stone or an empty square in some alphabet.
    pub(super) fn is_cell(self) -> bool {
        self.meaning().is_some()
    }
}

/// The tokens of `text`: each number, and each other character that is not a space or part of a frame.
pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut letters = text.chars().enumerate().peekable();
    while let Some((offset, letter)) = letters.next() {
        if let Some(digit) = letter.to_digit(10) {
            let mut number = digit as usize;
            while let Some(digit) = letters.peek().and_then(|(_, next)| next.to_digit(10)) {
                number = number.saturating_mul(10).saturating_add(digit as usize);
                letters.next();
            }
            // The dot of `1. x o` belongs to the label, unlike that of `1.xo`.
            let mut ahead = letters.clone().map(|(_, next)| next);
            if ahead.next() == Some('.') && ahead.next().is_none_or(char::is_whitespace) {
                letters.next();
            }
            tokens.push(Token { mark: Mark::Number(number), offset });
        } else if !letter.is_whitespace() && !is_frame(letter) {
            tokens.push(Token { mark: Mark::Symbol(letter), offset });
        }
    }
    tokens
}

/// Whether `letter` frames, quotes or parts cells. U+FE0F follows an emoji.
fn is_frame(letter: char) -> bool {
    "|,;:()[]\"'“”‘’\u{feff}\u{200b}\u{fe0f}".contains(letter) || ('─'..='╿').contains(&letter)
}

/// How one board writes its squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Alphabet {
    ring_is_empty: bool,
    /// Whether any square is marked as empty, so that a blank cannot be one.
    pub(super) marks_empties: bool,
}

impl Alphabet {
    /// The alphabet of `rows`, which have no labels.
    pub(super) fn of(rows: &[Row]) -> Result<Self, ReadError> {
        let (mut first_stone, mut sides) = (None, [false; 2]);
        let (mut has_empty, mut has_ring, mut has_small_ring) = (false, false, false);
        for row in rows {
            for (column, token) in (1..).zip(&row.tokens) {
                match (token.mark, token.mark.meaning()) {
                    (Mark::Blank, _) => {}
                    (Mark::Symbol(found), Some(Meaning::Stone(side, family))) => {
                        let (earlier, known) = *first_stone.get_or_insert((found, family));
                        if family != known {
                            return Err(Problem::TwoAlphabets { found, earlier }.at(row.line));
                        }
                        sides[side as usize] = true;
                    }
                    (_, Some(Meaning::Empty)) => has_empty = true,
                    (mark, Some(_)) => {
                        has_ring = true;
                        has_small_ring |= mark == Mark::Symbol('o');
                    }
                    (Mark::Symbol(found), None) => return Err(stray(row, column, &found.to_string())),
                    (Mark::Number(found), None) => return Err(stray(row, column, &found.to_string())),
                }
            }
        }
        let family = first_stone.map(|(_, family)| family);
        let ring_is_unclear = match family {
            None => !has_empty && !has_small_ring,
            Some(Family::Initials) => has_empty && sides != [true; 2],
            Some(Family::Discs) => true,
            Some(Family::Crosses | Family::AtSigns) => false,
        };
        if has_ring && ring_is_unclear {
            let cause = "on this board O could be a white stone or an empty square: write x, o and .";
            return Err(Problem::Plain(cause).at(rows[0].line));
        }
        let ring_is_empty = family == Some(Family::Initials);
        Ok(Self { ring_is_empty, marks_empties: has_empty || (has_ring && ring_is_empty) })
    }

    pub(super) fn stone(self, token: &Token) -> Option<Side> {
        match token.mark.meaning()? {
            Meaning::Stone(side, _) => Some(side),
            Meaning::Ring if !self.ring_is_empty => Some(Side::White),
            Meaning::Ring | Meaning::Empty => None,
        }
    }
}

pub(super) fn stray(row: &Row, column: usize, found: &str) -> ReadError {
    Problem::Cell { column, found: excerpt(found) }.at(row.line)
}
