//! Why there is no value.

use std::error::Error;
use std::fmt;

use crate::notation::ParsePositionError;

/// A value could not be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueError {
    /// The work outgrew its limit of so many MiB.
    MemoryLimit(usize),
    /// The caller stopped the work.
    Stopped,
    /// A number reached 2^20 or needed a denominator past 2^40, or the work passed 2^30 forms.
    Overflow,
    /// An expression or a cooling is past the limits on depth or on work.
    TooComplex,
    /// A game was to be cooled by -1 or less.
    TooCold,
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MemoryLimit(megabytes) => write!(f, "the value needs more than {megabytes} MB of memory"),
            Self::Stopped => f.write_str("stopped before the value was found"),
            Self::Overflow => f.write_str("the value is too large or too fine to represent"),
            Self::TooComplex => f.write_str("the value is too deep, or too much work to find"),
            Self::TooCold => f.write_str("a game can only be cooled by more than -1"),
        }
    }
}

impl Error for ValueError {}

/// The text is not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseValueError {
    pub(super) column: usize,
    pub(super) expected: &'static str,
}

impl ParseValueError {
    /// Where the trouble starts, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} (at character {})", self.expected, self.column)
    }
}

impl Error for ParseValueError {}

/// An expression has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpressionError {
    column: usize,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Expected(&'static str),
    Position(ParsePositionError),
    Value(ValueError),
}

impl ExpressionError {
    /// Where the trouble starts, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Why the work failed, if the text was sound.
    pub fn value_error(&self) -> Option<ValueError> {
        if let Cause::Value(error) = self.cause { Some(error) } else { None }
    }

    pub(super) fn syntax(column: usize, expected: &'static str) -> Self {
        Self { column, cause: Cause::Expected(expected) }
    }

    pub(super) fn position(column: usize, error: ParsePositionError) -> Self {
        Self { column, cause: Cause::Position(error) }
    }

    pub(super) fn value(column: usize, error: ValueError) -> Self {
        Self { column, cause: Cause::Value(error) }
    }

    pub(super) fn into_parse_error(self) -> ParseValueError {
        let expected = if let Cause::Expected(expected) = self.cause { expected } else { "a smaller value" };
        ParseValueError { column: self.column, expected }
    }
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Expected(_) => self.into_parse_error().fmt(f),
            Cause::Position(error) => write!(f, "{error} (in the position at character {})", self.column),
            Cause::Value(error) => write!(f, "{error} (at character {})", self.column),
        }
    }
}

impl Error for ExpressionError {}
