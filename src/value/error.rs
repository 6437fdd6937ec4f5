//! Why there is no value.

use std::error::Error;
use std::fmt;

/// A value could not be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueError {
    /// The work outgrew its limit of so many MiB.
    MemoryLimit(usize),
    /// The caller stopped the work.
    Stopped,
    /// A number reached 2^20 or needed a denominator past 2^40, or the work passed 2^31 forms.
    Overflow,
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MemoryLimit(megabytes) => write!(f, "the value needs more than {megabytes} MB of memory"),
            Self::Stopped => f.write_str("stopped before the value was found"),
            Self::Overflow => f.write_str("the value is too large or too fine to represent"),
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
