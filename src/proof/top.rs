//! Between the checker and the rest of the crate: its positions, and the entries of a file as its top.

use super::checker::{Cells, GameState, Rulebook};
use super::error::{Flaw, ProofError, Reason};
use super::format::{Proof, read_entry};
use crate::board::word_map::WordMap;
use crate::cpu::memory::free_megabytes;
use crate::solve::{Cost, Monitor, ProofStep, RowBits, SolveStage};
use crate::{Board, Position};

/// The bytes that a position takes for each of its own, in a table that is doubling.
pub(super) const TABLE_OVERHEAD: usize = 4;
/// Up to this many positions, the system is not asked how many would fit.
const FEW_POSITIONS: usize = 1 << 14;

/// Evaluates an expression with `$rules` bound to the [`Rulebook`] of a position.
macro_rules! with_rulebook {
    ($position:expr, $rules:ident => $body:expr) => {
        if $crate::Board::size($position).area() <= 64 {
            let $rules = $crate::proof::checker::Rulebook::<1>::of($position);
            $body
        } else {
            let $rules =
                $crate::proof::checker::Rulebook::<{ $crate::Size::MAX_SQUARES.div_ceil(64) }>::of($position);
            $body
        }
    };
}
pub(super) use with_rulebook;

impl<const N: usize> Cells<N> {
    /// As the solver takes them, with `side` to move.
    pub(super) fn row_bits(&self, side: usize) -> RowBits<'_> {
        [&self.0[side].0, &self.0[1 - side].0]
    }
}

impl<const N: usize> Rulebook<N> {
    pub(super) fn of(position: &Position) -> Self {
        Self::new(position.size().rows(), position.size().columns(), position.rules().to_string())
    }

    pub(super) fn state(&self, position: &Position) -> GameState<N> {
        self.parse(&position.to_string())
    }

    pub(super) fn position(&self, (cells, side): GameState<N>) -> Position {
        let mut text = String::new();
        for square in 0..self.rows * self.columns {
            text.extend((square > 0 && square % self.columns == 0).then_some('/'));
            text.push(['.', 'o', 'x'][cells.letter(square)]);
        }
        text += [" x", " o"][side];
        Position::parse(&text, self.opening.parse().expect("the name of rules"))
            .expect("a position's own size")
    }

    pub(super) fn flaw(&self, state: GameState<N>, reason: Reason) -> ProofError {
        ProofError::Flaw(Box::new(Flaw { position: self.position(state), reason, part: 0 }))
    }

    /// Checks the top of `proof`, and gives its leaves. It shows `visit` each entry with its cells and their
    /// children, and ends as [stopped](ProofError::Stopped) if that returns `false` or a limit comes.
    pub(super) fn check_top(
        &self,
        proof: &Proof,
        monitor: &Monitor,
        mut visit: impl FnMut(Cells<N>, &[Cells<N>], ProofStep) -> bool,
    ) -> Result<WordMap<GameState<N>, Cost>, ProofError> {
        let (root, winner, mut rest) =
            (self.state(proof.position()), proof.winner() as usize, proof.entries());
        let (total, mut entries, mut leaves, mut room) = (rest.len() as u64, 0usize, 0, None);
        let fitting = || {
            free_megabytes().unwrap_or(1024).saturating_mul(1 << 19)
                / (TABLE_OVERHEAD * size_of::<GameState<N>>())
        };
        let found = self.walk_top(root, winner, |cells, children, waiting| {
            if entries.is_multiple_of(64) {
                monitor.advance(SolveStage::Top, total - rest.len() as u64, total);
                monitor.goes_on().then_some(()).ok_or(ProofError::Stopped)?;
            }
            // Each position that waits needs a byte, so a short file cannot make many wait.
            let step = read_entry(&mut rest).filter(|_| waiting <= rest.len());
            let step = step.ok_or_else(|| self.flaw((cells, winner), Reason::NoEntry))?;
            (entries, leaves) = (entries + 1, leaves + usize::from(!matches!(step, ProofStep::Move(_))));
            if waiting + leaves > FEW_POSITIONS && waiting + leaves > *room.get_or_insert_with(fitting) {
                return Err(ProofError::Memory);
            }
            visit(cells, children, step).then_some(step).ok_or(ProofError::Stopped)
        })?;
        if rest.is_empty() { Ok(found) } else { Err(self.flaw(root, Reason::SpareEntries)) }
    }
}
