//! The solver as the adviser of a walk through a whole strategy, which has boards of its own.

use super::error::SolveError;
use super::layout::StonePair;
use super::progress::Monitor;
use super::prover::ProofSearch;
use super::schedule;
use super::session::Session;
use super::solution::Solution;
use super::solver::Solver;
use crate::board::{Bitboard, Word, with_coarse_word};
use crate::{Position, Side, Square};

/// The stones of the side to move and of the other, with a bit for each square, row by row from the top left.
pub(crate) type RowBits<'a> = [&'a [u64]; 2];

/// The same stones on the words of `board`.
pub(super) fn from_row_bits<W: Word>(board: &Bitboard<W>, stones: RowBits<'_>) -> StonePair<W> {
    let (rows, columns) = (board.grid.size().rows(), board.grid.size().columns());
    stones.map(|bits| {
        if W::IS_SMALL {
            let row = |row| (bits[0] >> (row * columns) & ((1 << columns) - 1)) << (8 * row);
            // Rows that the board lacks are empty, and a fixed number unrolls.
            return W::from_limbs(&[(0..8).map(row).sum()]);
        }
        let (mut rest, mut word) = (W::from_limbs(bits), W::ZERO);
        while let Some(bit) = rest.pop_lowest() {
            word.flip(
                board.grid.bit::<W>(Square::at(bit as usize % columns, rows - 1 - bit as usize / columns)),
            );
        }
        word
    })
}

pub(crate) trait Adviser {
    /// The index of one of the `children` of `position` that it holds to be lost.
    fn choose(
        &mut self,
        position: RowBits<'_>,
        children: &mut dyn Iterator<Item = RowBits<'_>>,
    ) -> Option<usize>;
}

impl<W: Word> Adviser for ProofSearch<'_, W> {
    fn choose(
        &mut self,
        position: RowBits<'_>,
        children: &mut dyn Iterator<Item = RowBits<'_>>,
    ) -> Option<usize> {
        let lost = self.find_win(from_row_bits(&self.root, position))?;
        children.map(|child| from_row_bits(&self.root, child)).position(|child| child == lost)
    }
}

impl Solver {
    /// Solves `root`, and lends `walk` the winner and an adviser. There is no winner if a limit came in either part.
    pub(crate) fn advise(
        &self,
        monitor: &Monitor,
        root: &Position,
        walk: &mut dyn FnMut(Side, &mut dyn Adviser),
    ) -> Result<Solution, SolveError> {
        let (solution, is_halted) = with_coarse_word!(root, board => self.solve_then(monitor, root, board, |winner, _, prover| {
            walk(winner, prover);
            prover.is_halted()
        }))?;
        Ok(Solution { winner: solution.winner.filter(|_| is_halted == Some(false)), ..solution })
    }

    /// Solves `root`, which is `board`. If that finds a winner, `work` gets it, the nodes that it took, and a prover with
    /// what is left of the limits.
    pub(super) fn solve_then<W: Word, R>(
        &self,
        monitor: &Monitor,
        root: &Position,
        board: &Bitboard<W>,
        work: impl FnOnce(Side, u64, &mut ProofSearch<'_, W>) -> R,
    ) -> Result<(Solution, Option<R>), SolveError> {
        self.with_tables(root, |tables| {
            let solution = schedule::solve(self, tables, root, monitor)?;
            let session = Session::new(root, self.node_limit - solution.nodes, monitor);
            let value = solution.winner.map(|winner| {
                tables.with_local(|local| {
                    work(winner, solution.nodes, &mut ProofSearch::new(&session, tables, local, board))
                })
            });
            Ok((
                Solution { nodes: solution.nodes + session.nodes(), elapsed: monitor.elapsed(), ..solution },
                value,
            ))
        })?
    }
}
