//! One thing that a player gets wrong.

use std::fmt;

use serde::Serialize;

use super::Check;
use super::cases::Case;
use crate::Position;
use crate::courses::{Course, Fault, FaultKind};
use crate::files::printable;
use crate::notation::serde::{Shown, object};

/// One kind of failure of one class. It displays with the smallest position in which it was seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradeFinding {
    pub(super) kind: FindingKind,
    /// `None` if the file did not load.
    pub(super) class: Option<String>,
    pub(super) cause: String,
    /// The file and the line, where the failure has them.
    pub(super) place: Option<String>,
    /// The position and the depth.
    pub(super) case: Option<(Position, u32)>,
    pub(super) count: usize,
    /// Why that position may not show the failure when it is asked alone.
    pub(super) caveat: Option<&'static str>,
}

impl GradeFinding {
    /// What kind of failure this is.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The smallest position found, or `None` if the file did not load.
    pub fn position(&self) -> Option<&Position> {
        self.case.as_ref().map(|(position, _)| position)
    }

    /// `cause` is the rest of a sentence about the player.
    pub(super) fn new(kind: FindingKind, cause: String) -> Self {
        Self { kind, class: None, cause, place: None, case: None, count: 1, caveat: None }
    }

    pub(super) fn at(self, case: &Case) -> Self {
        Self { case: Some((case.position.clone(), case.depth)), ..self }
    }

    pub(super) fn object(&self) -> impl Serialize {
        let (position, depth) = self.case.clone().unzip();
        let Self { kind, class, count, cause, place, caveat, .. } = self;
        object! { kind: Shown(kind), class, count, cause, place, position: position.map(Shown), depth, caveat }
    }
}

impl From<&Fault> for GradeFinding {
    fn from(fault: &Fault) -> Self {
        let kind = match fault.kind {
            FaultKind::Error => FindingKind::Error,
            FaultKind::IllegalMove => FindingKind::IllegalMove,
            FaultKind::ChangedBoard => FindingKind::ChangedBoard,
            FaultKind::TimedOut | FaultKind::Stopped => FindingKind::Timeout,
            FaultKind::StarterCode => FindingKind::StarterCode,
        };
        Self { place: Some(printable(&fault.place)), ..Self::new(kind, printable(&fault.cause)) }
    }
}

impl fmt::Display for GradeFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, count, cause, .. } = self;
        write!(f, "{kind} ({count}): {} {cause}", self.class.as_deref().unwrap_or("the file"))?;
        self.place.iter().try_for_each(|place| write!(f, " ({place})"))?;
        let Some((position, depth)) = &self.case else { return Ok(()) };
        write!(f, "\nSmallest position found, at depth {depth}: \"{position}\"")?;
        write!(f, "\n{}", Course::notation(position).diagram(position))?;
        self.caveat.iter().try_for_each(|caveat| write!(f, "\n{caveat}."))
    }
}

/// The kinds of failure. Each displays as a short name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// `starter-code`: the file has no player of the student's own.
    StarterCode,
    /// `error`: the file did not load, or the player raised an exception, exited, or asked for input.
    Error,
    /// `timeout`: it did not answer in time.
    Timeout,
    /// `illegal-move`: its answer was no legal move in its course's form.
    IllegalMove,
    /// `changed-board`: it did not leave the board as it was.
    ChangedBoard,
    /// `missed-win`: it played a losing move where a win was forced within its depth.
    MissedWin,
    /// `avoidable-loss`: it played a move that loses within its depth, where another wins.
    AvoidableLoss,
    /// `missed-multi-jump`: it never makes some kind of multi-jump, even where nothing else wins.
    MissedMultiJump,
    /// `not-best`: another move scores better under the course's fixed evaluator.
    NotBest,
    /// `disagreement`: `AlphaBetaPlayer` chose a worse move than `MinimaxPlayer`.
    Disagreement,
    /// `no-pruning`: its alpha-beta does as much work as minimax.
    NoPruning,
}

impl FindingKind {
    /// The check that such a finding fails.
    pub fn check(self) -> Check {
        self.row().1
    }

    fn row(self) -> (&'static str, Check) {
        match self {
            Self::StarterCode => ("starter-code", Check::Runs),
            Self::Error => ("error", Check::Runs),
            Self::Timeout => ("timeout", Check::Runs),
            Self::IllegalMove => ("illegal-move", Check::Legal),
            Self::ChangedBoard => ("changed-board", Check::Legal),
            Self::MissedWin => ("missed-win", Check::Search),
            Self::AvoidableLoss => ("avoidable-loss", Check::Search),
            Self::MissedMultiJump => ("missed-multi-jump", Check::Search),
            Self::NotBest => ("not-best", Check::Search),
            Self::Disagreement => ("disagreement", Check::Search),
            Self::NoPruning => ("no-pruning", Check::Pruning),
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().0)
    }
}
