//! The course of a solve: ever longer searches, each under a better guide than the last.
//!
//! How hard a position is cannot be told beforehand, so each effort on the guide is made only once the
//! search has spent several times as much. Proofs carry over from stage to stage.

use std::sync::OnceLock;

use super::guide::{Guide, Student};
use super::layout::with_solver_board;
use super::numbers::Verdict;
use super::prover::Prover;
use super::session::Session;
use super::{SolveError, Solver};
use crate::threads::work_together;
use crate::{Move, Position};

/// Each stage ends at this many times the nodes of the one before.
const GROWTH: u64 = 4;
/// A study has one game for this many nodes searched so far. A game takes as long as some 20 nodes.
const NODES_PER_GAME: u64 = 50;
/// The guide learns little from more games than this.
const MOST_GAMES: u64 = 16_000_000;
const STUDY_RATE: f32 = 0.5;

/// The nodes at which the first two stages end. Tests bring them forward, to get past them on small boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Schedule {
    /// With the plain guide, on one thread.
    pub(super) plain: u64,
    /// With the shipped weights. At least 1.
    pub(super) unstudied: u64,
}

impl Schedule {
    pub(super) const STANDARD: Self = Self { plain: 10_000, unstudied: 4_000_000 };
}

/// Whether the side to move wins, and by which move.
pub(super) type Answer = (bool, Option<Move>);

struct Stages<'a, 'o> {
    solver: &'a Solver,
    session: &'a mut Session<'o>,
    root: &'a Position,
    answer: OnceLock<Answer>,
}

/// Solves `root`, on which earlier runs have spent `earlier_nodes`, unless a limit comes first.
pub(super) fn solve(
    solver: &Solver,
    session: &mut Session<'_>,
    root: &Position,
    earlier_nodes: u64,
) -> Result<Option<Answer>, SolveError> {
    let Schedule { plain, unstudied } = solver.schedule;
    let mut stages = Stages { solver, session, root, answer: OnceLock::new() };
    // A resumed solve has passed the plain guide, and must not forget the numbers that lead to its proofs.
    if earlier_nodes < plain {
        stages.search_until(plain, 1);
        stages.session.hints.forget();
    }
    if stages.goes_on() {
        stages.session.guide = Guide::full(stages.session.layout)?;
        // Never nothing: a checkpoint may hold the whole proof already, and then a study would be wasted.
        stages.search_until(unstudied.saturating_sub(earlier_nodes).max(plain), solver.threads);
    }
    while stages.goes_on() {
        let spent = earlier_nodes.saturating_add(stages.session.nodes());
        let games = if stages.session.guide.has_windows() { spent / NODES_PER_GAME } else { 0 };
        if games > 0 {
            stages.study(games.min(MOST_GAMES))?;
        }
        let goal = if games < MOST_GAMES { spent.saturating_mul(GROWTH) - earlier_nodes } else { u64::MAX };
        stages.search_until(goal, solver.threads);
    }
    Ok(stages.answer.into_inner())
}

/// Searches `position` on the calling thread, up to the session's goal.
pub(super) fn prove(session: &Session<'_>, position: &Position) -> (Verdict, Option<Move>) {
    with_solver_board!(position, board => Prover::prove(session, board))
}

impl Stages<'_, '_> {
    fn goes_on(&self) -> bool {
        self.answer.get().is_none() && self.session.nodes() < self.solver.node_limit && self.session.goes_on()
    }

    fn search_until(&mut self, nodes: u64, threads: usize) {
        self.with_helpers(nodes, threads, Self::search);
    }

    fn search(&self) {
        if let (Verdict::Proved(wins), best) = prove(self.session, self.root) {
            self.answer.get_or_init(|| (wins, best));
            self.session.halt();
        }
    }

    /// One thread trains a copy of the guide while the others search on. Threads that train together lose
    /// more to each other's writes than they gain.
    fn study(&mut self, games: u64) -> Result<(), SolveError> {
        const GAMES_BETWEEN_LOOKS: u64 = 32;
        let guide = self.session.guide.try_clone()?;
        self.with_helpers(u64::MAX, self.solver.threads, |stages| {
            with_solver_board!(stages.root, board => {
                let mut student = Student::new(board, games);
                for game in (0..games).take_while(|game| game % GAMES_BETWEEN_LOOKS != 0 || stages.goes_on()) {
                    student.learn(&guide, STUDY_RATE * (1.0 - 0.95 * game as f32 / games as f32));
                }
            }, wide _ => unreachable!("a wide board has no windows"));
            stages.session.set_node_goal(0);
        });
        self.session.guide = guide;
        Ok(())
    }

    /// Does `work` on the calling thread, while the rest of `threads` search up to `nodes`.
    fn with_helpers(&mut self, nodes: u64, threads: usize, work: impl FnOnce(&Self)) {
        self.session.set_node_goal(nodes.min(self.solver.node_limit));
        self.session.is_shared = threads > 1;
        work_together(threads, || self.search(), || work(self));
    }
}
