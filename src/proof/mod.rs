//! Proofs of who wins, as files that a small, separate program can check.
//!
//! A [`Proof`] is a strategy: a move for the winner in every position that the loser can steer to. A large one
//! keeps only its top, and ends in *leaves*, which are positions that it claims for the winner. A [`Verifier`]
//! checks the top by rules of its own. It then solves the leaves again, or
//! [certifies](Verifier::with_certification) them by those rules alone.
//!
//! ```
//! use konane::proof::{Proof, ProofBuilder, Verifier};
//! use konane::solve::Solver;
//! use konane::{Position, Rules, Side};
//!
//! let position = Position::new("5x5".parse()?, Rules::Standard)?;
//! let (_, proof) = ProofBuilder::new(Solver::new()).prove(&position)?;
//! let proof = Proof::read(proof.expect("no limit was set").as_bytes())?;
//!
//! assert_eq!(proof.winner(), Side::Black);
//! assert!(Verifier::new(Solver::new()).verify(&proof)?.is_complete());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The package's `docs/proofs.md` specifies the format, and says what each check trusts.

mod book;
mod builder;
mod certify;
mod checker;
mod error;
mod format;
mod leaves;
#[cfg(test)]
mod tests;
mod top;
mod verification;
mod verifier;

pub use book::Book;
pub(crate) use book::Proved;
pub use builder::ProofBuilder;
pub use certify::certify;
pub use error::{Flaw, ProofError};
pub use format::Proof;
pub use verification::Verification;
pub use verifier::Verifier;
