//! Why a file is no proof, or a proof does not hold.

use core::fmt;
use std::io;

use crate::solve::SolveError;
use crate::{Board, Position};

/// Why a proof was not read or not accepted. Only a [`Flaw`](Self::Flaw) says that it is wrong.
#[derive(Debug)]
#[non_exhaustive]
pub enum ProofError {
    /// The source could not be read.
    Io(io::Error),
    /// The first line is not a proof's.
    NotAProof,
    /// The proof has a version that this release cannot read.
    Version(u32),
    /// The file is longer than [`Proof::MAX_BYTES`](super::Proof::MAX_BYTES).
    TooLong,
    /// The checksum is wrong.
    Damaged,
    /// The proof does not hold.
    Flaw(Box<Flaw>),
    /// The positions of the top do not fit in the free memory.
    Memory,
    /// A limit or a stop came before the book was loaded.
    Stopped,
    /// The moves that the solver suggested do not win this position, so it is at fault, or its checkpoint is.
    WrongAdvice(Box<Position>),
    /// The proofs to be joined do not show who wins this position.
    Unproved(Box<Position>),
    /// The solver had no memory, or could not use its checkpoint.
    Solve(SolveError),
}

impl ProofError {
    pub(super) fn in_part(mut self, part: usize) -> Self {
        if let Self::Flaw(flaw) = &mut self {
            flaw.part = part;
        }
        self
    }
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::NotAProof => f.write_str(
                "not a proof: its first line must be konane-proof, the version, a position, the rules and the winner",
            ),
            Self::Version(version) => write!(f, "proof format version {version} is unknown to this release"),
            Self::TooLong => f.write_str("longer than any proof may be"),
            Self::Damaged => f.write_str("the checksum is wrong: the file is cut short, damaged or was copied as text"),
            Self::Flaw(flaw) => write!(f, "the proof does not hold: {flaw}"),
            Self::Memory => f.write_str("the positions of the proof do not fit in the free memory"),
            Self::Stopped => f.write_str("stopped before the book was loaded"),
            Self::WrongAdvice(position) => {
                write!(f, "the moves that the solver suggests do not win \"{position}\", so that cannot be certified")
            }
            Self::Unproved(position) => write!(f, "the proofs leave \"{position}\" open"),
            Self::Solve(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ProofError {}

impl From<SolveError> for ProofError {
    fn from(error: SolveError) -> Self {
        Self::Solve(error)
    }
}

/// The first place at which a proof fails. It displays as the position and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub(super) position: Position,
    pub(super) reason: Reason,
    pub(super) part: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    NoEntry,
    /// The entry plays the move of this index, and there are only so many.
    NoSuchMove {
        index: u16,
        moves: usize,
    },
    LeafInOpening,
    FalseLeaf,
    SpareEntries,
}

impl Flaw {
    /// The position at which the proof fails, by its least mirror image.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The index of the proof among those that were [joined](super::Proof::join). A proof on its own has 0.
    pub fn part(&self) -> usize {
        self.part
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.position.side_to_move();
        write!(f, "at \"{}\", ", self.position)?;
        match self.reason {
            Reason::NoEntry => f.write_str("too few entries are left for it and for the positions that wait"),
            Reason::NoSuchMove { moves: 0, .. } => write!(f, "{side} has no move, and so loses"),
            Reason::NoSuchMove { index, moves } => {
                write!(f, "it plays move {} of {side}, which has {moves}", index + 1)
            }
            Reason::LeafInOpening => f.write_str("it has a leaf before the opening is over"),
            Reason::FalseLeaf => f.write_str("it has a leaf that the other side wins"),
            Reason::SpareEntries => f.write_str("entries are left over once every position has had one"),
        }
    }
}
