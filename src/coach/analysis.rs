//! The coach, which sets the engine and the solver to work on a position.

use super::hint::Hint;
use super::outlook::Outlook;
use super::proving::Attempt;
use super::rating::RatedMove;
use super::variation::{PLIES_SHOWN, Variation};
use crate::proof::{Book, Proved};
use crate::search::{Engine, Limits, Line};
use crate::solve::Solver;
use crate::{Board, MemoryError, Move, Position, Steps, Watch};

pub(super) const SOLVER_TABLE_MB: usize = 32;
/// Each of the loser's later moves in a proved line gets this fraction of the nodes.
const DEFENCE_SHARE: u64 = 8;

/// Gives hints, rates moves and reviews games.
///
/// It keeps what it has found from one call to the next. The same calls give the same results on every machine.
#[derive(Debug)]
pub struct Coach {
    engine: Engine,
    pub(super) solver: Solver,
    pub(super) book: Option<Book>,
    pub(super) nodes: u64,
    pub(super) watch: Watch<Steps>,
}

impl Coach {
    /// The nodes for a position, unless [`set_nodes`](Self::set_nodes) says otherwise.
    pub const DEFAULT_NODES: u64 = 200_000;

    /// A coach that judges by [`Builtin::STRONGEST`](crate::eval::Builtin::STRONGEST).
    ///
    /// # Errors
    /// If the engine's table does not fit in memory.
    pub fn new() -> Result<Self, MemoryError> {
        let (engine, solver) =
            (Engine::new(Engine::DEFAULT_TABLE_MB)?, Solver::new().with_table_mb(SOLVER_TABLE_MB));
        Ok(Self { engine, solver, book: None, nodes: Self::DEFAULT_NODES, watch: Watch::default() })
    }

    /// Gives the engine this many nodes for a position, and the solver about as much time, or ten times that before
    /// a review blames a move. A board of up to 36 squares is solved whatever the limit.
    pub fn set_nodes(&mut self, nodes: u64) {
        self.nodes = nodes;
    }

    /// Takes what `book` says as proved, as it does the published proofs.
    pub fn set_book(&mut self, book: impl Into<Option<Book>>) {
        self.book = book.into();
    }

    /// Once `watch` is stopped, a call makes do with what it has found. A review tells it the positions that are done.
    pub fn set_watch(&mut self, watch: Watch<Steps>) {
        self.watch = watch;
    }

    /// The best move, who wins or is likely to, and the line behind that.
    pub fn hint(&mut self, position: &Position) -> Hint {
        let line = self.prove(position, Attempt::Usual).map(|proved| self.proved_line(position, proved));
        // A hint that says who wins must show how.
        let line = line.filter(|line| !line.moves.is_empty() || position.winner().is_some());
        Hint::new(position, line.unwrap_or_else(|| self.best_of(position, &[])))
    }

    /// Every legal move with its verdict, the best first. They share one search, so a review looks harder at each.
    pub fn rate_moves(&mut self, position: &Position) -> Vec<RatedMove> {
        let (side, proved) = (position.side_to_move(), self.prove(position, Attempt::Usual));
        // Where the position is too hard for the solver, so are most of its moves.
        let attempt = if proved.is_some() { Attempt::Usual } else { Attempt::Brief };
        let mut ranking = Vec::new();
        for mut line in self.search(position, &[], usize::MAX, self.nodes) {
            let (mv, estimate) = (line.moves[0], line.outlook);
            let next = position.child(mv);
            if !line.is_proved()
                && let Some(proved) = self.prove(&next, attempt).or_else(|| proved?.after(position, mv))
            {
                line = self.proved_line(&next, proved).preceded_by(mv);
            }
            ranking.push((line, estimate));
        }
        ranking.sort_by(|one, other| {
            other.0.outlook.log_odds_of(side).total_cmp(&one.0.outlook.log_odds_of(side))
        });
        let rate = |(own, estimate): &(Variation, Outlook)| {
            RatedMove::new(position, proved, own.clone(), ranking[0].0.clone(), [ranking[0].1, *estimate])
        };
        let mut rated = Vec::from_iter(ranking.iter().map(rate));
        rated.sort_by_key(RatedMove::verdict);
        rated
    }

    /// The engine's choice among `moves`, or among all if that is empty. The game is not over.
    pub(super) fn best_of(&mut self, position: &Position, moves: &[Move]) -> Variation {
        self.search(position, moves, 1, self.nodes).swap_remove(0)
    }

    /// A line in which each move of the winner is proved to win, and the engine defends.
    pub(super) fn proved_line(&mut self, position: &Position, proved: Proved) -> Variation {
        let (mut position, mut moves) = (position.clone(), Vec::new());
        while moves.len() < PLIES_SHOWN && position.winner().is_none() {
            let next = match (position.side_to_move() == proved.winner, moves.is_empty()) {
                (true, true) => proved.winning_move,
                (true, false) => self.prove(&position, Attempt::Usual).and_then(|next| next.winning_move),
                (false, true) => Some(self.best_of(&position, &[]).moves[0]),
                (false, false) => {
                    Some(self.search(&position, &[], 1, self.nodes / DEFENCE_SHARE)[0].moves[0])
                }
            };
            let Some(mv) = next else { break };
            position.play_unchecked(mv);
            moves.push(mv);
        }
        Variation { outlook: Outlook::proved(proved.winner), moves }
    }

    fn search(&mut self, position: &Position, moves: &[Move], lines: usize, nodes: u64) -> Vec<Variation> {
        self.engine.set_root_moves(moves);
        self.engine.set_lines(lines);
        self.engine.search(position, &Limits::new().with_nodes(nodes).with_watch(self.watch.unobserved()));
        let variation = |line: &Line| Variation {
            outlook: Outlook::of_score(position, line.score()),
            moves: line.moves().to_vec(),
        };
        self.engine.lines().iter().map(variation).collect()
    }
}
