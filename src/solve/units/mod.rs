//! Work units: a proof cut into positions that any job runner can solve apart.

mod plan;
mod result;
mod tree;

pub use plan::{Merged, Plan};
pub use result::UnitResult;
