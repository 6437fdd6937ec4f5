//! Keeping a proved win: by a book, and below its leaves by the solver.

use std::mem;
use std::time::Duration;

use super::{move_between, published};
use crate::proof::Book;
use crate::solve::{Solver, expected_nodes};
use crate::{Board, Move, Position, Watch};

/// Boards up to this area are solved outright.
pub(crate) const SMALL_AREA: usize = 36;
/// It only guards against a composed position: the full 6x6 takes about a hundredth of it.
pub(crate) const SMALL_AREA_NODES: u64 = 20_000_000;
/// The most for a position that may be out of reach, such as a leaf of a user's book: about half a second.
const TRIAL_NODES: u64 = 2_000_000;
/// On a clock, a solve keeps within this fraction of the time that is left.
const CLOCK_SHARE: u32 = 4;
const TABLE_MB: usize = 64;

#[derive(Debug)]
pub(crate) struct WinFinder {
    /// Without one it goes by the published proofs.
    book: Option<Book>,
    solver: Solver,
    /// The position after the last winning move.
    lost: Option<Position>,
    pub(super) nodes: u64,
}

impl WinFinder {
    pub(crate) fn new(book: Option<Book>) -> Self {
        Self { book, solver: Solver::new().with_table_mb(TABLE_MB), lost: None, nodes: 0 }
    }

    /// Forgets the game.
    pub(crate) fn clear(&mut self) {
        (self.solver, self.lost) = (self.solver.clone(), None);
    }

    /// A move that is proved to win. Where a win is known, only the `clock` and the `watch` cut the search for it
    /// short. Elsewhere it tries for `trial_time` at most.
    pub(crate) fn winning_move(
        &mut self,
        position: &Position,
        clock: Option<Duration>,
        trial_time: Duration,
        watch: &Watch,
    ) -> Option<Move> {
        let known =
            self.book.as_ref().map_or_else(|| published::look_up(position), |book| book.look_up(position));
        if known.is_some_and(|known| known.winner != position.side_to_move()) {
            return None;
        }
        let mv = known.and_then(|known| known.winning_move).or_else(|| {
            let (nodes, time) = self.limits(position, known.is_some(), trial_time)?;
            let time = clock.map_or(time, |left| time.min(left / CLOCK_SHARE));
            let solver = mem::take(&mut self.solver).with_node_limit(nodes).with_time_limit(time);
            self.solver = solver.with_watch(watch.unobserved());
            // Without the memory for a proof, another player's move will have to do.
            let solution = self.solver.solve(position).ok()?;
            self.nodes += solution.nodes();
            solution.best_move()
        })?;
        self.lost = Some(position.child(mv));
        Some(mv)
    }

    /// The nodes and the time for a solve of `position`, if it is to have one.
    fn limits(&self, position: &Position, is_in_book: bool, trial_time: Duration) -> Option<(u64, Duration)> {
        if self.book.is_some() {
            return (is_in_book || self.lost.is_some()).then_some((TRIAL_NODES, Duration::MAX));
        }
        if is_in_book || self.lost.as_ref().is_some_and(|lost| move_between(lost, position).is_some()) {
            return Some((u64::MAX, Duration::MAX));
        }
        if position.size().area() <= SMALL_AREA {
            return Some((SMALL_AREA_NODES, Duration::MAX));
        }
        // This also finds the win in a game that is taken up far below a leaf.
        let is_in_reach = position.size().area() <= 64
            && !position.is_opening()
            && expected_nodes(position, true) <= TRIAL_NODES as f32;
        is_in_reach.then_some((TRIAL_NODES, trial_time))
    }
}
