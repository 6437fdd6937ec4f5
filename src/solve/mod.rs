//! Who wins, exactly.
//!
//! A [`Solver`] proves the winner of any position, opening included, and can keep a checkpoint as it goes.
//! A [`Plan`] cuts a proof that outgrows one machine into work units, and a [`PlanSolver`] works through them.
//!
//! The search is a depth-first proof-number search. A learned guide steers it, but a proof rests only on
//! the rules, on exact keys, and on two shortcuts that can be turned off: [safe moves](Solver::with_safe_moves)
//! and [symmetry](Solver::with_symmetry).

mod adviser;
mod checkpoint;
mod closure;
mod error;
mod extraction;
mod guide;
mod layout;
mod local_table;
mod lone;
mod method;
mod number_table;
mod numbers;
mod paging;
mod progress;
mod prover;
mod record;
#[cfg(feature = "serde")]
mod report;
mod safe_moves;
mod schedule;
mod session;
mod siblings;
mod solution;
mod solved_table;
mod solver;
mod strategy;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod unit_result;
mod units;

pub(crate) use adviser::RowBits;
pub use error::SolveError;
pub(crate) use extraction::{Extent, Strategy, find_strategy};
#[cfg(feature = "train")]
pub use guide::train_guide;
pub(crate) use lone::expected_nodes;
pub(crate) use method::Method;
pub(crate) use progress::Monitor;
pub use progress::{SolveProgress, SolveStage};
pub(crate) use record::open_journal;
pub use solution::Solution;
pub use solver::Solver;
pub(crate) use strategy::{Cost, ProofStep, best_step};
pub use unit_result::UnitResult;
pub use units::{Merged, Plan, PlanSolver};
