//! Choosing a move: textbook [`minimax`] and [`alpha_beta`] to a fixed depth.

mod result;
#[cfg(test)]
mod tests;
mod textbook;

pub use result::{SearchResult, SearchStats};
pub use textbook::{Textbook, alpha_beta, minimax};
