//! Who wins, exactly.
//!
//! A [`Solver`] proves the winner of any position, opening included, and can keep a checkpoint as it goes.
//! A [`Plan`] cuts a proof that outgrows one machine into work units.
//!
//! The search is a depth-first proof-number search. A learned guide steers it, but a proof rests only on
//! the rules, on exact keys, and on two shortcuts that can be turned off: [safe moves](Solver::with_safe_moves)
//! and [symmetry](Solver::with_symmetry).

mod checkpoint;
mod error;
mod guide;
mod hints;
mod layout;
mod numbers;
mod proofs;
mod prover;
mod record;
mod safe_moves;
mod session;
mod solver;
mod stages;
#[cfg(test)]
mod tests;
mod units;

pub use error::{FileError, FileErrorKind, SolveError};
pub use solver::{Progress, Solution, Solver};
pub use units::{Merged, Plan, UnitResult};
