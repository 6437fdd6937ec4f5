//! Why a solve, a split or a merge failed.

use core::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::files::OutputError;
use crate::{MemoryError, Position};

/// Why the solver gave no answer. Reaching a limit is no error.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolveError {
    /// The table does not fit in memory.
    Memory(MemoryError),
    /// A checkpoint, a plan or a file of results cannot be used.
    File(FileError),
    /// A plan cannot be kept up to date.
    Output(OutputError),
    /// Results give this position to both sides, directly or through the positions that follow from it.
    Contradiction(Box<Position>),
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory(error) => error.fmt(f),
            Self::File(error) => error.fmt(f),
            Self::Output(error) => error.fmt(f),
            Self::Contradiction(position) => {
                write!(f, "the results contradict each other on who wins {position}")
            }
        }
    }
}

impl core::error::Error for SolveError {}

impl From<MemoryError> for SolveError {
    fn from(error: MemoryError) -> Self {
        Self::Memory(error)
    }
}

impl From<OutputError> for SolveError {
    fn from(error: OutputError) -> Self {
        Self::Output(error)
    }
}

impl From<FileError> for SolveError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

/// What is wrong with one of the solver's files, and where.
#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    kind: FileErrorKind,
}

impl FileError {
    pub(super) fn new(path: &Path, line: Option<usize>, kind: impl Into<FileErrorKind>) -> Self {
        Self { path: path.to_owned(), line, kind: kind.into() }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line, counted from 1, if one is to blame.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause.
    pub fn kind(&self) -> &FileErrorKind {
        &self.kind
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        write!(f, ": {}", self.kind)
    }
}

impl core::error::Error for FileError {}

/// The cause of a [`FileError`].
#[derive(Debug)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The system could not read or write the file.
    Io(io::Error),
    /// Another solve has the checkpoint open.
    InUse,
    /// The file is UTF-16 or binary, or has a line far longer than any record.
    NotText,
    /// The line is not the kind of record that belongs there, which is named.
    Expected(&'static str),
    /// The record has a version that this release cannot read.
    Version(String),
    /// The record is not as it was written.
    Damaged,
    /// The file has lost lines since it was written.
    Incomplete,
    /// The file belongs to another solve, which is described.
    Foreign(String),
}

impl fmt::Display for FileErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::InUse => f.write_str("another solve is using this checkpoint"),
            Self::NotText => f.write_str("not UTF-8 text in short lines (UTF-16 has to be converted)"),
            Self::Expected(kind) => write!(f, "expected a line that starts with {kind}"),
            Self::Version(version) => write!(f, "format version {version} is unknown to this release"),
            Self::Damaged => f.write_str("the line is damaged: its checksum or its fields are wrong"),
            Self::Incomplete => f.write_str("the file has lost or gained lines since it was written"),
            Self::Foreign(owner) => write!(f, "it belongs to another solve: {owner}"),
        }
    }
}

impl From<io::Error> for FileErrorKind {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
