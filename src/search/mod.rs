//! Choosing a move: textbook [`minimax`] and [`alpha_beta`] to a fixed depth, and the playing
//! `Engine`, which needs the `std` feature.

#[cfg(feature = "std")]
mod engine;
mod result;
#[cfg(test)]
mod tests;
mod textbook;

#[cfg(feature = "std")]
pub use engine::{Engine, Limits, Line};
pub use result::{SearchResult, SearchStats};
pub use textbook::{Textbook, alpha_beta, minimax};
